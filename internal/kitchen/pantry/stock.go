// Package pantry reads what a cook has, and says which foods and lines that satisfies.
package pantry

import (
	"cmp"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

// Source says where a cook gets a food: one of these, the worst first, or an entry of the Stock.
type Source uint16

// The sources that are no entry.
const (
	Nowhere Source = iota
	// BySubstitute is a food that is missing, but that one in the pantry can stand in for.
	BySubstitute
	AsStaple
	firstEntry
)

// MostEntries keeps every entry within a Source's range.
const MostEntries = 10_000

// FromEntry is the source that is Stock.Entries[i].
func FromEntry(i int) Source { return firstEntry + Source(i) }

// InPantry reports whether the source is an entry.
func (s Source) InPantry() bool { return s >= firstEntry }

// Entry returns the place in Stock.Entries of a source that is InPantry.
func (s Source) Entry() int { return int(s - firstEntry) }

// Standing is how much a recipe's use of an entry matters.
type Standing uint8

// The standings, the lowest first.
const (
	AtHand Standing = iota
	Sought          // a search's results use at least one of these
	Leads           // and the more of these a recipe uses, the sooner it comes
)

// Stocked is one distinct food of the pantry.
type Stocked struct {
	parse.Entry
	Standing Standing
}

// Typed is a pantry as a person types it.
type Typed struct {
	Have []string
	// Special foods are in the pantry too, with the standing As.
	Special []string
	As      Standing
	// AnyKind lets a Special food stand for every kind of it, as in a search: pork for chops and mince.
	AnyKind bool
	// Staples is nil for the default ones.
	Staples []string
}

// Stock is what a cook has, and every food that it satisfies. Once built, it is only read.
type Stock struct {
	// Entries are in an order of their own, so that the order of typing changes no result.
	Entries []Stocked
	// Staples is nil for the default ones.
	Staples []parse.Entry
	// Sources is by food.Food.Index.
	Sources []Source
	// Supplied lists the foods whose source is not Nowhere.
	Supplied []*food.Food

	reader       *food.Reader
	unrecognised []string
}

// NewStock reads a pantry of up to MostEntries.
func NewStock(reader *food.Reader, typed Typed) *Stock {
	s := &Stock{reader: reader}
	s.add(typed.Have, AtHand)
	s.add(typed.Special, typed.As)
	s.sort()
	if typed.Staples != nil {
		s.Staples = append([]parse.Entry{}, s.Read(typed.Staples)...)
	}
	if s.Empty() && s.Staples == nil {
		s.Sources, s.Supplied = bareKitchen().Sources, bareKitchen().Supplied
		return s
	}
	s.supply()
	if typed.AnyKind {
		s.supplyKinds()
	}
	return s
}

// bareKitchen has the default staples and nothing else. Requests without a pantry share its tables.
var bareKitchen = sync.OnceValue(func() *Stock {
	s := &Stock{}
	s.supply()
	return s
})

// Load builds the shared tables now, so that the first requests do not wait for them.
func Load() {
	bareKitchen()
	standsInFor()
}

// Reader returns the reader of the cook's language.
func (s *Stock) Reader() *food.Reader { return s.reader }

// Empty reports whether the pantry has no entries.
func (s *Stock) Empty() bool { return len(s.Entries) == 0 }

// At returns the entry that a source InPantry stands for.
func (s *Stock) At(from Source) *Stocked { return &s.Entries[from.Entry()] }

func (s *Stock) add(typed []string, as Standing) {
	entries := s.Read(typed)
	s.Entries = slices.Grow(s.Entries, len(entries))
	for _, e := range entries {
		s.Entries = append(s.Entries, Stocked{e, as})
	}
}

// sort drops repeats, and puts the entries of higher standing first.
func (s *Stock) sort() {
	byStanding := func(a, b Stocked) int { return cmp.Compare(b.Standing, a.Standing) }
	slices.SortFunc(s.Entries, func(a, b Stocked) int { return cmp.Or(Compare(a.Entry, b.Entry), byStanding(a, b)) })
	s.Entries = slices.CompactFunc(s.Entries, func(a, b Stocked) bool { return Compare(a.Entry, b.Entry) == 0 })
	slices.SortStableFunc(s.Entries, byStanding)
}

func (s *Stock) supply() {
	s.Sources, s.Supplied = make([]Source, len(food.All())), make([]*food.Food, 0, 8*len(s.Entries)+64)
	s.supplyEntries()
	if s.Staples == nil {
		for _, staple := range food.Staples() {
			s.supplyAll(food.Satisfies(staple), AsStaple)
		}
	}
	for _, e := range s.Staples {
		if e.Food != nil {
			s.supplyAll(food.Satisfies(e.Food), AsStaple)
		}
	}
}

// supplyEntries gives each food the entry that serves it best: one of higher
// standing, then the food itself before a kind of it.
func (s *Stock) supplyEntries() {
	for i, e := range s.Entries {
		if e.Food == nil {
			continue
		}
		s.supplyAll(food.Satisfies(e.Food), FromEntry(i))
		if s.At(s.Sources[e.Food.Index]).Standing == e.Standing {
			s.Sources[e.Food.Index] = FromEntry(i)
		}
	}
}

// supplyKinds gives each kind of a special food to its entry, unless another special one has it.
func (s *Stock) supplyKinds() {
	for i, e := range s.Entries {
		if e.Standing == AtHand || e.Food == nil {
			continue
		}
		for _, f := range food.All() {
			if from := s.Sources[f.Index]; f.Is(e.Food) && (!from.InPantry() || s.At(from).Standing == AtHand) {
				s.supplyAll([]*food.Food{f}, FromEntry(i))
				s.Sources[f.Index] = FromEntry(i)
			}
		}
	}
}

// supplyAll gives a source to those of the foods that have none yet.
func (s *Stock) supplyAll(foods []*food.Food, from Source) {
	for _, f := range foods {
		if s.Sources[f.Index] == Nowhere {
			s.Sources[f.Index], s.Supplied = from, append(s.Supplied, f)
		}
	}
}

// AddSubstitutes marks the missing foods that an offered one stands in for. It is a step of building.
func (s *Stock) AddSubstitutes(offered func(*food.Food) bool) {
	for _, f := range s.Supplied {
		if s.Sources[f.Index].InPantry() && offered(f) {
			s.supplyAll(standsInFor()[f.Index], BySubstitute)
		}
	}
}

// standsInFor lists, by food.Food.Index, the foods that it is a substitute for.
var standsInFor = sync.OnceValue(func() [][]*food.Food { return Inverse(food.Substitutes) })

// Inverse lists, by food.Food.Index, the foods that are related to that one.
func Inverse(related func(*food.Food) []*food.Food) [][]*food.Food {
	by := make([][]*food.Food, len(food.All()))
	for _, f := range food.All() {
		for _, other := range related(f) {
			by[other.Index] = append(by[other.Index], f)
		}
	}
	return by
}

// Has reports whether the entries and the staples meet every need of a line.
func (s *Stock) Has(line parse.Line) bool {
	supplied := func(f *food.Food) bool { return s.Sources[f.Index] >= AsStaple }
	unmet := func(n parse.Need) bool { return !slices.ContainsFunc(n.AnyOf, supplied) }
	if line.Heading || line.Known && !slices.ContainsFunc(line.Needs, unmet) {
		return true
	}
	words := line.Words
	if len(words) == 0 {
		words = food.Words(line.Name)
	}
	return s.SourceByWords(words, line.Known) != Nowhere
}

// SourceByWords finds an entry or staple for a line's words, where the line or the entry is not recognised.
func (s *Stock) SourceByWords(words []string, lineKnown bool) Source {
	matches := func(e *parse.Entry) bool { return (e.Food == nil || !lineKnown) && e.MatchesWords(words) }
	for i := range s.Entries {
		if matches(&s.Entries[i].Entry) {
			return FromEntry(i)
		}
	}
	for i := range s.Staples {
		if matches(&s.Staples[i]) {
			return AsStaple
		}
	}
	return Nowhere
}
