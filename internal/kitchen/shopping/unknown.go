package shopping

import (
	"slices"
	"strings"

	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

// unknownLine is a line that is not recognised, for all the recipes that have it.
type unknownLine struct {
	recipe.Ingredient
	// factor is what the publisher's amount has been multiplied by.
	factor  float64
	recipes []string
}

// addUnknown adds a scaled line to an identical one by scaling that further.
func (l *List) addUnknown(k *scale.Kitchen, id string, ing *recipe.Ingredient, factor float64) {
	plain := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }
	i := slices.IndexFunc(l.unknown, func(other *unknownLine) bool { return plain(other.Text) == plain(ing.Text) })
	if i >= 0 {
		same := l.unknown[i]
		// A line that cannot be scaled is listed again, or one of its amounts would be lost.
		if sum, _ := k.ReadLine(same.Text, same.factor+factor, l.units); !sum.NotScaled {
			same.Ingredient, same.factor, same.recipes = sum, same.factor+factor, withID(same.recipes, id)
			return
		}
	}
	l.unknown = append(l.unknown, &unknownLine{*ing, factor, []string{id}})
}

func (u *unknownLine) purchase() Purchase {
	item := Purchase{Amounts: []PurchaseAmount{}, Display: u.Display, Aisle: otherAisle, Recipes: u.recipes, Optional: u.Optional}
	if u.Quantity > 0 {
		item.Amounts = []PurchaseAmount{{Quantity: max(u.Quantity, u.QuantityMax), Unit: u.Unit}}
	}
	return item
}
