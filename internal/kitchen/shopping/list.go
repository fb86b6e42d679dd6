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
	"larder/internal/recipe"
)

// Purchase is one thing to buy.
type Purchase struct {
	ID       string           `json:"id" doc:"Unique in the list, and the same whatever the units, language and amounts. Keep a cook's ticks by it."`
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
	// taken is what the recipes so far use of the cook's stated amounts.
	taken     *pantry.Tally
	units     scale.System
	wants     []*want
	byProduct map[product]*want
	// unknown holds the lines that are not recognised.
	unknown   []*unknownLine
	byWording map[string]*unknownLine
}

// NewList returns an empty list, which is written in the reader's language.
func NewList(reader *food.Reader, cook *pantry.Stock, units scale.System) *List {
	return &List{
		kitchen: scale.For(reader), cook: cook, taken: cook.NewTally(), units: units,
		byProduct: map[product]*want{}, byWording: map[string]*unknownLine{},
	}
}

// Add puts an annotated recipe on the list.
func (l *List) Add(r *recipe.Recipe, size scale.Size) error {
	read := parse.Of(r)
	factor, err := size.Factor(read.Yield, r.Servings)
	if err != nil {
		return err
	}
	// In a language that we lack, a known word is a coincidence: the Swedish "citron" is a lemon. A few lines prove less.
	const fewestLines = 5
	foreign := read.IsMostlyUnknown()
	for i := range read.Lines {
		line := &read.Lines[i]
		unknown := !line.Known || foreign && (line.Guessed || len(read.Lines) >= fewestLines)
		switch {
		case read.NothingToBuy(i), unknown && l.cook.Has(*line):
		case unknown:
			l.addUnknown(unknownLine{kitchen: scale.For(read.Reader), ing: r.Ingredients[i], line: line, factor: factor, recipes: []string{r.ID}})
		default:
			l.addKnown(read, r.ID, line, factor*read.Correction(i))
		}
	}
	return nil
}

func (l *List) addKnown(read *parse.Reading, id string, line *parse.Line, factor float64) {
	rd := read.Reader
	for _, need := range needsOf(rd, line) {
		one := *line
		one.Needs = []parse.Need{need}
		sense := localSenseOf(read, line, need)
		if sense != nil { // A cook may have it under either name.
			one.Needs[0].AnyOf = append(slices.Clone(need.AnyOf), sense.means)
		}
		lacking := 1.0
		if l.cook.Has(one) {
			lacking = l.taken.Take(one.Needs[0], factor)
		}
		if lacking == 0 {
			continue
		}
		for _, u := range usesOf(line, need, factor*lacking) {
			u = u.byWeight(l.units)
			u.plural = line.NamesSeveral(rd, u.Food)
			written := cmp.Or(boughtFor(u), u.Food)
			if sense != nil {
				sense.apply(&u)
			}
			w := l.add(u, rd, line)
			if sense != nil && sense.country != "" && rd == l.kitchen.Reader() && !rd.IsEnglish() {
				w.called = written
			}
			w.recipes = withID(w.recipes, id)
		}
	}
}

// product is what tells one thing on the list from another.
type product struct {
	food  *food.Food
	state language.Cue
	// variant holds the publisher's words that make it another thing to buy: "boneless", "gluten-free beer".
	variant string
}

// want is all that the recipes take of one product.
type want struct {
	product
	// called is the food whose name the list's readers use for this one, or nil: Brazil's "limão" for a lime.
	called *food.Food
	aisle  string
	uses   []use
	// parts holds how many of the food it takes for each of its parts: its yolks, its zest.
	parts   map[*food.Food]float64
	recipes []string
	// needed is set by a line that is not optional.
	needed bool
}

