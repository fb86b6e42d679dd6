package rank

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// role is what a food is to a dish.
type role uint8

const (
	ordinary role = iota
	seasoning
	raising
	base
)

// The marks on the scale of worth, which roles.txt explains.
const (
	seasoningWorth = 1
	usualWorth     = 2
	// strangeWorth is for a food that is not recognised, which is seldom a cupboard one.
	strangeWorth   = 7
	heartyWorth    = 8
	vegetableWorth = 10
	cannedWorth    = 18
	freshWorth     = 30
	starredWorth   = 60
)

// foodRole is what roles.txt says of one food.
type foodRole struct {
	role  role
	worth uint8
	// kind is the ancestor that gave the food its role, or nil.
	kind *food.Food
	// lead is set where the worth does not tell the kind of lead.
	lead leadKind
}

type roles struct {
	// of goes by food.Food.Index.
	of         []foodRole
	groups     map[*food.Food]bool
	companions [leadKinds][]*food.Food
	ways       [leadKinds][]string
	// leftoverDishes holds the endings of dishes' ids.
	leftoverDishes []string
}

// theRoles panics on a mistake in the file, which any test of this package then reports.
var theRoles = sync.OnceValue(func() *roles {
	r := &roles{groups: map[*food.Food]bool{}}
	listed, worths, led := food.Table[foodRole]{}, food.Table[uint8]{}, food.Table[leadKind]{}
	byName := map[string]role{"ordinary": ordinary, "seasoning": seasoning, "raising": raising, "base": base}
	leads := map[string]leadKind{"meat": meatLead, "mince": minceLead, "sausages": sausageLead, "pulses": pulseLead, "vegetables": otherLead}
	for _, row := range rowsOf("roles.txt") {
		label, words := row.Keyed()
		if kind, isWays := leads[strings.TrimPrefix(label, "ways with ")]; isWays {
			r.ways[kind] = words
			continue
		}
		if label == "from leftovers" {
			r.leftoverDishes = words
			continue
		}
		role, isRole := byName[label]
		kind, isBeside := leads[strings.TrimPrefix(label, "beside ")]
		lead, isLead := leads[strings.TrimPrefix(label, "lead ")]
		worth, err := strconv.ParseUint(strings.TrimPrefix(label, "worth "), 10, 8)
		for _, f := range pantry.FoodsOf(words) {
			switch {
			case isRole:
				listed[f] = &foodRole{role: role, kind: f}
			case err == nil:
				worths[f] = new(uint8(worth))
			case label == "group":
				r.groups[f] = true
			case isLead:
				led[f] = &lead
			case isBeside:
				r.companions[kind] = append(r.companions[kind], f)
			default:
				panic(fmt.Sprintf("roles.txt: %q is not known", label))
			}
		}
	}
	for _, f := range food.All() {
		of, unlistedWorth := listed.Of(f), uint8(usualWorth)
		if of.role == seasoning {
			unlistedWorth = seasoningWorth
		}
		of.worth, of.lead = cmp.Or(worths.Of(f), unlistedWorth), led.Of(f)
		r.of = append(r.of, of)
	}
	return r
})

func (r *roles) ofWant(w want) foodRole {
	if !w.known() {
		return foodRole{worth: strangeWorth}
	}
	return r.of[w.index()]
}

// worthOf returns how much it matters that an entry gets used.
func (r *roles) worthOf(e *pantry.Stocked) int {
	switch {
	case e.Standing == pantry.Leads:
		return starredWorth
	case e.Canned:
		return min(cannedWorth, int(r.of[e.Food.Index].worth))
	case e.Leftover:
		return max(freshWorth, int(r.of[e.Food.Index].worth))
	case e.Food == nil:
		return strangeWorth
	}
	return int(r.of[e.Food.Index].worth)
}
