// Package kitchen gives a recipe the amounts that a cook follows: each line as it should
// be read after scaling and conversion, its weight, oven temperatures and nutrients.
package kitchen

import (
	"larder/internal/food"
	"larder/internal/nutrient"
	"larder/internal/recipe"
)

// Annotate adds all that is derived from a recipe's text, and therefore never stored.
func Annotate(r *recipe.Recipe) {
	food.Annotate(r)
	r.Nutrients, r.Calories = nutrient.Read(r.Nutrition), nutrient.Calories(r.Nutrition)
}
