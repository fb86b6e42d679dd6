package shopping

import (
	"embed"
	"fmt"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

//go:embed data
var dataFiles embed.FS

const otherAisle = "other"

// aisles is in the order of a walk through a shop. The names are part of the API.
var aisles = []string{
	"produce", "bakery", "meat", "fish", "dairy", "frozen", "grains", "canned", "baking", "spices", "condiments", "snacks", "drinks", otherAisle,
}

// statePhrases words the states that make a food another thing to buy.
var statePhrases = map[language.Cue]language.Phrase{
	language.Dried: language.SayDried, language.Canned: language.SayCanned, language.Frozen: language.SayFrozen,
	language.Fresh: language.SayFresh, language.Powdered: language.SayGround, language.Cooked: language.SayCooked,
}

// cutNames names the cuts that a food may be sold in, for an item's id.
var cutNames = map[language.Cue]string{language.Chopped: "chopped", language.Sliced: "sliced", language.Slivered: "slivered", language.Flaked: "flaked"}

// place is one row of aisles.txt: the aisle for each state, and under 0 the usual one.
type place map[language.Cue]string

// buying is one row of purchases.txt.
type buying struct {
	// by is the unit that the food is bought in, or nil. Without a name it is the food itself.
	by *language.Unit
	// manyBy is the unit for larger amounts, or nil.
	manyBy *language.Unit
	// as is the food that this one is taken from.
	as *food.Food
	// onlyCounted limits as to a number of items, and leaves a volume as it is.
	onlyCounted bool
	// wholeOrGround makes the ground spice another product.
	wholeOrGround bool
	// drainedIsCanned marks what needs draining only if it comes from a tin.
	drainedIsCanned bool
	// root marks what is fresh unless it is measured out.
	root bool
	// usualCut is the variant that a shop hands over for the bare name.
	usualCut string
	// soldCut holds the cuts that make it another thing to buy, and atHome the states that are the cook's own work.
	soldCut, atHome language.Cue
}

// kinds is one row of kinds.txt.
type kinds []*food.Food

// number is one row of numbers.txt.
type number struct{ stated, several bool }

var (
	places    = food.LazyTable(dataFiles, "data/aisles.txt", (*place).set)
	purchases = food.LazyTable(dataFiles, "data/purchases.txt", (*buying).set)
	joins     = food.LazyTable(dataFiles, "data/kinds.txt", (*kinds).set)
	numbers   = food.LazyTable(dataFiles, "data/numbers.txt", (*number).set)
	senses    = food.LazyTable(dataFiles, "data/senses.txt", (*localSense).set)
	wide      = food.LazyTable(dataFiles, "data/wide.txt", func(_ *struct{}, s language.Setting) error { return s.Unknown() })
)

func (p *place) set(s language.Setting) error {
	state := language.CueNamed(s.Key)
	switch {
	case s.Key != "aisle" && statePhrases[state] == "":
		return s.Unknown()
	case !slices.Contains(aisles, s.Value):
		return fmt.Errorf("unknown aisle %q", s.Value)
	case *p == nil:
		*p = place{}
	}
	(*p)[state] = s.Value
	return nil
}

func (p *buying) set(s language.Setting) error {
	unit := food.English().Unit(s.Value)
	switch {
	case s.Key == "by" && (s.Value == "each" || unit.Kind != language.NoUnit):
		p.by = unit
	case s.Key == "many by" && unit.Kind != language.NoUnit:
		p.manyBy = unit
	case (s.Key == "as" || s.Key == "counted as") && food.ByID(s.Value) != nil:
		p.as, p.onlyCounted = food.ByID(s.Value), s.Key != "as"
	case s.Key == "whole or ground":
		p.wholeOrGround = true
	case s.Key == "sold" && cutNames[language.CueNamed(s.Value)] != "":
		p.soldCut |= language.CueNamed(s.Value)
	case s.Key == "at home" && statePhrases[language.CueNamed(s.Value)] != "":
		p.atHome |= language.CueNamed(s.Value)
	case s.Key == "root":
		p.root = true
	case s.Key == "usually":
		p.usualCut = s.Value
	case s.Key == "drained is canned":
		p.drainedIsCanned = true
	default:
		return fmt.Errorf("%q is none of the settings that the file's header lists", s.Key+": "+s.Value)
	}
	return nil
}

func (n *number) set(s language.Setting) error {
	if s.Key != "one" && s.Key != "several" {
		return s.Unknown()
	}
	*n = number{stated: true, several: s.Key == "several"}
	return nil
}

func (k *kinds) set(s language.Setting) error {
	if s.Key != "joins" {
		return s.Unknown()
	}
	listed, err := food.NamedAll(language.SplitList(s.Value))
	*k = append(*k, listed...)
	return err
}

// boughtFor returns the food that is bought for a use of one of its parts, or nil.
func boughtFor(u use) *food.Food {
	row := purchases().Of(u.Food)
	if row.onlyCounted && !u.squeezed && (u.Unit.Kind != language.NoUnit || u.Low == 0) {
		return nil
	}
	return row.as
}

// aisleOf returns a food's aisle, and its state if that makes it another thing than the usual: dried thyme, cooked rice.
func aisleOf(s food.Form) (aisle string, state language.Cue) {
	row := places().Of(s.Food)
	listed := language.Fresh
	for state := range row {
		listed |= state
	}
	switch state = s.State(listed); {
	case row[state] != "" && row[state] != row[0]:
		return row[state], state
	case row[0] == "produce" && s.State(language.Treatments) == language.Pickled:
		return "condiments", 0
	case row[0] == "":
		return otherAisle, 0
	case purchases().Of(s.Food).wholeOrGround:
		return row[0], s.State(language.Powdered|language.Whole) &^ language.Whole
	case row[0] == "grains" || row[0] == "meat":
		return row[0], s.State(language.Cooked)
	}
	return row[0], 0
}
