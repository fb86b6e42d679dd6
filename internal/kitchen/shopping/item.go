package shopping

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/scale"
)

// item rounds a product's total up, and words it.
func (l *List) item(w *want) Purchase {
	t, rd := l.total(w), l.kitchen.Reader()
	item := Purchase{
		ID: w.id(), Food: &NamedFood{w.food.ID, l.kitchen.Name(w.food, false)},
		Amounts: l.amounts(t), Aisle: w.aisle, Recipes: w.recipes, Optional: !w.needed,
	}
	shown, remarks := item.Amounts, []string(nil)
	// A bare count that cannot be added to the rest follows the name, which then need not agree with both.
	isBare := func(a PurchaseAmount) bool { return a.Unit == "" }
	hasUnit := func(a PurchaseAmount) bool { return a.Unit != "" }
	if slices.ContainsFunc(shown, isBare) && slices.ContainsFunc(shown, hasUnit) {
		remarks = []string{"+ " + l.written(slices.DeleteFunc(slices.Clone(shown), hasUnit))}
		shown = slices.DeleteFunc(slices.Clone(shown), isBare)
	}
	name, saysState := l.name(w, shown)
	item.Display = name
	if w.variant != "" {
		remarks = append(remarks, l.particulars(w.lead().name)...)
	}
	if w.state != 0 && !saysState && (len(shown) != 1 || !isCan(rd.Unit(shown[0].Unit))) {
		remarks = append(remarks, rd.Say(statePhrases[w.state]))
	}
	if t.unmeasured && len(shown) > 0 && !t.leavesSome() {
		remarks = append(remarks, rd.Say(language.SayMore))
	}
	if item.Optional {
		remarks = append(remarks, rd.Say(language.SayOptional))
	}
	if len(remarks) > 0 {
		item.Display += " (" + strings.Join(remarks, ", ") + ")"
	}
	return item
}

// particulars returns what a line says of its product beside the name: a comment, and the foods that it suggests.
func (l *List) particulars(n shopName) (remarks []string) {
	for _, f := range n.examples {
		remarks = append(remarks, l.kitchen.Name(f, numbers().Of(f).several))
	}
	if len(remarks) > 1 && n.line.Has(language.Or) {
		remarks = []string{strings.Join(remarks, " / ")}
	}
	if n.note != "" {
		remarks = slices.Insert(remarks, 0, n.note)
	}
	return remarks
}

// id is made of what tells the product from others, none of which depends on the list's units or language.
func (p product) id() string {
	parts := slices.DeleteFunc([]string{p.food.ID, string(statePhrases[p.state]), strings.ReplaceAll(p.variant, " ", "-")}, func(s string) bool { return s == "" })
	return strings.Join(parts, ".")
}

// name returns the amounts with the product's name, and whether that says its state.
func (l *List) name(w *want, amounts []PurchaseAmount) (_ string, saysState bool) {
	rd, count, several := l.kitchen.Reader(), 0.0, w.plural()
	unit := language.Unitless
	if len(amounts) > 0 {
		last := amounts[len(amounts)-1]
		unit = rd.Unit(last.Unit)
		switch {
		case unit.Kind == language.NoUnit && !isMassNoun(w):
			count, several = last.Quantity, last.Quantity > 1 || len(amounts) > 1
		case unit.Kind == language.Counted && unit.Name != "bunch":
			several = false // "3 heads cauliflower"
		}
	}
	called := cmp.Or(w.called, w.food)
	name := l.kitchen.Name(called, several)
	if own, ok := l.sharedName(w, amounts); ok {
		if len(amounts) == 1 && own.line.Main != nil && own.line.Main.UnitInName && unit.Name == own.line.Main.Unit.Name { // "12 pineapple rings"
			count, unit, amounts = amounts[0].Quantity, language.Unitless, []PurchaseAmount{{Quantity: amounts[0].Quantity, Size: amounts[0].Size}}
		}
		name, saysState = own.write(w.food, count), own.says(w.state)
	} else if ground := l.kitchen.NameWhen(w.food, w.state&language.Powdered); ground != "" {
		name, saysState = ground, true
	} else if w.variant != "" && len(l.particulars(w.lead().name)) == 0 && !isGroup(w.food) {
		name += " (" + w.lead().name.line.Name + ")"
	}
	if first, rest, ok := strings.Cut(name, " "); ok && isCan(unit) && rd.IsEnglish() && rd.NameSays(first, language.Canned) { // "1 can canned tomatoes"
		name = rest
	}
	if unit.Kind != language.NoUnit {
		name = rd.AfterUnit(name)
	}
	return strings.TrimSpace(l.written(amounts) + " " + name), saysState
}

