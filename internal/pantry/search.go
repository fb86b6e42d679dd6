package pantry

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/food"
)

// Query is one page of a search. It needs Text, a Cook with a pantry, or both.
type Query struct {
	Text   string
	Cook   *Cook
	Cursor string
	// Limit is DefaultLimit when it is not positive.
	Limit int
}

// DefaultLimit is the size of a page that asks for none.
const DefaultLimit = 20

// Hit is one copy that a search found.
type Hit struct {
	ID      string
	Profile *Profile
}

// term is a word or name in a search, with the other ways to write it.
type term struct {
	spellings [][]string
	dish      *food.Dish
}

func newTerm(text string, words []string) term {
	t := term{spellings: [][]string{words}, dish: food.DishNamed(text)}
	if f := food.Named(text); f != nil {
		for _, name := range f.Names {
			t.spellings = append(t.spellings, food.TitleWords(name))
		}
	}
	return t
}

// nameQuery matches a title that has the whole term, or the term of every word.
type nameQuery struct {
	whole term
	words []term
}

// readName returns nil for a text without words.
func readName(text string) *nameQuery {
	words := food.Keywords(text)
	if len(words) == 0 {
		return nil
	}
	q := &nameQuery{whole: newTerm(strings.Join(words, " "), words)}
	for _, word := range words {
		q.words = append(q.words, newTerm(word, []string{word}))
	}
	return q
}

const distanceBits = 9

// distance is lowest for a title that is the dish asked for and says little else.
func (q *nameQuery) distance(p *Profile) uint64 {
	if q == nil {
		return 0
	}
	return uint64(oneIf(q.whole.dish != nil && !p.Is(q.whole.dish)))<<8 | uint64(p.titleLength)
}

// position is a copy's place in the results. It depends only on the query and
// that copy, which is what keeps a cursor stable.
type position struct {
	rank uint64
	id   string
}

func (a position) compare(b position) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return strings.Compare(a.id, b.id)
}

type ranked struct {
	position
	profile *Profile
}

// Search returns a page of the copies that match, best first, and the cursor of
// the next page or "". servable is asked about copies in rank order, outside
// the index's lock; nil admits all. An error is a *FieldError.
func (x *Index) Search(q Query, servable func(id string) bool) (hits []Hit, next string, err error) {
	c, name := q.Cook, readName(q.Text)
	if c == nil {
		if c, err = NewCook(nil, nil, Filters{}); err != nil {
			return nil, "", err
		}
	}
	if name == nil && c.Empty() {
		return nil, "", &FieldError{"q", "the search is empty: give a name in q, at least one ingredient, or both"}
	}
	after, err := readCursor(q.Cursor, name, c)
	if err != nil {
		return nil, "", err
	}
	if q.Limit <= 0 {
		q.Limit = DefaultLimit
	}
	candidates := x.candidates(name, c)
	hits = []Hit{}
	var last position
	// A batch has room for some copies that are held back; a short one is the last.
	for size := 2*min(q.Limit, len(candidates)) + 16; ; size *= 16 {
		batch := bestAfter(after, size, candidates, name, c)
		for _, r := range batch {
			if after = r.position; servable != nil && !servable(r.id) {
				continue
			}
			if len(hits) == q.Limit {
				return hits, writeCursor(last, name, c), nil
			}
			hits, last = append(hits, Hit{r.id, r.profile}), r.position
		}
		if len(batch) < size {
			return hits, "", nil
		}
	}
}

// bestAfter returns, in order, the first size matches that follow a position.
func bestAfter(after position, size int, candidates []*Profile, name *nameQuery, c *Cook) []ranked {
	best := make([]ranked, 0, min(2*size, len(candidates)))
	worst := position{rank: ^uint64(0)}
	trim := func() {
		slices.SortFunc(best, func(a, b ranked) int { return a.compare(b.position) })
		if len(best) >= size {
			best, worst = best[:size], best[size-1].position
		}
	}
	for _, p := range candidates {
		fit, ok := c.Fit(p)
		if !ok || fit.Used == 0 && !c.Empty() {
			continue
		}
		at := position{fit.rank()<<distanceBits | name.distance(p), p.id}
		if c.Empty() {
			at.rank = name.distance(p)<<fitBits | fit.rank()
		}
		if at.compare(worst) < 0 && at.compare(after) > 0 {
			if best = append(best, ranked{at, p}); len(best) == 2*size {
				trim()
			}
		}
	}
	trim()
	return best
}
