package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/pantry"
)

// usualLines is how many lines are matched without allocating.
const usualLines = 24

// remedy is what a cook does about a missing food, the least trouble first.
type remedy uint8

const (
	leaveOff remedy = iota // a garnish or a pinch
	swap
	leaveOut // a seasoning
	buy
)

// gap is a need that the pantry does not meet.
type gap struct {
	// at is the index of the need's first want.
	at     int32
	remedy remedy
	swap   pantry.Swap
}

// use is an entry that a recipe's lines have.
type use struct {
	from pantry.Source
	// earns is false for an entry that only trimmings and optional lines have. needed is false for the second alone.
	earns, needed bool
}

// matched is how a recipe's lines stand to a pantry.
type matched struct {
	uses     []use
	gaps     []gap
	usesMain bool
	// cooksHeartFirst says that the dish is about canned or cooked meat or fish, and the cook's is fresh.
	cooksHeartFirst bool
}

// newMatched is inlined, so its lists are on the caller's stack.
func newMatched() matched {
	return matched{uses: make([]use, 0, usualLines), gaps: make([]gap, 0, usualLines)}
}

// mostAlternatives keeps a line that lists every food from earning with every pantry.
const mostAlternatives = 5

// match appends to the lists of m.
func (c *Cook) match(p *Profile, m matched) matched {
	strange := !c.strangeHeads.empty()
	for i := 0; i < len(p.Wants) && !p.Wants[i].is(mentioned); i++ {
		first, w, from := i, p.Wants[i], pantry.Nowhere
		if w.known() {
			for from = c.sourceOf(p, i); p.Wants[i].is(orNext); {
				i++
				from = c.better(from, c.sourceOf(p, i))
			}
		}
		if strange || !w.known() {
			from = c.better(from, c.sourceByWords(p, first))
		}
		switch {
		case from.InPantry() && w&unlisted == unlisted:
		case from.InPantry():
			earns := !w.is(optional|trimming) && i-first < mostAlternatives
			m.usesMain = m.usesMain || earns && isMain(c.roles.ofWant(w).role, w.is(titled))
			m.cooksHeartFirst = m.cooksHeartFirst || w.is(heart) && w&promised == cooked && c.isRawAndFresh(from)
			m.uses = withUse(m.uses, use{from, earns, !w.is(optional)})
		case from != pantry.AsStaple && !w.is(optional):
			m.gaps = p.withGap(m.gaps, c.gapOf(p, first, i))
		}
	}
	p.limitLeavingOut(m.gaps)
	return m
}

func (c *Cook) sourceOf(p *Profile, at int) pantry.Source {
	w := p.Wants[at]
	// The form matters only to a line that has one, or to a cook with leftovers.
	if !w.is(promised) && !c.hasLeftovers {
		return c.Sources[w.index()]
	}
	return c.SourceOf(int(w.index()), p.formOf(at))
}

func (c *Cook) isRawAndFresh(from pantry.Source) bool {
	e := c.At(from)
	return e.Food != nil && !e.Leftover && c.roles.of[e.Food.Index].worth >= freshWorth
}

func withUse(uses []use, u use) []use {
	for i := range uses {
		if earlier := &uses[i]; earlier.from == u.from {
			earlier.earns, earlier.needed = earlier.earns || u.earns, earlier.needed || u.needed
			return uses
		}
	}
	return append(uses, u)
}

// gapOf returns the least trouble that meets a need, given as its first and last want.
func (c *Cook) gapOf(p *Profile, first, last int) gap {
	g, w := gap{at: int32(first), remedy: buy}, p.Wants[first]
	for at := first; at <= last && w.known(); at++ {
		if s := c.swapOf(p, at); s.Closeness > g.swap.Closeness {
			g.swap = s
		}
	}
	switch {
	case g.swap.Closeness == pantry.Twin, g.swap.Closeness == pantry.Close && !w.is(titled):
		g.remedy = swap
	case w&unlisted == trimming:
		g.remedy = leaveOff
	case w.is(dispensable):
		g.remedy = leaveOut
	}
	return g
}

func (c *Cook) swapOf(p *Profile, at int) pantry.Swap {
	w := p.Wants[at]
	if w&promised != promised {
		return c.SwapFor(w.index())
	}
	// Plain chocolate does for "nut-free chocolate", but not for a cook who must do without nuts.
	from := c.SourceOf(int(w.index()), pantry.Form{})
	if from == pantry.Nowhere || c.RulesOutFoods() {
		return pantry.Swap{}
	}
	return pantry.Swap{From: from, With: w.index(), Closeness: pantry.Twin}
}

// withGap counts a food once, as the line that is the most trouble.
func (p *Profile) withGap(gaps []gap, g gap) []gap {
	w := p.Wants[g.at]
	for i, earlier := range gaps {
		other := p.Wants[earlier.at]
		sameFood := other.index() == w.index() && (w.known() || other.head() == w.head() && p.sameWords(int(g.at), int(earlier.at)))
		if !sameFood {
			continue
		}
		if p.trouble(g) > p.trouble(earlier) {
			gaps[i] = g
		}
		return gaps
	}
	return append(gaps, g)
}

