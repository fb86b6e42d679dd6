package rank

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

const (
	// mostLeads and mostCompanions bound the queries that a large pantry gives.
	mostLeads, mostCompanions = 12, 16
	// What the recipes that such words find are expected to need bought.
	aloneCost, pairCost = 56, 84
	// sideCost is for words that find side dishes as readily as dinners.
	sideCost = 30
)

// composed makes queries of our names for the cook's own foods: "easy salmon", "salmon rice", "Italian kohlrabi".
// They reach what the catalogue has little for, and recipes that are no dish by name.
func (c *Cook) composed() (all []Prospect) {
	var required []*food.Food
	for _, e := range c.require {
		if e.Food != nil && len(required) < mostVariantFoods {
			required = append(required, e.Food)
		}
	}
	if len(required) > 0 {
		all = append(all, c.compose(required, pantry.Nowhere))
	}
	leads, companions := c.leadsAndCompanions()
	for _, lead := range leads {
		foods := append(slices.Clone(required), c.At(lead).Food)
		alone := c.compose(foods, lead)
		all = append(all, alone)
		if c.seeking || len(required) > 0 {
			continue
		}
		// What is published for chicken is found less often under "chicken thigh".
		if kind := kindOfFood(foods[0]); kind != foods[0] && c.SourceOf(kind.Index, pantry.Form{}) == lead && !c.roles.groups[kind] {
			all = append(all, c.compose([]*food.Food{kind}, lead))
		}
		for _, other := range companions {
			if other != lead && !c.leadsBefore(other, lead) {
				pair := c.compose(append(slices.Clone(foods), c.At(other).Food), lead)
				pair.shopping = pairCost
				pair.expected.leading += c.gainOf(other).leading
				all = append(all, pair)
			}
		}
	}
	return all
}

// leadsAndCompanions returns the entries that a dish may be about, and those that may be named beside one.
func (c *Cook) leadsAndCompanions() (leads, companions []pantry.Source) {
	for _, from := range c.byWorth() {
		e, worth := c.At(from), c.worths[from.Entry()]
		if e.Food == nil || c.forbids(e.Food) {
			continue
		}
		// Meat comes first by its worth, and makes no dessert.
		suitsCourse := c.wantsMains() || worth < freshWorth
		leading := e.Standing != pantry.AtHand || !c.seeking && suitsCourse && c.isSubstantial(e) && (worth >= c.leastLeadWorth() || len(leads) == 0)
		if leading && len(leads) < mostLeads {
			leads = append(leads, from)
		}
		if c.wantsMains() && (c.roles.companions[e.Food] || e.Standing == pantry.Leads) && len(companions) < mostCompanions {
			companions = append(companions, from)
		}
	}
	return leads, companions
}

func (c *Cook) leastLeadWorth() int {
	if c.wantsDinner {
		return heartyWorth
	}
	return leastWorth
}

// leadsBefore reports whether a dish of two entries is about the first.
func (c *Cook) leadsBefore(a, b pantry.Source) bool {
	return cmp.Or(c.worths[b.Entry()]-c.worths[a.Entry()], cmp.Compare(a, b)) < 0
}

func (c *Cook) compose(foods []*food.Food, lead pantry.Source) Prospect {
	foods = slices.Compact(foods)
	var words []string
	if names := c.cuisines.Names(); len(names) > 0 {
		words = c.searchWords(names[0])
	}
	if lead.InPantry() && c.At(lead).Leftover {
		words = append(words, c.searchWords("leftover")...)
	}
	for _, f := range foods {
		words = append(words, c.reader.Name(f))
	}
	if !c.wantsMains() {
		words = append(words, c.searchWords(c.courses.Names()[0])...)
	}
	name := strings.Join(words, " ")
	p := Prospect{Name: name, Plain: name, Foods: foods, lead: lead, shopping: aloneCost}
	if lead.InPantry() {
		p.expected = c.gainOf(lead)
	}
	built := slices.ContainsFunc(foods, func(f *food.Food) bool {
		of := c.roles.of[f.Index]
		return of.role == base && (of.worth > heartyWorth || len(foods) > 1)
	})
	p.expected.cost += sideCost * oneIf(c.wantsDinner && !built)
	return p
}

// wantsMains reports whether main courses are among those that the cook takes.
func (c *Cook) wantsMains() bool { return c.courses == 0 || c.courses&dish.Main != 0 }

// Holds reports whether the cook has a food or its twin, or requires it.
func (c *Cook) Holds(f *food.Food) bool {
	for _, e := range c.require {
		if e.Food == f {
			return true
		}
	}
	return c.Sources[f.Index].InPantry() || c.SwapFor(uint16(f.Index)).Closeness == pantry.Twin
}
