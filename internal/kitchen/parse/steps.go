package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// foodRun is a run of a sentence's pieces that names one food: "chicken bone broth". Its head is last.
type foodRun struct {
	first, head int // in recipeReader.parts
	food        *food.Food
}

// contents is what a sentence has anywhere in it, so that passes with nothing to find are left out.
type contents struct {
	classes      language.Class
	number, time bool
}

// Step is what a step says beside its foods and timers.
type Step struct {
	// Measured holds the parts that give an amount of an ingredient, in order.
	Measured []Passage
	Heats    []Heat

	text string
}

// readStep reads the next step. While annotating, it also fills in the step's Timers and Ingredients.
func (p *recipeReader) readStep(step *recipe.Step) Step {
	read := Step{text: step.Text}
	if p.annotating {
		step.Timers, step.Ingredients = nil, nil
	}
	aside := p.isNotesSection(step.Section)
	for rest := step.Text; rest != ""; rest = p.scanned.Rest {
		p.scanned.ScanSentences(rest)
		for from := 0; from < len(p.scanned.Tokens); {
			earlier := p.scanned.Part(0, from)
			from = p.readSentence(from)
			p.appliances.readSentence(&p.sentence)
			// All that follows "Tip:" or a star is a note.
			aside = aside || p.opensNote()
			if !aside {
				p.findUnlisted()
			}
			if p.annotating {
				p.annotate(step)
			}
			if p.has.number {
				read.Heats, read.Measured = text{&p.sentence}.appendHeats(read.Heats, earlier), p.appendMeasured(read.Measured)
			}
		}
	}
	return read
}

// annotate adds the sentence's timers and ingredients to its step.
func (p *recipeReader) annotate(step *recipe.Step) {
	var buf [8]foodPhrase
	ts := text{&p.sentence}
	if p.has.time {
		step.Timers = ts.appendTimers(step.Timers)
	}
	var lines [16]int
	step.Ingredients = append(step.Ingredients, p.index.appendMentions(lines[:0], ts, p.appendPhrases(buf[:0]), len(p.Steps)+1)...)
	slices.Sort(step.Ingredients)
	if p.catchAll == nil && p.has.classes&language.Ingredients != 0 && ts.saysEverything() {
		p.catchAll = step
	}
}

// readSentence finds the foods of the scanned sentence that begins at from, and returns where the next begins.
func (p *recipeReader) readSentence(from int) (next int) {
	var has contents
	for next = from; next < len(p.scanned.Tokens) && (next == from || !endsSentence(p.scanned, next-1)); next++ {
		t := &p.scanned.Tokens[next]
		has = contents{has.classes | t.Class, has.number || isNumber(t), has.time || t.Seconds > 0}
	}
	p.has, p.sentence = has, *p.scanned.Part(from, next)
	p.words = p.NameTokens(p.words[:0], &p.sentence)
	p.parts, p.runs = p.AppendPieces(p.parts[:0], p.words), p.runs[:0]
	for i, part := range p.parts {
		if part.Role != food.RoleFood {
			continue
		}
		run := foodRun{first: i, head: i, food: p.FoodOf(part.At, p.words[part.To-1])}
		for run.first > 0 && p.touch(run.first-1) && slices.Contains(nounRoles, p.parts[run.first-1].Role) {
			run.first--
		}
		if n := len(p.runs) - 1; n >= 0 && p.runs[n].head >= run.first {
			// "Cheddar cheese" and "tuna steaks" are named by their first word.
			if earlier := p.runs[n].food; earlier.Is(run.food) || p.AddsNothingAfter(earlier, part.At) {
				run.food = earlier
			}
			p.runs = p.runs[:n]
		}
		p.runs = append(p.runs, run)
	}
	return next
}

var nounRoles = []food.Role{food.RoleFood, food.RoleLabel, food.RolePart}

// endsSentence takes no full stop after a unit for an end: "2 tbsp. oil", "1 hr. 10 min".
func endsSentence(t *language.Text, i int) bool {
	switch t.At(i).Mark {
	case '!', '?', ';':
		return true
	case '.':
		before := t.At(i - 1)
		return t.At(i+1).Capital || before.Unit.Kind == language.NoUnit && before.Seconds == 0 && before.To-before.From > 2
	}
	return false
}

// touch reports whether no punctuation but a hyphen stands between piece i and the next.
func (p *recipeReader) touch(i int) bool {
	a, b := p.words[p.parts[i].To-1].Source, p.words[p.parts[i+1].From].Source
	for j := min(a, b) + 1; j < max(a, b); j++ {
		if p.sentence.At(j).Kind == language.Mark && !p.sentence.Hyphen(j) {
			return false
		}
	}
	return true
}

// span returns where some pieces stand among the sentence's scanned tokens.
func (p *recipeReader) span(first, last int) (from, to int) {
	a, b := p.words[p.parts[first].From].Source, p.words[p.parts[last].To-1].Source
	return min(a, b), max(a, b) + 1
}

// appendPhrases adds where the sentence names foods, each with the lines that it may mean.
func (p *recipeReader) appendPhrases(phrases []foodPhrase) []foodPhrase {
	for _, run := range p.runs {
		phrase := foodPhrase{Lines: p.linesOffering(run.food), List: run.first < run.head && !run.food.Broad, Leftover: p.isLeftover(run)}
		phrase.From, phrase.To = p.span(run.first, run.head)
		phrases = append(phrases, phrase)
	}
	if p.HeadFirst {
		slices.Reverse(phrases)
	}
	return phrases
}

// linesOffering goes through the lines once for each food, so that a long recipe takes linear time.
func (p *recipeReader) linesOffering(f *food.Food) []int {
	lines, seen := p.offering[f]
	if !seen {
		from := len(p.offered)
		for n := range p.Lines {
			if p.Lines[n].offers(f) {
				p.offered = append(p.offered, n)
			}
		}
		lines = p.offered[from:]
		p.offering[f] = lines
	}
	return lines
}

// isLeftover finds "excess oil".
func (p *recipeReader) isLeftover(run foodRun) bool {
	at := p.parts[run.first].From
	next := p.parts[run.head].To
	return at > 0 && p.HintsAt(p.words, at-1)&food.HintLeftover != 0 || p.HeadFirst && next < len(p.words) && p.HintsAt(p.words, next)&food.HintLeftover != 0
}

// offers reports whether the line has the food, a kind of it, or what it is taken from.
func (l *Line) offers(f *food.Food) bool {
	for _, need := range l.Needs {
		for _, own := range need.AnyOf {
			if own.Is(f) || slices.Contains(food.Satisfies(own), f) {
				return true
			}
		}
	}
	return false
}
