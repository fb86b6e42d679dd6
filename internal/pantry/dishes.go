package pantry

import (
	"cmp"
	"hash/crc32"
	"iter"
	"slices"
	"sync"

	"larder/internal/food"
)

// menu is the catalogue, arranged for ranking.
type menu struct {
	// dishes are in everyday order, which settles ties. The other lists go by a
	// dish's place in it.
	dishes   []*food.Dish
	family   []uint16
	coreSize []uint8
	rulesOut []food.Tags
	families int
	// core and optional list places by food.Food.Index.
	core, optional [][]uint16
}

var theMenu = sync.OnceValue(func() *menu {
	m := &menu{
		dishes: slices.Clone(food.Dishes()),
		core:   make([][]uint16, len(food.All())), optional: make([][]uint16, len(food.All())),
	}
	// The checksum mixes cuisines, which the catalogue keeps apart.
	mix := func(d *food.Dish) uint32 { return crc32.ChecksumIEEE([]byte(d.ID)) }
	rarity := func(d *food.Dish) int { return 2*oneIf(!d.Everyday) + oneIf(d.Course != food.Main) }
	slices.SortStableFunc(m.dishes, func(a, b *food.Dish) int { return cmp.Or(rarity(a)-rarity(b), cmp.Compare(mix(a), mix(b))) })
	families := map[string]uint16{}
	for place, d := range m.dishes {
		if _, ok := families[d.Family]; !ok {
			families[d.Family] = uint16(len(families))
		}
		var tags food.Tags
		for _, f := range d.Core {
			m.core[f.Index], tags = append(m.core[f.Index], uint16(place)), tags|f.RulesOut
		}
		for _, f := range d.Optional {
			m.optional[f.Index] = append(m.optional[f.Index], uint16(place))
		}
		m.family, m.coreSize = append(m.family, families[d.Family]), append(m.coreSize, uint8(len(d.Core)))
		m.rulesOut = append(m.rulesOut, tags)
	}
	m.families = len(families)
	return m
})

// dishTally counts the foods of one dish that a cook has.
type dishTally struct {
	core, coreFirst, optional, optionalFirst, staples uint8
	tier                                              tier
}

// tier orders dishes more strongly than variety may reorder them.
type tier uint8

const (
	usesFirst tier = iota
	mayUseFirst
	usesPantry
	mayUsePantry
	// conflicting is added to any of the above, and to usesNothing.
	conflicting
	usesNothing = 2 * conflicting
	leftOut     = usesNothing + conflicting + 1
)

// Uses reports whether the dish has a food of the pantry, core or optional.
func (c *Cook) Uses(d *food.Dish) bool {
	have := func(f *food.Food) bool { return c.sources[f.Index].inPantry() }
	return slices.ContainsFunc(d.Core, have) || slices.ContainsFunc(d.Optional, have)
}

// Dishes yields the catalogue, best first for this cook and varied in family.
// Dishes that conflict with a filter follow those that do not, dishes that use
// nothing of the pantry come last, and those over max_missing are left out.
// available is asked about a dish when its turn comes; nil admits all.
func (c *Cook) Dishes(available func(*food.Dish) bool) iter.Seq[*food.Dish] {
	return func(yield func(*food.Dish) bool) {
		m := theMenu()
		tallies, sizes := c.tallyDishes(m)
		picker := dishPicker{menu: m, recent: make([]uint8, m.families)}
		for t, size := range sizes[:leftOut] {
			if size == 0 {
				continue
			}
			picker.waiting, picker.picks = c.rankTier(m, tallies, tier(t), size), 0
			for len(picker.waiting) > 0 {
				place := picker.take()
				if available != nil && !available(m.dishes[place]) {
					continue
				}
				if !yield(m.dishes[place]) {
					return
				}
				picker.served(place)
			}
		}
	}
}

