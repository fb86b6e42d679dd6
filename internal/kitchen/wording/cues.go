package wording

import (
	"fmt"
	"strings"

	"larder/internal/kitchen/language"
)

// Cue is a set of the things that a word can say about an amount. The English file has examples.
type Cue uint64

// The cues.
const (
	Total Cue = 1 << iota
	Per
	Into
	Minus
	Instead
	Few
	BeforeNoAmount
	AfterNoAmount

	Chopped
	Sliced
	Slivered
	Flaked
	Grated
	Ground
	Crushed
	Mashed
	Sifted
	Cooked
	Dried
	Canned
	Frozen
	Fresh
	Leaves
	Whole
	Small
	Large

	Celsius
	Fahrenheit
	Degrees
	Fan
	Gas
	Turn

	Eaters
	OnePortion
	SharedDish
)

// States is every cue that says what state or size a food is in.
const States = (Large<<1 - 1) &^ (Chopped - 1)

var cueNames = map[string]Cue{
	"total": Total, "per": Per, "into": Into, "minus": Minus, "instead": Instead, "few": Few,
	"before no amount": BeforeNoAmount, "after no amount": AfterNoAmount,
	"chopped": Chopped, "sliced": Sliced, "slivered": Slivered, "flaked": Flaked, "grated": Grated, "ground": Ground,
	"crushed": Crushed, "mashed": Mashed, "sifted": Sifted, "cooked": Cooked, "dried": Dried, "canned": Canned,
	"frozen": Frozen, "fresh": Fresh, "leaves": Leaves, "whole": Whole, "small": Small, "large": Large,
	"celsius": Celsius, "fahrenheit": Fahrenheit, "degrees": Degrees, "fan": Fan, "gas": Gas, "turn": Turn,
	"eaters": Eaters, "one portion": OnePortion, "shared dish": SharedDish,
}

// CueNamed returns the cue that data files call by that name, or 0.
func CueNamed(name string) Cue { return cueNames[name] }

// cueStart gives a cue to every word that starts with its letters.
type cueStart struct {
	letters string
	cue     Cue
}

func (w *Words) addCues(row language.Row) error {
	name, words := row.Keyed()
	cue := CueNamed(name)
	if cue == 0 {
		return fmt.Errorf("unknown cue %q", name)
	}
	for _, word := range words {
		if start, isStart := strings.CutSuffix(word, "-"); isStart {
			w.cueStarts = append(w.cueStarts, cueStart{language.Fold(start), cue})
			continue
		}
		if language.Fold(word) == "" || strings.Contains(word, " ") {
			return fmt.Errorf("%q must be one word", word)
		}
		// Of a compound that the language cuts up, the last part says what it is.
		keys := w.Words(word)
		w.cues[keys[len(keys)-1]] |= cue
	}
	return nil
}

// Cues returns all that a token says.
func (w *Words) Cues(token *language.Token) Cue {
	if token.Kind != language.Word {
		return 0
	}
	cues := w.cues[token.Key]
	for _, s := range w.cueStarts {
		if strings.HasPrefix(token.Key, s.letters) {
			cues |= s.cue
		}
	}
	return cues
}

// Says reports whether a token gives any of the cues.
func (w *Words) Says(token *language.Token, c Cue) bool { return w.Cues(token)&c != 0 }
