package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// Hint is a set of the signs that a phrase gives about the text around it,
// whatever its role. The English cues.txt says what each is for.
type Hint uint16

// The hints.
const (
	HintNote Hint = 1 << iota
	HintShopTalk
	HintSide
	HintServing
	HintBackToDish
	HintSuggestion
	HintExample
	HintColor
	HintVessel
	HintLeftover
	HintImitation
	HintStandIn
	HintCompanion
	HintOtherSense
	HintFirstPart
	HintLastPart
)

var hintLists = []struct {
	name string
	hint Hint
}{
	{"notes", HintNote}, {"shop talk", HintShopTalk}, {"sides", HintSide}, {"not in the dish", HintServing},
	{"suggestions", HintSuggestion}, {"examples", HintExample}, {"colors", HintColor}, {"vessels", HintVessel},
	{"leftovers", HintLeftover}, {"imitations", HintImitation}, {"stand-ins", HintStandIn}, {"companions", HintCompanion},
	{"other senses", HintOtherSense}, {"back to the dish", HintBackToDish},
	{"harmless first parts", HintFirstPart}, {"harmless last parts", HintLastPart},
}

func (l *lexicon) loadHints() {
	for _, list := range hintLists {
		for _, phrase := range language.NamesOf(l.Rows(list.name)) {
			at := l.internPhrase(phrase)
			l.Senses[at].Hints |= list.hint
		}
	}
	l.Senses[language.Unknown].Hints = 0
}

// HintsAt returns the hints of the phrases whose head is token i. The tokens are held head last.
func (l *lexicon) HintsAt(tokens []Token, i int) (hints Hint) {
	for at := tokens[i].ID; at != language.Unknown; at = l.Longer(at, tokens[i].ID) {
		hints |= l.Senses[at].Hints
		if i == 0 {
			break
		}
		i--
	}
	return hints
}

// HintsIn returns the hints of all phrases among tokens that are in the order written.
func (l *lexicon) HintsIn(tokens []Token) (hints Hint) {
	if l.HeadFirst {
		slices.Reverse(tokens)
		defer slices.Reverse(tokens)
	}
	for i := range tokens {
		hints |= l.HintsAt(tokens, i)
	}
	return hints
}
