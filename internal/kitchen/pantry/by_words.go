package pantry

import (
	"sync"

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
			if sooner && (e.Food == nil || !lineKnown) && e.MatchesWords(words) {
				best = e.from
			}
		}
	}
	return best
}
