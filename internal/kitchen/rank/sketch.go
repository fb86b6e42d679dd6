package rank

import (
	"cmp"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// A sketch is a recipe's wants as entries of a priceList. Adding up their prices gives a rank that
// the recipe cannot beat, so most copies are passed over without a look at their profile.
type sketch struct {
	// front has the wants whose lack costs most, which is enough to rule most copies out.
	front sketchPart
	back  sketchBack
}

// sketchPart has 0 for an entry that is not used.
type sketchPart [8]uint16

type sketchBack [3]sketchPart

// incomplete is the very last entry of a sketch that leaves wants out. It still bounds what is missing, but not what is used.
const incomplete = 1

func (b *sketchBack) complete() bool { return b[len(b)-1][len(b[0])-1] != incomplete }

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
	const room = len(s.front)*(1+len(s.back)) - 1
	entries, complete, alternative := make([]uint16, 0, room), true, false
	for _, w := range p.Wants {
		if w.is(mentioned) {
			break
		}
		if !w.known() && w.is(manyHeads) {
			complete = false
			continue
		}
		entry := uint16(entryOf(w))
		repeated := slices.Contains(entries, entry+plainNeed) || slices.Contains(entries, entry+titledNeed)
		if !alternative && !repeated && !w.is(optional|orNext) {
			entry += plainNeed + uint16(oneIf(w.is(titled)))
		}
		entries, alternative = append(entries, entry), w.is(orNext)
	}
	// A price is ordered by its cost, which is in its top bits.
	prices := bareList()
	slices.SortFunc(entries, func(a, b uint16) int { return cmp.Compare(prices[b], prices[a]) })
	all := make([]uint16, room+1)
	if copy(all[:room], entries) < len(entries) || !complete {
		all[room] = incomplete
	}
	all = all[copy(s.front[:], all):]
	for i := range s.back {
		all = all[copy(s.back[i][:], all):]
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
	for _, f := range c.Supplied {
		switch from, prices := c.Sources[f.Index], list[foodEntry(f.Index):]; from {
		case pantry.BySubstitute:
			setLacked(prices, c.roles.of[f.Index], true)
		case pantry.AsStaple:
			setHad(prices, counts{})
		default:
			setHad(prices, counts{Used: 1, leading: oneIf(c.At(from).Standing == pantry.Leads)})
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

// total is written out, since the compiler unrolls no loop.
func (list *priceList) total(e *sketchPart) price {
	return list[e[0]] + list[e[1]] + list[e[2]] + list[e[3]] + list[e[4]] + list[e[5]] + list[e[6]] + list[e[7]]
}

func (list *priceList) totalBack(b *sketchBack) price {
	return list.total(&b[0]) + list.total(&b[1]) + list.total(&b[2])
}
