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
	const longestFoodName = 3
	name := dishName{words: strings.Fields(titleKey)}
	if reader != food.English() {
		name.foods = slices.DeleteFunc(dish.In(reader).FoodsTitled(title), func(f *food.Food) bool { return theRoles().groups[f] })
		return name
	}
	for rest := name.words; len(rest) > 0; {
		n := min(longestFoodName, len(rest))
		for ; n > 0; n-- {
			if f := food.Named(strings.Join(rest[:n], " ")); f != nil {
				if !theRoles().groups[f] {
					name.foods = append(name.foods, f)
				}
				// "Tomato soup" is a food that can be bought, but as a title it is named after the tomato.
				if n < len(rest) {
					break
				}
			}
		}
		rest = rest[max(n, 1):]
	}
	return name
}

// has reports whether the dish is named after the food: "Lemon chicken" is after lemon juice and after chicken thighs.
func (n dishName) has(f *food.Food) bool {
	return slices.ContainsFunc(n.foods, func(named *food.Food) bool { return f.Is(named) || slices.Contains(food.Satisfies(named), f) })
}

func (n dishName) hasLastWordOf(words string) bool {
	return slices.Contains(n.words, words[strings.LastIndexByte(words, ' ')+1:])
}
