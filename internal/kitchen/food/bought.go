package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// purchase says whether a food is bought, rather than made in a recipe's steps.
type purchase struct {
	bought bool
	// madeWith holds what a recipe needs to make it after all: one food of each list.
	madeWith [][]*Food
}

var purchaseOf = ownTable("data/bought.txt", (*purchase).set)

func (p *purchase) set(s language.Setting) error {
	anyOf, err := NamedAll(language.SplitList(s.Value))
	p.bought = s.Key != "not bought"
	switch s.Key {
	case "made with", "and with":
		p.madeWith = append(p.madeWith, anyOf)
	case "bought", "not bought":
	default:
		return s.Unknown()
	}
	return err
}

// IsBought reports whether a recipe with these foods must buy f, since its steps cannot make it.
func (f *Food) IsBought(listed []*Food) bool {
	p := purchaseOf(f)
	lacksAll := func(anyOf []*Food) bool {
		return !slices.ContainsFunc(listed, func(own *Food) bool { return slices.ContainsFunc(anyOf, own.Is) })
	}
	return p.bought && (p.madeWith == nil || slices.ContainsFunc(p.madeWith, lacksAll))
}

// CanBeMade reports whether the food is bought by some recipes and made by others, as pesto is.
func (f *Food) CanBeMade() bool { return purchaseOf(f).madeWith != nil }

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
