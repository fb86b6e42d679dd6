package rank

import (
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// StyleWords returns the words that ask a provider for recipes within the limits on time, nutrients and equipment.
func (c *Cook) StyleWords() []string { return c.searchWords(c.styleWords...) }

// DietWords returns the words that ask a provider for a diet. They name no food that is ruled out, since
// a search for "peanut-free cookies" finds peanut cookies.
func (c *Cook) DietWords() []string {
	named := food.Diets | food.Gluten
	// Other languages say "without milk".
	if c.reader.IsEnglish() {
		named |= food.Dairy
	}
	return c.searchWords((c.ruledOut.Essential() & named).Labels()...)
}

// KindWords returns our word for the cuisine and for the course that are asked for, or "" where that is not one.
func (c *Cook) KindWords() (cuisine, course string) {
	one := func(names []string) string {
		if len(names) != 1 {
			return ""
		}
		return c.searchWords(strings.Replace(names[0], "main", "dinner", 1))[0]
	}
	return one(c.cuisines.Names()), one(c.courses.Names())
}

// RulesOutKey is equal for cooks who rule out the same foods.
func (c *Cook) RulesOutKey() string {
	return strings.Join(c.ruledOut.Names(), ",") + pantry.KeyOf(c.exclude)
}
