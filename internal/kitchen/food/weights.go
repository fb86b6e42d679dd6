package food

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"larder/internal/kitchen/language"
)

// Density is one row of densities.txt.
type Density struct {
	// Cup is the grams in a US cup, and inState those of the food when it is chopped, cooked and so on.
	Cup     float64
	inState map[language.Cue]float64
	states  language.Cue // the keys of inState
	// A liquid is measured by volume in both systems, and what is scooped is in US measures.
	Liquid, Scooped bool
}

// Item is one row of items.txt.
type Item struct {
	// grams is by the name of a unit. The food itself is under "".
	grams  map[string]float64
	inSize map[language.Cue]float64
	// A whole item is not cut up to scale a recipe. Of a beaten one, a part can be used.
	Whole, Beaten bool
	// ByTheStick makes a stick a weight, as of butter.
	ByTheStick bool
}

var (
	densityOf = ownTable("data/densities.txt", (*Density).set)
	itemOf    = ownTable("data/items.txt", (*Item).set)
)

// ItemOf returns what is known of one of the food.
func ItemOf(f *Food) Item { return *itemOf(f) }

func (d *Density) set(s language.Setting) (err error) {
	switch state := language.CueNamed(s.Key) & language.States; {
	case s.Key == "liquid":
		d.Liquid = true
	case s.Key == "scooped":
		d.Scooped = true
	case s.Key == "cup":
		d.Cup, err = gramsIn(s)
	case state != 0:
		d.states |= state
		return put(&d.inState, state, s)
	default:
		return s.Unknown()
	}
	return err
}

func (it *Item) set(s language.Setting) error {
	switch size := language.CueNamed(s.Key) & (language.Small | language.Large); {
	case s.Key == "whole":
		it.Whole = true
	case s.Key == "beaten":
		it.Beaten = true
	case s.Key == "by the stick":
		it.ByTheStick = true
	case s.Key == "each":
		return put(&it.grams, "", s)
	case size != 0:
		return put(&it.inSize, size, s)
	case English().Unit(s.Key).Kind != language.NoUnit:
		return put(&it.grams, s.Key, s)
	default:
		return s.Unknown()
	}
	return nil
}

func put[Key comparable](table *map[Key]float64, key Key, s language.Setting) (err error) {
	if *table == nil {
		*table = map[Key]float64{}
	}
	(*table)[key], err = gramsIn(s)
	return err
}

func gramsIn(s language.Setting) (float64, error) {
	grams, err := strconv.ParseFloat(s.Value, 64)
	if err != nil || grams <= 0 {
		return 0, fmt.Errorf("%s needs a number of grams", s.Key)
	}
	return grams, nil
}

// The US measures that densities are given in.
const (
	TeaspoonMillilitres = 4.92892159375
	CupMillilitres      = 48 * TeaspoonMillilitres
	PinchesInATeaspoon  = 16
)

// Form is a food in the state that a line measures it in. The Food is nil when it is not known.
type Form struct {
	Food *Food
	// States is in the order of the line, whose first word counts most: "fresh or frozen".
	States []language.Cue
}

// A small or large item weighs this much of a medium one, unless its row knows better.
var sizeFactors = map[language.Cue]float64{language.Small: 0.65, language.Large: 1.35}

// State returns the first of the wanted states that the line names, or 0.
func (s Form) State(wanted language.Cue) language.Cue {
	if i := slices.IndexFunc(s.States, func(c language.Cue) bool { return c&wanted != 0 }); i >= 0 {
		return s.States[i] & wanted
	}
	return 0
}

// Density returns the food's row, as it holds for the food's state.
func (s Form) Density() Density {
	const preserved = language.Dried | language.Frozen | language.Canned
	d := *densityOf(s.Food)
	if len(s.States) == 0 {
		return d
	}
	listed := d.states
	if s.State(language.Fresh|preserved) == language.Fresh {
		listed &^= preserved
	}
	// Cooking or drying changes a food more than the knife does.
	state := cmp.Or(s.State(listed&(language.Cooked|preserved)), s.State(listed))
	if grams := d.inState[state]; grams > 0 {
		d.Cup, d.Liquid = grams, false
	}
	return d
}

// Liquid reports whether the food is measured by volume in every kitchen.
func (s Form) Liquid() bool { return s.Density().Liquid }

// sameWeight holds the unit that gives another's weight, where a food's row lacks that other.
var sameWeight = map[string]string{
	"tin": "can", "brick": "block", "piece": "", "head": "", "bulb": "", "stem": "stalk", "ring": "slice", "branch": "sprig",
}

// GramsIn returns the weight of one of a unit of the food, or 0 if it is not known.
// A unit without a name is the food itself: one onion.
func (s Form) GramsIn(u *language.Unit) float64 {
	switch {
	case u.System == language.Unsure:
		return 0
	case u.Kind == language.Weight:
		return u.Base
	case u.Kind == language.Volume:
		return u.Base * s.Density().Cup / CupMillilitres
	case u.Name == "pinch" || u.Name == "dash":
		return TeaspoonMillilitres / PinchesInATeaspoon * s.Density().Cup / CupMillilitres
	}
	it := itemOf(s.Food)
	grams := it.grams[u.Name]
	if other, listed := sameWeight[u.Name]; listed && grams == 0 {
		grams = it.grams[other]
	}
	size := s.State(language.Small | language.Large)
	if size == 0 {
		return grams
	}
	if own := it.inSize[size]; own > 0 && u.Name == "" {
		return own
	}
	if factor := sizeFactors[size]; factor > 0 && u.Kind != language.Packaged {
		return grams * factor
	}
	return grams
}
