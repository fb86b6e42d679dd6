package language

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pluralRules turns a word for one thing into the word for several, and back.
type pluralRules struct {
	pairs [][2]string // for one, for several
	// fixed holds the whole words that never change.
	fixed []string
}

func (e *pluralRules) add(row Row) error {
	if first, isFixed := strings.CutPrefix(row.Names[0], "="); isFixed {
		e.fixed = append(append(e.fixed, strings.TrimSpace(first)), row.Names[1:]...)
		return nil
	}
	for _, pair := range row.Names {
		one, several, found := strings.Cut(strings.ToLower(pair), ">")
		if !found {
			return fmt.Errorf(`write %q as "one > several"`, pair)
		}
		e.pairs = append(e.pairs, [2]string{strings.TrimSpace(one), strings.TrimSpace(several)})
	}
	return nil
}

// inflect lets the longest ending that fits decide, so that a word which is already right stays.
func (e *pluralRules) inflect(word string, several bool) string {
	lower := strings.ToLower(word)
	if slices.Contains(e.fixed, lower) || len(lower) != len(word) {
		return word
	}
	wanted := 0
	if several {
		wanted = 1
	}
	longest, result := -1, word
	for _, pair := range e.pairs {
		for form, ending := range pair {
			if !strings.HasSuffix(lower, ending) || len(ending) < longest || len(ending) == longest && form == wanted {
				continue
			}
			longest, result = len(ending), inCaseOf(word, lower[:len(lower)-len(ending)]+pair[wanted])
		}
	}
	return result
}

// Noun returns a noun as it is written for one thing, or for several.
func (l *Language) Noun(word string, several bool) string {
	return l.writtenNouns.inflect(word, several)
}

// Adjective makes an adjective agree with its noun, in a language that does so.
func (l *Language) Adjective(word string, several bool) string {
	return l.writtenAdjectives.inflect(word, several)
}

// inCaseOf writes a word with the capitals of its model.
func inCaseOf(model, word string) string {
	if strings.EqualFold(model, word) {
		return model
	}
	if utf8.RuneCountInString(model) > 1 && model == strings.ToUpper(model) {
		return strings.ToUpper(word)
	}
	letters, models := []rune(word), []rune(model)
	for i := range min(len(letters), len(models)) {
		if unicode.IsUpper(models[i]) {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	return string(letters)
}

// Several returns a food's name in the plural.
func (l *Language) Several(name string) string {
	words := strings.Fields(name)
	head := len(words) - 1
	if l.HeadFirst {
		head = 0
	}
	// What follows "of" stays: "legs of lamb".
	end := slices.IndexFunc(words, func(word string) bool { return l.Scan(word).At(0).Is(Of | Qualifier) })
	if end <= 0 {
		end = len(words)
	}
	for i, word := range words[:end] {
		if i == min(head, end-1) {
			words[i] = l.Noun(word, true)
		} else {
			words[i] = l.Adjective(word, true)
		}
	}
	return strings.Join(words, " ")
}
