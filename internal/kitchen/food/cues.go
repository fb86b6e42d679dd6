package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// cue is a set of the signs that a phrase gives about the text around it,
// whatever its role. The English cues.txt says what each is for.
type cue uint16

const (
	cueNote cue = 1 << iota
	cueShopTalk
	cueSide
	cueServing
	cueBackToDish
	cueSuggestion
	cueExample
	cueColor
	cueVessel
	cueLeftover
	cueImitation
	cueStandIn
	cueCompanion
	cueOtherSense
)

var cueLists = []struct {
	name string
	cue  cue
}{
	{"notes", cueNote}, {"shop talk", cueShopTalk}, {"sides", cueSide}, {"not in the dish", cueServing},
	{"suggestions", cueSuggestion}, {"examples", cueExample}, {"colors", cueColor}, {"vessels", cueVessel},
	{"leftovers", cueLeftover}, {"imitations", cueImitation}, {"stand-ins", cueStandIn}, {"companions", cueCompanion},
	{"other senses", cueOtherSense}, {"back to the dish", cueBackToDish},
}

func (l *lexicon) loadCues() {
	for _, list := range cueLists {
		for _, r := range l.Rows(list.name) {
			for _, phrase := range r.Names {
				at := l.internPhrase(phrase)
				l.terms[at].cues |= list.cue
			}
		}
	}
	l.terms[unknownWord].cues = 0
}

// cuesAt returns the cues of the phrases whose head is token i. The tokens are held head last.
func (l *lexicon) cuesAt(tokens []token, i int) (cues cue) {
	for at := tokens[i].id; at != unknownWord; at = l.Longer(at, tokens[i].id) {
		if cues |= l.terms[at].cues; i == 0 {
			break
		}
		i--
	}
	return cues
}

// cuesIn returns the cues of all phrases among tokens that are in the order written.
func (l *lexicon) cuesIn(tokens []token) (cues cue) {
	if l.HeadFirst {
		slices.Reverse(tokens)
		defer slices.Reverse(tokens)
	}
	for i := range tokens {
		cues |= l.cuesAt(tokens, i)
	}
	return cues
}

// mostLabelWords is the most words before the colon of "Test-kitchen tip:".
const mostLabelWords = 5

// labelCues returns the cues of the few words before a colon, and where the rest begins.
func (l *lexicon) labelCues(tokens []token) (_ cue, rest int) {
	for i, t := range tokens[:min(len(tokens), mostLabelWords+1)] {
		if t.text == ":" {
			return l.cuesIn(tokens[:i]), i + 1
		}
		if language.IsNumber(t.text) || t.text == "(" {
			break
		}
	}
	return 0, 0
}
