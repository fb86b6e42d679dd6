package food

import "slices"

// relate works out what each food contains, rules out and satisfies.
func (v *vocabulary) relate() {
	for _, f := range v.foods {
		f.contains = addSources(make([]*Food, 0, 4), f)
		f.satisfies = addEveryday(make([]*Food, 0, 4), f)
		for kind := f; kind != nil; kind = kind.Parent {
			f.satisfies = addFoods(addFoods(f.satisfies, kind), kind.prepares...)
			if kind.apart {
				break
			}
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
	}
	v.addPossibleContent()
	for _, f := range v.foods {
		f.contains = slices.Clip(f.contains)
		f.RulesOut = f.content().rulesOut()
	}
}

// addPossibleContent adds what a food may well hold but does not pass on to its kinds.
func (v *vocabulary) addPossibleContent() {
	// The names are ours.
	gluten, _ := parseContent("gluten")
	seasonings, _ := parseContent("celery, mustard, sulphites")
	wheat, otherGrains := v.byID["wheat"], []*Food{v.byID["barley"], v.byID["rye"], v.byID["oats"]}
	for _, f := range v.foods {
		for _, source := range f.mayBeFrom {
			f.contains = addSources(f.contains, source)
			f.mayHave |= source.has
		}
		// Gluten is from wheat unless another grain is named, so leaving out wheat leaves out soy sauce.
		if f.content()&gluten != 0 && !slices.ContainsFunc(f.contains, func(source *Food) bool { return slices.Contains(otherGrains, source) }) {
			f.contains = addSources(f.contains, wheat)
		}
		// Vegan mayonnaise is seasoned like any other.
		for _, version := range f.versions {
			version.mayHave |= f.content() & seasonings
		}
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
