package scale

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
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
func (s Size) Factor(y parse.Yield, servings int) (float64, error) {
	switch err := s.Check(); {
	case err != nil:
		return 0, err
	case s.Scale != 0:
		return s.Scale, nil
	case s.Servings == 0:
		return 1, nil
	}
	serves := cmp.Or(y.Beside(servings), y.Number)
	if serves == 0 {
		return 0, ErrNoServings
	}
	return float64(s.Servings) / serves, nil
}

// Adjust returns a copy of an annotated recipe in another size and system of units. The copy may share all but its ingredients with r.
//
// cooks is the language that the cook reads, or nil for the recipe's own. In another one, each line's Display is
// the amount and the food's name, and in brackets whatever more the publisher says. A line that is not certain stays.
func Adjust(r *recipe.Recipe, size Size, to System, cooks *food.Reader) (*recipe.Recipe, error) {
	read := parse.Of(r)
	factor, err := size.Factor(read.Yield, r.Servings)
	if err != nil {
		return nil, err
	}
	k, adjusted := For(read.Reader), *r
	adjusted.Ingredients, adjusted.Reading = slices.Clone(r.Ingredients), read
	if size != (Size{}) {
		adjusted.Scale, adjusted.Servings = factor, size.Servings
		if serves := read.Yield.Beside(r.Servings); serves > 0 {
			adjusted.Servings = max(1, int(math.Round(serves*factor)))
		}
	}
	translating := cooks != nil && cooks != read.Reader
	if factor == 1 && to == AsPublished && !translating {
		return &adjusted, nil
	}
	c := k.changeOf(read.Lines, factor, to, read.Country)
	for i := range read.Lines {
		line, ing := &read.Lines[i], &adjusted.Ingredients[i]
		if !line.Scales() {
			continue
		}
		forLine := c
		if translating && to == AsPublished && line.Main != nil && line.Main.Unit.System == language.Local {
			forLine.to = Metric // Another language's cup is not this one.
		}
		written := k.adjustLine(ing, line, forLine)
		if translating && line.Known && line.Certain() && len(line.Needs) == 1 && !ing.NotScaled {
			ing.Display = For(cooks).translated(ing, line, written)
		}
	}
	adjusted.Steps = slices.Clone(r.Steps)
	for i := range adjusted.Steps {
		adjusted.Steps[i].Display = k.stepDisplay(adjusted.Steps[i].Text, read.Steps[i].Measured, c)
	}
	return &adjusted, nil
}

// changeOf takes the cook to have cups if the lines are written for a kitchen with US measures.
func (k *Kitchen) changeOf(lines []parse.Line, factor float64, to System, country *language.Country) change {
	lead := 0
	for i := range lines {
		switch a := lines[i].Main; {
		case a == nil:
		case a.Unit.System == Metric:
			lead--
		case a.Unit.System == US || a.Unit.Name == "cup":
			lead++
		}
	}
	usesCups := lead > 0 || lead == 0 && !k.reader.DecimalComma
	if to == US {
		country = nil
	}
	return change{factor: factor, to: to, cups: to == US || to == AsPublished && usesCups, country: country}
}

// ReadLine reads a line that belongs to no recipe, scaled and converted.
func (k *Kitchen) ReadLine(text string, factor float64, to System) (recipe.Ingredient, parse.Line) {
	ing, line := parse.ReadLine(k.reader, text)
	return k.Line(ing, &line, factor, to), line
}

// Line returns the view of one line by itself, scaled and converted. The ingredient is its unscaled view.
func (k *Kitchen) Line(ing recipe.Ingredient, line *parse.Line, factor float64, to System) recipe.Ingredient {
	if !line.Scales() || factor == 1 && to == AsPublished {
		k.describe(&ing, line)
	} else {
		k.adjustLine(&ing, line, k.changeOf([]parse.Line{*line}, factor, to, nil))
	}
	return ing
}

func (k *Kitchen) adjustLine(ing *recipe.Ingredient, line *parse.Line, c change) *rewriter {
	r := k.rewrite(&line.Passage, c)
	ing.Display, ing.NotScaled = r.display(), r.remark == language.SayNotScaled || r.remark == language.SayPartlyScaled
	if r.remark != "" {
		ing.Display += " (" + k.reader.Say(r.remark) + ")"
	}
	ing.Grams = roundGrams(line.Grams() * c.factor)
	if c.factor == 1 {
		return r
	}
	// An app that builds the line from its parts must not find the old grams in the note. Like them, it is not converted.
	scaled := r
	if c.to != AsPublished && len(line.Notes) > 0 {
		c.to = AsPublished
		scaled = k.rewrite(&line.Passage, c)
	}
	ing.Note = line.Note(scaled.part)
	ing.Quantity, ing.QuantityMax = significant(ing.Quantity*c.factor), significant(ing.QuantityMax*c.factor)
	if ing.QuantityMax <= ing.Quantity {
		ing.QuantityMax = 0
	}
	return r
}

// stepDisplay returns a step with the amounts of its ingredients changed.
func (k *Kitchen) stepDisplay(text string, measured []parse.Passage, c change) string {
	var edits []edit
	for i := range measured {
		r := k.rewrite(&measured[i], c)
		// A long step is scanned in parts, each of which runs to its end.
		offset := len(text) - len(r.Source)
		for _, e := range r.edits {
			edits = append(edits, edit{e.from + offset, e.to + offset, e.text})
		}
	}
	if len(edits) == 0 {
		return text
	}
	return tidy(apply(text, 0, len(text), edits))
}

// roundGrams keeps whole grams, and two digits of less than ten.
func roundGrams(grams float64) float64 {
	switch {
	case grams < 1:
		return math.Round(grams*100) / 100
	case grams < 10:
		return math.Round(grams*10) / 10
	}
	return math.Round(grams)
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
