// Package wording writes numbers, units and plurals as a language does, and knows the words
// that tell what a number is for. All of it comes from the language's writing.txt.
package wording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
)

// Words is one language's way of writing amounts. It is safe for concurrent use.
type Words struct {
	*language.Language
	units             map[string][]unitName
	nouns, adjectives endings
	phrases           map[Phrase]string
	links             []link
	cues              map[string]Cue
	cueStarts         []cueStart
}

// Phrase names a fixed piece of text. A language that lacks it writes the name.
type Phrase string

// The phrases.
const (
	APinch       Phrase = "a pinch"
	ADash        Phrase = "a dash"
	AFewDrops    Phrase = "a few drops"
	Of           Phrase = "of"
	Or           Phrase = "or"
	NotScaled    Phrase = "not scaled"
	PartlyScaled Phrase = "partly scaled"
	UseHalf      Phrase = "use half"
	UseAThird    Phrase = "use a third"
	UseAQuarter  Phrase = "use a quarter"
	Optional     Phrase = "optional"
	More         Phrase = "more"
	WhenDried    Phrase = "dried"
	WhenCanned   Phrase = "canned"
	WhenFrozen   Phrase = "frozen"
	WhenFresh    Phrase = "fresh"
	WhenGround   Phrase = "ground"
	WhenCooked   Phrase = "cooked"
)

var phrases = []Phrase{
	APinch, ADash, AFewDrops, Of, Or, NotScaled, PartlyScaled, UseHalf, UseAThird, UseAQuarter,
	Optional, More, WhenDried, WhenCanned, WhenFrozen, WhenFresh, WhenGround, WhenCooked,
}

var loaded sync.Map // of *Words, by *language.Language

// For returns a language's Words. A test holds the embedded languages valid.
func For(l *language.Language) *Words {
	if w, ok := loaded.Load(l); ok {
		return w.(*Words)
	}
	w, err := Load(l)
	if err != nil {
		panic(err)
	}
	loaded.Store(l, w)
	return w
}

// Load reads a language's lists. The error names the file and line of each mistake.
func Load(l *language.Language) (*Words, error) {
	w := &Words{Language: l, units: map[string][]unitName{}, phrases: map[Phrase]string{}, cues: map[string]Cue{}}
	var mistakes language.Mistakes
	for _, list := range []struct {
		name string
		add  func(language.Row) error
	}{
		{"unit names", w.addUnitName}, {"written plurals", w.nouns.add}, {"written adjectives", w.adjectives.add},
		{"phrases", w.addPhrase}, {"cues", w.addCues},
	} {
		for _, row := range l.Rows(list.name) {
			mistakes.Check(row, list.add(row))
		}
	}
	return w, errors.Join(mistakes...)
}

func (w *Words) addPhrase(row language.Row) error {
	name, parts := row.Keyed()
	if name == "after a unit" {
		return w.addLink(strings.Join(parts, ""), row.Settings)
	}
	if !slices.Contains(phrases, Phrase(name)) {
		return fmt.Errorf("unknown phrase %q", name)
	}
	w.phrases[Phrase(name)] = strings.Join(parts, ", ")
	return nil
}

// Say returns a phrase in the language. It is empty if the language lists it so.
func (w *Words) Say(p Phrase) string {
	if text, listed := w.phrases[p]; listed {
		return text
	}
	return string(p)
}

// unitName is one way to write a unit.
type unitName struct {
	one, several string
	long         bool
}

func (n unitName) of(several bool) string {
	if several {
		return n.several
	}
	return n.one
}

func (w *Words) addUnitName(row language.Row) error {
	unit, forms := row.Keyed()
	if w.Unit(unit).Kind == language.NoUnit || len(forms) == 0 || len(forms) > 2 {
		return errors.New(`write "unit: one, several", with a unit of the unit table`)
	}
	name := unitName{one: forms[0], several: forms[len(forms)-1]}
	for _, s := range row.Settings {
		if name.long = s.Key == "long"; !name.long {
			return s.Unknown()
		}
	}
	w.units[unit] = append(w.units[unit], name)
	return nil
}

// nameWritten finds the name that a publisher used for a unit.
func (w *Words) nameWritten(unit, written string) (unitName, bool) {
	for _, n := range w.units[unit] {
		if strings.EqualFold(written, n.one) || strings.EqualFold(written, n.several) {
			return n, true
		}
	}
	return unitName{}, false
}

// IsLong reports whether a unit is written out, as "teaspoons" is.
func (w *Words) IsLong(unit, written string) bool {
	n, _ := w.nameWritten(unit, written)
	return n.long
}

// UnitName writes a unit, in its long form if that is wanted and there is one.
func (w *Words) UnitName(unit string, several, long bool) string {
	names := w.units[unit]
	if len(names) > 0 {
		return names[max(0, slices.IndexFunc(names, func(n unitName) bool { return n.long == long }))].of(several)
	}
	if u := w.Unit(unit); u.Measures() || u.Kind == language.Length {
		return unit
	}
	return w.Noun(cmp.Or(w.firstSpelling(unit), unit), several)
}

// firstSpelling returns the first word that the language reads as a unit.
func (w *Words) firstSpelling(unit string) string {
	for _, row := range w.Rows("units") {
		if name, spellings := row.Keyed(); name == unit && len(spellings) > 0 {
			return spellings[0]
		} else if name == "" && slices.Contains(spellings, unit) {
			return unit
		}
	}
	return ""
}

// UnitAsWritten returns a publisher's word for a unit, for one or several. An abbreviation stays.
func (w *Words) UnitAsWritten(unit *language.Unit, written string, several bool) string {
	if n, listed := w.nameWritten(unit.Name, written); listed {
		return inCaseOf(written, n.of(several))
	}
	const longestAbbreviation = 2
	if unit.Measures() || unit.Kind == language.Length || len(written) <= longestAbbreviation || strings.ContainsAny(written, ". (/") {
		return written
	}
	return w.Noun(written, several)
}
