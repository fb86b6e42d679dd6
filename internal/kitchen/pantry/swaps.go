package pantry

import (
	"fmt"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Closeness is how well one food stands in for another.
type Closeness uint8

// The degrees of closeness, the least first.
const (
	// Close serves unless the dish is named after the missing food: onion for shallot.
	Close Closeness = iota + 1
	// Twin serves always: penne for rigatoni.
	Twin
)

// Swap is the closest stand-in that a cook has for a missing food. The zero value says that there is none.
type Swap struct {
	From Source
	// With is the food.Food.Index of the stand-in.
	With      uint16
	Closeness Closeness
}

type standsIn struct {
	missing   *food.Food
	closeness Closeness
}

// swapsWith lists, by food.Food.Index, the foods that it stands in for.
var swapsWith = sync.OnceValue(func() [][]standsIn {
	with := make([][]standsIn, len(food.All()))
	for _, row := range rowsOf("swaps.txt") {
		label, ids := row.Keyed()
		closeness, known := map[string]Closeness{"close": Close, "twins": Twin}[label]
		if !known || row.Allow("by") != nil {
			panic(fmt.Sprintf(`swaps.txt:%d: write "close" or "twins", its foods, and at most "| by: foods"`, row.Number))
		}
		listed, standIns := FoodsOf(ids), FoodsOf(language.SplitList(row.Value("by")))
		if standIns == nil {
			standIns = listed
		}
		for _, missing := range food.All() {
			if !slices.ContainsFunc(listed, func(f *food.Food) bool { return isPlainKind(missing, f) }) {
				continue
			}
			for _, standIn := range standIns {
				with[standIn.Index] = append(with[standIn.Index], standsIn{missing, closeness})
			}
		}
	}
	return with
})

// isPlainKind reports whether f is the listed food, or a kind that would do for it.
func isPlainKind(f, listed *food.Food) bool {
	return f == listed || f.Is(listed) && !isMixture(listed) && slices.Contains(food.Satisfies(f), listed)
}

// AddSwaps finds the stand-ins, among the foods that are allowed. It is a step of building.
func (s *Stock) AddSwaps(allowed func(*food.Food) bool) {
	if s.Empty() {
		return
	}
	s.swaps = make([]Swap, len(food.All()))
	for _, f := range s.Supplied {
		if !s.offers(f, allowed) {
			continue
		}
		for _, in := range swapsWith()[f.Index] {
			best := &s.swaps[in.missing.Index]
			if s.Sources[in.missing.Index] != Nowhere || in.closeness <= best.Closeness {
				continue
			}
			if best.Closeness == 0 {
				s.Swappable = append(s.Swappable, in.missing)
			}
			*best = Swap{s.Sources[f.Index], uint16(f.Index), in.closeness}
		}
	}
}

// offers reports whether the cook has a food, that is no leftover, and both it and the entry that gives it are allowed.
func (s *Stock) offers(f *food.Food, allowed func(*food.Food) bool) bool {
	from := s.Sources[f.Index]
	return from != Nowhere && allowed(f) && (!from.InPantry() || allowed(s.At(from).Food) && !s.At(from).Leftover)
}

// SwapFor returns the stand-in for a missing food, given by its Index.
func (s *Stock) SwapFor(missing uint16) Swap {
	if s.swaps == nil {
		return Swap{}
	}
	return s.swaps[missing]
}

// StandIn names what the cook takes for a swap.
func (s *Stock) StandIn(swap Swap) Item {
	if swap.From.InPantry() {
		return s.ItemOf(s.At(swap.From).Entry)
	}
	return s.Named(food.All()[swap.With])
}

// Substitutes returns the allowed entries that commonly stand in for a missing food, if only loosely.
func (s *Stock) Substitutes(missing *food.Food, allowed func(*food.Food) bool) (items []Item) {
	for _, f := range food.Substitutes(missing) {
		if from := s.Sources[f.Index]; from.InPantry() && s.offers(f, allowed) {
			items = append(items, s.ItemOf(s.At(from).Entry))
		}
	}
	return items
}
