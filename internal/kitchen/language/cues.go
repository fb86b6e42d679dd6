package language

import (
	"fmt"
	"strings"
	"sync"
)

// Cue is a set of the things that a word can say about an amount or a food. The English file has examples.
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
	Garnish
	Taste
	Portioning
	Handling
	Heated
	Cut
	MeatCut
	Drained
	Squeezed
	Mixed

	Chopped
	Sliced
	Slivered
	Flaked
	Grated
	Powdered
	Crushed
	Mashed
	Sifted
	Cooked
	Raw
	Dried
	Canned
	Pickled
	Frozen
	Fresh
	Leaves
	Kernels
	Whole
	Small
	Large

	Celsius
	Fahrenheit
	Degrees
	Fan
	Gas
	Thermostat
	Oven
	Thermometer
	Turn

	Eaters
	OnePortion
	SharedDish

	Kilocalories
	Kilojoules
	Micrograms
	Milligrams
	Grams
	Salt
	WholeRecipe

	// Regional marks a word that only one country's recipes use.
	Regional
)

const (
	// States is every cue that says what state or size a food is in.
	States = (Large<<1 - 1) &^ (Chopped - 1)
	// Treatments are the states that a food is bought in, as against what the cook's knife does to it.
	Treatments = Cooked | Raw | Dried | Canned | Pickled | Frozen | Fresh
)

var cueNames = map[string]Cue{
	"total": Total, "per": Per, "into": Into, "minus": Minus, "instead": Instead, "few": Few,
	"before no amount": BeforeNoAmount, "after no amount": AfterNoAmount, "garnish": Garnish, "taste": Taste, "portioning": Portioning,
	"handling": Handling, "heated": Heated, "cut": Cut, "meat cut": MeatCut, "drained": Drained, "squeezed": Squeezed, "mixed": Mixed,
	"chopped": Chopped, "sliced": Sliced, "slivered": Slivered, "flaked": Flaked, "grated": Grated, "ground": Powdered,
	"crushed": Crushed, "mashed": Mashed, "sifted": Sifted, "cooked": Cooked, "raw": Raw, "dried": Dried, "canned": Canned,
	"pickled": Pickled, "frozen": Frozen, "fresh": Fresh, "leaves": Leaves, "kernels": Kernels, "whole": Whole, "small": Small, "large": Large,
	"celsius": Celsius, "fahrenheit": Fahrenheit, "degrees": Degrees, "fan": Fan, "gas": Gas, "thermostat": Thermostat,
	"oven": Oven, "thermometer": Thermometer, "turn": Turn,
	"eaters": Eaters, "one portion": OnePortion, "shared dish": SharedDish,
	"kilocalories": Kilocalories, "kilojoules": Kilojoules, "micrograms": Micrograms, "milligrams": Milligrams, "grams": Grams,
	"salt": Salt, "whole recipe": WholeRecipe,
}

// CueNamed returns the cue that data files call by that name, or 0.
func CueNamed(name string) Cue { return cueNames[name] }

// cueStart gives a cue to every word that starts with its letters.
type cueStart struct {
	letters string
	cue     Cue
}

// cueIndex finds what a word says, by its Key. For a word of the lexicon that is worked out beforehand.
type cueIndex struct {
	byID  []Cue
	byKey map[string]Cue
	// starts holds them by their first byte.
	starts [256][]cueStart
	// countries holds the words that only one country's recipes use.
	countries map[string]*Country
}

func (l *loader) loadCues() {
	l.eachRow("cues", func(r Row) error {
		name, words := r.Keyed()
		if CueNamed(name) == 0 {
			return fmt.Errorf("unknown cue %q", name)
		}
		return singleWords(words)
	})
	l.eachRow("country words", func(r Row) error {
		code, words := r.Keyed()
		if l.Country(code) == nil {
			return fmt.Errorf("unknown country %q", code)
		}
		return singleWords(words)
	})
	// The index waits for first use, because its words are spelt as the finished lexicon spells them.
	l.cues = sync.OnceValue(l.indexCues)
}

func singleWords(words []string) error {
	for _, word := range words {
		if Fold(word) == "" || strings.Contains(word, " ") {
			return fmt.Errorf("%q must be one word", word)
		}
	}
	return nil
}

func (l *Language) indexCues() *cueIndex {
	index := &cueIndex{byID: make([]Cue, l.Len()), byKey: map[string]Cue{}, countries: map[string]*Country{}}
	// Of a compound that the language cuts up, the last part says what it is.
	keyOf := func(word string) string {
		keys := l.Words(word)
		return keys[len(keys)-1]
	}
	for _, r := range l.rows["cues"] {
		name, words := r.Keyed()
		for _, word := range words {
			if start, isStart := strings.CutSuffix(word, "-"); isStart {
				letters := Fold(start)
				index.starts[letters[0]] = append(index.starts[letters[0]], cueStart{letters, CueNamed(name)})
			} else {
				index.byKey[keyOf(word)] |= CueNamed(name)
			}
		}
	}
	for _, r := range l.rows["country words"] {
		code, words := r.Keyed()
		for _, word := range words {
			index.countries[keyOf(word)] = l.Country(code)
			index.byKey[keyOf(word)] |= Regional
		}
	}
	for id, e := range l.entries {
		index.byID[id] = index.ofKey(e.key)
	}
	return index
}

func (x *cueIndex) ofKey(key string) Cue {
	if key == "" {
		return 0
	}
	cues := x.byKey[key]
	for _, s := range x.starts[key[0]] {
		if strings.HasPrefix(key, s.letters) {
			cues |= s.cue
		}
	}
	return cues
}

func (x *cueIndex) of(token *Token) Cue {
	switch {
	case token.Kind != Word:
		return 0
	case token.ID != Unknown:
		return x.byID[token.ID]
	}
	return x.ofKey(token.Key)
}

// Cues returns all that token i says.
func (t *Text) Cues(i int) Cue { return t.Language.cues().of(t.At(i)) }

// Says reports whether token i gives any of the cues.
func (t *Text) Says(i int, c Cue) bool { return t.Cues(i)&c != 0 }

// CuesIn returns all that tokens from..to say.
func (t *Text) CuesIn(from, to int) (cues Cue) {
	index := t.Language.cues()
	for i := from; i < to; i++ {
		cues |= index.of(t.At(i))
	}
	return cues
}

// SaysAnywhere reports whether any token gives one of the cues.
func (t *Text) SaysAnywhere(c Cue) bool { return t.CuesIn(0, len(t.Tokens))&c != 0 }

// NameSays reports whether one of our own names has a word with the cue.
func (l *Language) NameSays(name string, c Cue) bool { return l.Scan(name).SaysAnywhere(c) }
