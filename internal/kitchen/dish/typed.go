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

// TitleTest is TitleMatches for many titles: it reads the name once.
func (rd *Reader) TitleTest(typed string) func(title string) bool {
	asked, d := rd.read(typed), rd.Named(typed)
	if len(asked) == 0 {
		text := strings.ToLower(strings.TrimSpace(typed))
		return func(title string) bool { return text != "" && strings.Contains(strings.ToLower(title), text) }
	}
	return func(title string) bool {
		switch t := rd.read(title); {
		case slices.EqualFunc(asked, t, func(a, b word) bool { return a.text == b.text }):
			return true
		case d != nil:
			return rd.isTitled(t, d)
		default:
			return rd.isAbout(t, typed, asked)
		}
	}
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