func (l *List) add(u use, rd *food.Reader, line *parse.Line) *want {
	if u.taken != nil && purchases().Of(u.taken).as != nil {
		u.Food = u.taken
	}
	// "2 sticks cinnamon" are cinnamon sticks.
	if kind := food.ByID(u.Food.ID + "-" + u.Unit.Name); u.Unit.Kind == language.Counted && kind != nil && kind.Parent == u.Food {
		u.Food, u.Unit, u.named = kind, language.Unitless, false
	}
	if u.Unit.Name == "recipe" && u.GramsIn(language.Unitless) == 0 && u.Density().Cup > 0 { // A recipe of sauce is no count of sauces.
		u.Low = 0
	}
	// A leaf of bay leaf is one of them, and so are a recipe of pie crust and a "Stück" of melon.
	isItem := (!rd.IsEnglish() || u.Food.Produce && u.Low > 1) && u.GramsIn(language.Unitless) > 0
	if name := u.Unit.Name; strings.HasSuffix(u.Food.ID, "-"+name) || name == "recipe" || name == "piece" && isItem {
		u.Unit = language.Unitless
	}
	form, whole := u.Form, boughtFor(u)
	if whole != nil {
		form = food.Form{Food: whole}
	} else if u.named {
		u.name = publishersName(rd, line)
		// The Dutch "kruiden" are herbs or spices, as their examples show.
		if spice := food.ByID("spice"); form.Food.ID == "herb" && len(u.name.examples) > 0 && u.name.examples[0].Is(spice) {
			form.Food = spice
		}
	}
	atHome := doneAtHome(form.Food, line)
	form.States = slices.DeleteFunc(slices.Clone(statesWhenBought(form, u.Unit, line)), func(c language.Cue) bool { return c&atHome != 0 })
	aisle, state := aisleOf(form)
	if (aisle == "meat" || aisle == "fish") && u.size == "" {
		u.size = u.weightOfOne
	}
	p := product{form.Food, state, u.name.variant}
	w := l.byProduct[p]
	if w == nil {
		w = &want{product: p, aisle: aisle, parts: map[*food.Food]float64{}}
		l.wants, l.byProduct[p] = append(l.wants, w), w
	}
	w.needed = w.needed || !line.Optional
	if whole == nil {
		w.uses = append(w.uses, u)
	} else {
		w.parts[u.Food] += itemsFor(u)
	}
	return w
}

// itemsFor returns how many eggs or lemons give an amount of yolk or juice.
func itemsFor(u use) float64 {
	if one := u.GramsIn(language.Unitless); u.Unit.Kind != language.NoUnit && u.Grams > 0 {
		return u.Grams / one
	}
	if u.Unit.Kind == language.NoUnit && u.Low > 0 {
		return u.Low
	}
	return 0.5 // "a squeeze", "to garnish"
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
		if a.Aisle != b.Aisle {
			return slices.Index(aisles, a.Aisle) - slices.Index(aisles, b.Aisle)
		}
		return strings.Compare(language.Fold(a.Food.Name), language.Fold(b.Food.Name))
	})
	for _, line := range l.unknown {
		items = append(items, line.purchase(l.units))
	}
	return items
}

// merged lets "flour" join "all-purpose flour", where a shop sells the two as one thing.
func (l *List) merged() (wants []*want) {
	for _, w := range l.wants {
		kind := l.kindJoinedBy(w)
		if kind == nil {
			wants = append(wants, w)
			continue
		}
		kind.uses, kind.recipes = append(kind.uses, w.uses...), withID(kind.recipes, w.recipes...)
		kind.needed = kind.needed || w.needed
		for part, items := range w.parts {
			kind.parts[part] += items
		}
	}
	return wants
}

func (l *List) kindJoinedBy(w *want) *want {
	if row := joins()[w.food]; row != nil {
		for _, kind := range *row {
			if other := l.byProduct[product{kind, w.state, w.variant}]; other != nil {
				return other
			}
		}
	}
	if usual := purchases().Of(w.food).usualCut; usual != "" && w.variant == "" {
		return l.byProduct[product{w.food, w.state, usual}]
	}
	// "Oregano, to garnish" is some of the fresh oregano.
	if w.state == 0 && !slices.ContainsFunc(w.uses, func(u use) bool { return u.Low > 0 }) {
		return l.byProduct[product{w.food, language.Fresh, w.variant}]
	}
	return nil
}

// SamePage notes that a recipe which is on the list also goes by another id.
func (l *List) SamePage(id, other string) {
	alias := func(ids []string) []string {
		if slices.Contains(ids, id) {
			return withID(ids, other)
		}
		return ids
	}
	for _, w := range l.wants {
		w.recipes = alias(w.recipes)
	}
	for _, line := range l.unknown {
		line.recipes = alias(line.recipes)
	}
}
