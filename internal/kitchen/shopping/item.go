package shopping

import (
	"cmp"
	"math"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/scale"
)

// item rounds a product's total up, and words it.
func (l *List) item(w *want) Purchase {
	t, words := l.total(w), l.kitchen.Reader()
	item := Purchase{Food: &NamedFood{w.food.ID, l.kitchen.Name(w.food, false)}, Amounts: l.amounts(t), Aisle: w.aisle, Recipes: w.recipes, Optional: !w.needed}
	var amounts, remarks []string
	several := w.plural
	for _, a := range item.Amounts {
		text := l.kitchen.Write(scale.Measure{Low: a.Quantity, Unit: a.Unit})
		if a.Size != "" {
			text += " (" + a.Size + ")"
		}
		if amounts = append(amounts, text); a.Unit == "" {
			several = a.Quantity > 1 || len(item.Amounts) > 1
		}
	}
	ground := ""
	if w.state == language.Powdered {
		ground = l.kitchen.NameWhen(w.food, language.Powdered)
	}
	if w.state != 0 && ground == "" && (len(item.Amounts) != 1 || !isCan(new(words.Unit(item.Amounts[0].Unit)))) {
		remarks = append(remarks, words.Say(statePhrases[w.state]))
	}
	if t.unmeasured && len(amounts) > 0 && len(t.pieces) == 0 {
		remarks = append(remarks, words.Say(language.SayMore))
	}
	if item.Optional {
		remarks = append(remarks, words.Say(language.SayOptional))
	}
	name := cmp.Or(w.name, ground, l.kitchen.Name(w.food, several))
	if len(amounts) > 0 && item.Amounts[len(amounts)-1].Unit != "" {
		name = words.AfterUnit(name)
	}
	item.Display = strings.TrimSpace(strings.Join(amounts, " + ") + " " + name)
	if len(remarks) > 0 {
		item.Display += " (" + strings.Join(remarks, ", ") + ")"
	}
	return item
}

func (l *List) amounts(t total) []PurchaseAmount {
	amounts := []PurchaseAmount{}
	inUnit := func(base float64, unit string) float64 { return base / l.kitchen.Reader().Unit(unit).Base }
	switch ounces := inUnit(t.grams, "oz"); {
	case t.grams == 0:
	case t.system != scale.US:
		amounts = append(amounts, metric(t.grams, "g", "kg"))
	case ounces > 15:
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
		amounts = append(amounts, PurchaseAmount{Quantity: roundUp(spoons, 1), Unit: "tbsp"})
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
