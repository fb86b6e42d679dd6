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

// What a search result's title says of its recipe, counted in places of the provider's order.
const (
	wordCost      = 3
	namedLackCost = 30
	coreLackCost  = 8
	// outOfReachCost is that of two lacking foods.
	outOfReachCost = 2 * namedLackCost
	// Hopeless is the least cost of a title whose page is not worth a visit.
	Hopeless      = 1000
	otherDishCost = 5
	noLeadCost    = 2
	maybeMainCost = 8
	sideTitleCost = 30
	styleGain     = 10
)

// TitleCost is lower for a result that is likelier to suit the cook. "Potato soup with bacon"
// is known to need bacon before anyone is visited, and a long title often has a long list.
func (m *Menu) TitleCost(p Prospect, title string) int {
	c := m.cook
	title = pageName(title)
	name, dishes := readDishName(c.reader, title, titleKey(title)), dish.In(c.reader).Titled(title)
	cost := 0
	for _, f := range name.foods {
		switch {
		case c.forbids(f) && !c.promisesVariant(name):
			cost += 2 * Hopeless
		case !c.Empty() && !c.hasForTitle(f):
			cost += namedLackCost
		}
	}
	if c.wantsDinner {
		cost += c.courseCost(title, name)
	}
	if len(dishes) > 0 {
		cost += c.titledDishCost(dishes[0], name)
	}
	switch {
	case p.Dish != nil:
		cost += otherDishCost * oneIf(!slices.Contains(dishes, p.Dish))
	case p.lead.InPantry():
		lead := c.At(p.lead).Food
		cost += noLeadCost * oneIf(!slices.ContainsFunc(name.foods, func(f *food.Food) bool { return lead.Is(f) || f.Is(lead) }))
	}
	if slices.ContainsFunc(c.searchWords(styles...), func(style string) bool { return slices.Contains(name.words, style) }) {
		cost -= styleGain
	}
	// Such a page is hardly ever within reach, unless the pantry is too small for any to be.
	cost += Hopeless * oneIf(cost >= outOfReachCost && c.size() >= smallPantry)
	return cost + wordCost*len(name.words)
}

// courseCost goes by the course that a recipe would have if it were made of its title's foods. A side may yet turn out to be a main.
func (c *Cook) courseCost(title string, name dishName) int {
	lines := make([]parse.Line, len(name.foods))
	for i, f := range name.foods {
		lines[i] = parse.Line{Known: true, Needs: []parse.Need{{AnyOf: []*food.Food{f}}}}
	}
	switch courses, _ := dish.Classify(&recipe.Recipe{Card: recipe.Card{Title: title, Language: c.reader.Code}}, lines); {
	case courses == dish.Main:
		return 0
	case courses == 0, courses&dish.Main != 0:
		return maybeMainCost
	case courses&dish.Side != 0, len(lines) == 0:
		return sideTitleCost
	}
	return 2 * Hopeless
}

// promisesVariant reports whether a title has a word of the cook's Variant, as "Vegan chicken pie" does.
func (c *Cook) promisesVariant(name dishName) bool {
	return slices.ContainsFunc(dish.TitleWords(c.Variant()), func(word string) bool { return slices.Contains(name.words, word) })
}

// hasForTitle reports whether the cook has what a title may mean by a food: thighs for "chicken".
func (c *Cook) hasForTitle(f *food.Food) bool {
	hasKind := func(e pantry.Stocked) bool { return e.Food != nil && e.Food.Is(f) }
	return c.Sources[f.Index] != pantry.Nowhere || c.SwapFor(uint16(f.Index)).Closeness == pantry.Twin || slices.ContainsFunc(c.Entries, hasKind)
}

// titledDishCost is for what a dish needs that its title does not say.
func (c *Cook) titledDishCost(d *dish.Dish, name dishName) int {
	cost := 0
	for _, f := range d.Core {
		lacking := !c.Empty() && !name.has(f) && !c.hasForTitle(f) && c.SwapFor(uint16(f.Index)).Closeness == 0
		cost += coreLackCost * oneIf(lacking)
	}
	return cost
}

// pageName cuts off the site's name, which often follows a result's title and may be that of a food.
func pageName(title string) string {
	for _, separator := range []string{" | ", " - ", " – "} {
		title, _, _ = strings.Cut(title, separator)
	}
	return field(title, LongestTitle)
}
