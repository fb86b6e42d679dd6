// Package scale gives a recipe the amounts that a cook follows: each line as it should
// be read after scaling and conversion, its weight, oven temperatures and nutrients.
// It writes what package parse has read, and scans no recipe text.
package scale

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// Kitchen writes amounts in one language. It is safe for concurrent use.
type Kitchen struct {
	reader *food.Reader
}

// For returns the Kitchen of a reader's language.
func For(reader *food.Reader) *Kitchen { return &Kitchen{reader} }

// Reader returns the reader of the kitchen's language.
func (k *Kitchen) Reader() *food.Reader { return k.reader }

// Annotate adds all that is derived from a recipe's text, and therefore never stored.
// It changes the recipe's ingredients in place.
func Annotate(r *recipe.Recipe) { AnnotateRead(r, parse.ReadRecipe(parse.ReaderOf(r), r)) }

// AnnotateRead is Annotate for a recipe that has been read.
func AnnotateRead(r *recipe.Recipe, read *parse.Reading) {
	dish.Annotate(r, read)
	k, lines := For(read.Reader), read.Lines
	r.Reading, r.Servings = read, int(read.Yield.Beside(r.Servings))
	r.Nutrients, r.Calories = parse.Nutrients(r), parse.Calories(r)
	r.CountsPieces = read.Yield.Pieces && r.Servings == int(read.Yield.Servings)
	// A heading among the lines divides the publisher's section that it stands in.
	section, divided := "", ""
	for i := range r.Ingredients {
		ing := &r.Ingredients[i]
		k.describe(ing, &lines[i])
		switch {
		case lines[i].Title:
			section, divided = strings.Trim(tidy(lines[i].Source), " :-–—_*=#[]"), ing.Section
		case section != "" && ing.Section == divided:
			ing.Section = section
		}
	}
	r.Steps = slices.Clone(r.Steps)
	for i := range r.Steps {
		r.Steps[i].Display, r.Steps[i].Temperatures = r.Steps[i].Text, temperatures(read.Steps[i].Heats)
	}
}

// describe sets what a cook is shown of a line as it was published.
func (k *Kitchen) describe(ing *recipe.Ingredient, line *parse.Line) {
	ing.Display, ing.Heading = k.rewrite(&line.Passage, change{factor: 1}).display(), line.Heading
	if !line.Heading {
		ing.Grams = roundGrams(line.Grams())
	}
}
