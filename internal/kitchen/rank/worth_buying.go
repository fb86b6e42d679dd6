package rank

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// Unlock is one food, and what it would let a cook make.
type Unlock struct {
	Food    pantry.Item `json:"food" doc:"The one thing to buy."`
	Recipes int         `json:"recipes" doc:"How many further dinners could be cooked with it. On a large server there may be more."`
}

const (
	mostPurchases = 3
	// mostOneShort is how many recipes that lack one food are compared. It bounds the work on a large server.
	mostOneShort = 300
)

// satisfiedBy lists, by food.Food.Index, the foods that satisfy it.
var satisfiedBy = sync.OnceValue(func() [][]*food.Food { return pantry.Inverse(food.Satisfies) })

// WorthBuying returns the single purchases that let most further dinners be cooked, the best first. It is never nil.
func (m *Menu) WorthBuying() []Unlock {
	purchases := []Unlock{}
	if m.cook.Empty() {
		return purchases
	}
	unlocked := m.unlockedBy()
	foods := slices.SortedFunc(maps.Keys(unlocked), func(a, b *food.Food) int {
		return cmp.Or(len(unlocked[b])-len(unlocked[a]), a.Index-b.Index)
	})
	// Asking whether a copy may be offered is the dear part, so it is done only for the foods that can still win.
	counts := map[*food.Food]int{}
	var best []*food.Food
	for _, f := range foods {
		if len(best) == mostPurchases && len(unlocked[f]) <= counts[best[mostPurchases-1]] {
			break
		}
		counts[f] = m.countOffered(unlocked[f])
		best = withPurchase(best, f, counts)
	}
	for _, f := range best {
		purchases = append(purchases, Unlock{m.cook.Named(f), counts[f]})
	}
	return purchases
}

// withPurchase keeps the best few, and only the better of two of which one would do for the other.
func withPurchase(best []*food.Food, f *food.Food, counts map[*food.Food]int) []*food.Food {
	overlaps := func(other *food.Food) bool {
		return slices.Contains(food.Satisfies(f), other) || slices.Contains(food.Satisfies(other), f)
	}
	beaten := slices.ContainsFunc(best, func(other *food.Food) bool { return overlaps(other) && counts[other] >= counts[f] })
	if beaten || counts[f] == 0 {
		return best
	}
	best = append(slices.DeleteFunc(best, overlaps), f)
	slices.SortStableFunc(best, func(a, b *food.Food) int { return counts[b] - counts[a] })
	return best[:min(len(best), mostPurchases)]
}

// countOffered counts recipes of one title once.
func (m *Menu) countOffered(recipes []*Profile) int {
	titles := map[string]bool{}
	for _, p := range recipes {
		if titles[p.Title] {
			continue
		}
		if _, ok := m.wish.Offered(p.id); ok {
			titles[p.Title] = true
		}
	}
	return len(titles)
}

// unlockedBy returns, for each food that some dinner lacks and no other, the dinners that it would complete.
func (m *Menu) unlockedBy() map[*food.Food][]*Profile {
	recipes, needs := m.oneShort()
	unlocked := map[*food.Food][]*Profile{}
	for _, need := range needs {
		for _, f := range need {
			if m.cook.allows(f) {
				unlocked[f] = nil
			}
		}
	}
	for i, p := range recipes {
		for _, wanted := range needs[i] {
			for _, f := range satisfiedBy()[wanted.Index] {
				if others, named := unlocked[f]; named && (len(others) == 0 || others[len(others)-1] != p) {
					unlocked[f] = append(others, p)
				}
			}
		}
	}
	return unlocked
}

// oneShort returns dinners with one thing to buy, and the foods that would do for it. Limits on what is lacking do not apply.
func (m *Menu) oneShort() (recipes []*Profile, needs [][]*food.Food) {
	c, allowed := m.cook, allowanceOf(anyNumber, 1, anyNumber)
	for _, x := range slices.Backward(m.indexes) {
		x.eachBlock(c, func(in *block, prices *priceList) bool {
			for i, key := range in.hearts {
				if c.wantsDinner && key&dinnerBit == 0 {
					continue
				}
				front, p := prices.total(&in.fronts[i]), in.profiles[i]
				mayLackOne := allowed.covers(front) && allowed.covers(front+prices.totalBack(&in.backs[i]))
				if !mayLackOne || p == nil || p.Stub || !c.admits(p) || m.wish.Skip.has(p) {
					continue
				}
				if need := c.onlyPurchase(p); need != nil {
					recipes, needs = append(recipes, p), append(needs, need)
				}
			}
			return len(recipes) < mostOneShort
		})
	}
	return recipes, needs
}

// onlyPurchase returns the alternatives of a recipe's one thing to buy. It is nil unless there is just one, and we know it.
func (c *Cook) onlyPurchase(p *Profile) []*food.Food {
	m := c.match(p, newMatched())
	bought := slices.DeleteFunc(m.gaps, func(g gap) bool { return g.remedy != buy })
	if len(bought) != 1 || !p.Wants[bought[0].at].known() || !slices.ContainsFunc(m.uses, func(u use) bool { return u.earns }) {
		return nil
	}
	return p.foodsOfNeed(int(bought[0].at))
}
