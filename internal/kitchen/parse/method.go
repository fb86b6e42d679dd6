package parse

import (
	"slices"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// Phrase is a run of a step's tokens that names one food.
type Phrase struct {
	From, To int
	// Lines are those whose food it may be, in order.
	Lines []int
	// List is set where its words may be several foods without commas: "salt pepper".
	List bool
	// Leftover is set where it is no ingredient: "excess oil".
	Leftover bool
}

// Method finds the timers and the ingredients of a recipe's steps. Give it
// every line, then every step in order, then call Finish.
type Method struct {
	nameIndex
	step     *recipe.Step
	steps    int
	catchAll *recipe.Step
}

// NewMethod returns a Method with room for a number of lines.
func NewMethod(lines int) *Method {
	return &Method{nameIndex: nameIndex{
		lines:    make([]listedLine, 0, lines),
		names:    make([]foodName, 0, lines+4),
		byWord:   make(map[string]int32, 2*lines),
		links:    make([]nameLink, 0, 3*lines),
		lastStep: make([]int, lines),
	}}
}

// StartStep clears a step's Timers and Ingredients, which ReadSentence then fills.
func (m *Method) StartStep(step *recipe.Step) {
	m.step, m.steps = step, m.steps+1
	step.Timers, step.Ingredients = nil, nil
}

// ReadSentence reads the next part of the step. The phrases, in order, are where it names foods.
func (m *Method) ReadSentence(t *language.Text, phrases []Phrase) {
	ts := text{t}
	m.step.Timers = ts.appendTimers(m.step.Timers)
	m.step.Ingredients = m.appendMentions(m.step.Ingredients, ts, phrases, m.steps)
	slices.Sort(m.step.Ingredients)
	if m.catchAll == nil && ts.saysEverything() {
		m.catchAll = m.step
	}
}

// Finish gives the lines that no step names to the first that says "all the ingredients".
func (m *Method) Finish() {
	if m.catchAll != nil {
		m.catchAll.Ingredients = m.appendUnmentioned(m.catchAll.Ingredients)
		slices.Sort(m.catchAll.Ingredients)
	}
}
