package shopping

import (
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

// unknownLine is a line that is not recognised, for all the recipes that have it.
type unknownLine struct {
	kitchen *scale.Kitchen
	ing     recipe.Ingredient
	line    *parse.Line
	// factor is what the publisher's amount is multiplied by.
	factor  float64
	recipes []string
}

// addUnknown adds a line to one that differs only in its number, by scaling that one further.
func (l *List) addUnknown(u unknownLine) {
	for _, same := range l.unknown {
		if ratio := u.timesAsMuchAs(same); ratio > 0 {
			same.factor, same.recipes = same.factor+u.factor*ratio, withID(same.recipes, u.recipes...)
			return
		}
	}
	l.unknown = append(l.unknown, &u)
}

// timesAsMuchAs returns 0 for a line of another thing. It also does for one that
// cannot be scaled, which is listed again so that none of its amounts is lost.
func (u *unknownLine) timesAsMuchAs(other *unknownLine) float64 {
	a, b := u.line.Main, other.line.Main
	switch {
	case u.wording() != other.wording(), u.kitchen.Line(u.ing, u.line, 2, scale.AsPublished).NotScaled:
		return 0
	case a == nil && b == nil:
		return 1
	case a == nil || b == nil || a.Unit.Name != b.Unit.Name:
		return 0
	}
	return max(a.Low, a.High) / max(b.Low, b.High)
}

// wording returns the line's words and numbers, less the number and unit of its main amount.
func (u *unknownLine) wording() string {
	var words []string
	for i, t := range u.line.Tokens {
		main := u.line.Main
		inMain := main != nil && (main.From <= i && i < main.NumberEnd || main.UnitFrom <= i && i < main.End)
		if t.Kind != language.Mark && !inMain {
			words = append(words, t.Key)
		}
	}
	return strings.Join(words, " ")
}

func (u *unknownLine) purchase(units scale.System) Purchase {
	ing := u.kitchen.Line(u.ing, u.line, u.factor, units)
	item := Purchase{Amounts: []PurchaseAmount{}, Display: ing.Display, Aisle: otherAisle, Recipes: u.recipes, Optional: ing.Optional}
	if ing.Quantity > 0 {
		item.Amounts = []PurchaseAmount{{Quantity: max(ing.Quantity, ing.QuantityMax), Unit: ing.Unit}}
	}
	return item
}
