package pantry

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
)

// position is a copy's place in an order. It depends only on the request and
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

// Hit is one copy that suits a cook.
type Hit struct {
	ID      string
	Profile *Profile
	Fit     Fit
	rank    uint64
}

func (h Hit) position() position { return position{h.rank, h.ID} }

// order says which copies are wanted, and what comes before their fit.
type order struct {
	cook *Cook
	// wanted can refuse a copy that passes the cook's filters.
	wanted func(*Profile, Fit) bool
	// sortKey, unless nil, gives the part of a rank at sortAt.
	sortKey func(*Profile) uint64
	// name, unless nil, is what titles must match.
	name *nameQuery
	// rerank, unless nil, replaces the whole rank. It makes every copy be looked at.
	rerank func(*Profile, Fit) uint64
}

// ranked yields the copies that follow a position, best first, with the index unlocked.
// It ranks first of them, and ever more at a time if the caller goes on.
func (x *Index) ranked(o order, after position, first int) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		var titled []titleMatch
		if o.name != nil {
			titled = x.named(o.name)
		}
		for size := first; ; size *= 16 {
			top := best{order: o, after: after, size: size, worst: position{rank: math.MaxUint64}}
			if o.name == nil {
				x.scan(&top)
			}
			for _, m := range titled {
				top.consider(m.profile, o.name.rankOf(m))
			}
			top.trim()
			for _, hit := range top.hits {
				if after = hit.position(); !yield(hit) {
					return
				}
			}
			if len(top.hits) < size {
				return
			}
		}
	}
}

// scan offers every copy whose sketch leaves it a chance.
func (x *Index) scan(top *best) {
	c, prices := top.cook, priceLists.Get().(*priceList)
	defer priceLists.Put(prices)
	x.mu.RLock()
	prices.fill(c, x.endings)
	blocks := x.blocks
	x.mu.RUnlock()
	bounded := !c.Empty() && top.rerank == nil
	for _, b := range blocks {
		x.mu.RLock()
		for i, p := range b.profiles {
			if p == nil {
				continue
			}
			if s := &b.sketches[i]; bounded && s[unbounded] == 0 {
				atBest := prices.total(s)
				if c.reach.rankOf(atBest)|top.sortPart(p) > top.worst.rank || c.maxMissing != anyMissing && atBest.Missing > c.maxMissing {
					continue
				}
			}
			top.consider(p, 0)
		}
		x.mu.RUnlock()
	}
}

// best collects the first size copies that follow a position.
type best struct {
	order
	after position
	size  int
	hits  []Hit
	// worst is the position that a copy has to beat.
	worst position
}

func (o *order) sortPart(p *Profile) uint64 {
	if o.sortKey == nil {
		return 0
	}
	return o.sortKey(p) << sortAt
}

func (b *best) consider(p *Profile, titlePart uint64) {
	fit, passes := b.cook.Fit(p)
	if !passes {
		return
	}
	hit := Hit{p.id, p, fit, fit.rank | b.sortPart(p) | titlePart}
	if b.rerank != nil {
		hit.rank = b.rerank(p, fit)
	}
	if at := hit.position(); at.compare(b.worst) < 0 && at.compare(b.after) > 0 && b.wanted(p, fit) {
		if b.hits = append(b.hits, hit); len(b.hits) == 2*b.size {
			b.trim()
		}
	}
}

func (b *best) trim() {
	slices.SortFunc(b.hits, func(x, y Hit) int { return x.position().compare(y.position()) })
	if len(b.hits) >= b.size {
		b.hits, b.worst = b.hits[:b.size], b.hits[b.size-1].position()
	}
}
