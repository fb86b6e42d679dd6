package extract

import (
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// madeOf returns the publisher's most telling words for what the recipe makes, and
// the number of servings or pieces in them. Of a range that is the lower end.
func madeOf(l *language.Language, property *node) (text string, servings int) {
	var counted string
	for value := range property.values() {
		said := strings.TrimSuffix(quantityText(value), " undefined")
		if len(said) > maxShortField || !hasWords(said) || said == "0" {
			continue
		}
		if len(said) > len(text) {
			text = said
		}
		if servings == 0 {
			counted, servings = said, int(parse.ReadYield(l, said).Servings)
		}
	}
	// Of ["4 servings", "4 cups of soup"], the longer would hide the servings.
	if told := int(parse.ReadYield(l, text).Beside(servings)); told > 0 || !parse.ReadYield(l, counted).Stated {
		return text, told
	}
	return counted, servings
}
