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

// listed is an ingredient's line, and the heading above it.
type listed struct{ text, section string }

// ingredientLines flattens lists and groups of ingredients. Headings become the sections of the lines below them.
func ingredientLines(main *node) []listed {
	// Microdata often marks each line with one name and the box around them with another.
	var texts []listed
	for _, key := range ingredientKeys {
		if found := ingredientTexts(nil, main.get(key), ""); len(found) > len(texts) {
			texts = found
		}
	}
	var lines []line
	var groups []string
	for _, text := range texts {
		for _, line := range splitIngredients(text.text, len(texts) == 1) {
			lines, groups = append(lines, line), append(groups, text.section)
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
	var kept []listed
	section := ""
	for i, line := range lines {
		if i == 0 || groups[i] != groups[i-1] {
			section = groups[i]
		}
		switch {
		case !hasWords(line.text):
		case parse.HeadsLines(line.heading && marksCount, line.text):
			section = line.text
		default:
			kept = append(kept, listed{line.text, strings.TrimRight(section, ": ")})
		}
	}
	return kept[:len(withoutSecondCopy(textsOf(kept)))]
}

func textsOf(lines []listed) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts
}

func ingredientTexts(texts []listed, property *node, section string) []listed {
	for value := range property.values() {
		if group := groupIn(value); group != nil {
			texts = ingredientTexts(texts, group, cmp.Or(value.get("name").plain(), section))
		} else if value.kind == stringKind {
			texts = append(texts, listed{value.text, section})
		} else {
			texts = append(texts, listed{objectLine(value), section})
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
