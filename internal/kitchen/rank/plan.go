package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/pantry"
)

// outlook is how the answer would be without a search.
type outlook struct {
	// good holds the places that are taken, and the good recipes that would take the others.
	good []option
	// unused are the fresh foods that none of those has, the most worth first.
	unused   []pantry.Source
	searches int
}

// mostFreshSearches leaves a full fridge some searches for the dinner that needs no shopping.
const mostFreshSearches = 4

func (m *Menu) outlook() (o outlook) {
	drafted := slices.Clone(m.chosen)
	for len(drafted) < m.wish.Places {
		next := m.pick(drafted, GoodFit)
		if next == nil {
			// Where one publisher or one kind is all that there is, more of it is still no reason to search.
			next = m.pick(drafted, AnyFit)
		}
		if next == nil || m.standardOf(next.Fit) < GoodFit {
			break
		}
		drafted = append(drafted, *next)
	}
	o.good = drafted
	for _, from := range m.cook.byWorth() {
		if m.cook.seeksDinnerFor(from) && timesUsed(drafted, from) == 0 && len(o.unused) < mostFreshSearches {
			o.unused = append(o.unused, from)
		}
	}
	isReady := func(each option) bool { return m.standardOf(each.Fit) == ReadyFit }
	further := oneIf(countOf(drafted, isReady) < len(drafted))
	if m.taste.seed != 0 && countOf(m.listed, isReady) < weeksChoice {
		further = seedSearches
	}
	o.searches = min(max(m.wish.Places-len(drafted), len(o.unused))+further, m.Open())
	return o
}

// A seed asks for other dinners, so it is worth seedSearches while there are too few for a week's choice.
const weeksChoice, seedSearches = 24, 3

// seeksDinnerFor reports whether an entry is so fresh that an answer without it could be better.
func (c *Cook) seeksDinnerFor(from pantry.Source) bool {
	e := c.At(from)
	return e.Food != nil && !c.forbids(e.Food) && (e.Standing == pantry.Leads || c.worths[from.Entry()] >= freshWorth && c.wantsMains())
}

// Searches returns how many searches could make the answer better: one for each weak place or
// fresh food that no good recipe uses, and one more while any needs shopping.
func (m *Menu) Searches() int { return m.outlook().searches }

const (
	// What a search costs for each recipe or other search that has the same heart, or is of the same family.
	// Composed queries count as one family.
	plannedHeartCost, plannedFamilyCost = 10, 2
	mostPromisingCost                   = 112
)

// Plan picks up to so many prospects: first one for each fresh food that is unused, then the most promising.
// available is asked about a prospect when its turn comes.
func (m *Menu) Plan(searches int, available func(Prospect) bool) (plan []Prospect) {
	o, prospects := m.outlook(), m.prospects()
	families, leads := map[string]int{}, map[pantry.Source]int{}
	for _, good := range o.good {
		families[good.family]++
		for _, from := range good.uses {
			leads[from] += oneIf(m.standardOf(good.Fit) == ReadyFit)
		}
	}
	add := func(suits func(*Prospect) bool) bool {
		for {
			at := cheapest(prospects, suits, func(p *Prospect) int {
				return plannedHeartCost*leads[p.lead]*oneIf(p.lead != pantry.Nowhere) + plannedFamilyCost*families[p.family]
			})
			if at < 0 {
				return false
			}
			p := prospects[at]
			prospects = slices.Delete(prospects, at, at+1)
			if m.isNew(p, plan) && available(p) {
				plan = append(plan, p)
				families[p.family]++
				leads[p.lead]++
				return true
			}
		}
	}
	for _, from := range o.unused[:min(len(o.unused), searches)] {
		add(func(p *Prospect) bool { return p.lead == from })
	}
	enough := m.hasEnoughChoice()
	promising := func(p *Prospect) bool {
		if enough {
			return p.expected.cost+p.shopping <= mostPromisingCost
		}
		// Searches for a use_first food may all fail, and must not leave the answer empty.
		return p.expected.leading == 0 || len(plan) < m.wish.Places/2
	}
	for len(plan) < searches {
		if !add(promising) && (enough || !add(func(*Prospect) bool { return true })) {
			break
		}
	}
	return plan
}

// hasEnoughChoice reports whether a query that promises little is no longer worth its visits.
func (m *Menu) hasEnoughChoice() bool {
	dinners := countOf(m.listed, func(o option) bool { return !o.Fit.light && o.Fit.ToBuy <= m.cook.reach.toBuy+farBeyond })
	return len(m.listed) >= 2*m.Open() && dinners >= m.wish.Places && !m.cook.Empty()
}

// cheapest returns the index of the prospect that suits and ranks first with a further cost, or -1. They are sorted by rank.
func cheapest(prospects []Prospect, suits func(*Prospect) bool, cost func(*Prospect) int) int {
	at, least := -1, uint64(0)
	for i := range prospects {
		p := &prospects[i]
		if at >= 0 && p.rank >= least {
			break
		}
		if rank := p.rank + uint64(cost(p))<<costAt; suits(p) && (at < 0 || rank < least) {
			at, least = i, rank
		}
	}
	return at
}

// isNew reports whether a prospect's recipes would be neither in the answer, nor skipped, nor those of another that is planned.
func (m *Menu) isNew(p Prospect, plan []Prospect) bool {
	if p.Dish == nil {
		return !m.wish.Skip.titles[titleKey(p.Name)] && !slices.ContainsFunc(plan, func(other Prospect) bool { return strings.EqualFold(other.Name, p.Name) })
	}
	titled := func(p Prospect) *Profile {
		return &Profile{Title: titleKey(p.Plain), Dishes: dishesOf(m.cook.reader, p.Plain)}
	}
	its := titled(p)
	return !m.wish.Skip.has(its) && !slices.ContainsFunc(plan, func(other Prospect) bool { return shareADish(its, titled(other)) }) &&
		!slices.ContainsFunc(m.chosen, func(o option) bool { return shareADish(its, o.Profile) })
}
