// Package pantry ranks dishes and recipes by what a cook has, applies the
// cook's filters, and indexes stored copies for search.
package pantry

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"larder/internal/food"
)

// FieldError is a fault in what was asked. Field is the API's name for it.
type FieldError struct{ Field, Message string }

func (e *FieldError) Error() string { return e.Field + ": " + e.Message }

// Unrecognised is an entry that is not in the vocabulary.
type Unrecognised struct {
	Entry      string   `json:"entry"`
	DidYouMean []string `json:"did_you_mean"`
}

// source says where a cook gets a food: an index into Cook.stock, or one of these.
type source uint16

const (
	nowhere   source = 0
	asStaple  source = math.MaxUint16
	mostFoods        = 10_000 // keeps every index into Cook.stock below asStaple
)

// stocked is one distinct food of the pantry.
type stocked struct {
	food.Entry
	useFirst bool
}

// Cook is one request's pantry and filters. It is immutable.
type Cook struct {
	limits
	// stock starts at index 1. It is in an order of its own, use_first foods
	// first, so that the order of typing changes no result.
	stock []stocked
	// sources is by food.Food.Index.
	sources []source
	// supplied lists the foods whose source is not nowhere.
	supplied []*food.Food
	// staples is nil for the default ones.
	staples []food.Entry
	// strangeHeads holds the last words of unrecognised entries, and heads those of all.
	strangeHeads, heads headSet
	unrecognised        []string
}

var defaultStaples = sync.OnceValue(func() (covered []*food.Food) {
	for _, staple := range food.Staples() {
		covered = append(covered, food.Satisfies(staple)...)
	}
	return covered
})

// NewCook reads a pantry and filters as a person types them. The useFirst foods
// count as in the pantry. An error is a *FieldError.
func NewCook(pantry, useFirst []string, f Filters) (*Cook, error) {
	if n := len(pantry) + len(useFirst); n > mostFoods {
		return nil, &FieldError{"pantry", fmt.Sprintf("%d entries are too many", n)}
	}
	c := &Cook{sources: make([]source, len(food.All()))}
	c.stock = make([]stocked, 1, 1+len(pantry)+len(useFirst))
	for _, e := range c.read(pantry) {
		c.stock = append(c.stock, stocked{Entry: e})
	}
	for _, e := range c.read(useFirst) {
		c.stock = append(c.stock, stocked{Entry: e, useFirst: true})
	}
	c.sortStock()
	if err := c.setLimits(f); err != nil {
		return nil, err
	}
	c.supplyStock()
	c.supplyStaples(f.Staples)
	return c, nil
}

// read reads typed entries, and notes those that are not recognised.
func (c *Cook) read(typed []string) []food.Entry {
	if len(typed) == 0 {
		return nil
	}
	entries := food.NewPantry(typed).Entries()
	for _, e := range entries {
		if e.Food == nil && !slices.Contains(c.unrecognised, e.Text) {
			c.unrecognised = append(c.unrecognised, e.Text)
		}
	}
	return entries
}

func compareEntries(a, b food.Entry) int {
	switch {
	case a.Food != nil && b.Food != nil:
		return a.Food.Index - b.Food.Index
	case a.Food != nil:
		return -1
	case b.Food != nil:
		return 1
	}
	return slices.Compare(a.Words, b.Words)
}

func (c *Cook) sortStock() {
	stock := c.stock[1:]
	urgency := func(a, b stocked) int { return oneIf(b.useFirst) - oneIf(a.useFirst) }
	slices.SortFunc(stock, func(a, b stocked) int { return cmp.Or(compareEntries(a.Entry, b.Entry), urgency(a, b)) })
	stock = slices.CompactFunc(stock, func(a, b stocked) bool { return compareEntries(a.Entry, b.Entry) == 0 })
	slices.SortStableFunc(stock, urgency)
	c.stock = c.stock[:1+len(stock)]
}

// supplyStock gives each food the entry that serves it best: a use_first one,
// then the food itself before a kind of it.
func (c *Cook) supplyStock() {
	c.supplied = make([]*food.Food, 0, 5*len(c.stock)+len(defaultStaples()))
	for i := 1; i < len(c.stock); i++ {
		s := &c.stock[i]
		c.noteHead(s.Entry)
		if s.Food == nil {
			continue
		}
		for _, f := range food.Satisfies(s.Food) {
			if old := c.sources[f.Index]; old == nowhere {
				c.sources[f.Index], c.supplied = source(i), append(c.supplied, f)
			} else if f == s.Food && c.stock[old].useFirst == s.useFirst {
				c.sources[f.Index] = source(i)
			}
		}
	}
}

func (c *Cook) supplyStaples(typed []string) {
	covered := defaultStaples()
	if typed != nil {
		covered, c.staples = nil, append([]food.Entry{}, c.read(typed)...)
		for _, e := range c.staples {
			if c.noteHead(e); e.Food != nil {
				covered = append(covered, food.Satisfies(e.Food)...)
			}
		}
	}
	for _, f := range covered {
		if c.sources[f.Index] == nowhere {
			c.sources[f.Index], c.supplied = asStaple, append(c.supplied, f)
		}
	}
}

func (c *Cook) noteHead(e food.Entry) {
	if len(e.Words) == 0 {
		return
	}
	head := headOf(e.Words[len(e.Words)-1])
	if c.heads.add(head); e.Food == nil {
		c.strangeHeads.add(head)
	}
}

// Empty reports whether the pantry has no entries.
func (c *Cook) Empty() bool { return len(c.stock) == 1 }

// Unrecognised returns the pantry, use_first, exclude and staples entries that
// are not in the vocabulary, with near spellings. It is never nil.
func (c *Cook) Unrecognised() []Unrecognised {
	all := make([]Unrecognised, len(c.unrecognised))
	for i, entry := range c.unrecognised {
		all[i] = Unrecognised{entry, food.Near(entry)}
	}
	return all
}

// inPantry reports whether the source is one of the pantry's entries.
func (s source) inPantry() bool { return s != nowhere && s != asStaple }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
