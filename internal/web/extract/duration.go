package extract

import (
	"cmp"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

// minutes reads a duration property, or returns 0.
func minutes(rd *food.Reader, property *node) int {
	for value := range property.values() {
		text := cmp.Or(value.get("maxValue", "minValue").plain(), value.plain(), value.name()) + " " + unitOf(value)
		if len(text) > maxShortField {
			continue
		}
		if found := parse.Minutes(rd, text); found > 0 {
			return found
		}
	}
	return 0
}
