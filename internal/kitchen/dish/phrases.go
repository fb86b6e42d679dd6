package dish

import (
	"iter"
	"slices"
)

// phrases finds runs of a title's words. It is keyed by a phrase's first word.
type phrases[V any] map[string][]phraseOf[V]

type phraseOf[V any] struct {
	words title
	value V
}

// add lists a phrase. One that is listed twice keeps its first value.
func (p phrases[V]) add(words title, value V) {
	if len(words) > 0 {
		p[words[0].text] = append(p[words[0].text], phraseOf[V]{words, value})
	}
}

// at returns the longest phrase that the words begin with, and its length, or 0.
func (p phrases[V]) at(words title) (value V, length int) {
	for _, phrase := range p[words[0].text] {
		if n := len(phrase.words); n > length && n <= len(words) && slices.EqualFunc(phrase.words, words[:n], fills) {
			value, length = phrase.value, n
		}
	}
	return value, length
}

// fills reports whether a title's word is a phrase's, and joined in the same way: "for dogs" is not "hot dogs".
func fills(wanted, w word) bool {
	opensPhrase := wanted.gap == gap{after: fullPause}
	joinedAlike := wanted.joiner == w.joiner && wanted.link == w.link && (w.after != fullPause || wanted.after == fullPause)
	return wanted.text == w.text && (opensPhrase || joinedAlike)
}

// in yields the phrases among the words, from the left and without overlap.
func (p phrases[V]) in(words title) iter.Seq[V] {
	return func(yield func(V) bool) {
		for len(words) > 0 {
			value, n := p.at(words)
			if n > 0 && !yield(value) {
				return
			}
			words = words[max(n, 1):]
		}
	}
}
