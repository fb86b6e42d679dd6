package dish

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"larder/internal/kitchen/food"
)

// TitleMatches reports whether a page with this title is the dish of this name,
// which may be in any language. Every keyword of the name must be in the title,
// and one of them must be what the title is about.
func TitleMatches(name, title string) bool {
	asked, t := readTitle(name), readTitle(title)
	if len(asked) == 0 {
		return strings.TrimSpace(name) != "" && strings.Contains(strings.ToLower(title), strings.ToLower(strings.TrimSpace(name)))
	}
	if slices.Equal(asked.texts(), t.texts()) {
		return true
	}
	if d := Named(name); d != nil {
		return d.matches(t)
	}
	want := asked.keywords()
	// Whoever asks for "soup" is content with minestrone.
	if len(want) == 1 && slices.ContainsFunc(Titled(title), func(d *Dish) bool { return d.Family == want[0] }) {
		return true
	}
	found := make([]bool, len(t))
	n := dishName{words: slices.Clone(want), alsoFood: food.Named(name) != nil}
	for i := range t {
		for k := i; k < t.spells(i, strings.Join(want, "")); k++ {
			found[k] = true
		}
	}
	if !slices.Contains(found, true) {
		for _, w := range want {
			if !t.mark(w, found) {
				return false
			}
		}
	}
	for i, w := range t {
		if found[i] {
			n.words = slices.Insert(n.words, 0, w.text)
		}
	}
	// An unfamiliar name says nothing of its form, so "kare kare stew" may add one.
	family := ""
	if !slices.ContainsFunc(want, isEdible) {
		family = anyFamily
	}
	for i, w := range t {
		if found[i] && !w.aside && t.endsOn(i+1, n, family) {
			return true
		}
	}
	return false
}

// mark notes where the word stands in the title, and reports whether it does.
func (t pageTitle) mark(word string, found []bool) (ok bool) {
	for i, w := range t {
		end := t.spells(i, word)
		if end == 0 && sameTitleWord(word, w.text) {
			end = i + 1
		}
		for k := i; k < end; k++ {
			found[k], ok = true, true
		}
	}
	return ok
}

// sameTitleWord allows for what other languages do to a word: run it into
// others ("Rindergulasch"), inflect it, or spell it a little differently.
func sameTitleWord(asked, word string) bool {
	if Unspaced(asked) {
		return strings.Contains(word, asked)
	}
	if f := food.Named(asked); f != nil && food.Named(word) != nil {
		return food.Named(word) == f
	}
	const compoundable, misspellable = 5, 6
	letters := utf8.RuneCountInString(asked)
	switch {
	case isEdible(asked) && isEdible(word):
		return false
	case letters >= compoundable && strings.HasSuffix(word, asked):
		return true
	case letters < len(asked) && letters > 3, letters >= misspellable:
		return levenshtein.ComputeDistance(asked, word) <= 1
	}
	return false
}
