package extract

import (
	"cmp"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// unitCodes are the UN/CEFACT codes that schema.org's unitCode takes, as far as recipes need them.
// A code for pieces (C62, H87, EA) adds nothing to its number.
var unitCodes = map[string]string{
	"MGM": "mg", "GRM": "g", "DJ": "dag", "KGM": "kg", "ONZ": "oz", "LBR": "lb",
	"MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "G25": "tsp", "G24": "tbsp", "G21": "cup",
	"OZA": "fl oz", "OZI": "imperial fl oz", "PT": "pint", "PTL": "pint", "PTI": "imperial pint", "QT": "quart", "QTL": "quart", "QTI": "imperial quart",
	"GLL": "gallon", "GLI": "imperial gallon", "CMT": "cm", "INH": "inch", "DZN": "dozen", "IE": "servings",
	"SEC": "seconds", "MIN": "minutes", "HUR": "hours", "DAY": "days", "WEE": "weeks",
	"E14": "kcal", "K51": "kcal", "KJO": "kJ",
}

// unitOf returns the unit of a QuantitativeValue or PropertyValue, or "".
func unitOf(value *node) string {
	return cmp.Or(value.get("unitText", "unit").name(), unitCodes[strings.ToUpper(term(value.get("unitCode").raw()))])
}

// numberOf returns a value as text, or else its bounds: "4-6".
func numberOf(value *node) string {
	low, high := value.get("minValue").plain(), value.get("maxValue").plain()
	if low == "" || high == "" || low == high {
		return cmp.Or(value.plain(), low, high)
	}
	return cmp.Or(value.plain(), low+"-"+high)
}

// quantityText returns a value with its unit: "500 g", "4-6 servings".
func quantityText(value *node) string {
	return strings.TrimSpace(numberOf(value) + " " + unitOf(value))
}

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
