// Package shopping merges the lines of several recipes into a list of things to buy.
package shopping

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
	"larder/internal/kitchen/wording"
	"larder/internal/recipe"
)

// Purchase is one thing to buy.
type Purchase struct {
	Food     *NamedFood       `json:"food,omitempty" doc:"Absent for a line that is not recognised."`
	Amounts  []PurchaseAmount `json:"amounts" doc:"Rounded up. There are several when they cannot be added, and none when no recipe says how much."`
	Display  string           `json:"display" doc:"The item as a shopper should read it."`
	Aisle    string           `json:"aisle" enum:"produce,bakery,meat,fish,dairy,frozen,grains,canned,baking,spices,condiments,snacks,drinks,other" doc:"Where a shop keeps it."`
	Recipes  []string         `json:"recipes" doc:"The ids of the recipes that use it."`
	Optional bool             `json:"optional,omitempty" doc:"Only optional lines ask for it."`
}

// NamedFood is a food's id, and its name in the list's language.
type NamedFood struct {
	ID   string `json:"id" doc:"The food's id, the same in every language."`
	Name string `json:"name" doc:"Its name, to show."`
}

// PurchaseAmount is a number of a unit or, without one, of the food itself.
type PurchaseAmount struct {
	Quantity float64 `json:"quantity" doc:"How much to buy, in unit."`
	Unit     string  `json:"unit,omitempty" doc:"The unit of quantity, such as g or cup. Absent for things that are counted."`
	Size     string  `json:"size,omitempty" doc:"Of each tin or piece, in the publisher's words."`
}

// List gathers what recipes need and a cook lacks.
type List struct {
	kitchen *scale.Kitchen
	cook    *pantry.Stock
	units   scale.System
	wants   []*want
	// unknown holds the lines that are not recognised.
	unknown []*unknownLine
}

// product is what tells one thing on the list from another.
type product struct {
	food  *food.Food
	state wording.Cue
	// name is the publisher's, when it promises what the food's own name does not: "gluten-free beer".
	name string
}

// want is all that the recipes take of one product.
type want struct {
	product
	aisle string
	uses  []scale.Use
	// parts holds how many of the food it takes for each of its parts: its yolks, its zest.
	parts   map[*food.Food]float64
	recipes []string
	// needed is set by a line that is not optional, and plural by one that names several.
	needed, plural bool
}

// NewList returns an empty list, which is written in the reader's language.
func NewList(reader *food.Reader, cook *pantry.Stock, units scale.System) *List {
	return &List{kitchen: scale.For(reader), cook: cook, units: units}
}

// Add puts an annotated recipe on the list.
func (l *List) Add(r *recipe.Recipe, size scale.Size) error {
	adjusted, err := scale.Adjust(r, size, l.units)
	if err != nil {
		return err
	}
	k := scale.Of(r)
	for i, line := range parse.ReadLines(k.Reader(), r.Ingredients) {
		switch {
		case l.cook.Has(line):
		case !line.Known:
			l.addUnknown(k, r.ID, &adjusted.Ingredients[i], cmp.Or(adjusted.Scale, 1))
		default:
			for _, use := range l.lacking(line, k.Uses(&r.Ingredients[i])) {
				w := l.add(use.Times(cmp.Or(adjusted.Scale, 1)), line)
				w.plural = w.plural || scale.NamesSeveral(k.Reader(), r.Ingredients[i].Name, w.food)
				w.recipes = withID(w.recipes, r.ID)
			}
		}
	}
	return nil
}

// lacking returns a use for each need of a line that the cook lacks, and for what
// it adds to them, as the yolk of "2 eggs plus 1 yolk". Of alternatives it takes the first.
func (l *List) lacking(line parse.Line, uses []scale.Use) (lacked []scale.Use) {
	needs := slices.Clone(line.Needs)
	for _, use := range uses {
		if !slices.ContainsFunc(needs, func(need parse.Need) bool { return slices.Contains(need.AnyOf, use.Food) }) && use.Food != nil {
			needs = append(needs, parse.Need{AnyOf: []*food.Food{use.Food}})
		}
	}
	for _, need := range needs {
		one := line
		if one.Needs = []parse.Need{need}; l.cook.Has(one) {
			continue
		}
		before := len(lacked)
		for _, use := range uses {
			if slices.Contains(need.AnyOf, use.Food) {
				lacked = append(lacked, use)
			}
		}
		if len(lacked) == before {
			lacked = append(lacked, uses[0].For(need.AnyOf[0]))
		}
	}
	return lacked
}

