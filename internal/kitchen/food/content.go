package food

import (
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// Content is a set of the things in a food that rule something out: one bit for each that data/diets.txt names.
// It is kept apart from Tags so that "dairy-free" can lift vegan only where dairy was the cause.
type Content uint32

// RulesOut returns the diets and allergens that the content is unsuitable for.
func (c Content) RulesOut() (tags Tags) {
	for i := 0; c != 0 && i < len(diets.tags); i++ {
		if c&diets.tags[i].avoids != 0 {
			tags |= 1 << i
		}
	}
	return tags
}

// imitations says what is often put in place of a content. "Vegetarian" mince is bound with egg, so it is not vegan.
var imitations = map[Content]Content{
	mustContent("meat"):  mustContent("soy, gluten, egg, dairy"),
	mustContent("fish"):  mustContent("soy, egg, dairy"),
	mustContent("dairy"): mustContent("soy, tree nut"),
}

// Replacements returns what may take the place of c in a product free of it.
func (c Content) Replacements() (all Content) {
	if c == 0 {
		return 0
	}
	for left, instead := range imitations {
		if c&left != 0 {
			all |= instead
		}
	}
	return all
}

// parseContent reads a list from a data file, where "shellfish" is short for both of its kinds.
func parseContent(list string) (Content, error) {
	var c Content
	for _, name := range language.SplitList(strings.ReplaceAll(list, "shellfish", "crustacean, mollusc")) {
		i := slices.Index(diets.contents, name)
		if i < 0 {
			return 0, fmt.Errorf("%q is not one of %s", name, strings.Join(diets.contents, ", "))
		}
		c |= 1 << i
	}
	return c, nil
}

func mustContent(list string) Content { return must(parseContent(list)) }

// must serves for embedded data, which a test holds valid.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
