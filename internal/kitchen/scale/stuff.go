package scale

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/wording"
)

// Stuff is a food in the state that a line measures it in. The Food is nil when it is not known.
type Stuff struct {
	Food *food.Food
	// States is in the order of the line, whose first word counts most: "fresh or frozen".
	States []wording.Cue
}

// A small or large item weighs this much of a medium one, unless its row knows better.
var sizeFactors = map[wording.Cue]float64{wording.Small: 0.65, wording.Large: 1.35}

// State returns the first of the wanted states that the line names, or 0.
func (s Stuff) State(wanted wording.Cue) wording.Cue {
	if i := slices.IndexFunc(s.States, func(c wording.Cue) bool { return c&wanted != 0 }); i >= 0 {
		return s.States[i] & wanted
	}
	return 0
}

// density returns the food's row, as it holds for the food's state.
func (s Stuff) density() density {
	d := densityOf(s.Food)
	var listed wording.Cue
	for state := range d.inState {
		listed |= state
	}
	if s.State(wording.Fresh|wording.Dried|wording.Frozen|wording.Canned) == wording.Fresh {
		listed &^= wording.Dried | wording.Frozen | wording.Canned
	}
	// Cooking or drying changes a food more than the knife does.
	state := s.State(listed & (wording.Cooked | wording.Dried | wording.Frozen | wording.Canned))
	if state == 0 {
		state = s.State(listed)
	}
	if grams := d.inState[state]; grams > 0 {
		d.cup, d.liquid = grams, false
	}
	return d
}

// Liquid reports whether the food is measured by volume in every kitchen.
func (s Stuff) Liquid() bool { return s.density().liquid }

// GramsIn returns the weight of one of a unit of the food, or 0 if it is not known.
// A unit without a name is the food itself: one onion.
func (s Stuff) GramsIn(u *language.Unit) float64 {
	switch {
	case u.Kind == language.Weight:
		return u.Base
	case u.Kind == language.Volume:
		return u.Base * s.density().cup / cupMillilitres
	case u.Name == "pinch" || u.Name == "dash":
		return teaspoonMillilitres / pinchesInATeaspoon * s.density().cup / cupMillilitres
	}
	it := itemOf(s.Food)
	grams := it.grams[u.Name]
	switch {
	case grams > 0:
	case u.Name == "tin":
		grams = it.grams["can"]
	case u.Name == "piece":
		grams = it.grams[""]
	}
	size := s.State(wording.Small | wording.Large)
	if own := it.inSize[size]; own > 0 && u.Name == "" {
		return own
	}
	if factor := sizeFactors[size]; factor > 0 && u.Kind != language.Packaged {
		return grams * factor
	}
	return grams
}

// findStuff gives each own amount its food and states, from the words up to the next food's amount.
func (l *line) findStuff() {
	to := len(l.Tokens)
	for i := len(l.mentions) - 1; i >= 0; i-- {
		m := l.mentions[i]
		if m.role != own {
			continue
		}
		if m == l.main {
			m.stuff = Stuff{l.food, l.states(0, to)}
		} else if _, read := parse.ReadLine(l.reader, l.source(m.from, l.clauseEnd(m.end))); read.Known {
			m.stuff, to = Stuff{read.Needs[0].AnyOf[0], l.states(m.from, to)}, m.from
		} else {
			m.stuff = Stuff{l.food, append(l.states(m.from, l.clauseEnd(m.end)), l.states(0, m.from)...)}
		}
	}
}

func (l *line) states(from, to int) (states []wording.Cue) {
	for i := from; i < to; i++ {
		if state := l.words.Cues(l.At(i)) & wording.States; state != 0 && (state != wording.Dried || !l.followsWashing(i)) {
			states = append(states, state)
		}
	}
	return states
}

// followsWashing finds the last word of "washed and dried" and "patted dry", which leave a food fresh.
func (l *line) followsWashing(i int) bool {
	before := i - 1
	for l.At(before).Is(language.And|language.Manner) || l.At(before).Mark == ',' {
		before--
	}
	next := l.At(i + 1)
	return l.IsParticiple(before) && (next.Kind != language.Word || next.Is(language.And|language.Manner|language.Comment))
}
