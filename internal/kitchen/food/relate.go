package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// relate works out what each food contains, rules out and satisfies.
func (v *vocabulary) relate() {
	for _, f := range v.foods {
		f.contains = addSources(make([]*Food, 0, 4), f)
		f.satisfies = addEveryday(make([]*Food, 0, 4), f)
		for kind := f; kind != nil; kind = kind.Parent {
			f.satisfies = AddFoods(AddFoods(f.satisfies, kind), kind.prepares...)
			if kind.apart {
				break
			}
		}
	}
	for _, f := range v.foods {
		for _, usual := range f.servesAs {
			f.satisfies = AddFoods(f.satisfies, usual.satisfies...)
		}
		f.satisfies = slices.Clip(f.satisfies)
		for _, source := range f.contains {
			f.has |= source.has
		}
		for kind := f.Parent; kind != nil; kind = kind.Parent {
			f.Flavored, f.Produce = f.Flavored || kind.Flavored, f.Produce || kind.Produce
		}
	}
	v.addPossibleContent()
	for _, f := range v.foods {
		f.contains = slices.Clip(f.contains)
		f.RulesOut = f.Content().RulesOut()
	}
}

// usualSources says where a content comes from unless the food names another source.
// So leaving out wheat leaves out soy sauce, and leaving out pork leaves out a vague "meat stock".
var usualSources = []struct {
	content, food string
	others        []string
}{
	{"gluten", "wheat", []string{"barley", "rye", "oats"}},
	{"meat", "pork", []string{"beef", "veal", "lamb", "mutton", "goat", "poultry", "game", "snail"}},
}

// addPossibleContent adds what a food may well hold but does not pass on to its kinds.
func (v *vocabulary) addPossibleContent() {
	seasonings := mustContent("celery, mustard, sulphites")
	for _, f := range v.foods {
		for _, source := range f.mayBeFrom {
			f.contains = addSources(f.contains, source)
			f.mayHave |= source.has
		}
		// Vegan mayonnaise is seasoned like any other.
		for _, version := range f.Versions {
			version.mayHave |= f.Content() & seasonings
		}
	}
	for _, usual := range usualSources {
		held := mustContent(usual.content)
		isOther := func(source *Food) bool { return slices.Contains(usual.others, source.ID) }
		for _, f := range v.foods {
			if f.Content()&held != 0 && !slices.ContainsFunc(f.contains, isOther) {
				f.contains = addSources(f.contains, v.byID[usual.food])
			}
		}
	}
}

// Content returns all that the food holds, or may hold, that rules something out.
func (f *Food) Content() Content { return f.has | f.mayHave }

// addSources appends the food, its ancestors and what they are surely made from.
func addSources(foods []*Food, f *Food) []*Food {
	if f == nil || slices.Contains(foods, f) {
		return foods
	}
	foods = addSources(append(foods, f), f.Parent)
	for _, source := range f.MadeFrom {
		foods = addSources(foods, source)
	}
	return foods
}

func addEveryday(foods []*Food, f *Food) []*Food {
	foods = append(foods, f)
	for _, kind := range f.kinds {
		if kind.Everyday {
			foods = addEveryday(foods, kind)
		}
	}
	return foods
}

// AddFoods appends the foods that the list does not hold yet.
func AddFoods(list []*Food, foods ...*Food) []*Food {
	for _, f := range foods {
		if !slices.Contains(list, f) {
			list = append(list, f)
		}
	}
	return list
}

// loadBrands adds what common brands of a food hold to what it contains.
func (l *loader) loadBrands(rows []language.Row) {
	for _, r := range rows {
		l.Check(r, r.Allow("in", "may be in"))
		held := l.foodsNamed(r, r.Names)
		for _, product := range append(l.holding(l.foodsIn(r, "in")), l.foodsIn(r, "may be in")...) {
			for _, f := range held {
				product.brandsHold = addSources(product.brandsHold, f)
			}
		}
	}
}

// holding returns the foods that are, or hold, one of the products or a free-from version of one.
func (v *vocabulary) holding(products []*Food) (all []*Food) {
	if len(products) == 0 {
		return nil
	}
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
