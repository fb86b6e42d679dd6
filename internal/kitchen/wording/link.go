package wording

import (
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// link is a word between a unit and its food: the "de" of "200 g de farine".
type link struct {
	word string
	// before holds the starts of the names that it is used for. With none, it is used for the rest.
	before []string
}

func (w *Words) addLink(word string, settings []language.Setting) error {
	l := link{word: word}
	for _, s := range settings {
		if s.Key != "before" {
			return s.Unknown()
		}
		l.before = strings.Fields(language.Fold(s.Value))
	}
	w.links = append(w.links, l)
	return nil
}

// AfterUnit returns a food's name as it follows a unit.
func (w *Words) AfterUnit(name string) string {
	word, folded := "", language.Fold(name)
	for _, l := range w.links {
		if l.before == nil && word == "" || slices.ContainsFunc(l.before, func(start string) bool { return strings.HasPrefix(folded, start) }) {
			word = l.word
		}
	}
	if word == "" || strings.HasSuffix(word, "'") || strings.HasSuffix(word, "’") {
		return word + name
	}
	return word + " " + name
}
