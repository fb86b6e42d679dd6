package food

import (
	"fmt"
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
