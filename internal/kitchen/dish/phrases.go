package dish

import (
	"iter"
	"slices"
)

// phrases finds runs of words. It is keyed by a phrase's first word.
type phrases[V any] map[string][]phraseOf[V]

type phraseOf[V any] struct {
	words []string
	value V
}

// add lists a phrase. One that is listed twice keeps its first value.
func (p phrases[V]) add(words []string, value V) {
	p[words[0]] = append(p[words[0]], phraseOf[V]{words, value})
}

// at returns the longest phrase that the words begin with, and its length, or 0.
func (p phrases[V]) at(words []string) (value V, length int) {
	for _, phrase := range p[words[0]] {
		if n := len(phrase.words); n > length && n <= len(words) && slices.Equal(phrase.words, words[:n]) {
			value, length = phrase.value, n
		}
	}
	return value, length
}

// in yields the phrases among the words, from the left and without overlap.
func (p phrases[V]) in(words []string) iter.Seq[V] {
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
