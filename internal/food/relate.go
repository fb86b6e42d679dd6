package food

import "slices"

// relate works out what each food contains, rules out and satisfies.
func (v *vocabulary) relate() {
	for _, f := range v.foods {
		f.contains = slices.Clip(addSources(make([]*Food, 0, 4), f))
		f.satisfies = addEveryday(make([]*Food, 0, 4), f)
		for kind := f; kind != nil; kind = kind.Parent {
			f.satisfies = addFoods(addFoods(f.satisfies, kind), kind.prepares...)
		}
	}
	for _, f := range v.foods {
		for _, usual := range f.servesAs {
			f.satisfies = addFoods(f.satisfies, usual.satisfies...)
		}
		f.satisfies = slices.Clip(f.satisfies)
		for _, source := range f.contains {
			f.has |= source.has
		}
		f.flavored = f.flavored || f.Parent != nil && f.Parent.flavored
		f.RulesOut = f.content().rulesOut()
	}
}

func (f *Food) content() content { return f.has | f.mayHave }

func addSources(foods []*Food, f *Food) []*Food {
	if f == nil || slices.Contains(foods, f) {
		return foods
	}
	foods = addSources(append(foods, f), f.Parent)
	for _, source := range f.madeFrom {
		foods = addSources(foods, source)
	}
	return foods
}

func addEveryday(foods []*Food, f *Food) []*Food {
	foods = append(foods, f)
	for _, kind := range f.kinds {
		if kind.everyday {
			foods = addEveryday(foods, kind)
		}
	}
	return foods
}

// addFoods appends the foods that the list does not hold yet.
func addFoods(list []*Food, foods ...*Food) []*Food {
	for _, f := range foods {
		if !slices.Contains(list, f) {
			list = append(list, f)
		}
	}
	return list
}
