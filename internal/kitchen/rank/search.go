package rank

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// Query is one page of a search. It needs Text, or a Cook with a pantry or a filter, or a Sort.
type Query struct {
	// Text is the words that a title must have.
	Text string
	Cook *Cook
	// Literal gives no near results for Text.
	Literal bool
	// Preferred holds words such as "easy". Titles that have one come first.
	Preferred []string
	// Leftover says that the ingredients are cooked already. Recipes that ask for one of them cooked come next.
	Leftover bool
	// Rewordings are looser readings of Text, the closest first.
	Rewordings []Rewording
	// Saved, unless nil, holds one person's own recipes, which are searched with the copies.
	Saved *Index
	// AnyLanguage lets a search without Text find recipes that are not in the cook's language.
	AnyLanguage bool
	// Sort is one of Sorts, or "" for the first.
	Sort   string
	Cursor string
	// Limit is DefaultLimit when it is not positive.
	Limit int
}

// Rewording asks a title for fewer words, and the lines for the foods that the others name.
type Rewording struct {
	Text  string
	Foods []*food.Food
}

// Result is a recipe that a search has found.
type Result struct {
	Hit
	// Near holds the API's names of what the recipe does not meet. It is nil for an exact match.
	Near []string
}

// Enough is how many exact matches make near ones, and fetching, needless.
const Enough = 6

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

// Search returns a page of the recipes that match, best first, and the cursor of the next page or "".
// servable is asked about copies in rank order, outside the index's lock; nil admits all. An error is a *FieldError.
func (x *Index) Search(q Query, servable func(id string) bool) (results []Result, next string, err error) {
	sort := strings.ToLower(strings.TrimSpace(q.Sort))
	sortKey, known := sortKeys[cmp.Or(sort, Sorts[0])]
	if !known {
		return nil, "", &FieldError{"sort", fmt.Sprintf("%q is not an order: choose from %s", q.Sort, strings.Join(Sorts, ", "))}
	}
	s := &search{Query: q, copies: x, servable: servable, sortKey: sortKey, name: readName(q.Cook.reader, q.Text)}
	if s.name == nil && q.Cook.Empty() && q.Cook.filterKey == "" && sort == "" {
		return nil, "", &FieldError{"q", "the search is empty: give a name in q, an ingredient, a pantry, a filter or a sort"}
	}
	at, err := readCursor(q.Cursor, fmt.Sprintln(s.name.key(), q.Literal, q.Preferred, q.Leftover, q.Cook.Key(), cmp.Or(sort, Sorts[0])))
	if err != nil {
		return nil, "", err
	}
	if s.name == nil && !q.AnyLanguage {
		s.Cook = q.Cook.InOwnLanguage()
	}
	if q.Limit <= 0 {
		q.Limit = DefaultLimit
	}
	results, next = s.page(at, q.Limit)
	return results, next, nil
}

// search is a Query at work. Its results are those of its stages, one after another.
type search struct {
	Query
	copies   *Index
	servable func(id string) bool
	sortKey  func(*Profile) uint64
	// name is nil without Text.
	name   *nameQuery
	stages []*stage
	// exact is the stage that has every exact match.
	exact *stage
}

func (s *search) page(at cursor, limit int) (results []Result, next string) {
	s.addStages()
	results = []Result{}
	sure := len(s.stages)
	for i := at.stage; ; i++ {
		if i >= sure && len(s.stages) == sure {
			// A cursor that is among the near results goes on with them.
			if at.stage < sure && s.hasEnough(results) {
				break
			}
			s.addNearStages()
		}
		if i >= len(s.stages) {
			break
		}
		var after position
		if i == at.stage {
			after = at.position
		}
		for _, hit := range s.hits(i, after, limit+1-len(results)) {
			if len(results) == limit {
				return results, next
			}
			results = append(results, Result{hit, s.misses(s.stages[i], hit)})
			next = cursor{hit.position(), i, at.query}.String()
		}
	}
	return results, ""
}

// Exact counts the results that are not near ones.
func Exact(results []Result) int {
	return countOf(results, func(r Result) bool { return r.Near == nil })
}

// hasEnough reports whether near results are needless. A first page that is not full has all the exact ones.
func (s *search) hasEnough(page []Result) bool {
	if s.Cursor == "" {
		return Exact(page) >= Enough
	}
	found := 0
	for i, st := range s.stages {
		if found < Enough && st.exact {
			found += len(s.hits(i, position{}, Enough))
		}
	}
	return found >= Enough
}

// hits returns up to so many of a stage's recipes that follow a position, less those of earlier stages.
func (s *search) hits(i int, after position, most int) []Hit {
	hits := s.hitsIn(s.copies, s.servable, i, after, most)
	if s.Saved == nil {
		return hits
	}
	hits = append(hits, s.hitsIn(s.Saved, nil, i, after, most)...)
	slices.SortFunc(hits, func(a, b Hit) int { return a.position().compare(b.position()) })
	return hits[:min(len(hits), most)]
}

func (s *search) hitsIn(x *Index, servable func(string) bool, i int, after position, most int) (hits []Hit) {
	st := s.stages[i]
	wanted := func(p *Profile, fit Fit) bool {
		return st.wants(p, fit) && !slices.ContainsFunc(s.stages[:i], func(earlier *stage) bool { return earlier.has(x, p) })
	}
	// The first batch has room for some copies that are held back.
	for hit := range x.ranked(order{cook: st.cook, name: st.name, sortKey: s.sortKey, wanted: wanted}, after, most+8) {
		if servable == nil || servable(hit.ID) {
			hits = append(hits, hit)
		}
		if len(hits) == most {
			break
		}
	}
	return hits
}

// misses returns the API's names of what a stage's hit does not meet.
func (s *search) misses(st *stage, hit Hit) (fields []string) {
	if st.exact {
		return nil
	}
	if s.name != nil && !s.exact.titled(s.indexOf(hit), hit.Profile) {
		fields = append(fields, "words")
	}
	if !s.Cook.usesAllSought(hit.Fit) {
		fields = append(fields, "ingredient")
	}
	return append(fields, s.Cook.FailedFilters(hit.Profile)...)
}

func (s *search) indexOf(hit Hit) *Index {
	if s.Saved != nil && s.Saved.Profile(hit.ID) != nil {
		return s.Saved
	}
	return s.copies
}
