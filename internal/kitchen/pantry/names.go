package pantry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// Item is a food as the API names it.
type Item struct {
	ID   string `json:"id" doc:"The food's id, or one made of its words if it is not recognised."`
	Name string `json:"name" doc:"Its name, to show."`
}

// ItemOf names an entry in the cook's language.
func (s *Stock) ItemOf(e Entry) Item {
	if e.Food != nil {
		return s.Named(e.Food)
	}
	return Item{IDOf(e), strings.TrimSpace(e.Text)}
}

// Named names a food in the cook's language.
func (s *Stock) Named(f *food.Food) Item { return Item{f.ID, s.reader.Name(f)} }

// IDOf returns the id of an entry's food, or one made of its words.
func IDOf(e Entry) string {
	if e.Food != nil {
		return e.Food.ID
	}
	return cmp.Or(strings.Join(e.Words, "-"), "unrecognised")
}

// Compare orders entries by their food, with the unrecognised last.
func Compare(a, b Entry) int {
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

// Key is equal for pantries of the same foods, however they were typed.
func (s *Stock) Key() string {
	var key strings.Builder
	for _, e := range s.Entries {
		fmt.Fprintf(&key, "%s %d %t %d,", IDOf(e.Entry), e.Standing, e.Leftover, e.Without)
	}
	if s.Staples != nil {
		key.WriteString(" staples " + KeyOf(s.Staples))
	}
	return key.String()
}

// KeyOf is equal for lists of the same foods.
func KeyOf(entries []Entry) string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = IDOf(e)
	}
	slices.Sort(ids)
	return "[" + strings.Join(slices.Compact(ids), ",") + "]"
}

// Unrecognised is an entry that is not in the vocabulary.
type Unrecognised struct {
	Entry        string   `json:"entry" doc:"The entry as it was typed."`
	DidYouMean   []string `json:"did_you_mean" doc:"Up to three foods that it may be a slip for."`
	AlsoExcluded []string `json:"also_excluded,omitempty" doc:"For an excluded entry: the foods that it may mean, which were left out too."`
}

// Read reads typed foods, and notes those that are not recognised. It is a step of building.
func (s *Stock) Read(typed []string) []Entry {
	if len(typed) == 0 {
		return nil
	}
	entries := ReadEntries(s.reader, typed)
	for _, e := range entries {
		if e.Food == nil && !slices.Contains(s.unrecognised, e.Text) {
			s.unrecognised = append(s.unrecognised, e.Text)
		}
	}
	return entries
}

// Recognise takes back what Read noted of a text that has a meaning after all.
func (s *Stock) Recognise(typed string) {
	s.unrecognised = slices.DeleteFunc(s.unrecognised, func(text string) bool { return text == typed })
}

// Unrecognised returns all that was read and is not in the vocabulary, with near spellings. It is never nil.
func (s *Stock) Unrecognised() []Unrecognised {
	all := make([]Unrecognised, len(s.unrecognised))
	for i, entry := range s.unrecognised {
		all[i] = Unrecognised{Entry: entry, DidYouMean: Near(s.reader, entry)}
	}
	return all
}
