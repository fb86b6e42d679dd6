package rank

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"larder/internal/kitchen/dish"
)

// taste is what a request adds to the cost of each recipe, beyond its fit.
type taste struct {
	// seed is 0 for none.
	seed  uint64
	liked []*Profile
	// bare says that there is no pantry, so that appeal is all that a recipe's merit is.
	bare bool
}

const (
	// seedSpread is the most that a seed adds. Recipes within it of each other take turns, and one within reach still beats all that are not.
	seedSpread = 88
	// unlikeCost is for a recipe that has nothing in common with any liked one.
	unlikeCost = 60
	// rareDishCost is for one that is no everyday dish, where there is no pantry.
	rareDishCost = 24
)

// tasteOf passes over ids that are not held, since copies come and go.
func (m *Menu) tasteOf(seed string, like []string) taste {
	t := taste{bare: m.cook.Empty()}
	if seed != "" {
		t.seed = xxhash.Sum64String(seed) | 1
	}
	for _, id := range like {
		for _, x := range m.indexes {
			if p := x.Profile(id); p != nil && !slices.Contains(t.liked, p) {
				t.liked = append(t.liked, p)
			}
		}
	}
	return t
}

func (t *taste) cost(p *Profile) (cost int) {
	if t.bare {
		d := p.Dish()
		cost = ratingCost(p) + rareDishCost*oneIf(d == nil || !d.Everyday)
	}
	cost += t.chance(p.Title)
	if len(t.liked) == 0 {
		return cost
	}
	closest := 0
	for _, liked := range t.liked {
		closest = max(closest, likeness(liked, p))
	}
	return cost + unlikeCost - closest
}

// chance goes by the name, so that all copies of one recipe have the same luck, on every replica.
func (t *taste) chance(name string) int {
	if t.seed == 0 {
		return 0
	}
	var sum xxhash.Digest
	sum.ResetWithSeed(t.seed)
	_, _ = sum.WriteString(name) // it cannot fail
	return int(sum.Sum64() % seedSpread)
}

// What two recipes can have in common. Together it makes unlikeCost.
const sameKindGain, sameCuisineGain, sameHeartGain, sameFoodsGain = 18, 16, 10, 16

func likeness(liked, p *Profile) int {
	foods := max(int(liked.Foods), 1)
	shared := max(foods-foodsBeyond(liked, p), 0)
	return sameKindGain*oneIf(familyOf(liked) == familyOf(p)) + sameCuisineGain*oneIf(liked.Cuisines&p.Cuisines != 0) +
		sameHeartGain*oneIf(heartOf(liked) != nil && heartOf(liked) == heartOf(p)) + sameFoodsGain*shared/foods
}

// gainOfDish is how much like a liked recipe a dish's recipes will be.
func (t *taste) gainOfDish(d *dish.Dish) (gain int) {
	for _, liked := range t.liked {
		gain = max(gain, sameKindGain*oneIf(familyOf(liked) == d.Family)+sameCuisineGain*oneIf(liked.Cuisines&d.Cuisine != 0))
	}
	return gain
}
