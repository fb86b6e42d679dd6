package ingredient

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"larder/internal/recipe"
)

// ErrNoServings is Scale's error for a recipe without servings. An app can show its text.
var ErrNoServings = errors.New("This recipe does not say how many it serves, so it cannot be scaled.") //nolint:revive,staticcheck // a sentence for people

// Scale returns a copy of r for another number of servings, and leaves r as it is.
// Only Servings and the quantities change; the copy shares everything else with r.
func Scale(r *recipe.Recipe, servings int) (*recipe.Recipe, error) {
	if servings < 1 {
		return nil, fmt.Errorf("servings must be 1 or more, not %d", servings)
	}
	if r.Servings < 1 {
		return nil, ErrNoServings
	}
	scaled := *r
	scaled.Servings, scaled.Ingredients = servings, slices.Clone(r.Ingredients)
	if servings == r.Servings {
		return &scaled, nil
	}
	factor := float64(servings) / float64(r.Servings)
	for i := range scaled.Ingredients {
		line := &scaled.Ingredients[i]
		line.Quantity, line.QuantityMax = tidy(line.Quantity*factor), tidy(line.QuantityMax*factor)
		if line.QuantityMax <= line.Quantity {
			line.QuantityMax = 0
		}
	}
	return &scaled, nil
}

// tidy rounds to three significant digits or a whole number, whichever is finer. Under 10, what is
// within about 1% of an eighth becomes that eighth, so that 1⅛ stays exact and three times 0.33 is 1.
func tidy(v float64) float64 {
	if v <= 0 {
		return 0
	}
	if eighths := math.Round(v*8) / 8; v < 10 && math.Abs(v-eighths) <= 0.011*min(v, 1) {
		return eighths
	}
	scale := math.Pow10(max(0, 2-int(math.Floor(math.Log10(v)))))
	return math.Round(v*scale) / scale
}
