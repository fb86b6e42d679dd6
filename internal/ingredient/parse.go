// Package ingredient reads ingredient lines, finds what each step uses, and scales recipes.
package ingredient

import (
	"errors"

	"larder/internal/recipe"
)

// ErrNoServings says that a recipe cannot be scaled.
var ErrNoServings = errors.New("this recipe does not say how many it serves, so it cannot be scaled")

// Parse reads one ingredient line.
func Parse(line string) recipe.Ingredient {
	return recipe.Ingredient{Text: line, Name: line, Foods: []string{}, UnsuitableFor: []string{}}
}

// Annotate fills each step's Timers and Ingredients.
func Annotate(steps []recipe.Step, ingredients []recipe.Ingredient) {}

// Scale returns a copy of r for another number of servings.
func Scale(r *recipe.Recipe, servings int) (*recipe.Recipe, error) {
	if r.Servings == 0 {
		return nil, ErrNoServings
	}
	scaled := *r
	return &scaled, nil
}