// trouble orders the gaps of one food.
func (p *Profile) trouble(g gap) int {
	w := p.Wants[g.at]
	return 2*lack(theRoles().ofWant(w).role, w.is(titled), g).cost + oneIf(w.is(heart))
}

// limitLeavingOut lets a dish do without one seasoning, or two if it has many foods. The first
// lines are the ones to buy beyond that, since a list names the weightier ones first.
func (p *Profile) limitLeavingOut(gaps []gap) {
	allowed := 1 + oneIf(p.Foods >= 2*fullSize-1)
	for i := len(gaps) - 1; i >= 0; i-- {
		if gaps[i].remedy != leaveOut {
			continue
		}
		if allowed == 0 {
			gaps[i].remedy = buy
		} else {
			allowed--
		}
	}
}

// lack returns what it counts to be without a food.
func lack(r role, isTitled bool, g gap) counts {
	cost := closeCost
	switch {
	case g.remedy == buy:
		return toBuy(r, isTitled)
	case g.remedy == leaveOff:
		cost = trimmingCost
	case g.remedy == leaveOut:
		cost = skipCost
	case g.swap.Closeness == pantry.Twin:
		cost = twinCost
	}
	return counts{Missing: 1, cost: cost}
}

// count gives a Fit all but its rank.
func (c *Cook) count(p *Profile) (fit Fit) {
	m := c.match(p, newMatched())
	fit.usesMain = m.usesMain
	for _, u := range m.uses {
		e := c.At(u.from)
		fit.sought = fit.sought || u.needed && e.Standing != pantry.AtHand
		fit.Used += oneIf(u.needed)
		if u.earns {
			fit.add(c.gainOf(u.from))
			fit.noteUse(c, u.from)
		}
	}
	for _, g := range m.gaps {
		w := p.Wants[g.at]
		role := c.roles.ofWant(w).role
		fit.add(lack(role, w.is(titled), g))
		fit.lacksHeart = fit.lacksHeart || g.remedy == buy && w.is(heart)
		fit.cost += heartSwapCost * oneIf(g.remedy == swap && w.is(heart) && c.roles.ofWant(w).worth >= heartyWorth)
		if !p.usesUp(g) || slices.ContainsFunc(m.uses, func(u use) bool { return u.from == g.swap.From }) {
			continue
		}
		m.uses = append(m.uses, use{from: g.swap.From})
		fit.worth += c.swapWorth(g.swap)
		fit.usesMain = fit.usesMain || isMain(role, w.is(titled))
		// A carrot in place of "mixed vegetables" does not make a dinner of it.
		if !c.roles.groups[w.food()] {
			fit.noteUse(c, g.swap.From)
		}
	}
	// Fish cakes for a can of salmon are no use of a fresh fillet.
	fit.hearty = fit.hearty && !m.cooksHeartFirst
	return fit
}

func (f *Fit) noteUse(c *Cook, from pantry.Source) {
	f.substantial, f.hearty = f.substantial || c.isSubstantial(c.At(from)), f.hearty || c.worths[from.Entry()] >= heartyWorth
}

// usesUp reports whether a gap is filled from the pantry, in more than a trimming's amount.
func (p *Profile) usesUp(g gap) bool {
	return g.remedy == swap && g.swap.From.InPantry() && !p.Wants[g.at].is(trimming)
}

// gainOf returns what it counts to use an entry.
func (c *Cook) gainOf(from pantry.Source) counts {
	return counts{worth: c.worths[from.Entry()], leading: oneIf(c.At(from).Standing == pantry.Leads)}
}

// swapWorth is less than that of the stand-in itself, so that a recipe which names it comes first.
func (c *Cook) swapWorth(s pantry.Swap) int {
	if !s.From.InPantry() {
		return 0
	}
	return c.worths[s.From.Entry()] * 3 / 4
}

// better picks between two sources for a need: the entry of higher standing, then a staple, and otherwise the first.
func (c *Cook) better(a, b pantry.Source) pantry.Source {
	if !a.InPantry() {
		return max(a, b)
	}
	if b.InPantry() && c.At(b).Standing > c.At(a).Standing {
		return b
	}
	return a
}

// sourceByWords finds an entry for the line of a want where either is not recognised.
func (c *Cook) sourceByWords(p *Profile, at int) pantry.Source {
	w, heads := p.Wants[at], &c.heads
	if w.known() {
		heads = &c.strangeHeads
	}
	if !w.is(manyHeads) && !heads.has(w.head()) {
		return pantry.Nowhere
	}
	text, _ := p.line(at)
	words := slices.AppendSeq(make([]string, 0, usualLines), strings.SplitSeq(text, " "))
	return c.SourceByWords(words, w.known())
}

func (p *Profile) sameWords(a, b int) bool {
	first, _ := p.line(a)
	second, _ := p.line(b)
	return first == second
}
