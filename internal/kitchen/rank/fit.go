package rank

import "cmp"

// Fit is how well a recipe suits a pantry. Each food counts once.
type Fit struct {
	counts
	// Used counts the pantry's foods that the recipe needs.
	Used int
	// sought and substantial say that a food that was searched for, and one that is no seasoning, are among those used.
	sought, substantial bool
	// hearty says that the cook's meat, fish, pulses or vegetables are among them.
	hearty bool
	// light says that a dinner is wanted, and this is less than one.
	light bool
	// usesMain says that the cook has a food that the dish is built on or named after.
	usesMain bool
	// lacksHeart says that the food which the dish is about must be bought.
	lacksHeart bool
	rank       uint64
}

// counts is what a rank is made of. More of worth or leading never makes it worse, and more of the rest never better.
type counts struct {
	// Missing counts the foods that are lacking, and ToBuy those that can be neither swapped nor left out.
	Missing, ToBuy int
	// mainsToBuy counts those of ToBuy that the dish is built on or named after.
	mainsToBuy int
	// leading counts the use_first foods among those used, and worth adds up that of all.
	leading, worth int
	cost           int
}

func (n *counts) add(m counts) {
	n.Missing, n.ToBuy, n.mainsToBuy = n.Missing+m.Missing, n.ToBuy+m.ToBuy, n.mainsToBuy+m.mainsToBuy
	n.leading, n.worth, n.cost = n.leading+m.leading, n.worth+m.worth, n.cost+m.cost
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
	// A recipe is weak when it is out of the cook's reach, and far when it needs a shopping list.
	farAt      = 35
	weakAt     = 34
	costAt     = 20
	distanceAt = 10

	mostLeading = 1<<(stubAt-leadingAt) - 1
	mostCost    = 1<<(weakAt-costAt) - 1
	mostAppeal  = 1<<distanceAt - 1
)

// Costs are on the scale of worth, so a thing to buy about undoes the use of a fresh fish.
const (
	buyCost = 36
	// A seasoning keeps, and a main food changes the dish.
	seasoningBuyCost, mainBuyCost = 30, 100
	// shoppingCost is for having to shop at all.
	shoppingCost = 20
	closeCost    = 14
	twinCost     = 5
	// heartSwapCost is on top, since another cut or kind cooks differently.
	heartSwapCost = 45
	skipCost      = 12
	trimmingCost  = 2
	// A recipe of fewer than fullSize foods, staples aside, costs thinCost for each that it lacks.
	fullSize = 4
	thinCost = 10
	// lightCost is for a light dinner, where dinners are wanted.
	lightCost = 90
	// However short, a recipe that uses nothing of the pantry follows all that do.
	unusedCost = 4096
	// baseCost keeps a cost above zero.
	baseCost = 1024
	// Worth beyond one dinner's counts half, or the longest lists would always win.
	dinnersWorth = 60
)

// toBuy returns what it counts to have to buy a food.
func toBuy(r role, isTitled bool) counts {
	switch {
	case isMain(r, isTitled):
		return counts{Missing: 1, ToBuy: 1, mainsToBuy: 1, cost: mainBuyCost}
	case r == seasoning && !isTitled:
		return counts{Missing: 1, ToBuy: 1, cost: seasoningBuyCost}
	}
	return counts{Missing: 1, ToBuy: 1, cost: buyCost}
}

func isMain(r role, isTitled bool) bool { return r == base || isTitled }

// reach is what a recipe must meet to be one that the cook can make tonight.
type reach struct {
	toBuy, mainsToBuy, worth int
	// mostLeading is how many leading foods count before all else.
	mostLeading int
}

const (
	// smallPantry is the size below which hardly a recipe can be made of a pantry.
	smallPantry = 5
	// farBeyond is how many more things to buy make a shopping list.
	farBeyond = 2
	// leastWorth is that of the eggs in a pancake. A recipe that uses less is not made of the pantry.
	leastWorth = 6
)

// reachOf allows one thing to pick up on the way home, and more where the pantry is too small to cook from.
func reachOf(foods, worth int) reach {
	lacking := max(smallPantry-foods, 0)
	return reach{toBuy: 1 + lacking, mainsToBuy: lacking / 2, worth: min(worth, leastWorth), mostLeading: mostLeading}
}

