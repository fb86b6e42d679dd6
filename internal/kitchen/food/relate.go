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
	seasonings, _ := parseContent("celery, mustard, sulphites") // the names are ours
	for _, f := range v.foods {
		for _, source := range f.mayBeFrom {
			f.contains = addSources(f.contains, source)
			f.mayHave |= source.has
		}
		// Vegan mayonnaise is seasoned like any other.
		for _, version := range f.versions {
			version.mayHave |= f.content() & seasonings
		}
	}
	for _, usual := range usualSources {
		held, _ := parseContent(usual.content)
		isOther := func(source *Food) bool { return slices.Contains(usual.others, source.ID) }
		for _, f := range v.foods {
			if f.content()&held != 0 && !slices.ContainsFunc(f.contains, isOther) {
				f.contains = addSources(f.contains, v.byID[usual.food])
			}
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
