package rank

import (
	"cmp"

	"larder/internal/kitchen/dish"
)

// Fit is how well a recipe suits a pantry. Each food counts once.
type Fit struct {
	counts
	// sought and substantial say that a food that was searched for, and one that is no seasoning, are among those used.
	sought, substantial bool
	// usesMain says that the cook has a food that the dish is built on or named after.
	usesMain bool
	rank     uint64
}

// counts is what a rank is made of. More of Used or leading never makes it worse, and more of the rest never better.
type counts struct {
	// Used counts the pantry's foods, and Missing those to buy.
	Used, Missing int
	// leading counts the use_first foods among those used.
	leading int
	// missingMains counts the missing foods that the dish is built on or named after, and have no substitute at hand.
	missingMains int
	cost         int
}

// Compare is negative when f ranks before g.
func (f Fit) Compare(g Fit) int { return cmp.Compare(f.rank, g.rank) }

// A rank is lower for a better recipe. These are where its parts start, the weightiest first.
// A search fills the ones that a Fit leaves empty.
const (
	stubAt    = 63
	leadingAt = 57
	sortAt    = 37
	loosenAt  = 36
	// A recipe is far when it uses too little or lacks too much, and weak when it is far or lacks a main food.
	farAt      = 35
	weakAt     = 34
	costAt     = 20
	distanceAt = 10

	mostLeading = 1<<(stubAt-leadingAt) - 1
	mostCost    = 1<<(weakAt-costAt) - 1
	mostAppeal  = 1<<distanceAt - 1
)

// missingCosts is the cost of a missing food by its role, and then when the dish is named after it.
var missingCosts = [...][2]int{seasoning: {10, 18}, ordinary: {16, 32}, base: {32, 40}}

// usedGains is what using so many of the pantry's foods takes off the cost. Each further one takes off 1.
var usedGains = [...]int{0, 14, 32, 52, 62, 71, 79, 86, 92, 97, 101, 104, 106}

const (
	// A recipe is within reach when it uses enoughUsed foods and lacks fewMissing or fewer.
	enoughUsed = 3
	fewMissing = 2
	// shoppingCost is for having to shop at all, and longListCost for lacking more than a few foods.
	shoppingCost = 6
	longListCost = 18
	// A recipe of fewer than fullSize lines is seldom a meal, and costs thinCost for each that it lacks.
	fullSize = 5
	thinCost = 6
	// What is no main course costs this much more where dinners are wanted, and sweet things twice that.
	besideCost = 14
	// However short, a recipe that uses nothing of the pantry follows all that do.
	unusedCost = 4096
	// baseCost keeps a cost above zero.
	baseCost = 512
)

// lack returns what it counts to be without a food. A substitute at hand halves the cost.
func lack(r role, isTitled, substituted bool) counts {
	cost := missingCosts[r][oneIf(isTitled)]
	if substituted {
		return counts{Missing: 1, cost: cost / 2}
	}
	return counts{Missing: 1, missingMains: oneIf(isMain(r, isTitled)), cost: cost}
}

func isMain(r role, isTitled bool) bool { return r == base || r == ordinary && isTitled }

func (n *counts) add(m counts) {
	n.Used, n.Missing, n.leading = n.Used+m.Used, n.Missing+m.Missing, n.leading+m.leading
	n.missingMains, n.cost = n.missingMains+m.missingMains, n.cost+m.cost
}

// reach is what a recipe must meet to be one that the cook can make.
type reach struct{ used, missing, missingMains int }

// reachOf asks less of a recipe when the pantry is so small that none could be made from it.
func reachOf(foods int) reach {
	shortOfMeal := max(fullSize-foods, 0)
	return reach{used: min(foods, enoughUsed), missing: fewMissing + shortOfMeal, missingMains: shortOfMeal / 2}
}

// rankOf is the one order behind suggestions and search.
func (r reach) rankOf(n counts) uint64 {
	last := len(usedGains) - 1
	cost := baseCost + n.cost - usedGains[min(n.Used, last)] - max(n.Used-last, 0)
	cost += shoppingCost*oneIf(n.Missing > 0) + longListCost*oneIf(n.Missing > fewMissing) + unusedCost*oneIf(n.Used == 0)
	far := oneIf(n.Used < r.used) | oneIf(n.Missing > r.missing)
	weak := far | oneIf(n.missingMains > r.missingMains)
	return uint64(mostLeading-min(n.leading, mostLeading))<<leadingAt | uint64(far)<<farAt | uint64(weak)<<weakAt |
		uint64(min(max(cost, 0), mostCost))<<costAt
}

// Fit ranks a recipe by its real lines. It is false when a filter fails.
func (c *Cook) Fit(p *Profile) (fit Fit, passes bool) {
	if !c.admits(p) {
		return Fit{}, false
	}
	if !c.Empty() || c.maxMissing != anyMissing {
		if fit = c.count(p); c.maxMissing != anyMissing && fit.Missing > c.maxMissing {
			return Fit{}, false
		}
	}
	// Without a pantry, a short list is no merit.
	var ranked counts
	if !c.Empty() {
		ranked = fit.counts
		ranked.cost += thinCost * max(fullSize-int(p.Size), 0)
	}
	isMain := p.Courses&dish.Main != 0
	if c.wantsDinner && !isMain {
		ranked.cost += besideCost * (1 + oneIf(p.Courses&(dish.Dessert|dish.Baking) != 0))
	}
	fit.rank = uint64(oneIf(p.Stub))<<stubAt | c.reach.rankOf(ranked) | uint64(mostAppeal-appeal(p))
	// A full pantry deserves more than a few lines. A dinner that needs no shopping may be one short.
	if c.size() >= fullSize && int(p.Size) < fullSize-oneIf(isMain && fit.Missing == 0) {
		fit.rank |= 1<<farAt | 1<<weakAt
	}
	return fit, true
}

// appeal settles ties, and is the whole order when there is no pantry: everyday dishes, then the better rated.
func appeal(p *Profile) int {
	const unrated, bestRating = 350, 500
	d := p.Dish()
	return bestRating*oneIf(d != nil && d.Everyday) + min(int(cmp.Or(p.Rating, unrated)), bestRating)
}

// Good reports whether a recipe settles a place: the cook can make it, and it uses a use_first food if there is one.
func (c *Cook) Good(f Fit) bool {
	return f.rank&(1<<stubAt|1<<weakAt) == 0 && (f.leading > 0 || c.leading == 0)
}

// Related reports whether a recipe has enough to do with the pantry to be suggested for it.
func (c *Cook) Related(f Fit) bool {
	switch {
	case c.Empty(), f.leading > 0:
		return true
	case f.Used == 0, !f.substantial && c.substantial:
		return false
	}
	return f.Used >= min(enoughUsed, c.size()/enoughUsed+1) || f.missingMains == 0 && (f.usesMain || f.Missing <= f.Used)
}
