// Package scale gives a recipe the amounts that a cook follows: each line as it should
// be read after scaling and conversion, its weight, oven temperatures and nutrients.
package scale

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/nutrient"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/wording"
	"larder/internal/kitchen/yield"
	"larder/internal/recipe"
)

// Kitchen reads and writes amounts in one language. It is safe for concurrent use.
type Kitchen struct {
	reader *food.Reader
	words  *wording.Words
}

// For returns the Kitchen of a reader's language.
func For(reader *food.Reader) *Kitchen { return &Kitchen{reader, wording.For(reader.Language)} }

// Of returns the Kitchen of the language that a recipe is read in.
func Of(r *recipe.Recipe) *Kitchen { return For(parse.ReaderOf(r)) }

// Reader returns the reader of the kitchen's language.
func (k *Kitchen) Reader() *food.Reader { return k.reader }

// Words returns how the kitchen's language writes amounts.
func (k *Kitchen) Words() *wording.Words { return k.words }

// Annotate adds all that is derived from a recipe's text, and therefore never stored.
// It changes the recipe's ingredients in place.
func Annotate(r *recipe.Recipe) { AnnotateRead(r, parse.ReadRecipe(parse.ReaderOf(r), r)) }

// AnnotateRead is Annotate for a recipe that has been read.
func AnnotateRead(r *recipe.Recipe, read *parse.Reading) {
	dish.Annotate(r, read)
	k, lines := For(read.Reader), read.Lines
	r.Nutrients, r.Calories = nutrient.Read(r.Nutrition), nutrient.Calories(r.Nutrition)
	made := yield.Read(k.words.Language, r.Yield)
	r.Servings = int(made.Beside(r.Servings))
	r.CountsPieces = made.Pieces && r.Servings == int(made.Servings)
	// A heading among the lines divides the publisher's section that it stands in.
	section, divided := "", ""
	for i := range r.Ingredients {
		ing := &r.Ingredients[i]
		k.describe(ing, lines[i])
		switch {
		case lines[i].Title:
			section, divided = strings.Trim(ing.Display, " :-–—_*=#[]"), ing.Section
		case section != "" && ing.Section == divided:
			ing.Section = section
		}
	}
	usual := wording.Celsius
	if k.usesCups(r.Ingredients) {
		usual = wording.Fahrenheit
	}
	r.Steps = slices.Clone(r.Steps)
	for i := range r.Steps {
		r.Steps[i].Temperatures = k.temperatures(r.Steps[i].Text, usual)
	}
}

// describe sets what a cook is shown of a line whose Foods are set.
func (k *Kitchen) describe(ing *recipe.Ingredient, line parse.Line) {
	l := k.read(parse.Unescape(ing.Text), ing)
	ing.Display, _ = k.rewrite(l, change{factor: 1})
	if ing.Heading = line.Heading; !line.Heading {
		ing.Grams = roundGrams(l.grams())
	}
}

// servings returns how many a recipe serves, with any fraction, or 0.
func (k *Kitchen) servings(r *recipe.Recipe) float64 {
	return yield.Read(k.words.Language, r.Yield).Beside(r.Servings)
}

// usesCups reports whether the lines are written for a kitchen with US measures.
func (k *Kitchen) usesCups(lines []recipe.Ingredient) bool {
	count := map[System]int{}
	for _, line := range lines {
		count[SystemOf(new(k.words.Unit(line.Unit)))]++
	}
	if count[US] == count[Metric] {
		return !k.words.DecimalComma
	}
	return count[US] > count[Metric]
}
