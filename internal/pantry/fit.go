package pantry

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/food"
)

// Fit is how well a recipe suits a pantry. Each food counts once.
type Fit struct {
	// UseFirst and Used count the pantry's foods that the recipe uses; Used includes UseFirst.
	UseFirst, Missing, Used int
}

// Compare is negative when f ranks before g: more use_first foods, then fewer
// missing, then more of the pantry used.
func (f Fit) Compare(g Fit) int { return cmp.Compare(f.rank(), g.rank()) }

const (
	countBits = 12
	fitBits   = 3 * countBits
)

// rank packs the order of fits into fitBits bits, lowest first.
func (f Fit) rank() uint64 {
	const most = 1<<countBits - 1
	return uint64(most-min(f.UseFirst, most))<<(2*countBits) | uint64(min(f.Missing, most))<<countBits | uint64(most-min(f.Used, most))
}

// Item is a food as the API names it.
type Item struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Missing is a food that a recipe needs and the pantry lacks.
type Missing struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Substitutes []Item `json:"substitutes,omitempty" doc:"Foods of the pantry that commonly stand in for it."`
}

// usualLines is how many lines are tallied without allocating.
const usualLines = 24

// Fit ranks a recipe by its real lines. It is false when a filter fails.
func (c *Cook) Fit(p *Profile) (Fit, bool) {
	if !c.admits(p) {
		return Fit{}, false
	}
	var usedBuf [usualLines]source
	var lackedBuf [usualLines]int32
	used, lacked := c.tally(p, usedBuf[:0], lackedBuf[:0])
	if c.maxMissing != anyMissing && len(lacked) > c.maxMissing {
		return Fit{}, false
	}
	fit := Fit{Missing: len(lacked), Used: len(used)}
	for _, s := range used {
		fit.UseFirst += oneIf(c.stock[s].useFirst)
	}
	return fit, true
}

// tally appends the pantry entries that a recipe uses, and for each food that
// it lacks the index of the need's first want.
func (c *Cook) tally(p *Profile, used []source, lacked []int32) ([]source, []int32) {
	strange := !c.strangeHeads.empty()
	// Bits that are clear prove a food new, which spares most searches for it.
	var usedBits, lackedBits uint64
	for i := 0; i < len(p.wants); i++ {
		first, w, from := i, p.wants[i], nowhere
		if w.known() {
			for from = c.sources[w.food]; p.wants[i].flags&orNext != 0; {
				i++
				from = c.better(from, c.sources[p.wants[i].food])
			}
		}
		if strange || !w.known() {
			from = c.better(from, c.sourceByWords(p, w))
		}
		switch {
		case from.inPantry():
			if bit := uint64(1) << (from % 64); usedBits&bit == 0 || !slices.Contains(used, from) {
				used, usedBits = append(used, from), usedBits|bit
			}
		case from == nowhere && w.flags&optional == 0:
			if bit := uint64(1) << (w.food % 64); lackedBits&bit == 0 || !p.repeats(w, lacked) {
				lacked, lackedBits = append(lacked, int32(first)), lackedBits|bit
			}
		}
	}
	return used, lacked
}

// better picks between two sources for a need: a use_first food, then the
// pantry, then a staple, and otherwise the first.
func (c *Cook) better(a, b source) source {
	if a == nowhere || b.inPantry() && (a == asStaple || c.stock[b].useFirst && !c.stock[a].useFirst) {
		return b
	}
	return a
}

// sourceByWords finds an entry for a line where either is not recognised.
func (c *Cook) sourceByWords(p *Profile, w want) source {
	heads := &c.heads
	if w.known() {
		heads = &c.strangeHeads
	}
	if w.flags&manyHeads == 0 && !heads.has(w.head) {
		return nowhere
	}
	text, _ := p.line(w)
	words := make([]string, 0, usualLines)
	for word := range strings.SplitSeq(text, " ") {
		words = append(words, word)
	}
	matches := func(e *food.Entry) bool { return (e.Food == nil || !w.known()) && e.MatchesWords(words) }
	for i := 1; i < len(c.stock); i++ {
		if matches(&c.stock[i].Entry) {
			return source(i)
		}
	}
	for i := range c.staples {
		if matches(&c.staples[i]) {
			return asStaple
		}
	}
	return nowhere
}

// repeats reports whether one of the earlier wants is the same food as w.
func (p *Profile) repeats(w want, earlier []int32) bool {
	for _, i := range earlier {
		if other := p.wants[i]; other.food == w.food && (w.known() || other.head == w.head && p.sameWords(w, other)) {
			return true
		}
	}
	return false
}

func (p *Profile) sameWords(a, b want) bool {
	first, _ := p.line(a)
	second, _ := p.line(b)
	return first == second
}

// Explain returns the pantry's foods that a recipe uses and the foods that it
// lacks, in the order of its lines. Neither list is nil.
func (c *Cook) Explain(p *Profile) (have []Item, missing []Missing) {
	var usedBuf [usualLines]source
	var lackedBuf [usualLines]int32
	used, lacked := c.tally(p, usedBuf[:0], lackedBuf[:0])
	have, missing = make([]Item, len(used)), make([]Missing, len(lacked))
	for i, s := range used {
		have[i] = itemOf(c.stock[s].Entry)
	}
	for i, first := range lacked {
		if w := p.wants[first]; w.known() {
			f := food.All()[w.food]
			missing[i] = Missing{f.ID, f.Name, c.substitutes(p.wants[first:])}
		} else {
			words, name := p.line(w)
			missing[i] = Missing{ID: wordsID(strings.Fields(words)), Name: name}
		}
	}
	return have, missing
}

// substitutes returns the pantry's foods that may stand in for the need that wants start with.
func (c *Cook) substitutes(wants []want) (items []Item) {
	for _, w := range wants {
		for _, f := range food.Substitutes(food.All()[w.food]) {
			from := c.sources[f.Index]
			if !from.inPantry() || c.forbids(c.stock[from].Food) || c.forbids(f) {
				continue
			}
			if item := itemOf(c.stock[from].Entry); !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
		if w.flags&orNext == 0 {
			break
		}
	}
	return items
}

func itemOf(e food.Entry) Item {
	if e.Food != nil {
		return Item{e.Food.ID, e.Food.Name}
	}
	return Item{wordsID(e.Words), strings.TrimSpace(e.Text)}
}

// wordsID makes an id for something that the vocabulary lacks.
func wordsID(words []string) string { return cmp.Or(strings.Join(words, "-"), "unrecognised") }
