package language

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// UnitKind is what a unit measures.
type UnitKind uint8

// The kinds of unit.
const (
	NoUnit   UnitKind = iota
	Volume            // Base is in millilitres
	Weight            // Base is in grams
	Length            // an amount of ginger, but the size of a pie crust
	Packaged          // has a size of its own, which scaling leaves alone
	Counted
	Vague // "a pinch" is no number
)

var unitKinds = map[string]UnitKind{
	"volume": Volume, "weight": Weight, "length": Length, "packaged": Packaged, "counted": Counted, "vague": Vague,
}

// Unit is one row of the unit table. Its Name is the same in every language.
type Unit struct {
	Name string
	Kind UnitKind
	Base float64
	// System is none for spoons, which every kitchen has, and for all but measures.
	System System
	// Part marks what is cut or picked from a larger thing: a slice, a leaf.
	Part bool
	// varies marks a measure that means little without its country, and stated one whose size is settled.
	varies, stated bool
}

// Unitless is the unit of an amount that has none: "2 eggs".
var Unitless = &meaningless.Unit

// System is a family of measures.
type System string

// The systems.
const (
	Metric System = "metric"
	US     System = "us"
	// Local is a measure with a size of its own in one country: the British pint, the Australian tablespoon.
	Local System = "local"
	// Unsure is one whose country matters and is not known. It is neither converted nor weighed.
	Unsure System = "unsure"
)

// IsSpoon reports whether the unit is a teaspoon or a tablespoon.
func (u *Unit) IsSpoon() bool { return u.Name == "tsp" || u.Name == "tbsp" }

// Measures reports whether the unit is one of volume or weight.
func (u *Unit) Measures() bool { return u.Kind == Volume || u.Kind == Weight }

// longUnit is the rest of a spelling of several words.
type longUnit struct {
	words []WordID
	unit  *Unit
}

func (l *loader) loadUnitTable() {
	l.each("unit table", func(r Row, name string) error {
		if len(r.Settings) == 0 || unitKinds[r.Settings[0].Key] == NoUnit {
			return fmt.Errorf("%q needs one kind, such as \"| counted\" or \"| weight: 1000\"", name)
		}
		base, err := strconv.ParseFloat(cmp.Or(r.Settings[0].Value, "0"), 64)
		u := &Unit{Name: name, Kind: unitKinds[r.Settings[0].Key], Base: base, Part: r.Has("part"), varies: r.Has("varies")}
		for _, system := range []System{Metric, US} {
			if r.Has(string(system)) {
				u.System = system
			}
		}
		l.units[name] = u
		return errors.Join(err, r.Allow(r.Settings[0].Key, "part", "varies", string(Metric), string(US)))
	})
	l.eachRow("countries", l.addCountry)
}

func (l *loader) loadUnits() {
	l.firstSpelling = map[string]string{}
	for _, r := range l.rows["units"] {
		name, spellings := r.Keyed()
		for _, spelling := range spellings {
			unit := cmp.Or(name, spelling)
			l.Check(r, l.spellUnit(r, unit, spelling))
			l.firstSpelling[unit] = cmp.Or(l.firstSpelling[unit], spelling)
		}
	}
	l.each("units that run on", func(r Row, word string) error {
		l.define(r, word, Meaning{})
		l.runOn = append(l.runOn, word)
		return nil
	})
	slices.SortStableFunc(l.runOn, func(a, b string) int { return len(b) - len(a) })
	l.leading = NamesOf(l.rows["units before the number"])
}

func (l *loader) spellUnit(r Row, name, spelling string) error {
	u, words := l.Unit(name), strings.FieldsFunc(spelling, func(r rune) bool { return !isLetter(r) })
	for _, s := range r.Settings {
		size, err := strconv.ParseFloat(s.Value, 64)
		if s.Key != "size" || err != nil {
			return s.Unknown()
		}
		u = u.ofSize(size)
	}
	switch {
	case u.Kind == NoUnit:
		return fmt.Errorf("%q is not in the unit table", name)
	case len(words) == 0:
		return fmt.Errorf("%q has no letters", spelling)
	case len(spelling) == 1 && unicode.IsUpper(rune(spelling[0])):
		l.define(r, spelling, Meaning{})
		l.capitals[spelling[0]] = &Meaning{Unit: *u}
	case len(words) == 1:
		l.define(r, words[0], Meaning{Unit: *u})
	default:
		long := longUnit{unit: u}
		for _, word := range words[1:] {
			long.words = append(long.words, l.define(r, word, Meaning{}))
		}
		l.define(r, words[0], Meaning{longUnits: []longUnit{long}})
	}
	return nil
}

// UnitAt reads a unit with its full stop or "(s)". The unit is never nil.
func (t *Text) UnitAt(i int) (*Unit, int) {
	first := t.At(i)
	u, next := &first.Unit, i+1
	for k := range first.longUnits {
		if end := t.matchWords(t.SkipEnding(i+1), first.longUnits[k].words); end > next {
			u, next = first.longUnits[k].unit, end
		}
	}
	// A hyphen makes another word of it: "T-bone", "head-on".
	if after := t.At(next + 1); u.Kind == NoUnit || t.startsName(i) ||
		t.Hyphen(next) && after.Kind == Word && after.Unit.Kind == NoUnit && !after.Is(Size) {
		return Unitless, i
	}
	return u, t.Skip(t.SkipEnding(next), '.')
}

// startsName reports whether the unit at i is part of a name, as in "2 rib steaks" and "1 pound cake".
// It is not in the plural, nor a metric one after a number: "200 gram flour".
func (t *Text) startsName(i int) bool {
	return t.PairIs(i, FixedName) && !t.IsPlural(i) && (t.At(i).Unit.Base != 1 || t.At(i-1).Kind != Number)
}

// IsPlural also finds "leaves", which is listed as a spelling of "leaf".
func (t *Text) IsPlural(i int) bool {
	return t.At(i).Plural || t.At(i).Respelt && t.At(i).Unit.Kind == Counted
}

// matchWords reads the given words, as in "c. à soupe" and "colher (sopa)". It returns 0 if they differ.
func (t *Text) matchWords(i int, words []WordID) int {
	i = t.Skip(i, '.')
	bracketed := t.At(i).Mark == '('
	for _, want := range words {
		i = t.Skip(t.Skip(i, '.'), '(')
		if t.At(i).ID != want {
			return 0
		}
		i++
	}
	if bracketed {
		return t.Skip(i, ')')
	}
	return i
}
