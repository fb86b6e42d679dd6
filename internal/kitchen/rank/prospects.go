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

// Prospect is a dish that a search may find a good recipe for. Its name is made of our own words only.
type Prospect struct {
	Name string
	// Dish is nil for a name that was composed of a food.
	Dish *dish.Dish
	// Style is the word before a Dish's own name, such as "easy", or "".
	Style string
	Main  bool

	family string
	base   *food.Food
	// rank is the one that its recipes can be expected to have.
	rank uint64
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
	// Each core food brings others along, and real recipes take up many of the optional ones.
	coreCost, optionalCost, optionalGain = 10, 6, 3
	// A search for a dish that few people publish finds other dishes.
	rareCost = 16
	// styleCost is for each further search of one dish.
	styleCost = 10
	// A dish that needs a variant, such as "vegan chili", follows all that need none.
	conflictCost = 200
	// A food alone says nothing of what else its recipes need.
	composedCost = 60
)

// styles find the versions of a dish with the shortest lists.
var styles = []string{"easy", "quick"}

// Prospects returns the dishes that promise most for this cook, best first.
// They steer only what is searched for: what is shown goes by real lines.
func (c *Cook) Prospects() []Prospect {
	var all []Prospect
	for _, d := range everydayOrder() {
		if !dish.In(c.reader).Proposes(d) {
			continue
		}
		if p, ok := c.prospect(d); ok {
			all = append(all, p)
		}
	}
	return sortProspects(append(all, c.composed()...))
}

func sortProspects(all []Prospect) []Prospect {
	slices.SortStableFunc(all, func(a, b Prospect) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// withStyles adds simpler versions of the dishes that are widely published, going by the copies that we hold.
func (x *Index) withStyles(c *Cook, prospects []Prospect) []Prospect {
	const widely = 2
	all := slices.Clone(prospects)
	x.mu.RLock()
	for _, p := range prospects {
		if p.Dish == nil || x.byDish[p.Dish.Index].GetCardinality() < widely {
			continue
		}
		for _, style := range styles {
			p.Name, p.Style, p.rank = dish.In(c.reader).SearchWord(style)+" "+dish.In(c.reader).Name(p.Dish), style, p.rank+styleCost<<costAt
			all = append(all, p)
		}
	}
	x.mu.RUnlock()
	return sortProspects(all)
}

// Offers reports whether a catalogue dish is of a course and cuisine that the cook wants, and may have the required foods.
func (c *Cook) Offers(d *dish.Dish) bool {
	if c.courses != 0 && d.Course&c.courses == 0 || c.cuisines != 0 && d.Cuisine&c.cuisines == 0 || c.wantsDinner && !isMeal(d.Course) {
		return false
	}
	for _, e := range c.require {
		isIt := func(f *food.Food) bool { return e.Food != nil && (isFormOf(f, e.Food) || e.Food.Is(f)) }
		if !slices.ContainsFunc(d.Core, isIt) {
			return false
		}
	}
	return true
}

func (c *Cook) prospect(d *dish.Dish) (p Prospect, related bool) {
	if !c.Offers(d) {
		return Prospect{}, false
	}
	var n counts
	if related = c.Empty(); !related {
		n, related = c.expect(d)
	} else if c.reader != food.English() {
		n.cost = rareCost * oneIf(!dish.In(c.reader).Everyday(d)) // everydayOrder goes by English kitchens
	}
	if c.Conflicts(d) {
		n.add(counts{cost: conflictCost, Missing: c.reach.missing + 1})
	}
	p = Prospect{Name: dish.In(c.reader).Name(d), Dish: d, Main: d.Course&dish.Main != 0, family: d.Family, rank: c.reach.rankOf(n)}
	if lead := d.Core[0].Index; c.roles.of[lead] == base {
		p.base = c.roles.listedAs[lead]
	}
	return p, related
}

// expect estimates how a dish's recipes will fit, and says whether the dish has to do with the pantry.
func (c *Cook) expect(d *dish.Dish) (n counts, related bool) {
	n.cost = coreCost*len(d.Core) + rareCost*oneIf(!dish.In(c.reader).Everyday(d))
	for i, f := range d.Core {
		switch from := c.Sources[f.Index]; {
		case from.InPantry():
			s := c.At(from)
			related = related || s.Standing != pantry.AtHand || !c.seeking && (c.isSubstantial(s) || !c.substantial)
			n.add(counts{Used: 1, leading: oneIf(s.Standing == pantry.Leads)})
		case from != pantry.AsStaple:
			// The first food is the one that makes the dish.
			n.add(lack(c.roles.of[f.Index], i == 0, from == pantry.BySubstitute))
		}
	}
	for _, f := range d.Optional {
		switch from := c.Sources[f.Index]; {
		case from.InPantry():
			n.cost -= optionalGain
		case from != pantry.AsStaple:
			n.cost += optionalCost
		}
	}
	return n, related
}

// composed names dishes after the cook's own foods, which reaches those that the catalogue has little for: "Italian kohlrabi".
func (c *Cook) composed() (all []Prospect) {
	var before, after []string
	if names := c.cuisines.Names(); len(names) > 0 {
		before = c.searchWords(names[0])
	}
	isMain := c.courses == 0 || c.courses&dish.Main != 0
	if !isMain {
		after = c.searchWords(c.courses.Names()[0])
	}
	var required []string
	for _, e := range c.require[:min(len(c.require), mostVariantFoods)] {
		if e.Food != nil {
			required = append(required, c.reader.Name(e.Food))
		}
	}
	add := func(n counts, foods ...string) {
		name := strings.Join(slices.Concat(before, []string{strings.Join(slices.Compact(foods), " "+dish.In(c.reader).SearchWord("with")+" ")}, after), " ")
		n.cost = composedCost
		all = append(all, Prospect{Name: name, Main: isMain, rank: c.reach.rankOf(n)})
	}
	if len(required) > 0 {
		add(counts{}, required...)
	}
	for _, s := range c.Entries {
		if s.Food != nil && !c.forbids(s.Food) && (s.Standing != pantry.AtHand || c.isSubstantial(&s) && !c.seeking) {
			add(counts{Used: 1, leading: oneIf(s.Standing == pantry.Leads), Missing: c.reach.missing + 1}, append(slices.Clone(required), c.reader.Name(s.Food))...)
		}
	}
	return all
}
