package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// leadKind is what the first food of a query is to a dinner. It decides which words find dinners for it.
type leadKind uint8

const (
	// otherLead is mostly a vegetable, whose name alone finds side dishes.
	otherLead leadKind = iota
	pulseLead
	meatLead
	// Mince and sausages are cooked in other ways than a fillet or a chop.
	minceLead
	sausageLead
	leadKinds
)

// pricedAs returns the kind whose costs apply.
func (k leadKind) pricedAs() leadKind { return min(k, meatLead) }

func (r *roles) leadKindOf(f *food.Food) leadKind {
	switch of := r.of[f.Index]; {
	case of.lead != otherLead:
		return of.lead
	case of.worth >= freshWorth:
		return meatLead
	case of.worth >= cannedWorth:
		return pulseLead
	}
	return otherLead
}

// What the recipes of a query are expected to cost, by its kind of lead: for the lead alone,
// beside its best companion or its best way, and more for each later companion.
var (
	aloneCosts     = [...]int{otherLead: 180, pulseLead: 130, meatLead: 100}
	pairCosts      = [...]int{otherLead: 70, pulseLead: 60, meatLead: 36}
	wayCosts       = [...]int{otherLead: 88, pulseLead: 68, meatLead: 50}
	companionCosts = [...]int{otherLead: 37, pulseLead: 17, meatLead: 4}
)

const (
	nextWayCost = 6
	// widerCost is for a query that names a whole kind, whose recipes may ask for another cut.
	widerCost = 12
)

// mostLeads bounds the queries that a large pantry gives.
const mostLeads = 12

// composed makes queries of our names for the cook's own foods: "baked salmon", "salmon rice", "Italian kohlrabi".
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
	for _, lead := range c.leads() {
		f := c.At(lead).Food
		all = append(all, c.compose(append(slices.Clone(required), f), lead))
		// What is cooked already is not grilled or baked again: the catalogue has the dishes that use it up.
		if !c.composesDinners() || c.isCooked(lead) {
			continue
		}
		all = append(all, c.dinnersOf(f, lead)...)
		// What is published for chicken is found less often under "chicken thigh".
		kind := kindOfFood(f)
		isCut := kind != f && c.roles.leadKindOf(f) >= meatLead && !c.roles.groups[kind]
		if isCut && c.SourceOf(kind.Index, pantry.Form{}) == lead {
			for _, p := range c.dinnersOf(kind, lead) {
				p.expected.cost += widerCost
				all = append(all, p)
			}
		}
	}
	return all
}

// composesDinners is false where the cook has said what the dish is to be.
func (c *Cook) composesDinners() bool { return !c.seeking && len(c.require) == 0 && c.wantsMains() }

// leads returns the entries that a dish may be about.
func (c *Cook) leads() (leads []pantry.Source) {
	least := leastWorth
	if c.wantsDinner {
		least = heartyWorth
	}
	for _, from := range c.byWorth() {
		e, worth := c.At(from), c.worths[from.Entry()]
		if e.Food == nil || c.forbids(e.Food) || len(leads) == mostLeads {
			continue
		}
		// Meat comes first by its worth, and makes no dessert.
		suitsCourse := c.wantsMains() || worth < freshWorth
		worthADish := c.isSubstantial(e) && (worth >= least || len(leads) == 0)
		if e.Standing != pantry.AtHand || !c.seeking && suitsCourse && worthADish {
			leads = append(leads, from)
		}
	}
	return leads
}

// dinnersOf names a lead beside each way to make a dinner of it, each of its companions that the cook has, and the other use_first foods.
func (c *Cook) dinnersOf(f *food.Food, lead pantry.Source) (all []Prospect) {
	kind := c.roles.leadKindOf(f)
	for place, way := range c.roles.ways[kind] {
		if c.lacksBase(food.ByID(way)) {
			continue
		}
		p := c.inStyle(c.compose([]*food.Food{f}, lead), way)
		p.shopping = wayCosts[kind.pricedAs()] + place*nextWayCost
		// Few publish an avocado stew.
		p.expected.cost += (lightCost + rareCost) * oneIf(c.roles.of[f.Index].worth < heartyWorth)
		all = append(all, p)
	}
	add := func(companion *food.Food, place int) {
		from := c.SourceOf(companion.Index, pantry.Form{})
		if !from.InPantry() || from == lead || c.forbids(companion) {
			return
		}
		p := c.compose([]*food.Food{f, companion}, lead)
		p.shopping = pairCosts[kind.pricedAs()] + place*companionCosts[kind.pricedAs()]
		p.expected.leading += c.gainOf(from).leading
		all = append(all, p)
	}
	for place, companion := range c.roles.companions[kind] {
		add(companion, place)
	}
	for _, e := range c.Entries[:min(c.leading, mostLeads)] {
		if e.Food != nil && c.roles.of[e.Food.Index].worth < c.roles.of[f.Index].worth && !slices.Contains(c.roles.companions[kind], e.Food) {
			add(e.Food, 0)
		}
	}
	return all
}

func (c *Cook) isCooked(from pantry.Source) bool {
	return from.InPantry() && c.At(from).Leftover && !c.At(from).Canned
}

// lacksBase reports whether a food, which may be nil, is what a dish is built on and the cook cannot use it.
func (c *Cook) lacksBase(f *food.Food) bool {
	return f != nil && c.roles.of[f.Index].role == base && (!c.Holds(f) || c.forbids(f))
}

func (c *Cook) compose(foods []*food.Food, lead pantry.Source) Prospect {
	foods = slices.Compact(foods)
	var words []string
	if names := c.cuisines.Names(); len(names) > 0 {
		words = c.searchWords(names[0])
	}
	kind := c.roles.leadKindOf(foods[0])
	if c.isCooked(lead) {
		words, kind = append(words, c.searchWord("leftover")), meatLead
	}
	for _, f := range foods {
		if c.isCooked(lead) && f == c.At(lead).Food {
			f = kindOfFood(f)
		}
		words = append(words, c.reader.Name(f))
	}
	if !c.wantsMains() {
		words, kind = append(words, c.searchWord(c.courses.Names()[0])), meatLead
	}
	name := strings.Join(words, " ")
	p := Prospect{Name: name, Plain: name, Foods: foods, lead: lead, shopping: aloneCosts[kind.pricedAs()]}
	if lead.InPantry() {
		p.expected = c.gainOf(lead)
	}
	return p
}

// wantsMains reports whether main courses are among those that the cook takes.
func (c *Cook) wantsMains() bool { return c.courses == 0 || c.courses&dish.Main != 0 }

// Holds reports whether the cook has a food or its twin, or requires it.
func (c *Cook) Holds(f *food.Food) bool {
	required := slices.ContainsFunc(c.require, func(e pantry.Entry) bool { return e.Food == f })
	return required || c.Sources[f.Index].InPantry() || c.SwapFor(uint16(f.Index)).Closeness == pantry.Twin
}