func (l *List) add(use scale.Use, line parse.Line) *want {
	if use.Part != nil && embeddedShop().purchases.Of(use.Part).as != nil {
		use.Food = use.Part
	}
	// "2 sticks cinnamon" are cinnamon sticks.
	if kind := food.English().Named(use.Food.Name + " " + use.Unit.Name); use.Unit.Kind == language.Counted && kind != nil && kind.Parent == use.Food {
		use.Food, use.Unit = kind, &language.Unit{}
	}
	part, whole := use.Food, boughtFor(use)
	stuff := use.Stuff
	if whole != nil {
		stuff = scale.Stuff{Food: whole}
	}
	if use.Unit.Name == "can" || use.Unit.Name == "tin" {
		stuff.States = append([]wording.Cue{wording.Canned}, stuff.States...)
	}
	aisle, state := find(stuff)
	p := product{food: stuff.Food, state: state}
	if len(line.Needs) == 1 && slices.Contains(line.Needs[0].AnyOf, part) && part.RulesOut&^line.RulesOut != 0 {
		p.name = strings.ToLower(line.Name)
	}
	i := slices.IndexFunc(l.wants, func(w *want) bool { return w.product == p })
	if i < 0 {
		i, l.wants = len(l.wants), append(l.wants, &want{product: p, aisle: aisle, parts: map[*food.Food]float64{}})
	}
	w := l.wants[i]
	w.needed = w.needed || !line.Optional
	if whole == nil {
		w.uses = append(w.uses, use)
	} else {
		w.parts[part] += itemsFor(use)
	}
	return w
}

// itemsFor returns how many eggs or lemons give an amount of yolk or juice.
func itemsFor(use scale.Use) float64 {
	if one := use.GramsIn(&language.Unit{}); use.Unit.Kind != language.NoUnit && use.Grams > 0 {
		return use.Grams / one
	}
	if use.Unit.Kind == language.NoUnit && use.Low > 0 {
		return use.Low
	}
	return 1
}

func withID(ids []string, more ...string) []string {
	for _, id := range more {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Items returns the list by aisle, and within an aisle by name. It is never nil. Call it once.
func (l *List) Items() []Purchase {
	items := []Purchase{}
	for _, w := range l.merged() {
		items = append(items, l.item(w))
	}
	slices.SortStableFunc(items, func(a, b Purchase) int {
		return cmp.Or(slices.Index(aisles, a.Aisle)-slices.Index(aisles, b.Aisle), strings.Compare(language.Fold(a.Food.Name), language.Fold(b.Food.Name)))
	})
	for _, line := range l.unknown {
		items = append(items, line.purchase())
	}
	return items
}

// merged lets "flour" join "all-purpose flour", where a shop sells the two as one thing.
func (l *List) merged() []*want {
	wants := slices.Clone(l.wants)
	for _, w := range l.wants {
		kind := w.kindAmong(wants)
		if kind == nil {
			continue
		}
		kind.uses, kind.recipes = append(kind.uses, w.uses...), withID(kind.recipes, w.recipes...)
		kind.needed, kind.plural = kind.needed || w.needed, kind.plural || w.plural
		for part, items := range w.parts {
			kind.parts[part] += items
		}
		wants = slices.DeleteFunc(wants, func(other *want) bool { return other == w })
	}
	return wants
}

// kindAmong returns the want that this one joins, or nil.
func (w *want) kindAmong(wants []*want) *want {
	row := embeddedShop().joins[w.food]
	if row == nil {
		return nil
	}
	for _, kind := range *row {
		if i := slices.IndexFunc(wants, func(other *want) bool { return other.product == product{kind, w.state, w.name} }); i >= 0 {
			return wants[i]
		}
	}
	return nil
}
