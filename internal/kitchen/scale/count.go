package scale

import (
	"math"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Below these weights, in grams, a thing is never cut to scale a recipe, or at most in half.
const (
	tooSmallToCut     = 10
	tooSmallToQuarter = 40
)

// count rounds a number of things, as finely as a cook would divide them.
func count(a language.Amount, s food.Form, sized bool) Measure {
	it, grams, kind := food.ItemOf(s.Food), s.GramsIn(a.Unit), a.Unit.Kind
	round := roundItems
	switch {
	case kind == language.Packaged || kind == language.Length || a.Unit.Measures():
		round = roundFinely
	case kind == language.Vague, kind == language.NoUnit && it.Beaten, grams > 0 && grams < tooSmallToCut:
		round = func(v float64) float64 { return max(1, math.Round(v)) }
	case it.Whole, a.High > 1, kind == language.Counted && grams > 0 && grams < tooSmallToQuarter:
		round = roundWhole
	case sized || s.Food == nil || kind == language.Counted && grams == 0:
		round = func(v float64) float64 {
			if v >= 3 && offBy(math.Round(v), v) <= mostOff {
				return math.Round(v)
			}
			return roundFinely(v)
		}
	}
	if a.High == 0 {
		return measured(round(a.Low), 0, a.Unit.Name)
	}
	return measured(round(a.Low), round(a.High), a.Unit.Name)
}

func roundFinely(v float64) float64 {
	best, _ := fine.nearest(v)
	return best
}

// roundWhole is for sausages and tortillas: whole ones, or a half if less than one is wanted.
func roundWhole(v float64) float64 {
	if v < 0.7 {
		return 0.5
	}
	return math.Round(v)
}

// roundItems is for onions and lemons: whole ones where that is near, and else halves or quarters.
func roundItems(v float64) float64 {
	const near = 0.201
	switch {
	case v < 0.85:
		best, _ := tool{{1. / 4, 1, 0}, {1. / 3, 1, 0.1}, {1. / 2, 1, 0}, {2. / 3, 1, 0.1}, {3. / 4, 1, 0.05}}.nearest(v)
		return best
	case v >= 4 || offBy(math.Round(v), v) <= near && !isWhole(2*v):
		return math.Round(v)
	}
	return math.Round(2*v) / 2
}
