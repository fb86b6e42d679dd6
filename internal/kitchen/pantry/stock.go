// Package pantry reads what a cook has, and says which foods and lines that satisfies.
package pantry

import (
	"cmp"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// Source says where a cook gets a food: one of these, the worst first, or an entry of the Stock.
type Source uint16

// The sources that are no entry.
const (
	Nowhere Source = iota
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
	Entry
	Standing Standing
	// Leftover marks a food that is cooked already, and is no longer what a recipe starts from.
	Leftover bool
	// Canned says that it keeps all the same.
	Canned bool
	// Without is as in Form.
	Without food.Tags
	Amount  Amount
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
	Staples []Entry
	// Sources is by food.Food.Index.
	Sources []Source
	// Supplied lists the foods whose source is not Nowhere.
	Supplied []*food.Food
	// Swappable lists the missing foods that have a Swap.
	Swappable []*food.Food

	// swaps is by food.Food.Index, or nil.
	swaps        []Swap
	reader       *food.Reader
	unrecognised []string
	byLastWord   wordIndex
}

// NewStock reads a pantry of up to MostEntries.
func NewStock(reader *food.Reader, typed Typed) *Stock {
	s := &Stock{reader: reader}
	s.add(typed.Have, AtHand)
	s.add(typed.Special, typed.As)
	s.sort()
	if typed.Staples != nil {
		s.Staples = append([]Entry{}, s.Read(typed.Staples)...)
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
	swapsWith()
	versions()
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
		s.Entries = append(s.Entries, s.stocked(e, as))
	}
}

// stocked adds what an entry says of its state and amount.
func (s *Stock) stocked(e Entry, as Standing) Stocked {
	stocked := Stocked{Entry: e, Standing: as}
	if e.Food == nil {
		return stocked
	}
	need := parse.Need{AnyOf: []*food.Food{e.Food}}
	// Most entries are a bare name, which says no more.
	if s.reader.Named(e.Text) != e.Food {
		_, line := parse.ReadLine(s.reader, e.Text)
		if at := slices.IndexFunc(line.Needs, func(n parse.Need) bool { return slices.Contains(n.AnyOf, e.Food) }); at >= 0 {
			need = line.Needs[at]
		}
	}
	form := FormOf(need)
	stocked.Leftover = form.Cooked && slices.ContainsFunc(forms()["changed by cooking"], e.Food.Is)
	stocked.Canned = need.State&language.Canned != 0
	stocked.Without, stocked.Amount = form.Without, Amount{need.Grams, need.Count}
	return stocked
}

// sort merges repeats, and puts the entries of higher standing first, and leftovers last among them.
func (s *Stock) sort() {
	byStanding := func(a, b Stocked) int { return b.precedence() - a.precedence() }
	slices.SortFunc(s.Entries, func(a, b Stocked) int { return cmp.Or(Compare(a.Entry, b.Entry), byStanding(a, b)) })
	merged := s.Entries[:0]
	for _, e := range s.Entries {
		last := len(merged) - 1
		if last < 0 || Compare(merged[last].Entry, e.Entry) != 0 {
			merged = append(merged, e)
			continue
		}
		merged[last].merge(e)
	}
	s.Entries = merged
	slices.SortStableFunc(s.Entries, byStanding)
}

func (e *Stocked) precedence() int {
	if e.Leftover {
		return 2 * int(e.Standing)
	}
	return 2*int(e.Standing) + 1
}

// merge takes in another entry of the same food and no higher standing.
func (e *Stocked) merge(other Stocked) {
	e.Leftover, e.Without = e.Leftover && other.Leftover, e.Without|other.Without
	switch {
	case e.Standing == other.Standing:
		e.Amount = e.Amount.plus(other.Amount)
	case e.Amount == Amount{}:
		// A starred food is the pantry's own, named again.
		e.Amount = other.Amount
	}
}

func (s *Stock) supply() {
	s.Sources, s.Supplied = make([]Source, len(food.All())), make([]*food.Food, 0, 8*len(s.Entries)+64)
	s.supplyEntries()
	if s.Staples == nil {
		for _, staple := range food.Staples() {
			s.supplyAll(staple, AsStaple)
		}
	}
	for _, e := range s.Staples {
		if e.Food != nil {
			s.supplyAll(e.Food, AsStaple)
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
		s.supplyAll(e.Food, FromEntry(i))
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
				if from == Nowhere {
					s.Supplied = append(s.Supplied, f)
				}
				s.Sources[f.Index] = FromEntry(i)
			}
		}
	}
}

// supplyAll gives a source to the foods that one satisfies, as far as they have none yet.
func (s *Stock) supplyAll(have *food.Food, from Source) {
	for _, f := range food.Satisfies(have) {
		if s.Sources[f.Index] == Nowhere && (f == have || !isMixture(f)) {
			s.Sources[f.Index], s.Supplied = from, append(s.Supplied, f)
		}
	}
}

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
	unmet := func(n parse.Need) bool { return s.sourceOfNeed(n) == Nowhere }
	if line.Heading || line.Known && !slices.ContainsFunc(line.Needs, unmet) {
		return true
	}
	words := line.Words
	if len(words) == 0 {
		words = food.Words(line.Name)
	}
	return s.SourceByWords(words, line.Known) != Nowhere
}

// sourceOfNeed returns the source of the first alternative that the cook has.
func (s *Stock) sourceOfNeed(need parse.Need) Source {
	form := FormOf(need)
	for _, f := range need.AnyOf {
		if from := s.SourceOf(f.Index, form); from != Nowhere {
			return from
		}
	}
	return Nowhere
}
