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

// The kinds of need, each with a price of its own. The lack of an alternative or a repeat may cost nothing.
const (
	maybeFree = iota
	dispensableNeed
	plainNeed
	titledNeed
	needKinds
)

// entryOf returns the first of a want's needKinds entries. A line that is not recognised goes by its head.
func entryOf(w want) int {
	if w.known() {
		return foodEntry(int(w.index()))
	}
	return headEntry(w.head())
}

func headEntry(h head) int    { return (1 + int(h)) * needKinds }
func foodEntry(index int) int { return (1 + heads + index) * needKinds }

func kindOf(w want) uint16 {
	switch {
	case w.is(titled):
		return titledNeed
	case w.is(dispensable):
		return dispensableNeed
	}
	return plainNeed
}

func sketchOf(p *Profile) (s sketch) {
	const room = len(s.front)*(1+len(s.back)) - 1
	entries, complete := make([]uint16, 0, room), true
	for i, w := range p.Wants {
		// These earn nothing, and their lack costs next to nothing.
		if w.is(mentioned | optional | trimming) {
			continue
		}
		if !w.known() && w.is(manyHeads) {
			complete = false
			continue
		}
		entry := uint16(entryOf(w))
		alternative := w.is(orNext) || i > 0 && p.Wants[i-1].is(orNext)
		priced := slices.ContainsFunc(entries, func(other uint16) bool { return other > entry && other < entry+needKinds })
		if !alternative && !priced {
			entry += kindOf(w)
		}
		entries = append(entries, entry)
	}
	// A price is ordered by its cost, which is in its top bits.
	prices := bareList()
	slices.SortStableFunc(entries, func(a, b uint16) int { return cmp.Compare(prices[b], prices[a]) })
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

// price is counts packed so that the prices of a sketch add up without overflow:
//
//	bits  48 and up  32 to 47  24 to 31  16 to 23    8 to 15  0 to 7
//	      cost       worth     leading   mainsToBuy  ToBuy    Missing
type price uint64

func priceOf(n counts) price {
	return price(n.Missing) | price(n.ToBuy)<<8 | price(n.mainsToBuy)<<16 | price(n.leading)<<24 | price(n.worth)<<32 | price(n.cost)<<48
}

func (p price) counts() counts {
	return counts{
		Missing: int(uint8(p)), ToBuy: int(uint8(p >> 8)), mainsToBuy: int(uint8(p >> 16)),
		leading: int(uint8(p >> 24)), worth: int(uint16(p >> 32)), cost: int(p >> 48),
	}
}

// allowance is the most that a copy may lack. Each of a price's three counts of what
// is lacking has its room below the top bit of its byte, so one sum tests them all.
type allowance price

const (
	anyNumber = 64
	topBits   = 0x808080
)

func allowanceOf(missing, toBuy, mainsToBuy int) allowance {
	room := func(most int) int { return 0x7F - min(most, anyNumber) }
	return allowance(priceOf(counts{Missing: room(missing), ToBuy: room(toBuy), mainsToBuy: room(mainsToBuy)}))
}

func (a allowance) covers(p price) bool { return (price(a)+p)&topBits == 0 }

// priceList gives the price of each entry of a sketch for one cook. Any uint16 is
// an index into it, which spares the check in the innermost loop.
type priceList [1 << 16]price

// bareList is the list of a cook who has nothing.
var bareList = sync.OnceValue(func() []price {
	list := make([]price, foodEntry(len(food.All())))
	for h := range heads {
		setLacked(list[headEntry(head(h)):], ordinary)
	}
	for i, of := range theRoles().of {
		setLacked(list[foodEntry(i):], of.role)
	}
	return list
})

func setLacked(prices []price, r role) {
	prices[dispensableNeed] = priceOf(lack(r, false, gap{remedy: leaveOut}))
	prices[plainNeed], prices[titledNeed] = priceOf(toBuy(r, false)), priceOf(toBuy(r, true))
}

func setHad(prices []price, n counts) {
	for kind := range needKinds {
		prices[kind] = priceOf(n)
	}
}

func (c *Cook) setSwapped(prices []price, s pantry.Swap) {
	swapped := lack(ordinary, false, gap{remedy: swap, swap: s})
	swapped.worth = c.swapWorth(s)
	prices[maybeFree] = priceOf(counts{worth: swapped.worth})
	prices[dispensableNeed], prices[plainNeed] = priceOf(swapped), priceOf(swapped)
	if s.Closeness == pantry.Twin {
		prices[titledNeed] = priceOf(swapped)
	}
}

var priceLists = sync.Pool{New: func() any { return new(priceList) }}

// fill sets the cook's prices. Where a match by words is possible, it assumes the
// best. endings holds, by food, the heads of the lines in which it was seen.
func (list *priceList) fill(c *Cook, endings []headSet) {
	copy(list[:], bareList())
	for _, f := range c.Swappable {
		c.setSwapped(list[foodEntry(f.Index):], c.SwapFor(uint16(f.Index)))
	}
	for _, f := range c.Supplied {
		var gain counts
		if from := c.Sources[f.Index]; from.InPantry() {
			gain = c.gainOf(from)
		}
		setHad(list[foodEntry(f.Index):], gain)
	}
	atBest := counts{leading: min(c.leading, 1), worth: c.mostWorth}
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
