package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// foodLimits are the filters on what a recipe holds: diets, allergens, exclude and require.
type foodLimits struct {
	// ruledOut has the diets and allergens asked for, and those that exclude names, such as "dairy".
	ruledOut food.Tags
	exclusions
	require []pantry.Entry
}

func (c *Cook) limitFoods(diets, allergens food.Tags, exclude, require []string) {
	c.limitTags("diets", diets)
	c.limitTags("allergens", allergens)
	c.limitExcluded(exclude)
	c.ruledOut = diets | allergens | c.excludedTags
	c.require = c.Read(require)
	slices.SortFunc(c.require, pantry.Compare)
	for _, e := range c.require {
		c.add("require "+pantry.IDOf(e), rule{field: "require", admits: func(p *Profile) bool { return p.asksFor(e) }})
	}
}

func (l *limits) limitTags(field string, tags food.Tags) {
	if tags != 0 {
		l.addFilter(field, tags, func(p *Profile) bool { return p.Certain && p.RulesOut&tags == 0 })
	}
}

// forbids reports whether a food breaks a diet, allergen or exclude filter.
func (l *foodLimits) forbids(f *food.Food) bool {
	return f.RulesOut&l.ruledOut != 0 || l.excluded != nil && l.excluded[f.Index]
}

// Conflicts reports whether a core food of the dish breaks a diet, allergen or exclude filter.
func (c *Cook) Conflicts(d *dish.Dish) bool { return slices.ContainsFunc(d.Core, c.forbids) }

// RulesOutFoods reports whether there is a diet, allergen or exclude filter.
func (c *Cook) RulesOutFoods() bool { return c.ruledOut != 0 || c.exclude != nil }

// asksFor reports whether a line that is not optional has a required food.
func (p *Profile) asksFor(e pantry.Entry) bool {
	needed := func(w want) bool { return !w.is(optional | mentioned) }
	if e.Food == nil {
		return p.hasLineWith(e.Words, needed)
	}
	return slices.ContainsFunc(p.Wants, func(w want) bool { return needed(w) && w.known() && isFormOf(w.food(), e.Food) })
}

// isFormOf reports whether f is the food, a kind of it, or what a cook takes from it.
// Lemon juice is a form of lemon, but chicken stock is none of chicken, nor cheese of cheddar.
func isFormOf(f, required *food.Food) bool {
	return f.Is(required) || !required.Is(f) && slices.Contains(food.Satisfies(required), f)
}

// mayBe is isFormOf, and true of a wider name too: cheese may be cheddar.
func mayBe(f, required *food.Food) bool { return isFormOf(f, required) || required.Is(f) }

// foodVariant returns words for a search that finds recipes within the limits on foods.
func (c *Cook) foodVariant() []string {
	words := c.ruledOut.Essential().Labels()
	most := len(words) + mostVariantFoods
	for _, e := range c.exclude {
		if e.Food != nil && e.Food.RulesOut&c.ruledOut == 0 && len(words) < most {
			words = append(words, c.searchPhrase("without", c.reader.Name(e.Food)))
		}
	}
	for _, e := range c.require {
		if e.Food != nil && len(words) < most {
			words = append(words, strings.ToLower(c.reader.Name(e.Food)))
		}
	}
	return words
}
