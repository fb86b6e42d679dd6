package language

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// writing is how a language writes units, plurals and our own remarks. It comes from its writing.txt.
type writing struct {
	unitNames                       map[string][]unitName
	writtenNouns, writtenAdjectives pluralRules
	phrases                         map[Phrase]string
	unitLinks                       []link
	// firstSpelling holds the first word that the language reads as each unit.
	firstSpelling map[string]string
}

func (l *loader) loadWriting() {
	l.unitNames, l.phrases = map[string][]unitName{}, map[Phrase]string{}
	l.eachRow("unit names", l.addUnitName)
	l.eachRow("written plurals", l.writtenNouns.add)
	l.eachRow("written adjectives", l.writtenAdjectives.add)
	l.eachRow("phrases", l.addPhrase)
}

// Phrase names a fixed piece of text. A language that lacks it writes the name.
type Phrase string

// The phrases.
const (
	SayAPinch       Phrase = "a pinch"
	SayADash        Phrase = "a dash"
	SayAFewDrops    Phrase = "a few drops"
	SayOf           Phrase = "of"
	SayOr           Phrase = "or"
	SayNotScaled    Phrase = "not scaled"
	SayPartlyScaled Phrase = "partly scaled"
	SayUseHalf      Phrase = "use half"
	SayUseAThird    Phrase = "use a third"
	SayUseAQuarter  Phrase = "use a quarter"
	SayOptional     Phrase = "optional"
	SayMore         Phrase = "more"
	SayDried        Phrase = "dried"
	SayCanned       Phrase = "canned"
	SayFrozen       Phrase = "frozen"
	SayFresh        Phrase = "fresh"
	SayGround       Phrase = "ground"
	SayCooked       Phrase = "cooked"
)

var phrases = []Phrase{
	SayAPinch, SayADash, SayAFewDrops, SayOf, SayOr, SayNotScaled, SayPartlyScaled, SayUseHalf, SayUseAThird, SayUseAQuarter,
	SayOptional, SayMore, SayDried, SayCanned, SayFrozen, SayFresh, SayGround, SayCooked,
}

func (l *Language) addPhrase(row Row) error {
	name, parts := row.Keyed()
	if name == "after a unit" {
		l.unitLinks = append(l.unitLinks, link{word: strings.Join(parts, ""), before: AppendFold(nil, row.Value("before"))})
		return row.Allow("before")
	}
	if !slices.Contains(phrases, Phrase(name)) {
		return fmt.Errorf("unknown phrase %q", name)
	}
	l.phrases[Phrase(name)] = strings.Join(parts, ", ")
	return nil
}

// Say returns a phrase in the language. It is empty if the language lists it so.
func (l *Language) Say(p Phrase) string {
	if text, listed := l.phrases[p]; listed {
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

func (l *Language) addUnitName(row Row) error {
	unit, forms := row.Keyed()
	if l.Unit(unit).Kind == NoUnit || len(forms) == 0 || len(forms) > 2 {
		return errors.New(`write "unit: one, several", with a unit of the unit table`)
	}
	l.unitNames[unit] = append(l.unitNames[unit], unitName{one: forms[0], several: forms[len(forms)-1], long: row.Has("long")})
	return row.Allow("long")
}

// nameWritten finds the name that a publisher used for a unit.
func (l *Language) nameWritten(unit, written string) (unitName, bool) {
	for _, n := range l.unitNames[unit] {
		if strings.EqualFold(written, n.one) || strings.EqualFold(written, n.several) {
			return n, true
		}
	}
	return unitName{}, false
}

// IsLong reports whether a unit is written out, as "teaspoons" is.
func (l *Language) IsLong(unit, written string) bool {
	n, _ := l.nameWritten(unit, written)
	return n.long
}

// UnitName writes a unit, in its long form if that is wanted and there is one.
func (l *Language) UnitName(unit string, several, long bool) string {
	names := l.unitNames[unit]
	if len(names) > 0 {
		return names[max(0, slices.IndexFunc(names, func(n unitName) bool { return n.long == long }))].of(several)
	}
	if u := l.Unit(unit); u.Measures() || u.Kind == Length {
		return unit
	}
	return l.Noun(cmp.Or(l.firstSpelling[unit], unit), several)
}

// UnitAsWritten returns a publisher's word for a unit, for one or several. An abbreviation stays.
func (l *Language) UnitAsWritten(unit *Unit, written string, several bool) string {
	if n, listed := l.nameWritten(unit.Name, written); listed {
		return inCaseOf(written, n.of(several))
	}
	const longestAbbreviation = 2
	if unit.Measures() || unit.Kind == Length || len(written) <= longestAbbreviation || strings.ContainsAny(written, ". (/") {
		return written
	}
	return l.Noun(written, several)
}

// link is a word between a unit and its food: the "de" of "200 g de farine".
type link struct {
	word string
	// before holds the starts of the names that it is used for. With none, it is used for the rest.
	before []string
}

// AfterUnit returns a food's name as it follows a unit.
func (l *Language) AfterUnit(name string) string {
	word, folded := "", Fold(name)
	for _, link := range l.unitLinks {
		if link.before == nil && word == "" || slices.ContainsFunc(link.before, func(start string) bool { return strings.HasPrefix(folded, start) }) {
			word = link.word
		}
	}
	if word == "" || strings.HasSuffix(word, "'") || strings.HasSuffix(word, "’") {
		return word + name
	}
	return word + " " + name
}

// kitchenFractions are those that cups and spoons come in.
const kitchenFractions = "⅛¼⅓⅜½⅝⅔¾⅞"

// WriteFraction writes a number as "1½", if it has a kitchen fraction to two decimal places or is whole.
func WriteFraction(v float64) (text string, ok bool) {
	const slack = 0.007 // 0.33 and 0.66 are thirds
	whole := math.Floor(v + slack)
	if whole > 0 {
		text = strconv.FormatFloat(whole, 'f', 0, 64)
	}
	for _, sign := range kitchenFractions {
		if math.Abs(v-whole-fractionSigns[sign]) < slack {
			return text + string(sign), true
		}
	}
	return text, whole > 0 && v-whole < slack
}

// WriteDecimal writes a number to at most three places, with the language's decimal mark.
func (l *Language) WriteDecimal(v float64) string {
	text := strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)
	if l.DecimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// WriteNumber writes a number with a kitchen fraction, or else as a decimal.
func (l *Language) WriteNumber(v float64) string {
	if text, ok := WriteFraction(v); ok {
		return text
	}
	return l.WriteDecimal(v)
}
