package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// StyleWords returns the words that ask a provider for recipes within the limits on time, nutrients and equipment.
func (c *Cook) StyleWords() []string { return c.searchWords(c.styleWords...) }

// DietWords returns the words that ask a provider for a diet. They name no food that is ruled out, since
// a search for "peanut-free cookies" finds peanut cookies.
func (c *Cook) DietWords() []string {
	named := food.Diets | food.Gluten
	// Many languages can only say "without milk".
	if !strings.HasPrefix(c.searchWord("dairy-free"), c.searchWord("without")) {
		named |= food.Dairy
	}
	return c.searchWords((c.ruledOut.Essential() & named).Labels()...)
}

// StricterDietWord returns the word for a diet that was not asked for, but whose recipes lack a food that
// is left out: "vegan" for a cake without eggs. It is "" if there is none, or if the diet forbids one of the wanted foods.
func (c *Cook) StricterDietWord(wanted []*food.Food) string {
	leftOut := c.ruledOut
	for _, e := range c.exclude {
		if e.Food != nil {
			leftOut |= e.Food.RulesOut
		}
	}
	isMeat := func(f *food.Food) bool { return f.RulesOut&food.Vegetarian != 0 }
	fromAnimals := food.Dairy | food.Vegetarian | food.Tag("egg", "fish", "shellfish")
	if leftOut&fromAnimals == 0 || c.ruledOut&food.Tag("vegan") != 0 || slices.ContainsFunc(wanted, isMeat) {
		return ""
	}
	return c.searchWord("vegan")
}

// Avoids reports whether a dish commonly has a food that breaks a filter, though it need not.
func (c *Cook) Avoids(d *dish.Dish) bool { return slices.ContainsFunc(d.Optional, c.forbids) }

// KindWords returns our word for the cuisine and for the course that are asked for, or "" where that is not one.
func (c *Cook) KindWords() (cuisine, course string) {
	one := func(names []string) string {
		if len(names) != 1 {
			return ""
		}
		return c.searchWord(strings.Replace(names[0], "main", "dinner", 1))
	}
	return one(c.cuisines.Names()), one(c.courses.Names())
}

// SoughtNames returns the names of the ingredients that a search's results are to use.
func (c *Cook) SoughtNames() (names []string) {
	for _, e := range c.Entries {
		if e.Standing != pantry.AtHand && (e.Food == nil || !c.forbids(e.Food)) {
			names = append(names, c.ItemOf(e.Entry).Name)
		}
	}
	return names
}

// ExcludeKey is equal for cooks who exclude the same foods.
func (c *Cook) ExcludeKey() string { return pantry.KeyOf(c.exclude) }

// excludesByName is true of an excluded food and its kinds. What is only made with one, as hummus is with tahini, can be made without.
func (c *Cook) excludesByName(f *food.Food) bool {
	return slices.ContainsFunc(c.exclude, func(e pantry.Entry) bool { return e.Food != nil && f.Is(e.Food) })
}

// StandInNames returns the name of a food that commonly takes the place of each one that is
// excluded or that a dish, which may be nil, would need: walnuts for a pesto without pine nuts.
func (c *Cook) StandInNames(d *dish.Dish) (names []string) {
	var lacking []*food.Food
	for _, e := range c.exclude {
		if e.Food != nil {
			lacking = append(lacking, e.Food)
		}
	}
	if d != nil {
		lacking = append(slices.DeleteFunc(slices.Clone(d.Core), func(f *food.Food) bool { return !c.forbids(f) }), lacking...)
	}
	for _, f := range lacking {
		// "Almond milk" would still send the word that is left out.
		fits := func(other *food.Food) bool {
			return !c.forbids(other) && !slices.ContainsFunc(food.Words(other.Name), func(word string) bool { return slices.Contains(food.Words(f.Name), word) })
		}
		if at := slices.IndexFunc(food.Substitutes(f), fits); at >= 0 {
			names = append(names, c.reader.Name(food.Substitutes(f)[at]))
		}
	}
	return names[:min(len(names), mostVariantFoods)]
}

// ResultCost is lower for a provider's result whose title promises more for a search, counted in places
// of the provider's order. It is Hopeless for a title that names an excluded food.
func (c *Cook) ResultCost(words, title string) (cost int) {
	const unlikely, lacksFood = 20, 10
	title = pageName(title)
	if title == "" {
		return 0
	}
	named := parse.ReadRecipe(c.reader, &recipe.Recipe{Card: recipe.Card{Title: title}}).InTitle
	switch {
	case slices.ContainsFunc(named, c.excludesByName):
		return Hopeless
	case slices.ContainsFunc(named, c.forbids):
		cost += unlikely
	}
	if words != "" && !dish.In(c.reader).TitleMatches(words, title) {
		cost += unlikely
	}
	if dishes := dish.In(c.reader).Titled(title); len(dishes) > 0 && c.Conflicts(dishes[0]) && !c.promisesVariant(readDishName(c.reader, title, titleKey(title))) {
		cost += unlikely
	}
	titled := dish.In(c.reader).FoodsTitled(title)
	for _, e := range c.Entries {
		isIt := func(f *food.Food) bool { return f.Is(e.Food) }
		cost += lacksFood * oneIf(e.Standing == pantry.Leads && e.Food != nil && !slices.ContainsFunc(titled, isIt))
	}
	return cost
}
