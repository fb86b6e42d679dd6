package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ingredientLines flattens lists and groups of ingredients, without the groups' headings.
func ingredientLines(main *node) []string {
	// Microdata often marks each line with one name and the box around them with another.
	var texts []string
	for _, key := range ingredientKeys {
		if found := ingredientTexts(nil, main.get(key)); len(found) > len(texts) {
			texts = found
		}
	}
	var lines []line
	for _, text := range texts {
		lines = append(lines, splitIngredients(text, len(texts) == 1)...)
	}
	// Where most lines are set as headings, that is only the page's style.
	headings := 0
	for _, line := range lines {
		if line.heading {
			headings++
		}
	}
	var kept []string
	for _, line := range lines {
		if hasWords(line.text) && !isGroupHeading(line.heading && 2*headings <= len(lines), line.text) {
			kept = append(kept, line.text)
		}
	}
	return withoutSecondCopy(kept)
}

func ingredientTexts(texts []string, property *node) []string {
	for value := range property.values() {
		if group := cmp.Or(value.get(listKeys...), value.get(ingredientKeys...)); group != nil {
			texts = ingredientTexts(texts, group)
		} else if value.kind == stringKind {
			texts = append(texts, value.text)
		} else if text := value.get("text"); text != nil {
			texts = append(texts, text.raw())
		} else {
			// A PropertyValue or HowToSupply keeps the amount apart from the name.
			amount := cmp.Or(value.get("requiredQuantity", "amount", "quantity"), value.get("value"))
			unit := cmp.Or(value.get("unitText", "unit"), amount.get("unitText"))
			texts = append(texts, strings.Join([]string{amount.raw(), unit.raw(), value.get("name").raw()}, " "))
		}
	}
	return texts
}

// listSeparators part the ingredients in one line of text. The first that occurs twice counts.
var listSeparators = []*regexp.Regexp{
	regexp.MustCompile(`()(?:` + bullet + `| \| )()`),
	regexp.MustCompile(`([^\d ]),(\S)`), // a list that a script joined
	regexp.MustCompile(`()[,;] (\pN)`),
}

// splitIngredients splits a lone block of text at its breaks, else at its separators.
// An entry in a list is split only where its lines are whole ingredients, not the cells of one.
func splitIngredients(text string, alone bool) []line {
	lines := plainLines(text)
	if alone && len(lines) == 1 {
		for _, separator := range listSeparators {
			if len(separator.FindAllStringIndex(lines[0].text, 2)) == 2 {
				return plainLines(separator.ReplaceAllString(lines[0].text, "$1\n$2"))
			}
		}
	}
	switch {
	case alone || len(lines) < 2:
		return lines
	case isWholeIngredient(lines[0]) && slices.ContainsFunc(lines[1:], isWholeIngredient), isGroupHeading(false, lines[0].text):
		return lines
	}
	return []line{joined(lines)}
}

func isWholeIngredient(l line) bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	return unicode.IsNumber(first) && strings.Count(l.text, " ") >= 2
}

// isGroupHeading reports whether a line is a label such as "For the sauce:". A line that
// may also name a food, as "For the top chopped peanuts" does, is not: it could hide an allergen.
func isGroupHeading(marked bool, text string) bool {
	if strings.ContainsFunc(text, unicode.IsNumber) {
		return false
	}
	return marked || isLabel(text) && (strings.HasSuffix(text, ":") || strings.Count(text, " ") < 3)
}
