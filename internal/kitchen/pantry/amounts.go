package pantry

import (
	"slices"

	"larder/internal/kitchen/parse"
)

// Amount is how much a cook says that they have. A figure is 0 where it is not known.
type Amount struct{ Grams, Count float64 }

// plus is not known unless both are.
func (a Amount) plus(b Amount) (sum Amount) {
	if a.Grams > 0 && b.Grams > 0 {
		sum.Grams = a.Grams + b.Grams
	}
	if a.Count > 0 && b.Count > 0 {
		sum.Count = a.Count + b.Count
	}
	return sum
}

// times returns how many times the amount a need is, or 0 if they cannot be compared.
func (a Amount) times(need parse.Need) float64 {
	switch {
	case a.Count > 0 && need.Count > 0:
		return need.Count / a.Count
	case a.Grams > 0:
		return need.Grams / a.Grams
	}
	return 0
}

// HasAmounts reports whether the cook has said how much they have of anything.
func (s *Stock) HasAmounts() bool {
	return slices.ContainsFunc(s.Entries, func(e Stocked) bool { return e.Amount != Amount{} })
}

// Tally adds up what recipes take of the amounts that a cook has stated.
type Tally struct {
	stock *Stock
	// taken holds, by entry, how many times its amount has been asked for.
	taken []float64
}

// NewTally returns one from which nothing has been taken.
func (s *Stock) NewTally() *Tally { return &Tally{s, make([]float64, len(s.Entries))} }

// Take takes a need that the cook has, multiplied by a factor. It returns the share of it that their amount does not cover.
func (t *Tally) Take(need parse.Need, factor float64) (lacking float64) {
	from := t.stock.sourceOfNeed(need)
	if !from.InPantry() {
		return 0
	}
	asked, taken := t.stock.At(from).Amount.times(need)*factor, &t.taken[from.Entry()]
	left := max(1-*taken, 0)
	*taken += asked
	// Weights are estimates, and nobody goes shopping for the last tenth.
	const slack = 0.1
	if asked <= left+slack {
		return 0
	}
	return 1 - left/asked
}

// Short returns the entries whose amount is under half of what was taken. It is never nil.
func (t *Tally) Short() []Item {
	short := []Item{}
	for i, times := range t.taken {
		if times > 2 {
			short = append(short, t.stock.ItemOf(t.stock.Entries[i].Entry))
		}
	}
	return short
}