// plural goes by the lines that give an amount, if any do. The "sugars" of a list of toppings make no cups of sugars.
// A line in another language is a poor guide, so the data comes first.
func (w *want) plural() bool {
	if n := numbers().Of(w.food); n.stated {
		return n.several
	}
	measured := slices.ContainsFunc(w.uses, func(u use) bool { return u.Low > 0 })
	return isGroup(w.food) || slices.ContainsFunc(w.uses, func(u use) bool { return u.plural && (u.Low > 0 || !measured) })
}

// isMassNoun finds a food that is measured and never counted: "2 sour cream" are two tubs.
func isMassNoun(w *want) bool {
	form := food.Form{Food: w.food}
	return !w.plural() && form.Density().Cup > 0 && form.GramsIn(language.Unitless) == 0 && w.variant == ""
}

func (l *List) written(amounts []PurchaseAmount) string {
	var parts []string
	for _, a := range amounts {
		text := l.kitchen.Write(scale.Measure{Low: a.Quantity, Unit: a.Unit})
		if a.Size != "" {
			text += " (" + a.Size + ")"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " + ")
}

func (l *List) amounts(t total) []PurchaseAmount {
	const usToMetricSpoon = 14.787 / 15
	amounts := []PurchaseAmount{}
	inUnit := func(base float64, unit string) float64 { return base / l.kitchen.Reader().Unit(unit).Base }
	switch ounces := inUnit(t.grams, "oz"); {
	case t.grams == 0:
	case t.system != scale.US:
		amounts = append(amounts, metric(t.grams, "g", "kg"))
	case ounces > 31 || ounces > 15 && (!t.inOunces || roundUp(ounces, 1) == 16):
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(inUnit(t.grams, "lb"), 0.25), Unit: "lb"})
	default:
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(ounces, 1), Unit: "oz"})
	}
	switch spoons, cups := inUnit(t.millilitres, "tbsp"), inUnit(t.millilitres, "cup"); {
	case t.millilitres == 0:
	case t.system == scale.Metric && (t.beyondSpoons || cups > 1):
		amounts = append(amounts, metric(t.millilitres, "ml", "l"))
	case spoons < 0.95:
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(inUnit(t.millilitres, "tsp"), 0.25), Unit: "tsp"})
	case spoons < 3.9:
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(spoons, 0.5), Unit: "tbsp"})
	case t.system != scale.US:
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(spoons*usToMetricSpoon, 1), Unit: "tbsp"})
	default:
		amounts = append(amounts, PurchaseAmount{Quantity: min(roundUp(cups, 1./4), roundUp(cups, 1./3)), Unit: "cup"})
	}
	for _, p := range t.pieces {
		amounts = append(amounts, PurchaseAmount{roundUp(p.count, 1), p.unit.Name, p.size})
	}
	return amounts
}

func metric(v float64, small, large string) PurchaseAmount {
	switch {
	case v <= 20:
		return PurchaseAmount{Quantity: roundUp(v, 1), Unit: small}
	case v <= 990:
		return PurchaseAmount{Quantity: roundUp(v, 5), Unit: small}
	}
	return PurchaseAmount{Quantity: roundUp(v/1000, 0.05), Unit: large}
}

// roundUp goes to the next step, but not for the last digits that a conversion leaves.
func roundUp(v, step float64) float64 {
	const slack = 0.02
	return math.Round(max(1, math.Ceil(v/step-slack))*step*1000) / 1000
}
