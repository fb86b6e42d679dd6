package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/parse"
)

// ingredientLines flattens lists and groups of ingredients. Headings become the sections of the lines below them.
func ingredientLines(main *node) []line {
	// Microdata often marks each line with one name and the box around them with another.
	var texts []line
	for _, key := range ingredientKeys {
		if found := ingredientTexts(nil, main.get(key), ""); len(found) > len(texts) {
			texts = found
		}
	}
	var lines []line
	for _, text := range texts {
		for _, l := range splitIngredients(text.text, len(texts) == 1) {
			l.section = text.section
			lines = append(lines, l)
		}
	}
	headings := 0
	for i := range lines {
		if i < len(lines)-1 { // The last line heads nothing.
			lines[i] = unframed(lines[i])
		}
		if lines[i].heading {
			headings++
		}
	}
	// Where most lines are set as headings, that is only the page's style.
	marksCount := 2*headings <= len(lines)
	var kept []line
	section := ""
	for i, l := range lines {
		if i == 0 || l.section != lines[i-1].section {
			section = l.section
		}
		switch {
		case !hasWords(l.text):
		case parse.HeadsLines(l.heading && marksCount, l.text):
			section = l.text
		default:
			kept = append(kept, line{text: l.text, section: strings.TrimRight(section, ": ")})
		}
	}
	return kept[:len(withoutSecondCopy(textsOf(kept)))]
}

func ingredientTexts(texts []line, property *node, section string) []line {
	for value := range property.values() {
		// In Mealie's own export, the first entry of a section has its title.
		section = cmp.Or(value.get("title").plain(), section)
		if group := groupIn(value); group != nil {
			texts = ingredientTexts(texts, group, cmp.Or(value.get("name").plain(), section))
		} else {
			texts = append(texts, line{text: lineOf(value), section: section})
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
	case isWholeIngredient(lines[0]) && slices.ContainsFunc(lines[1:], isWholeIngredient), parse.HeadsLines(unframed(line{text: lines[0].text}).heading, lines[0].text):
		return lines
	}
	return []line{joined(lines)}
}

func isWholeIngredient(l line) bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	return unicode.IsNumber(first) && strings.Count(l.text, " ") >= 2
}

// The properties of an ingredient that is given as an object, as schema.org and recipe managers name them.
var (
	wholeLineKeys = []string{"text", "display", "originalText", "original_text", "original", "raw"}
	amountKeys    = []string{"requiredQuantity", "amount", "quantity", "qty", "value"}
	foodKeys      = []string{"food", "ingredient", "item", "name"}
	noteKeys      = []string{"note", "notes", "preparation"}
)

// groupIn returns the entries of an object that is a list or a group of ingredients, or nil.
func groupIn(value *node) *node {
	// Beside an amount or a note, "ingredient" or "item" is the food.
	food := value.get("ingredient", "item")
	hasDetails := value.get(amountKeys...) != nil || value.get(noteKeys...) != nil
	if food != nil && food.kind != listKind && hasDetails {
		return nil
	}
	return cmp.Or(value.get(listKeys...), value.get(ingredientKeys...))
}

// lineOf returns an ingredient's line: its own or, of an object that has none, one made of its parts.
func lineOf(value *node) string {
	if value.kind == stringKind {
		return value.text
	}
	if line := value.get(wholeLineKeys...).raw(); line != "" {
		return line
	}
	amount := value.get(amountKeys...).first()
	number, unit := cmp.Or(numberOf(amount), numberOf(value)), cmp.Or(unitOf(value), unitOf(amount))
	food, note := value.get(foodKeys...).name(), value.get(noteKeys...).plain()
	// Recipe managers write 0 for a line without an amount, and 1 for one that they keep whole in its note.
	if strings.Trim(number, "0.") == "" || food == "" && unit == "" && strings.TrimSuffix(number, ".0") == "1" {
		number = ""
	}
	if food != "" && note != "" {
		food += ","
	}
	return strings.Join([]string{number, unit, food, note}, " ")
}
