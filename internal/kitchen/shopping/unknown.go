package shopping

import (
	"crypto/sha256"
	"encoding/hex"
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
	id      string
}

// addUnknown adds a line to one that differs only in its number, by scaling that one further.
// A line that cannot be scaled is listed again, or one of its amounts would be lost.
func (l *List) addUnknown(u unknownLine) {
	wording := u.wording()
	earlier := l.byWording[wording]
	if earlier != nil && !u.kitchen.Line(u.ing, u.line, 2, scale.AsPublished).NotScaled {
		earlier.factor, earlier.recipes = earlier.factor+u.factor*u.most()/earlier.most(), withID(earlier.recipes, u.recipes...)
		return
	}
	before := wording
	if earlier != nil {
		before = earlier.id
	}
	sum := sha256.Sum256([]byte(before))
	u.id = "line." + hex.EncodeToString(sum[:6])
	l.unknown, l.byWording[wording] = append(l.unknown, &u), &u
}

func (u *unknownLine) most() float64 {
	if a := u.line.Main; a != nil {
		return max(a.Low, a.High)
	}
	return 1
}

// wording returns the line's words and numbers, with its unit's id in place of its main amount.
func (u *unknownLine) wording() string {
	var words []string
	main := u.line.Main
	if main != nil {
		words = append(words, "#"+main.Unit.Name)
	}
	for i, t := range u.line.Tokens {
		inMain := main != nil && (main.From <= i && i < main.NumberEnd || main.UnitFrom <= i && i < main.End)
		if t.Kind != language.Mark && !inMain {
			words = append(words, t.Key)
		}
	}
	return strings.Join(words, " ") + u.line.Rest
}

func (u *unknownLine) purchase(units scale.System) Purchase {
	ing := u.kitchen.Line(u.ing, u.line, u.factor, units)
	item := Purchase{ID: u.id, Amounts: []PurchaseAmount{}, Display: ing.Display, Aisle: otherAisle, Recipes: u.recipes, Optional: ing.Optional}
	if ing.Quantity > 0 {
		item.Amounts = []PurchaseAmount{{Quantity: max(ing.Quantity, ing.QuantityMax), Unit: ing.Unit}}
	}
	return item
}
