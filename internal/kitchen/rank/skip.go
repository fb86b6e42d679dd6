package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// Skipped holds the dishes that a person has seen already.
type Skipped struct {
	titles map[string]bool
	dishes []*dish.Dish
	// ids has every name too, since an app may well send a recipe's id for its dish.
	ids map[string]bool
}

// Skip reads the names that earlier answers gave: catalogue dishes, and the titles of other recipes.
func (c *Cook) Skip(names []string) Skipped {
	if len(names) == 0 {
		return Skipped{}
	}
	s := Skipped{titles: make(map[string]bool, len(names)), ids: make(map[string]bool, len(names))}
	for _, name := range names {
		s.titles[titleKey(name)], s.ids[strings.TrimSpace(name)] = true, true
		if d := dish.In(c.reader).Named(name); d != nil {
			s.dishes = append(s.dishes, d)
		}
	}
	return s
}

func (s Skipped) has(p *Profile) bool {
	return s.ids[p.id] || s.titles[p.Title] || len(p.Dishes) > 0 && slices.ContainsFunc(s.dishes, p.Is)
}

// DishLabel returns the name under which a recipe is suggested, which Skip takes back.
func (c *Cook) DishLabel(p *Profile, title string) string {
	if d := p.Dish(); d != nil && p.hasCoreOf(d) && (len(dish.In(c.reader).Names(d)) > 0 || p.Language() != c.reader.Code) {
		return dish.In(c.reader).Name(d)
	}
	return field(title, LongestTitle)
}

// hasCoreOf tells the dish from one that only sounds like it: "Tomato rice with peas" is not Jamaican rice and peas.
func (p *Profile) hasCoreOf(d *dish.Dish) bool {
	found := countOf(d.Core, func(core *food.Food) bool {
		return slices.ContainsFunc(p.Wants, func(w want) bool { return w.known() && mayBe(w.food(), core) })
	})
	return 2*found >= len(d.Core)
}
