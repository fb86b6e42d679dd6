package pantry

import (
	"slices"
	"sync"

	"larder/internal/food"
)

// A sketch is a recipe's wants in one cache line. Adding up what each is worth to a
// cook gives a rank that the recipe cannot beat, so most copies are passed over
// without a look at their profile. Its entries index a priceList, and unused ones are 0.
type sketch [32]uint16

// The last entry of a sketch is set when the others do not tell all, so that no bound holds.
const unbounded = len(sketch{}) - 1

// How a want may be missing. Only a plain or titled one adds to the bound: the rest may cost nothing.
const (
	maybeFree = iota
	plainNeed
	titledNeed
	needKinds
)

// entryOf returns the first of a want's needKinds entries. A line that is not recognised goes by its head.
func entryOf(w want) int {
	if w.known() {
		return foodEntry(int(w.food()))
	}
	return headEntry(w.head())
}

func headEntry(h head) int    { return (1 + int(h)) * needKinds }
func foodEntry(index int) int { return (1 + heads + index) * needKinds }

func sketchOf(p *Profile) (s sketch) {
	alternative := false
	for n, w := range p.Wants {
		if w.is(mentioned) {
			break
		}
		if n == unbounded || !w.known() && w.is(manyHeads) {
			s[unbounded] = 1
			break
		}
		entry := uint16(entryOf(w))
		repeated := slices.Contains(s[:n], entry+plainNeed) || slices.Contains(s[:n], entry+titledNeed)
		if !alternative && !repeated && !w.is(optional|orNext) {
			entry += plainNeed + uint16(oneIf(w.is(titled)))
		}
		s[n], alternative = entry, w.is(orNext)
	}
	return s
}

// price is counts packed so that the prices of a sketch add up without overflow.
type price uint32

func priceOf(n counts) price {
	return price(n.Used | n.leading<<5 | n.Missing<<10 | n.missingMains<<15 | n.cost<<20)
}

func (p price) counts() counts {
	const most = 1<<5 - 1
	n := int(p)
	return counts{Used: n & most, leading: n >> 5 & most, Missing: n >> 10 & most, missingMains: n >> 15 & most, cost: n >> 20}
}

// priceList gives the price of each entry of a sketch for one cook. Any uint16 is
// an index into it, which spares the check in the innermost loop.
type priceList [1 << 16]price

// bareList is the list of a cook who has nothing.
var bareList = sync.OnceValue(func() []price {
	list := make([]price, foodEntry(len(food.All())))
	for h := range heads {
		setLacked(list[headEntry(head(h)):], ordinary, false)
	}
	for i, r := range theRoles().of {
		setLacked(list[foodEntry(i):], r, false)
	}
	return list
})

func setLacked(prices []price, r role, substituted bool) {
	prices[maybeFree], prices[plainNeed], prices[titledNeed] = 0, priceOf(lack(r, false, substituted)), priceOf(lack(r, true, substituted))
}

func setHad(prices []price, n counts) {
	for kind := range needKinds {
		prices[kind] = priceOf(n)
	}
}

var priceLists = sync.Pool{New: func() any { return new(priceList) }}

// fill sets the cook's prices. Where a match by words is possible, it assumes the
// best. endings holds, by food, the heads of the lines in which it was seen.
func (list *priceList) fill(c *Cook, endings []headSet) {
	copy(list[:], bareList())
	for _, f := range c.supplied {
		switch from, prices := c.sources[f.Index], list[foodEntry(f.Index):]; from {
		case bySubstitute:
			setLacked(prices, c.roles.of[f.Index], true)
		case asStaple:
			setHad(prices, counts{})
		default:
			setHad(prices, counts{Used: 1, leading: oneIf(c.stocked(from).standing == leads)})
		}
	}
	atBest := counts{Used: 1, leading: min(c.leading, 1)}
	for h := range heads {
		if c.heads.has(head(h)) {
			setHad(list[headEntry(head(h)):], atBest)
		}
	}
	if !c.strangeHeads.empty() {
		for i := range endings {
			if endings[i].meets(&c.strangeHeads) {
				setHad(list[foodEntry(i):], atBest)
			}
		}
	}
}

// total returns the best counts that the sketch's recipe can have.
func (list *priceList) total(s *sketch) counts {
	sum := list.totalOf((*[8]uint16)(s[:])) + list.totalOf((*[8]uint16)(s[8:]))
	if s[16] != 0 {
		sum += list.totalOf((*[8]uint16)(s[16:])) + list.totalOf((*[8]uint16)(s[24:]))
	}
	return sum.counts()
}

// totalOf is written out, since the compiler unrolls no loop.
func (list *priceList) totalOf(e *[8]uint16) price {
	return list[e[0]] + list[e[1]] + list[e[2]] + list[e[3]] + list[e[4]] + list[e[5]] + list[e[6]] + list[e[7]]
}
