package rank

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
)

// foodLimits are the filters on what a recipe holds: diets, allergens, exclude and require.
type foodLimits struct {
	// ruledOut has the diets and allergens asked for, and those that exclude names, such as "dairy".
	ruledOut         food.Tags
	exclude, require []parse.Entry
	// excluded is by food.Food.Index, and nil when nothing is excluded.
	excluded []bool
}

// containing lists, by food.Food.Index, the foods that are or hold that food.
var containing = sync.OnceValue(func() [][]*food.Food { return pantry.Inverse(food.Contains) })

func (c *Cook) limitFoods(tags food.Tags, exclude, require []string) {
	c.ruledOut = tags
	if c.setExcluded(exclude); c.ruledOut != 0 {
		ruledOut := c.ruledOut
		c.addRule(fmt.Sprint("without ", tags.Names(), ruledOut.Names()), func(p *Profile) bool {
			return p.RulesOut&ruledOut == 0 && (p.Certain || tags == 0)
		})
	}
	if c.exclude != nil {
		c.addRule("exclude "+pantry.KeyOf(c.exclude), func(p *Profile) bool { return !c.excludesFoodOf(p) && !c.excludesWordsOf(p) })
	}
	c.require = c.Read(require)
	slices.SortFunc(c.require, pantry.Compare)
	for _, e := range c.require {
		c.addRule("require "+pantry.IDOf(e), func(p *Profile) bool { return p.asksFor(e) })
	}
}

func (c *Cook) setExcluded(typed []string) {
	for _, e := range c.Read(parse.Unwanted(c.reader, typed)) {
		name := e.Text
		if e.Food != nil && c.reader != food.English() {
			name = e.Food.Name // "Milch" rules out what "milk" does
		}
		if tag, err := food.ParseAllergen(name); err == nil {
			c.ruledOut |= tag
			c.Recognise(e.Text)
		}
		if c.exclude = append(c.exclude, e); c.excluded == nil {
			c.excluded = make([]bool, len(food.All()))
		}
		if e.Food == food.ByID("nut") {
			// Whoever says "no nuts" means peanuts too.
			c.ruledOut |= food.TreeNut | food.Peanut
		}
		if e.Food != nil {
			for _, f := range containing()[e.Food.Index] {
				c.excluded[f.Index] = true
			}
		}
	}
	slices.SortFunc(c.exclude, pantry.Compare)
}

// forbids reports whether a food breaks a diet, allergen or exclude filter.
func (l *foodLimits) forbids(f *food.Food) bool {
	return f.RulesOut&l.ruledOut != 0 || l.excluded != nil && l.excluded[f.Index]
}

// Conflicts reports whether a core food of the dish breaks a diet, allergen or exclude filter.
func (c *Cook) Conflicts(d *dish.Dish) bool { return slices.ContainsFunc(d.Core, c.forbids) }

// RulesOutFoods reports whether there is a diet, allergen or exclude filter.
func (c *Cook) RulesOutFoods() bool { return c.ruledOut != 0 || c.exclude != nil }

func (l *foodLimits) excludesFoodOf(p *Profile) bool {
	return slices.ContainsFunc(p.Wants, func(w want) bool { return w.known() && l.excluded[w.food()] })
}

// excludesWordsOf compares by words where the entry or the line is not
// recognised. It errs towards excluding: "yuzu" rules out "yuzu juice".
func (l *foodLimits) excludesWordsOf(p *Profile) bool {
	return slices.ContainsFunc(l.exclude, func(e parse.Entry) bool {
		return (e.Food == nil || !p.Certain) && p.hasLineWith(e.Words, func(first want) bool { return e.Food == nil || !first.known() })
	})
}

// asksFor reports whether a line that is not optional has a required food.
func (p *Profile) asksFor(e parse.Entry) bool {
	needed := func(w want) bool { return !w.is(optional | mentioned) }
	if e.Food == nil {
		return p.hasLineWith(e.Words, needed)
	}
	return slices.ContainsFunc(p.Wants, func(w want) bool { return needed(w) && w.known() && isFormOf(food.All()[w.food()], e.Food) })
}

// isFormOf reports whether f is the food, a kind of it, or what a cook takes from it.
// Lemon juice is a form of lemon, but chicken stock is none of chicken, nor cheese of cheddar.
func isFormOf(f, required *food.Food) bool {
	return f.Is(required) || !required.Is(f) && slices.Contains(food.Satisfies(required), f)
}

// foodVariant returns words for a search that finds recipes within the limits on foods.
func (c *Cook) foodVariant() []string {
	tags := c.ruledOut
	switch {
	case tags&food.Vegan != 0:
		tags &^= food.Vegetarian | food.Pescatarian | food.Dairy | food.Egg | food.Fish | food.Shellfish
	case tags&food.Vegetarian != 0:
		tags &^= food.Pescatarian | food.Fish | food.Shellfish
	}
	const diets = food.Vegan | food.Vegetarian | food.Pescatarian
	words := (tags & diets).Names()
	for _, allergen := range (tags &^ diets).Names() {
		words = append(words, strings.TrimPrefix(allergen, "tree_")+"-free")
	}
	most := len(words) + mostVariantFoods
	for _, e := range c.exclude {
		if e.Food != nil && e.Food.RulesOut&c.ruledOut == 0 && len(words) < most {
			words = append(words, c.without(e.Food))
		}
	}
	for _, e := range c.require {
		if e.Food != nil && len(words) < most {
			words = append(words, strings.ToLower(c.reader.Name(e.Food)))
		}
	}
	return words
}