// rankOf is the one order behind suggestions and search.
func (r reach) rankOf(n counts) uint64 {
	gain := n.worth - max(n.worth-dinnersWorth, 0)/2
	cost := baseCost + n.cost - gain + shoppingCost*oneIf(n.ToBuy > 0) + unusedCost*oneIf(n.worth == 0)
	far := oneIf(n.worth < r.worth) | oneIf(n.ToBuy > r.toBuy+farBeyond)
	weak := far | oneIf(n.ToBuy > r.toBuy) | oneIf(n.mainsToBuy > r.mainsToBuy)
	return uint64(mostLeading-min(n.leading, r.mostLeading))<<leadingAt | uint64(far)<<farAt | uint64(weak)<<weakAt |
		uint64(min(max(cost, 0), mostCost/2))<<costAt
}

// Fit ranks a recipe by its real lines. It is false when a filter fails.
func (c *Cook) Fit(p *Profile) (fit Fit, passes bool) {
	if !c.admits(p) {
		return Fit{}, false
	}
	if !c.Empty() || c.limitsLack() {
		fit = c.count(p)
	}
	if c.lacksTooMuch(fit) {
		return Fit{}, false
	}
	// Without a pantry, a short list is no merit.
	var ranked counts
	if !c.Empty() {
		ranked = fit.counts
		ranked.cost += ownCost(p)
	}
	// Eggs and starch alone are no dinner for a cook who has more.
	fit.light = c.wantsDinner && (p.Meal != heartyDinner || !c.Empty() && !fit.hearty)
	// Worse still is one that needs a shopping trip, or leaves all their hearty food unused.
	ranked.cost += lightCost * oneIf(fit.light) * (1 + oneIf(fit.ToBuy > c.reach.toBuy) + oneIf(!fit.hearty))
	fit.rank = uint64(oneIf(p.Stub))<<stubAt | c.reach.rankOf(ranked) | uint64(mostAppeal-appeal(p))
	fit.rank |= uint64(oneIf(fit.light && c.mostWorth >= heartyWorth)) << weakAt
	return fit, true
}

// Passes reports whether a recipe passes every filter.
func (c *Cook) Passes(p *Profile) bool {
	_, passes := c.Fit(p)
	return passes
}

// ownCost is the part of a recipe's cost that no pantry changes. It is under 256.
func ownCost(p *Profile) int { return thinCost*max(fullSize-int(p.Foods), 0) + ratingCost(p) }

// Ratings are in hundredths. Most published ones lie between four and five stars.
const unrated, bestRating = 420, 500

func (p *Profile) countedRating() int { return min(int(cmp.Or(p.Rating, unrated)), bestRating) }

// ratingCost makes two stars less as bad as a thing to buy.
func ratingCost(p *Profile) int {
	const perStar = buyCost / 2
	return (bestRating - p.countedRating()) * perStar / 100
}

// appeal settles ties, and is the whole order when there is no pantry: everyday dishes, then the better rated.
func appeal(p *Profile) int {
	d := p.Dish()
	return bestRating*oneIf(d != nil && d.Everyday) + p.countedRating()
}

// Good reports whether the cook can make a recipe tonight, and it uses a use_first food if there is one.
func (c *Cook) Good(f Fit) bool {
	return f.rank&(1<<stubAt|1<<weakAt) == 0 && (f.leading > 0 || c.leading == 0)
}

// related reports whether a recipe has enough to do with the pantry to be suggested for it.
func (c *Cook) related(f Fit) bool {
	switch {
	case c.Empty():
		return true
	case f.worth == 0, !f.substantial && c.substantial && f.leading == 0:
		return false
	case f.lacksHeart:
		return c.shopsForHeart() || c.reach.mainsToBuy > 0 && f.usesMain
	}
	return f.usesMain || f.leading > 0 || f.ToBuy <= f.Used
}

// shopsForHeart reports whether the cook must expect to buy what a dish is about: they ask for a food, or have only seasonings.
func (c *Cook) shopsForHeart() bool { return len(c.require) > 0 || !c.substantial }
