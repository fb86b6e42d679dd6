package pantry

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/food"
)

// Filters say which recipes a cook accepts.
type Filters struct {
	Diets, Allergens, Exclude []string
	// MaxMinutes is 0 for any time.
	MaxMinutes int
	MaxMissing *int
	// Staples replaces the default staples unless it is nil.
	Staples []string
}

// limits are Filters once read.
type limits struct {
	// tags are the diets and allergens asked for. ruledOut adds those that
	// exclude names, such as "dairy".
	tags, ruledOut food.Tags
	exclude        []food.Entry
	// excluded is by food.Food.Index, and nil when nothing is excluded.
	excluded   []bool
	maxMinutes int
	maxMissing int
}

const anyMissing = -1

// containing lists, by food.Food.Index, the foods that are or hold that food.
var containing = sync.OnceValue(func() [][]*food.Food {
	by := make([][]*food.Food, len(food.All()))
	for _, f := range food.All() {
		for _, part := range food.Contains(f) {
			by[part.Index] = append(by[part.Index], f)
		}
	}
	return by
})

func (c *Cook) setLimits(f Filters) error {
	diets, err := parseTags("diets", f.Diets, food.ParseDiet)
	if err != nil {
		return err
	}
	allergens, err := parseTags("allergens", f.Allergens, food.ParseAllergen)
	if err != nil {
		return err
	}
	c.limits = limits{tags: diets | allergens, ruledOut: diets | allergens, maxMinutes: f.MaxMinutes, maxMissing: anyMissing}
	if f.MaxMinutes < 0 {
		return &FieldError{"max_minutes", fmt.Sprintf("%d is negative: give a number of minutes, or leave it out", f.MaxMinutes)}
	}
	if f.MaxMissing != nil {
		if c.maxMissing = *f.MaxMissing; c.maxMissing < 0 {
			return &FieldError{"max_missing", fmt.Sprintf("%d is negative: give 0 or more, or leave it out", c.maxMissing)}
		}
	}
	c.setExcluded(f.Exclude)
	return nil
}

func parseTags(field string, names []string, parse func(string) (food.Tags, error)) (tags food.Tags, _ error) {
	for _, list := range names {
		for name := range strings.SplitSeq(list, ",") {
			if strings.TrimSpace(name) == "" {
				continue
			}
			tag, err := parse(name)
			if err != nil {
				return 0, &FieldError{field, err.Error()}
			}
			tags |= tag
		}
	}
	return tags, nil
}

func (c *Cook) setExcluded(typed []string) {
	for _, e := range c.read(typed) {
		if tag, err := food.ParseAllergen(e.Text); err == nil {
			c.ruledOut |= tag
			c.unrecognised = slices.DeleteFunc(c.unrecognised, func(text string) bool { return text == e.Text })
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
	slices.SortFunc(c.exclude, compareEntries)
}

// forbids reports whether a food breaks a diet, allergen or exclude filter.
func (l *limits) forbids(f *food.Food) bool {
	return f.RulesOut&l.ruledOut != 0 || l.excluded != nil && l.excluded[f.Index]
}

// admits applies every filter but max_missing.
func (l *limits) admits(p *Profile) bool {
	switch {
	case p.rulesOut&l.ruledOut != 0, l.tags != 0 && p.uncertain:
		return false
	case l.maxMinutes > 0 && (p.minutes == 0 || int(p.minutes) > l.maxMinutes):
		return false
	}
	return l.excluded == nil || !l.excludesFoodOf(p) && !l.excludesWordsOf(p)
}

func (l *limits) excludesFoodOf(p *Profile) bool {
	return slices.ContainsFunc(p.wants, func(w want) bool { return w.known() && l.excluded[w.food] }) ||
		slices.ContainsFunc(p.also, func(f uint16) bool { return l.excluded[f] })
}

// excludesWordsOf compares by words where the entry or the line is not
// recognised. It errs towards excluding: "yuzu" rules out "yuzu juice".
func (l *limits) excludesWordsOf(p *Profile) bool {
	for _, e := range l.exclude {
		if len(e.Words) == 0 || e.Food != nil && !p.uncertain || !strings.Contains(p.lines, e.Words[0]) && !strings.Contains(p.asides, e.Words[0]) {
			continue
		}
		phrase := " " + strings.Join(e.Words, " ") + " "
		if e.Food == nil && strings.Contains(" "+p.asides+" ", phrase) {
			return true
		}
		for _, w := range p.wants {
			if words, _ := p.line(w); (e.Food == nil || !w.known()) && strings.Contains(" "+words+" ", phrase) {
				return true
			}
		}
	}
	return false
}

// Conflicts reports whether a core food of the dish breaks a diet, allergen or exclude filter.
func (c *Cook) Conflicts(d *food.Dish) bool { return slices.ContainsFunc(d.Core, c.forbids) }

func (l *limits) none() bool {
	return l.ruledOut == 0 && l.exclude == nil && l.maxMinutes == 0 && l.maxMissing == anyMissing
}

// mostVariantFoods keeps a variant's query short enough to find pages.
const mostVariantFoods = 2

// Variant returns the words to put before a dish's name in a search for a
// version that passes the filters, or "" without filters. None of it is typed text.
func (c *Cook) Variant() string {
	if c.none() {
		return ""
	}
	tags := c.ruledOut
	switch {
	case tags&food.Vegan != 0:
		tags &^= food.Vegetarian | food.Pescatarian | food.Dairy | food.Egg | food.Fish | food.Shellfish
	case tags&food.Vegetarian != 0:
		tags &^= food.Pescatarian | food.Fish | food.Shellfish
	}
	const diets = food.Vegan | food.Vegetarian | food.Pescatarian
	var words []string
	if c.maxMinutes > 0 {
		words = append(words, "quick")
	}
	words = append(words, (tags & diets).Names()...)
	for _, allergen := range (tags &^ diets).Names() {
		words = append(words, strings.TrimPrefix(allergen, "tree_")+"-free")
	}
	most := len(words) + mostVariantFoods
	for _, e := range c.exclude {
		if e.Food != nil && e.Food.RulesOut&c.ruledOut == 0 && len(words) < most {
			words = append(words, strings.ToLower(e.Food.Name)+"-free")
		}
	}
	if len(words) == 0 {
		return "simple"
	}
	return strings.Join(slices.Compact(words), " ")
}

// FilterKey is equal for cooks whose Fit passes the same recipes, and "" without filters.
func (c *Cook) FilterKey() string {
	if c.none() {
		return ""
	}
	key := fmt.Sprintf("%x %x %d %d %s", c.tags, c.ruledOut, c.maxMinutes, c.maxMissing, entriesKey(c.exclude))
	if c.maxMissing != anyMissing {
		key += " " + c.suppliesKey()
	}
	return key
}

// suppliesKey is equal for cooks who miss the same foods.
func (c *Cook) suppliesKey() string {
	staples := "default"
	if c.staples != nil {
		staples = entriesKey(c.staples)
	}
	return c.stockKey(false) + " " + staples
}

func (c *Cook) stockKey(onlyUseFirst bool) string {
	var entries []food.Entry
	for _, s := range c.stock[1:] {
		if s.useFirst || !onlyUseFirst {
			entries = append(entries, s.Entry)
		}
	}
	return entriesKey(entries)
}

func entriesKey(entries []food.Entry) string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = itemOf(e).ID
	}
	slices.Sort(ids)
	return "[" + strings.Join(slices.Compact(ids), ",") + "]"
}
