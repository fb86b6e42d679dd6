package parse

import (
	"slices"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// foodPhrase is a run of a step's tokens that names one food.
type foodPhrase struct {
	From, To int
	// Lines are those whose food it may be, in order.
	Lines []int
	// List is set where its words may be several foods without commas: "salt pepper".
	List bool
	// Leftover is set where it is no ingredient: "excess oil".
	Leftover bool
}

// method finds the timers and the ingredients of a recipe's steps. Give it
// every line, then every step in order, then call finish.
type method struct {
	nameIndex
	step     *recipe.Step
	steps    int
	catchAll *recipe.Step
}

// newMethod returns a method with room for a number of lines.
func newMethod(lines int) *method {
	return &method{nameIndex: nameIndex{
		lines:    make([]*Line, 0, lines),
		names:    make([]foodName, 0, lines+4),
		byWord:   make(map[string]int32, 2*lines),
		links:    make([]nameLink, 0, 3*lines),
		lastStep: make([]int, lines),
	}}
}

// startStep clears a step's Timers and Ingredients, which readSentence then fills.
func (m *method) startStep(step *recipe.Step) {
	m.step, m.steps = step, m.steps+1
	step.Timers, step.Ingredients = nil, nil
}

// readSentence reads the next part of the step. The phrases, in order, are where it names foods.
func (m *method) readSentence(t *language.Text, phrases []foodPhrase) {
	ts := text{t}
	m.step.Timers = ts.appendTimers(m.step.Timers)
	m.step.Ingredients = m.appendMentions(m.step.Ingredients, ts, phrases, m.steps)
	slices.Sort(m.step.Ingredients)
	if m.catchAll == nil && ts.saysEverything() {
		m.catchAll = m.step
	}
}

// finish gives the lines that no step names to the first that says "all the ingredients".
func (m *method) finish() {
	if m.catchAll != nil {
		m.catchAll.Ingredients = m.appendUnmentioned(m.catchAll.Ingredients)
		slices.Sort(m.catchAll.Ingredients)
	}
}
