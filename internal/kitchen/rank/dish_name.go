package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// dishName is a title's words, and the foods that they name.
type dishName struct {
	words []string
	foods []*food.Food
}

func readDishName(reader *food.Reader, title, titleKey string) dishName {
	isGroup := func(f *food.Food) bool { return theRoles().groups[f] }
	return dishName{words: strings.Fields(titleKey), foods: slices.DeleteFunc(dish.In(reader).FoodsTitled(title), isGroup)}
}

// has reports whether the dish is named after the food: "Lemon chicken" is after lemon juice and after chicken thighs.
func (n dishName) has(f *food.Food) bool {
	return slices.ContainsFunc(n.foods, func(named *food.Food) bool { return f.Is(named) || slices.Contains(food.Satisfies(named), f) }) ||
		slices.ContainsFunc(n.words, func(word string) bool { return slices.ContainsFunc(theRoles().flavours[word], f.Is) })
}

func (n dishName) hasLastWordOf(words string) bool {
	return slices.Contains(n.words, words[strings.LastIndexByte(words, ' ')+1:])
}
