package food

import (
	"errors"

	"larder/internal/kitchen/language"
)

func (l *loader) loadBought(rows []language.Row) {
	for _, r := range rows {
		if len(r.Settings) != 1 || r.Settings[0].Key != "bought" && r.Settings[0].Key != "not bought" {
			l.Check(r, errors.New(`the row must end with "| bought" or "| not bought"`))
			continue
		}
		foods, err := l.namedAll(r.Names)
		for _, f := range foods {
			f.bought = new(r.Settings[0].Key == "bought")
		}
		l.Check(r, err)
	}
}

// IsBought reports whether the food is bought, rather than made in a recipe's steps.
func (f *Food) IsBought() bool {
	for ; f != nil; f = f.Parent {
		if f.bought != nil {
			return *f.bought
		}
	}
	return false
}

// IsCloseTo reports whether the foods are kinds of one thing, and own rules out all that f does:
// the drumsticks of a whole chicken. To be two kinds of meat or of vegetable is not enough.
func (f *Food) IsCloseTo(own *Food) bool {
	for kind := f; kind.Parent != nil && f.RulesOut&^own.RulesOut == 0; kind = kind.Parent {
		if own.Is(kind) {
			return true
		}
	}
	return false
}
