package rank

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// Prospect is a query that may find a good recipe. Its name is made of our own words only.
type Prospect struct {
	Name string
	// Dish is nil for a name that was composed of Foods.
	Dish  *dish.Dish
	Foods []*food.Food
	// Style is the word before the rest of the name, such as "easy", or "". Plain is that rest.
	Style, Plain string

	family string
	// lead is the entry that its recipes will be about, if there is one.
	lead pantry.Source
	// expected is how its recipes can be expected to fit. shopping is the part of its cost that held copies can correct.
	expected counts
	shopping int
	rank     uint64
}

// everydayOrder settles ties between dishes: everyday ones first, and mains among those.
var everydayOrder = sync.OnceValue(func() []*dish.Dish {
	// The checksum mixes cuisines, which the catalogue keeps apart.
	mix := func(d *dish.Dish) uint32 { return crc32.ChecksumIEEE([]byte(d.ID)) }
	rarity := func(d *dish.Dish) int { return 2*oneIf(!d.Everyday) + oneIf(d.Course != dish.Main) }
	dishes := slices.Clone(dish.All())
	slices.SortStableFunc(dishes, func(a, b *dish.Dish) int { return cmp.Or(rarity(a)-rarity(b), cmp.Compare(mix(a), mix(b))) })
	return dishes
})

// What a dish's recipes are expected to cost beyond its core foods.
const (
	// Few recipes of a dish keep to its core.
	dishCost = 90
	// Each core food brings others along, and real recipes take up some of the optional ones.
	coreCost, optionalCost = 5, 3
	// Whoever has beef, beans and tomatoes has the makings of chili: each hearty food after the first speaks for a dish.
	makingsGain = 42
	// A search for a dish that few people publish finds other dishes.
	rareCost = 40
	// styleCost is for each further search of the same words.
	styleCost = 24
	// A dish that needs a variant, such as "vegan chili", or that is no dinner where one is wanted, follows the others.
	conflictCost = 200
)

// styles find the versions of a dish with the shortest lists.
var styles = []string{"easy", "quick", "simple"}

// Prospects returns the queries that promise most for this cook, best first.
// They steer only what is searched for: what is shown goes by real lines.
func (c *Cook) Prospects() []Prospect {
	return sortProspects(append(c.dishProspects(), c.composed()...))
}

func (c *Cook) dishProspects() (all []Prospect) {
	for _, d := range everydayOrder() {
		if !dish.In(c.reader).Proposes(d) {
			continue
		}
		if p, ok := c.prospect(d); ok {
			all = append(all, p)
		}
	}
	return all
}

func sortProspects(all []Prospect) []Prospect {
	for i := range all {
		p := &all[i]
		cost := baseCost + p.expected.cost + p.shopping - p.expected.worth/2
		p.rank = uint64(oneIf(p.expected.leading == 0))<<leadingAt | uint64(max(cost, 0))<<costAt
	}
	slices.SortStableFunc(all, func(a, b Prospect) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// inStyle returns a further search for the same words.
func (c *Cook) inStyle(p Prospect, style string) Prospect {
	p.Name, p.Style = c.searchPhrase(style, p.Plain), style
	return p
}

// offers reports whether a catalogue dish is of a course and cuisine that the cook wants, and may have the required foods.
func (c *Cook) offers(d *dish.Dish) bool {
	otherCourse := c.courses != 0 && d.Course&c.courses == 0 || c.wantsDinner && !isMeal(d.Course)
	if otherCourse || c.cuisines != 0 && d.Cuisine&c.cuisines == 0 {
		return false
	}
	for _, e := range c.require {
		isIt := func(f *food.Food) bool { return e.Food != nil && mayBe(f, e.Food) }
		if !slices.ContainsFunc(d.Core, isIt) {
			return false
		}
	}
	return true
}

func (c *Cook) prospect(d *dish.Dish) (p Prospect, related bool) {
	if !c.offers(d) {
		return Prospect{}, false
	}
	name := dish.In(c.reader).Name(d)
	p = Prospect{Name: name, Plain: name, Dish: d, family: d.Family}
	related = c.Empty() || c.expect(&p)
	p.expected.cost += rareCost*oneIf(!dish.In(c.reader).Everyday(d)) + conflictCost*oneIf(c.Conflicts(d)) +
		conflictCost*oneIf(c.wantsDinner && d.Course&dish.Main == 0)
	return p, related
}

// usesLeftovers reports whether a dish is one that cooks make to use up what is cooked already.
func usesLeftovers(d *dish.Dish) bool {
	return slices.ContainsFunc(theRoles().leftoverDishes, func(ending string) bool { return strings.HasSuffix(d.ID, ending) })
}

// expect estimates how a dish's recipes will fit, and says whether the dish has to do with the pantry.
func (c *Cook) expect(p *Prospect) (related bool) {
	d, n, hearty := p.Dish, &p.expected, 0
	p.shopping = dishCost + coreCost*len(d.Core)
	for i, f := range d.Core {
		from, s := c.SourceOf(f.Index, pantry.Form{Cooked: usesLeftovers(d)}), c.SwapFor(uint16(f.Index))
		if from == pantry.Nowhere && s.Closeness == pantry.Twin {
			from = s.From
		}
		switch {
		case from.InPantry():
			e := c.At(from)
			related = related || e.Standing != pantry.AtHand || !c.seeking && (c.isSubstantial(e) || !c.substantial)
			n.add(c.gainOf(from))
			hearty += oneIf(c.worths[from.Entry()] >= heartyWorth)
			if !p.lead.InPantry() || c.worths[from.Entry()] > c.worths[p.lead.Entry()] {
				p.lead = from
			}
		case from == pantry.AsStaple:
		case s.Closeness != 0 && i > 0:
			n.cost += closeCost
		default:
			// The first food is the one that makes the dish.
			n.cost += toBuy(c.roles.of[f.Index].role, i == 0).cost + shoppingCost*oneIf(i == 0)
		}
	}
	for _, f := range d.Optional {
		p.shopping += optionalCost * oneIf(!c.hasForTitle(f))
	}
	n.cost += lightCost*oneIf(c.wantsDinner && hearty == 0) - makingsGain*max(hearty-1, 0)
	return related
}
