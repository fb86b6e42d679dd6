package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

// dishName is a title's words, and the foods that they name.
type dishName struct {
	reader *food.Reader
	words  []string
	foods  []*food.Food
}

func readDishName(reader *food.Reader, title, titleKey string) dishName {
	isGroup := func(f *food.Food) bool { return theRoles().groups[f] }
	return dishName{reader: reader, words: strings.Fields(titleKey), foods: slices.DeleteFunc(dish.In(reader).FoodsTitled(title), isGroup)}
}

// has reports whether the dish is named after the food: "Lemon chicken" is after lemon juice and after chicken thighs.
func (n dishName) has(f *food.Food) bool {
	return slices.ContainsFunc(n.foods, func(named *food.Food) bool { return f.Is(named) || slices.Contains(food.Satisfies(named), f) })
}

// flavours returns a test for the lines that give a dish a word which none of its foods explains:
// barbecue sauce to "Barbecued tofu", and apricot jam to "Apricot chicken".
func (n dishName) flavours(lines []parse.Line) func(parse.Line) bool {
	left := slices.Clone(n.words)
	for _, line := range lines {
		if slices.ContainsFunc(line.Needs, func(need parse.Need) bool { return slices.ContainsFunc(need.AnyOf, n.has) }) {
			left = slices.DeleteFunc(left, func(word string) bool { return slices.Contains(line.Words, word) })
		}
	}
	return func(line parse.Line) bool {
		if len(line.Words) != 2 {
			return false
		}
		first := line.Words[0]
		isIt := func(word string) bool { return strings.HasPrefix(word, first) && len(word) <= len(first)+1 }
		return slices.ContainsFunc(left, isIt) && !Describes(n.reader, first)
	}
}
