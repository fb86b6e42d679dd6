package rank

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
	// extraCost, unless nil, adds to a copy's cost. It is never negative.
	extraCost func(*Profile) int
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
			top := newBest(o, after, size)
			if o.name == nil {
				x.scan(top)
			}
			for _, m := range titled {
				top.consider(m.profile, o.name.rankOf(m))
			}
			top.trim()
			for _, hit := range top.hits {
				after = hit.position()
				if !yield(hit) {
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
	x.eachBlock(top.cook, func(in *block, prices *priceList) bool {
		for i := range in.fronts {
			if front := prices.total(&in.fronts[i]); top.allowed.covers(front) {
				top.offer(in, i, prices, front)
			}
		}
		return true
	})
}

// eachBlock visits the blocks under the lock, with a cook's prices, for as long as visit returns true.
func (x *Index) eachBlock(c *Cook, visit func(*block, *priceList) bool) {
	prices := priceLists.Get().(*priceList)
	defer priceLists.Put(prices)
	x.mu.RLock()
	prices.fill(c, x.endings)
	blocks := x.blocks
	x.mu.RUnlock()
	for _, b := range blocks {
		x.mu.RLock()
		more := visit(b, prices)
		x.mu.RUnlock()
		if !more {
			return
		}
	}
}

// offer considers a copy of a block, unless its whole sketch shows that it cannot be among the best.
func (b *best) offer(in *block, i int, prices *priceList, front price) {
	p, back := in.profiles[i], &in.backs[i]
	if p == nil {
		return
	}
	if !b.cook.Empty() && back.complete() {
		n := (front + prices.totalBack(back)).counts()
		n.cost += int(in.costs[i]) + lightCost*oneIf(b.cook.wantsDinner && in.hearts[i]&heartyBit == 0)
		least := b.cook.reach.rankOf(n) | b.sortPart(p) | uint64(mostAppeal-in.appeals[i])
		if least > b.worst.rank || least == b.worst.rank && p.id > b.worst.id {
			return
		}
	}
	b.consider(p, 0)
}

// allowance returns the most that a copy can lack and still be among the best.
func (b *best) allowance() allowance {
	c, toBuy, mainsToBuy := b.cook, anyNumber, anyNumber
	// Once the worst of the best cannot be beaten on what comes before its reach, a copy needs that reach too.
	unbeatable := c.reach.rankOf(counts{worth: c.reach.worth, leading: c.leading}) >> farAt
	if !c.Empty() && b.sortKey == nil && b.worst.rank>>farAt == unbeatable {
		toBuy = c.reach.toBuy + farBeyond
		if b.worst.rank&(1<<weakAt) == 0 {
			toBuy, mainsToBuy = c.reach.toBuy, c.reach.mainsToBuy
		}
	}
	return allowanceOf(c.maxMissing, min(toBuy, c.maxToBuy), mainsToBuy)
}

// best collects the first size copies that follow a position.
type best struct {
	order
	after position
	size  int
	hits  []Hit
	// worst is the position that a copy has to beat.
	worst position
	// allowed follows from worst.
	allowed allowance
}

func newBest(o order, after position, size int) *best {
	b := &best{order: o, after: after, size: size, worst: position{rank: math.MaxUint64}}
	b.allowed = b.allowance()
	return b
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
	if b.extraCost != nil && hit.rank <= b.worst.rank {
		hit.rank += uint64(b.extraCost(p)) << costAt
	}
	if at := hit.position(); at.compare(b.worst) < 0 && at.compare(b.after) > 0 && b.wanted(p, fit) {
		b.hits = append(b.hits, hit)
		if len(b.hits) == 2*b.size {
			b.trim()
		}
	}
}

func (b *best) trim() {
	slices.SortFunc(b.hits, func(x, y Hit) int { return x.position().compare(y.position()) })
	if len(b.hits) >= b.size {
		b.hits, b.worst = b.hits[:b.size], b.hits[b.size-1].position()
		b.allowed = b.allowance()
	}
}
