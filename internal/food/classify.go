package food

import (
	"cmp"

	"larder/internal/recipe"
)

// Classify returns a recipe's courses and cuisines. lines are its ingredients, as ReadLines gives them.
func Classify(r *recipe.Recipe, lines []Line) (courses Courses, cuisines Cuisines) {
	for _, d := range DishesTitled(r.Title) {
		courses, cuisines = cmp.Or(courses, d.Course), cmp.Or(cuisines, d.Cuisine)
	}
	var foods []*Food
	for _, line := range lines {
		for _, need := range line.Needs {
			foods = append(foods, need.AnyOf[0])
		}
	}
	byCategory := map[string]Courses{
		"breakfast": Breakfast, "soup": Main, "salad": Side, "drink": Drink, "bread": Baking, "sauce": Sauce,
		"starter": Starter, "side": Side, "main-course": Main, "dessert": Dessert,
	}
	for _, name := range embedded().categorise(r.Title, foods) {
		courses = cmp.Or(courses, byCategory[name])
	}
	return cmp.Or(courses, Side), cuisines
}
