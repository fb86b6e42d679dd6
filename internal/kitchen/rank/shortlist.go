package rank

import (
	"slices"

	"larder/internal/kitchen/pantry"
)

// heartKey is the food of a copy's heart, or noFood where only its profile can tell
// whether a cook has it. The top bits are set for a dinner, and for a hearty one.
type heartKey uint16

const dinnerBit, heartyBit heartKey = 1 << 15, 1 << 14

func heartKeyOf(p *Profile) heartKey {
	key := heartKey(noFood)
	if w := p.heart(); w != 0 && !w.is(orNext) {
		key = heartKey(w.index())
	}
	return key | dinnerBit*heartKey(oneIf(p.Meal != noDinner)) | heartyBit*heartKey(oneIf(p.Meal == heartyDinner))
}

// shelves sort copies by the entry that is their heart, so that a hundred
// good chicken dishes do not keep the one for the cook's cod off the shortlist.
type shelves struct {
	// of gives the shelf of each heart's food.
	of    [noFood + 1]uint8
	count int
}

const (
	// Shelf 0 is for the copies that cannot be suggested, and commonShelf for those without one of their own.
	commonShelf = 1
	mostShelves = 32
	// shelfLength lets one shelf fill an answer.
	shelfLength = 6
)

func (s *shelves) arrange(c *Cook) {
	s.count = commonShelf + 1
	if c.shopsForHeart() || c.reach.mainsToBuy > 0 || !c.strangeHeads.empty() {
		for i := range s.of {
			s.of[i] = commonShelf
		}
	}
	s.of[noFood] = commonShelf
	ofEntry := make([]uint8, c.size())
	for _, from := range c.byWorth() {
		ofEntry[from.Entry()] = commonShelf
		if s.count < mostShelves && c.worths[from.Entry()] >= heartyWorth {
			ofEntry[from.Entry()] = uint8(s.count)
			s.count++
		}
	}
	put := func(foodIndex int, from pantry.Source) {
		s.of[foodIndex] = commonShelf
		if from.InPantry() {
			s.of[foodIndex] = ofEntry[from.Entry()]
		}
	}
	for _, f := range c.Swappable {
		put(f.Index, c.SwapFor(uint16(f.Index)).From)
	}
	for _, f := range c.Supplied {
		put(f.Index, c.Sources[f.Index])
	}
}

// shelf collects the options of one shelf, from the best copy on.
type shelf struct {
	// options has no two alike, nor too many of a publisher. The spares are for when those are used up.
	options, spares []option
}

// shortlist returns the best copies of each shelf that may be offered: the dinners, or else the rest.
func (m *Menu) shortlist(dinners bool) (all []option) {
	o := order{cook: m.cook, wanted: m.wants, extraCost: m.taste.cost}
	filled, tops := make([]shelf, m.shelves.count), make([]*best, m.shelves.count)
	for i := commonShelf; i < len(tops); i++ {
		tops[i] = newBest(o, position{}, 3*m.lengthOf(i))
	}
	for round := 0; slices.ContainsFunc(tops, func(top *best) bool { return top != nil }); round++ {
		for _, x := range m.indexes {
			x.eachBlock(m.cook, func(in *block, prices *priceList) bool {
				m.sortOnto(tops, in, prices, dinners)
				return true
			})
		}
		for i, top := range tops {
			if top != nil {
				tops[i] = m.stock(&filled[i], top, m.lengthOf(i), round)
			}
		}
	}
	for _, s := range filled {
		all = append(append(all, s.options...), s.spares...)
	}
	return all
}

// lengthOf leaves the common shelf room for variety where most of an answer comes from it.
func (m *Menu) lengthOf(shelf int) int {
	if shelf == commonShelf && (!m.cook.wantsDinner || m.shelves.count <= commonShelf+2) {
		return 4 * shelfLength
	}
	return shelfLength
}

func (m *Menu) sortOnto(tops []*best, in *block, prices *priceList, dinners bool) {
	// Unless dinners are wanted, they are not told from the rest.
	mask, wanted := dinnerBit*heartKey(oneIf(m.cook.wantsDinner)), dinnerBit*heartKey(oneIf(m.cook.wantsDinner && dinners))
	for i, key := range in.hearts {
		top := tops[m.shelves.of[key&noFood]]
		if key&mask != wanted || top == nil {
			continue
		}
		if front := prices.total(&in.fronts[i]); top.allowed.covers(front) {
			top.offer(in, i, prices, front)
		}
	}
}

// stock puts a round's best copies on their shelf. It returns the next round's collector, or nil if none is needed.
func (m *Menu) stock(s *shelf, top *best, length, round int) *best {
	top.trim()
	for _, hit := range top.hits {
		m.shelve(s, hit)
		if len(s.options) == length {
			return nil
		}
	}
	// A server with one publisher's copies would otherwise look through them all for another's.
	const roundsForOthers = 3
	if len(top.hits) < top.size || round+1 >= roundsForOthers && len(s.options)+len(s.spares) >= length {
		return nil
	}
	return newBest(top.order, top.worst, top.size*8)
}

func (m *Menu) shelve(s *shelf, hit Hit) {
	repeats := func(o option) bool { return sameDish(o.Profile, hit.Profile) }
	if slices.ContainsFunc(m.chosen, repeats) || slices.Contains(m.refused, hit.ID) {
		return
	}
	twin := slices.IndexFunc(s.options, repeats)
	if twin >= 0 && (len(s.spares) >= shelfLength || slices.ContainsFunc(s.spares, repeats)) {
		return
	}
	publisher, ok := m.wish.Offered(hit.ID)
	switch {
	case !ok, twin >= 0 && s.options[twin].publisher == publisher:
	case twin < 0 && !hasEnoughOf(s.options, publisher):
		s.options = append(s.options, m.optionOf(hit, publisher))
	case !slices.ContainsFunc(s.spares, repeats) && len(s.spares) < 2*shelfLength:
		s.spares = append(s.spares, m.optionOf(hit, publisher))
	}
}
