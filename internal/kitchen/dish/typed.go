package dish

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// TitleMatches reports whether a page with this title is the dish of this name, as a person typed it.
// Every keyword of the name must be in the title, and one of them must be what the title is about.
func (rd *Reader) TitleMatches(typed, title string) bool { return rd.TitleTest(typed)(title) }

// TitleTest is TitleMatches for many titles, and for any of several names. It reads each name and title once.
func (rd *Reader) TitleTest(names ...string) func(title string) bool {
	var asked []typedName
	for _, text := range names {
		asked = append(asked, typedName{text, rd.read(text), rd.Named(text)})
	}
	return func(text string) bool {
		t := rd.read(text)
		return slices.ContainsFunc(asked, func(n typedName) bool { return rd.answers(t, text, n) })
	}
}

// typedName is a name as a person typed it. Its dish is nil if the catalogue lacks it.
type typedName struct {
	text  string
	words title
	dish  *Dish
}

func (rd *Reader) answers(t title, written string, asked typedName) bool {
	switch {
	case len(asked.words) == 0:
		text := strings.ToLower(strings.TrimSpace(asked.text))
		return text != "" && strings.Contains(strings.ToLower(written), text)
	case slices.EqualFunc(asked.words, t, func(a, b word) bool { return a.text == b.text }):
		return true
	case asked.dish != nil:
		return rd.isTitled(t, asked.dish)
	}
	return rd.isAbout(t, asked.text, asked.words)
}

// isAbout is for a name that the catalogue lacks.
func (rd *Reader) isAbout(t title, typed string, asked title) bool {
	want := rd.keywords(asked)
	// Whoever asks for "soup" is content with minestrone.
	if len(want) == 1 && slices.ContainsFunc(rd.titled(t), func(d *Dish) bool { return d.Family == want[0].text }) {
		return true
	}
	found := rd.find(want, t)
	m := match{rd, t, &name{text: typed, words: slices.Clone(want)}}
	for _, i := range found {
		m.n.words = slices.Insert(m.n.words, 0, t[i])
	}
	// An unfamiliar name says nothing of its form, so "kare kare stew" may add one.
	if !slices.ContainsFunc(want.texts(), rd.isEdible) {
		m.n.family = anyFamily
	}
	return slices.ContainsFunc(found, func(i int) bool { return !t[i].aside && m.endsOn(i+1) })
}

// find returns where the wanted words stand in a title, written together or each by itself, or nil if one is lacking.
func (rd *Reader) find(want, t title) (found []int) {
	mark := func(text string, inexact bool) bool {
		before := len(found)
		for i, w := range t {
			end := t.spells(i, text)
			if end == 0 && inexact && rd.isSameWord(text, w.text) {
				end = i + 1
			}
			for ; i < end; i++ {
				found = append(found, i)
			}
		}
		return len(found) > before
	}
	if mark(want.joined(), false) {
		return found
	}
	for _, w := range want {
		if !mark(w.text, true) {
			return nil
		}
	}
	return found
}

// isSameWord allows for what other languages do to a word: run it into
// others ("Rindergulasch"), inflect it, or spell it a little differently.
func (rd *Reader) isSameWord(asked, word string) bool {
	if Unspaced(asked) {
		return strings.Contains(word, asked)
	}
	if rd.foodOf[asked] != nil && rd.foodOf[word] != nil {
		return rd.foodOf[asked] == rd.foodOf[word]
	}
	const compoundable, misspellable = 5, 6
	letters := utf8.RuneCountInString(asked)
	switch {
	case rd.isEdible(asked) && rd.isEdible(word):
		return false
	case letters >= compoundable && strings.HasSuffix(word, asked):
		return true
	case letters < len(asked) && letters > 3, letters >= misspellable:
		return levenshtein.ComputeDistance(asked, word) <= 1
	}
	return false
}
