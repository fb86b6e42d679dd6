package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// loadBrands adds what common brands of a food hold to what it contains.
func (l *loader) loadBrands(rows []language.Row) {
	for _, r := range rows {
		held, err := l.namedAll(r.Names)
		l.Check(r, err)
		for _, s := range r.Settings {
			products, err := l.namedAll(language.SplitList(s.Value))
			l.Check(r, err)
			switch s.Key {
			case "in":
				products = l.holding(products)
			case "may be in":
			default:
				l.Check(r, s.Unknown())
			}
			for _, product := range products {
				for _, f := range held {
					product.brandsHold = AddSources(product.brandsHold, f)
				}
			}
		}
	}
}

// holding returns the foods that are, or hold, one of the products or a free-from version of one.
func (v *vocabulary) holding(products []*Food) (all []*Food) {
	isProduct := make([]bool, len(v.foods))
	for _, product := range products {
		for _, f := range append([]*Food{product}, product.Versions...) {
			isProduct[f.Index] = true
		}
	}
	for _, f := range v.foods {
		if slices.ContainsFunc(f.contains, func(part *Food) bool { return isProduct[part.Index] }) {
			all = append(all, f)
		}
	}
	return all
}

// MayHold returns what Contains does, and what common brands of f hold besides: the garlic of pesto.
func MayHold(f *Food) []*Food { return AddFoods(slices.Clone(f.contains), f.brandsHold...) }
