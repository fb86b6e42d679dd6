package pantry

import (
	"slices"
	"sync"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// wordIndex finds a Stock's entries by their last word, so that a line costs the same however many there are.
// It is built when it is first needed.
type wordIndex struct {
	once sync.Once
	of   map[string][]sourced
}

type sourced struct {
	*Entry
	from Source
}

func (s *Stock) indexWords() {
	s.byLastWord.of = map[string][]sourced{}
	add := func(e *Entry, from Source) {
		if len(e.Words) > 0 {
			last := e.Words[len(e.Words)-1]
			s.byLastWord.of[last] = append(s.byLastWord.of[last], sourced{e, from})
		}
	}
	for i := range s.Entries {
		add(&s.Entries[i].Entry, FromEntry(i))
	}
	for i := range s.Staples {
		add(&s.Staples[i], AsStaple)
	}
}

// SourceByWords finds the first entry, or else a staple, for a line's words, where the line or the entry is not recognised.
func (s *Stock) SourceByWords(words []string, lineKnown bool) Source {
	s.byLastWord.once.Do(s.indexWords)
	best := Nowhere
	for i, word := range words {
		// An entry's words must end one of the line's alternatives.
		if i+1 < len(words) && words[i+1] != parse.Or {
			continue
		}
		for _, e := range s.byLastWord.of[word] {
			sooner := best == Nowhere || e.from.InPantry() && (best == AsStaple || e.from < best)
			if sooner && (e.Food == nil || !lineKnown) && e.matchesWords(words) {
				best = e.from
			}
		}
	}
	return best
}

// matchesWords reports whether the entry's words name one of a line's
// alternatives. A compound is not its parts, so they must end the name, and must
// be all of it when they are a known food or a word such as "sauce".
func (e Entry) matchesWords(lineWords []string) bool {
	n, start := len(e.Words), 0
	for end := 0; n > 0 && end <= len(lineWords); end++ {
		if end < len(lineWords) && lineWords[end] != parse.Or {
			continue
		}
		if end >= n && slices.Equal(lineWords[end-n:end], e.Words) && (end-n <= start || e.distinctive) {
			return true
		}
		start = end + 1
	}
	return false
}

func (rd reader) distinctive(words []string) bool {
	return len(words) > 1 || len(words) == 1 && rd.ID(words[0]) == language.Unknown
}
