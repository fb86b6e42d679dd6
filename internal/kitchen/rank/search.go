package rank

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Query is one page of a search. It needs Text, or a Cook with a pantry or a filter, or a Sort.
type Query struct {
	Text string
	Cook *Cook
	// Sort is one of Sorts, or "" for the first.
	Sort   string
	Cursor string
	// Limit is DefaultLimit when it is not positive.
	Limit int
}

// DefaultLimit is the size of a page that asks for none.
const DefaultLimit = 20

// Sorts are the orders of a search.
var Sorts = []string{"fit", "time", "rating", "newest"}

// sortKeys put last a recipe that does not give the value.
var sortKeys = map[string]func(*Profile) uint64{
	"fit":    nil,
	"time":   func(p *Profile) uint64 { return uint64(cmp.Or(p.Minutes, math.MaxUint16)) },
	"rating": func(p *Profile) uint64 { return uint64(math.MaxUint16 - p.Rating) },
	"newest": func(p *Profile) uint64 { return uint64(math.MaxUint16 - p.Published) },
}

// Search returns a page of the copies that match, best first, and the cursor of
// the next page or "". servable is asked about copies in rank order, outside
// the index's lock; nil admits all. An error is a *FieldError.
func (x *Index) Search(q Query, servable func(id string) bool) (hits []Hit, next string, err error) {
	sort := strings.ToLower(strings.TrimSpace(q.Sort))
	sortKey, known := sortKeys[cmp.Or(sort, Sorts[0])]
	if !known {
		return nil, "", &FieldError{"sort", fmt.Sprintf("%q is not an order: choose from %s", q.Sort, strings.Join(Sorts, ", "))}
	}
	c, name := q.Cook, readName(q.Cook.reader, q.Text)
	if name == nil {
		if c.Empty() && c.filterKey == "" && sort == "" {
			return nil, "", &FieldError{"q", "the search is empty: give a name in q, an ingredient, a pantry, a filter or a sort"}
		}
		c = c.InOwnLanguage()
	}
	at, err := readCursor(q.Cursor, fmt.Sprintln(name.key(), q.Cook.Key(), cmp.Or(sort, Sorts[0])))
	if err != nil {
		return nil, "", err
	}
	o := order{cook: c, name: name, sortKey: sortKey, wanted: func(_ *Profile, fit Fit) bool { return fit.sought || !c.seeking }}
	if q.Limit <= 0 {
		q.Limit = DefaultLimit
	}
	hits = []Hit{}
	// The first batch has room for some copies that are held back.
	for hit := range x.ranked(o, at.position, q.Limit+8) {
		if servable != nil && !servable(hit.ID) {
			continue
		}
		if len(hits) == q.Limit {
			return hits, at.String(), nil
		}
		hits, at.position = append(hits, hit), hit.position()
	}
	return hits, "", nil
}
