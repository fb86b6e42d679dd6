package extract

import (
	"cmp"
	"strings"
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
