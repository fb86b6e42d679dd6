package dish

import (
	"cmp"
	"errors"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// category is one main ingredient, and the signs of it.
type category struct {
	name string
	// foods are asked for by lines. If there are titles, the title must have one too.
	foods  []*food.Food
	titles [][]string
}

func readCategories(l *language.Mistakes) (categories []category) {
	for _, r := range l.ReadRows(dataFiles, "data/categories.txt") {
		foods, err := food.NamedAll(language.SplitList(r.Value("lines")))
		l.Check(r, errors.Join(err, r.Allow("lines", "title")))
		c := category{name: r.Names[0], foods: foods}
		for _, phrase := range language.SplitList(r.Value("title")) {
			c.titles = append(c.titles, food.Words(phrase))
		}
		categories = append(categories, c)
	}
	return categories
}

// courseCategories holds each course's value in categories, which has none for snacks or baking.
var courseCategories = map[Courses]string{
	Breakfast: "breakfast", Starter: "starter", Main: "main-course", Side: "side", Sauce: "sauce", Dessert: "dessert", Drink: "drink",
}

// Annotate describes every line of the recipe, and sets its courses, its
// cuisines and its categories: the diets that it suits, its form or course,
// and its main ingredients.
func Annotate(r *recipe.Recipe, read *parse.Reading) {
	var foods []*food.Food
	read.Describe(r)
	for _, line := range read.Lines {
		for _, need := range line.Needs {
			// "Vegan chicken" is no chicken.
			if imitation := need.AnyOf[0].RulesOut&^line.RulesOut&food.Vegetarian != 0; !line.Optional && !imitation {
				foods = append(foods, need.AnyOf[0])
			}
		}
	}
	rd := In(read.Reader)
	t := rd.read(r.Title)
	courses, cuisines, form := rd.classify(r, t, read.Lines)
	r.Courses, r.Cuisines, r.Categories = courses.Names(), cuisines.Names(), nil
	if len(foods) > 0 {
		r.Categories = (food.Categories &^ (read.RulesOut | read.Doubts)).Labels()
	}
	if name := cmp.Or(form, courseCategories[likeliest(courses, 1)]); name != "" {
		r.Categories = append(r.Categories, name)
	}
	for _, c := range theCourseRules().categories {
		if slices.ContainsFunc(foods, c.includes) && (c.titles == nil || c.isNamedIn(t)) {
			r.Categories = append(r.Categories, c.name)
		}
	}
}

func (c *category) includes(f *food.Food) bool { return slices.ContainsFunc(c.foods, f.Is) }

func (c *category) isNamedIn(t title) bool {
	namesFood := func(w word) bool { return !w.aside && c.includes(w.food) }
	return slices.ContainsFunc(c.titles, t.leadsWith) || slices.ContainsFunc(t, namesFood)
}
