package pasted

import (
	"math"
	"slices"
)

// part is where a row belongs.
type part uint8

const (
	// inHead is the title, and all that comes before the ingredients.
	inHead part = iota
	inLines
	inSteps
	inNotes
)

// What it costs, in a row's points, to begin a part at a row.
const (
	// costWithoutBreak applies where the layout shows no break above the row.
	costWithoutBreak = 3
	// costOfCrossingBreak is for ingredients that go on where the layout shows that steps begin.
	costOfCrossingBreak = 5
	// costOfMoreLines keeps a step that lists a few foods from being taken for a second list of ingredients.
	costOfMoreLines = 11
	impossible      = math.MaxInt32
)

// divide gives each row its part. Headings decide where there are any, and the rows' likeness elsewhere.
func (t *reading) divide() {
	var under kind
	seen, start := kind(0), 0
	for i := 0; i <= len(t.rows); i++ {
		if i < len(t.rows) && t.rows[i].heading == 0 {
			continue
		}
		divideUnder(under, t.rows[start:i], seen, t.nextMainHeading(i))
		if slices.ContainsFunc(t.rows[start:i], isIn(inLines)) {
			seen |= ingredientsHeading
		}
		if i < len(t.rows) {
			under, start = t.rows[i].heading, i+1
			seen |= under
		}
	}
}

func (t *reading) nextMainHeading(from int) kind {
	// A few headings of notes may stand between. Looking no further keeps the work linear.
	const farthest = 200
	for _, r := range t.rows[from:min(len(t.rows), from+farthest)] {
		if main := r.heading & (ingredientsHeading | stepsHeading); main != 0 {
			return main
		}
	}
	return 0
}

// divideUnder divides the rows between one heading and the next. seen has the parts that came before.
func divideUnder(heading kind, rows []row, seen, next kind) {
	switch {
	case heading == 0 && next == ingredientsHeading:
		setPart(rows, inHead)
	case heading == 0:
		divideByLikeness(rows, inHead, next != stepsHeading)
	case heading == ingredientsHeading && next == stepsHeading:
		setPart(rows, inLines)
	case heading == ingredientsHeading:
		divideByLikeness(rows, inLines, true)
	case heading == stepsHeading:
		setPart(rows, inSteps)
	case heading == nutritionHeading:
		setPart(rows, inNotes)
	case seen&ingredientsHeading == 0 && next == 0:
		divideByLikeness(rows, inHead, true)
	default:
		divideNotes(rows, next == stepsHeading)
	}
}

// divideNotes takes back from a list of notes or tools what is part of the recipe all the same:
// a food among the ingredients, which may be an allergen, and steps whose numbers run on.
func divideNotes(rows []row, beforeSteps bool) {
	current := inNotes
	for i := range rows {
		r := &rows[i]
		if r.marker == numbered && r.number > 1 && !beforeSteps && (i == 0 || rows[i-1].marker != numbered) {
			current = inSteps
		}
		r.part = current
		if beforeSteps && r.namesFood && r.points > 0 {
			r.part = inLines
		}
	}
}

func isIn(p part) func(row) bool { return func(r row) bool { return r.part == p && r.heading == 0 } }

func setPart(rows []row, p part) {
	for i := range rows {
		rows[i].part = p
	}
}

// divideByLikeness finds the division into head, ingredients and steps in which the ingredients
// have most points, less the cost of each change of part. It is Viterbi's algorithm.
func divideByLikeness(rows []row, first part, hasSteps bool) {
	const parts = inSteps + 1
	best := [parts]int{-impossible, -impossible, -impossible}
	best[first] = 0
	cameFrom := make([][parts]part, len(rows))
	for i, r := range rows {
		next := [parts]int{-impossible, -impossible, -impossible}
		for to := range parts {
			for from := range parts {
				total := best[from] - costOfChange(rows, i, from, to)
				if total > next[to] && (hasSteps || to != inSteps) {
					next[to], cameFrom[i][to] = total, from
				}
			}
		}
		next[inLines] += r.points
		best = next
	}
	last := inSteps
	for p := range inSteps {
		if best[p] > best[last] && (hasSteps || p == inLines) {
			last = p
		}
	}
	for i := len(rows) - 1; i >= 0; i-- {
		rows[i].part, last = last, cameFrom[i][last]
	}
	for i := len(rows) - 2; i >= 0; i-- {
		r, below := &rows[i], rows[i+1]
		endsSection := below.afterGap || below.isLabel || below.part == inSteps
		switch {
		case r.part == inHead && r.isLabel && below.part == inLines && !isSmallTalk(*r):
			r.part = inLines
		case r.part == inLines && hasSteps && r.commands && r.points < -3 && endsSection:
			// Each section of the recipe has its own steps.
			r.part = inSteps
		}
	}
}

func costOfChange(rows []row, i int, from, to part) int {
	if i == 0 {
		if from == to || to == inLines {
			return 0
		}
		return impossible
	}
	above, r := rows[i-1], rows[i]
	switch {
	case from == to && to == inLines && startsSteps(above, r):
		return costOfCrossingBreak
	case from == to:
		return 0
	case to == inHead, from == inHead && to == inSteps, from == inSteps && r.number > 1:
		return impossible
	}
	cost := 0
	showsBreak := r.afterGap || r.isLabel || r.marker != above.marker || r.number == 1
	if i > 1 && (above.isLabel || !showsBreak) {
		cost = costWithoutBreak
	}
	if from == inSteps {
		return 3*cost + costOfMoreLines
	}
	return cost
}

// startsSteps finds the break at which a list of another style begins, or text without amounts after a gap.
func startsSteps(above, r row) bool {
	restyled := r.marker != above.marker && !above.isLabel && !r.isLabel
	isIngredient := r.counted && r.namesFood && r.points > 4
	startsNumbers := r.marker == numbered && (restyled || r.number == 1) && !isIngredient
	textAfterGap := r.afterGap && !r.counted && !r.isLabel && !above.isLabel
	return startsNumbers || textAfterGap && (restyled || !r.namesFood)
}
