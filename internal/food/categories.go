package food

import (
	"slices"
	"strings"

	"larder/internal/recipe"
)

// category is one course or main ingredient, and the signs of it.
type category struct {
	name   string
	course bool
	// titles are phrases of a title, each between spaces; foods are asked for by lines.
	titles []string
	foods  []*Food
	// unless holds foods that rule the category out: a pie with meat is no dessert.
	unless []*Food
}

func (l *loader) loadCategories(rows []row) {
	for _, r := range rows {
		c := category{name: r.names[0]}
		for _, s := range r.settings {
			var err error
			switch s.key {
			case "course":
				c.course = true
			case "title":
				for _, phrase := range splitList(s.value) {
					c.titles = append(c.titles, l.titlePhrase(phrase))
				}
			case "lines":
				c.foods, err = l.namedAll(splitList(s.value))
			case "unless":
				c.unless, err = l.namedAll(splitList(s.value))
			default:
				err = s.unknown()
			}
			l.check(r, err)
		}
		l.categories = append(l.categories, c)
	}
}

// titlePhrase returns the words of a title up to "with", each between spaces.
// What follows "with" is served beside the dish.
func (l *lexicon) titlePhrase(title string) string {
	var b strings.Builder
	for _, t := range l.tokens(nil, title) {
		if t.text == "with" {
			break
		}
		b.WriteString(" " + t.text)
	}
	return b.String() + " "
}

var dietCategories = []struct {
	name string
	tag  Tags
}{{"vegan", Vegan}, {"vegetarian", Vegetarian}, {"pescatarian", Pescatarian}, {"gluten-free", Gluten}, {"dairy-free", Dairy}}

// Annotate describes every line of the recipe and sets its categories: the
// diets that it suits, its course and its main ingredients.
func Annotate(r *recipe.Recipe) {
	var rulesOut Tags
	var foods []*Food
	allKnown := true
	lines := ReadLines(r.Ingredients)
	for i, line := range lines {
		line.describe(&r.Ingredients[i])
		rulesOut |= line.RulesOut
		allKnown = allKnown && line.Certain()
		for _, need := range line.Needs {
			// "Vegan chicken" is no chicken.
			if imitation := need.AnyOf[0].RulesOut&^line.RulesOut&Vegetarian != 0; !line.Optional && !imitation {
				foods = append(foods, need.AnyOf[0])
			}
		}
	}
	courses, cuisines := Classify(r, lines)
	r.Courses, r.Cuisines, r.Categories = courses.Names(), cuisines.Names(), nil
	for _, diet := range dietCategories {
		if allKnown && len(foods) > 0 && rulesOut&diet.tag == 0 {
			r.Categories = append(r.Categories, diet.name)
		}
	}
	r.Categories = append(r.Categories, embedded().categorise(r.Title, foods)...)
}

// categorise returns the course, if there is a sign of one, and the main ingredients.
func (v *vocabulary) categorise(title string, foods []*Food) []string {
	title = v.titlePhrase(title)
	var course, mains []string
	latest := 0
	for _, c := range v.categories {
		end := c.endIn(title)
		switch {
		case anyIs(foods, c.unless):
		case c.course && end > latest:
			// A title ends in what the dish is: "chocolate cake smoothie".
			course, latest = []string{c.name}, end
		case c.course && course == nil && anyIs(foods, c.foods):
			course = []string{c.name}
		case !c.course && anyIs(foods, c.foods) && (c.titles == nil || end > 0):
			mains = append(mains, c.name)
		}
	}
	return append(course, mains...)
}

// endIn returns where the last of the category's phrases ends in a title, or 0.
func (c category) endIn(title string) int {
	end := 0
	for _, phrase := range c.titles {
		if i := strings.LastIndex(title, phrase); i >= 0 {
			end = max(end, i+len(phrase))
		}
	}
	return end
}

func anyIs(foods, ancestors []*Food) bool {
	return slices.ContainsFunc(ancestors, func(ancestor *Food) bool {
		return slices.ContainsFunc(foods, func(f *Food) bool { return f.Is(ancestor) })
	})
}
