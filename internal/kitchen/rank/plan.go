package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// mostPlannedOfBase keeps one answer's searches from being all for chicken.
const mostPlannedOfBase = 2

// Plan picks a prospect for each open place: varied, and mains where those are owed.
// available is asked about a prospect when its turn comes.
func (m *Menu) Plan(available func(Prospect) bool) (plan []Prospect) {
	places, mains := m.Open()
	families, bases := map[string]int{}, map[*food.Food]int{}
	for _, o := range m.chosen {
		families[o.family]++
		bases[o.base]++
	}
	prospects := m.index.withStyles(m.cook, m.cook.Prospects())
	passed := make([]bool, len(prospects))
	for _, varied := range []bool{true, false} {
		for i := 0; i < len(prospects) && len(plan) < places; i++ {
			p := prospects[i]
			crowded := p.Dish != nil && families[p.family] >= mostOfFamily || p.base != nil && bases[p.base] >= mostPlannedOfBase && !m.cook.steered()
			if passed[i] || varied && (crowded || !p.Main && places-len(plan) <= mains) {
				continue
			}
			sameDish := func(other Prospect) bool { return other.Name == p.Name || p.Dish != nil && other.Dish == p.Dish }
			if passed[i] = true; !slices.ContainsFunc(plan, sameDish) && m.lacks(p) && available(p) {
				plan, mains = append(plan, p), mains-oneIf(p.Main)
				families[p.family]++
				bases[p.base]++
			}
		}
	}
	return plan
}

// lacks reports whether a prospect is neither in the answer nor skipped.
func (m *Menu) lacks(p Prospect) bool {
	if p.Dish == nil {
		return len(m.skip.titles) == 0 || !m.skip.titles[titleKey(p.Name)]
	}
	return !slices.Contains(m.skip.dishes, p.Dish) && !slices.ContainsFunc(m.chosen, func(o option) bool { return o.Profile.Is(p.Dish) })
}

// What a search result's title says of its recipe, counted in places of the provider's order.
const (
	namedLackCost = 10
	forbiddenCost = 100
	otherDishCost = 5
	styleGain     = 8
)

// TitleCost is lower for a result that is likelier to suit the cook. "Potato soup with bacon"
// is known to need bacon before anyone is visited, and a long title often has a long list.
func (c *Cook) TitleCost(p Prospect, title string) int {
	// The site's name often follows, and may be that of a food.
	for _, separator := range []string{" | ", " - ", " – "} {
		title, _, _ = strings.Cut(title, separator)
	}
	title = field(title, LongestTitle)
	name := readDishName(c.reader, title, titleKey(title))
	cost := len(name.words)
	for _, f := range name.foods {
		hasKind := func(s pantry.Stocked) bool { return s.Food != nil && s.Food.Is(f) }
		switch {
		case c.forbids(f):
			cost += forbiddenCost
		case !c.Empty() && c.Sources[f.Index] < pantry.AsStaple && !slices.ContainsFunc(c.Entries, hasKind):
			cost += namedLackCost
		}
	}
	if p.Dish != nil && !slices.Contains(dish.In(c.reader).Titled(title), p.Dish) {
		cost += otherDishCost
	}
	if slices.ContainsFunc(c.searchWords("easy", "quick", "simple"), func(style string) bool { return slices.Contains(name.words, style) }) {
		cost -= styleGain
	}
	return cost
}
