package scale

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/wording"
	"larder/internal/kitchen/yield"
	"larder/internal/recipe"
)

// The bounds of a scale.
const (
	LeastScale = 0.05
	MostScale  = 50
)

// ErrNoServings is the error for servings of a recipe whose yield has no number. An app can show its text.
var ErrNoServings = errors.New("This recipe does not say how many it serves, so it cannot be scaled by servings. Use scale.") //nolint:revive,staticcheck // a sentence for people

// ParseSystem reads "metric" or "us" as a person types it. No text is AsPublished.
func ParseSystem(text string) (System, error) {
	system := System(strings.ToLower(strings.TrimSpace(text)))
	if system != AsPublished && system != Metric && system != US {
		return "", fmt.Errorf("units: expected %s or %s", Metric, US)
	}
	return system, nil
}

// CheckScale refuses a scale that is out of bounds, or no number.
func CheckScale(scale float64) error {
	if scale >= LeastScale && scale <= MostScale {
		return nil
	}
	return fmt.Errorf("scale: expected a number from %v to %v", LeastScale, MostScale)
}

// Size is how much of a recipe is wanted. With neither field set, it is the recipe as it is.
type Size struct {
	Servings int
	Scale    float64
}

// Check refuses a size that no recipe can have.
func (s Size) Check() error {
	switch {
	case s.Servings < 0:
		return fmt.Errorf("servings: expected 1 or more, not %d", s.Servings)
	case s.Scale == 0:
		return nil
	case s.Servings != 0:
		return errors.New("scale: give servings or scale, not both")
	}
	return CheckScale(s.Scale)
}

// Factor returns what a recipe's amounts are multiplied by to make a size.
// Where the yield is no number of people, as "2 quarts" is not, servings counts what the yield does.
func (s Size) Factor(r *recipe.Recipe) (float64, error) {
	switch err := s.Check(); {
	case err != nil:
		return 0, err
	case s.Scale != 0:
		return s.Scale, nil
	case s.Servings == 0:
		return 1, nil
	}
	k := Of(r)
	serves := cmp.Or(k.servings(r), yield.Read(k.words.Language, r.Yield).Number)
	if serves == 0 {
		return 0, ErrNoServings
	}
	return float64(s.Servings) / serves, nil
}

// Adjust returns a copy of an annotated recipe in another size and system of units.
// The copy has ingredients of its own, and shares the rest with r.
func Adjust(r *recipe.Recipe, size Size, to System) (*recipe.Recipe, error) {
	factor, err := size.Factor(r)
	if err != nil {
		return nil, err
	}
	k, adjusted := Of(r), *r
	adjusted.Ingredients = slices.Clone(r.Ingredients)
	if size != (Size{}) {
		adjusted.Scale, adjusted.Servings = factor, size.Servings
		if serves := k.servings(r); serves > 0 {
			adjusted.Servings = max(1, int(math.Round(serves*factor)))
		}
	}
	k.adjustLines(adjusted.Ingredients, factor, to)
	return &adjusted, nil
}

// ReadLine reads a line that belongs to no recipe, scaled and converted.
func (k *Kitchen) ReadLine(text string, factor float64, to System) (recipe.Ingredient, parse.Line) {
	ing, line := parse.ReadLine(k.reader, text)
	k.describe(&ing, line)
	lines := []recipe.Ingredient{ing}
	k.adjustLines(lines, factor, to)
	return lines[0], line
}

// adjustLines scales and converts a recipe's described lines in place.
func (k *Kitchen) adjustLines(lines []recipe.Ingredient, factor float64, to System) {
	if factor == 1 && to == AsPublished {
		return
	}
	c := change{factor: factor, to: to, cups: to == US || to == AsPublished && k.usesCups(lines)}
	for i := range lines {
		if !lines[i].Heading {
			k.adjustLine(&lines[i], c)
		}
	}
}

func (k *Kitchen) adjustLine(ing *recipe.Ingredient, c change) {
	l := k.read(parse.Unescape(ing.Text), ing)
	display, remark := k.rewrite(l, c)
	if ing.Display, ing.NotScaled = display, remark == wording.NotScaled || remark == wording.PartlyScaled; remark != "" {
		ing.Display += " (" + k.words.Say(remark) + ")"
	}
	if c.factor == 1 {
		return
	}
	// An app that builds the line from its parts must not find the old grams in the note.
	if slices.ContainsFunc(l.mentions, func(m *mention) bool {
		return m != l.main && m.role != size && strings.Contains(ing.Note, l.source(m.from, m.end))
	}) {
		scaled, _ := k.rewrite(l, change{factor: c.factor, cups: c.cups})
		ing.Note = parse.Parse(k.words.Language, scaled).Note
	}
	ing.Grams = roundGrams(l.grams() * c.factor)
	ing.Quantity, ing.QuantityMax = significant(ing.Quantity*c.factor), significant(ing.QuantityMax*c.factor)
	if ing.QuantityMax <= ing.Quantity {
		ing.QuantityMax = 0
	}
}

// significant rounds to three significant digits or a whole number, whichever is finer. Under 10, what is
// within about 1% of an eighth becomes that eighth, so that 1⅛ stays exact and three times 0.33 is 1.
func significant(v float64) float64 {
	if v <= 0 {
		return 0
	}
	if eighths := math.Round(v*8) / 8; v < 10 && math.Abs(v-eighths) <= 0.011*min(v, 1) {
		return eighths
	}
	scale := math.Pow10(max(0, 2-int(math.Floor(math.Log10(v)))))
	return math.Round(v*scale) / scale
}
