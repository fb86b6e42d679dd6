package dish

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/food"
)

// pause is what stands between a word of a title and the word before it.
type pause uint8

const (
	noPause   pause = iota
	listPause       // "and" or a comma
	sidePause       // "with": what follows is served beside the dish, or goes into it
	fullPause       // a bracket, colon or dash: what follows may name the dish anew
)

type titleWord struct {
	text  string
	after pause
	// aside is set from a sidePause up to the next fullPause.
	aside bool
}

// pageTitle is a title's words, with its joining words and punctuation turned into pauses.
type pageTitle []titleWord

// maxTitleBytes bounds the work that a hostile title can cause.
const maxTitleBytes = 600

var titleSigns = strings.NewReplacer("&", " and ", "+", " and ", " - ", ":", " / ", ":", ". ", ":", " w/", " with ")

func readTitle(s string) pageTitle {
	s = titleSigns.Replace(clip(s, maxTitleBytes))
	var t pageTitle
	next := fullPause
	for s != "" {
		chunk, sign := s, rune(0)
		if i := strings.IndexAny(s, ",;:|()[]{}!?–—•·（）【】"); i >= 0 {
			var size int
			sign, size = utf8.DecodeRuneInString(s[i:])
			chunk, s = s[:i], s[i+size:]
		} else {
			s = ""
		}
		for _, w := range food.Words(chunk) {
			if p, joins := t.joiner(w, next); joins {
				next = max(next, p)
				continue
			}
			aside := next == sidePause || next < sidePause && t[len(t)-1].aside
			t, next = append(t, titleWord{w, next, aside}), noPause
		}
		if next = max(next, listPause); sign != ',' {
			next = fullPause
		}
	}
	return t
}

// joiner reports whether w only joins other words, and the pause that it makes.
func (t pageTitle) joiner(w string, pending pause) (pause, bool) {
	switch v := theTitleWords(); {
	case v.articles[w]:
		return noPause, true
	case v.lists[w]:
		return listPause, true
	case v.withs[w]:
		return sidePause, true
	case v.prepositions[w]:
		// "Sauce for pancakes" is a sauce, but "My recipe for pancakes" is pancakes.
		if pending == fullPause {
			return listPause, true
		}
		// "Cream of tomato soup" is soup.
		if before := t[len(t)-1].text; isEdible(before) && (before != "cream" || w != "of") || w == "for" && v.companions[before] {
			return sidePause, true
		}
		return listPause, true
	}
	return noPause, false
}

func (t pageTitle) texts() []string {
	words := make([]string, len(t))
	for i, w := range t {
		words[i] = w.text
	}
	return words
}

// keywords leaves out praise such as "easy", unless there is nothing else.
func (t pageTitle) keywords() []string {
	if words := slices.DeleteFunc(t.texts(), func(w string) bool { return theTitleWords().praise[w] }); len(words) > 0 {
		return words
	}
	return t.texts()
}

// Keywords returns the words of a title or search that say what the dish is:
// no joining words, and no praise such as "easy" or "recipe".
func Keywords(text string) []string { return readTitle(text).keywords() }

// TitleWords returns all the words of a title but its joining words.
func TitleWords(title string) []string { return readTitle(title).texts() }

// leadsWith reports whether the phrase stands in the title, and not as a side.
func (t pageTitle) leadsWith(phrase []string) bool {
	for i := range t {
		if !t[i].aside && t.runAt(i, phrase) {
			return true
		}
	}
	return false
}

func (t pageTitle) runAt(i int, words []string) bool {
	if i+len(words) > len(t) {
		return false
	}
	for k, w := range words {
		if t[i+k].text != w || k > 0 && t[i+k].after == fullPause {
			return false
		}
	}
	return true
}

// clauseEnd returns where the words that follow end-1 meet a pause of at least p.
func (t pageTitle) clauseEnd(end int, p pause) int {
	for end < len(t) && t[end].after < p {
		end++
	}
	return end
}

// isEdible reports whether one word names a food or a form of dish.
func isEdible(word string) bool { return theTitleWords().forms[word] || isFoodWord(word) }

func isFoodWord(word string) bool { return !theTitleWords().harmless[word] && food.Named(word) != nil }

// Unspaced reports whether a word is in a script that puts no spaces between
// words, so that it has to be looked for inside longer ones.
func Unspaced(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
			unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	})
}
