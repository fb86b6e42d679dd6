package scale

import (
	"embed"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

//go:embed data
var dataFiles embed.FS

// density is one row of densities.txt.
type density struct {
	// cup is the grams in a US cup, and inState those of the food when it is chopped, cooked and so on.
	cup     float64
	inState map[wording.Cue]float64
	// A liquid is measured by volume in both systems, and what is scooped is in US measures.
	liquid, scooped bool
}

// item is one row of items.txt.
type item struct {
	// grams is by the name of a unit. The food itself is under "".
	grams  map[string]float64
	inSize map[wording.Cue]float64
	// A whole item is not cut up to scale a recipe. Of a beaten one, a part can be used.
	whole, beaten bool
	// byTheStick makes a stick a weight, as of butter.
	byTheStick bool
}

// facts holds what is known of foods' weights.
type facts struct {
	densities food.Table[density]
	items     food.Table[item]
}

// embeddedFacts are those in the binary. A test holds their files valid.
var embeddedFacts = sync.OnceValue(func() facts {
	densities, densityErr := food.ReadTable(dataFiles, "data/densities.txt", (*density).set)
	items, itemErr := food.ReadTable(dataFiles, "data/items.txt", (*item).set)
	if err := errors.Join(densityErr, itemErr); err != nil {
		panic(err)
	}
	return facts{densities, items}
})

func densityOf(f *food.Food) density { return embeddedFacts().densities.Of(f) }
func itemOf(f *food.Food) item       { return embeddedFacts().items.Of(f) }

func (d *density) set(s language.Setting) (err error) {
	switch state := wording.CueNamed(s.Key) & wording.States; {
	case s.Key == "liquid":
		d.liquid = true
	case s.Key == "scooped":
		d.scooped = true
	case s.Key == "cup":
		d.cup, err = gramsIn(s)
	case state != 0:
		return put(&d.inState, state, s)
	default:
		return s.Unknown()
	}
	return err
}

func (it *item) set(s language.Setting) error {
	switch size := wording.CueNamed(s.Key) & (wording.Small | wording.Large); {
	case s.Key == "whole":
		it.whole = true
	case s.Key == "beaten":
		it.beaten = true
	case s.Key == "by the stick":
		it.byTheStick = true
	case s.Key == "each":
		return put(&it.grams, "", s)
	case size != 0:
		return put(&it.inSize, size, s)
	case food.English().Unit(s.Key).Kind != language.NoUnit:
		return put(&it.grams, s.Key, s)
	default:
		return s.Unknown()
	}
	return nil
}

func put[Key comparable](weights *map[Key]float64, key Key, s language.Setting) (err error) {
	if *weights == nil {
		*weights = map[Key]float64{}
	}
	(*weights)[key], err = gramsIn(s)
	return err
}

func gramsIn(s language.Setting) (float64, error) {
	grams, err := strconv.ParseFloat(s.Value, 64)
	if err != nil || grams <= 0 {
		return 0, fmt.Errorf("%s needs a number of grams", s.Key)
	}
	return grams, nil
}