// tallyDishes returns a tally for each place in the menu, and the size of each tier.
func (c *Cook) tallyDishes(m *menu) (tallies []dishTally, sizes [leftOut + 1]int) {
	tallies = make([]dishTally, len(m.dishes))
	for _, f := range c.supplied {
		from := c.sources[f.Index]
		if from == asStaple {
			for _, place := range m.core[f.Index] {
				tallies[place].staples++
			}
			continue
		}
		first := uint8(oneIf(c.stock[from].useFirst))
		for _, place := range m.core[f.Index] {
			tallies[place].core++
			tallies[place].coreFirst += first
		}
		for _, place := range m.optional[f.Index] {
			tallies[place].optional++
			tallies[place].optionalFirst += first
		}
	}
	for place := range tallies {
		t := &tallies[place]
		t.tier = t.usage()
		if m.rulesOut[place]&c.ruledOut != 0 || c.excluded != nil && c.Conflicts(m.dishes[place]) {
			t.tier += conflicting
		}
		if c.maxMissing != anyMissing && int(m.coreSize[place]-t.core-t.staples) > c.maxMissing {
			t.tier = leftOut
		}
		sizes[t.tier]++
	}
	return tallies, sizes
}

func (t *dishTally) usage() tier {
	switch {
	case t.coreFirst > 0:
		return usesFirst
	case t.optionalFirst > 0:
		return mayUseFirst
	case t.core > 0:
		return usesPantry
	case t.optional > 0:
		return mayUsePantry
	}
	return usesNothing
}

// leadWeight is how many missing foods a dish's first counts as: roast pork without pork is no near miss.
const leadWeight = 3

// rankTier returns a number for each dish of the tier, lower for a better one,
// whose last 16 bits are the dish's place.
func (c *Cook) rankTier(m *menu, tallies []dishTally, of tier, size int) []uint64 {
	ranks := make([]uint64, 0, size)
	for place, t := range tallies {
		if t.tier != of {
			continue
		}
		var fit Fit
		if of < usesNothing {
			fit = Fit{UseFirst: int(t.coreFirst), Missing: int(m.coreSize[place] - t.core - t.staples), Used: int(t.core)}
			if c.sources[m.dishes[place].Core[0].Index] == nowhere {
				fit.Missing += leadWeight - 1
			}
		}
		ranks = append(ranks, fit.rank()<<24&^afterMains|uint64(^t.optional)<<16|uint64(place))
	}
	return ranks
}

// Among any varietyWindow dishes in a row, a family has at most mostOfFamily
// while its tier offers another, and at most mostBesideMains are not main
// courses while one is left that misses no more.
const (
	varietyWindow   = 6
	mostOfFamily    = 2
	mostBesideMains = 3
	// afterMains is the top bit of a rank's count of foods used, which no dish needs.
	afterMains = 1 << (24 + countBits - 1)
	// picksBeforeSorting is where sorting becomes cheaper than scanning again.
	picksBeforeSorting = 12
)

// dishPicker takes the best dishes of a tier while keeping them varied.
type dishPicker struct {
	*menu
	waiting []uint64
	picks   int
	// recent counts, by family, the dishes in window: the places of the last ones served.
	recent      []uint8
	besideMains int
	window      [varietyWindow - 1]uint16
	count       int
}

// take removes and returns the place of the best dish whose family has room,
// or else of the best from the least crowded family.
func (p *dishPicker) take() uint16 {
	if p.picks++; p.picks == picksBeforeSorting {
		slices.Sort(p.waiting)
	}
	best, bestRank := 0, ^uint64(0)
	for i, rank := range p.waiting {
		if rank > bestRank {
			continue
		}
		crowding := max(p.recent[p.family[uint16(rank)]]+1, mostOfFamily) - mostOfFamily
		penalty := uint64(crowding) << (fitBits + 24)
		if p.besideMains >= mostBesideMains && !p.isMain(uint16(rank)) {
			penalty |= afterMains
		}
		if rank |= penalty; rank < bestRank {
			best, bestRank = i, rank
		}
		if penalty == 0 && p.picks >= picksBeforeSorting {
			break
		}
	}
	p.waiting = slices.Delete(p.waiting, best, best+1)
	return uint16(bestRank)
}

func (p *dishPicker) served(place uint16) {
	oldest := &p.window[p.count%len(p.window)]
	if p.count++; p.count > len(p.window) {
		p.recent[p.family[*oldest]]--
		p.besideMains -= oneIf(!p.isMain(*oldest))
	}
	*oldest = place
	p.recent[p.family[place]]++
	p.besideMains += oneIf(!p.isMain(place))
}

func (m *menu) isMain(place uint16) bool { return m.dishes[place].Course == food.Main }

// Load reads the vocabulary and the catalogue now, so that the first requests do not wait for them.
func Load() {
	theMenu()
	containing()
	defaultStaples()
}
