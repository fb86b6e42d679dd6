package shopping

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/scale"
)

// pieces is a number of tins, bunches or whole things of one size.
type pieces struct {
	count, grams float64
	unit         *language.Unit
	size         string
}

// total is the sum of a product's amounts, as far as they can be added.
type total struct {
	form               food.Form
	system             scale.System
	grams, millilitres float64
	// volumeGrams is the weight of the millilitres, or NaN if some of it is not known.
	volumeGrams float64
	// beyondSpoons is set by any volume that was not given in spoons.
	beyondSpoons bool
	// inOunces is set by a weight that was given in them, as a label's 28 oz is.
	inOunces bool
	pieces   []pieces
	// unmeasured is set by a use without an amount, such as "parsley, to serve".
	unmeasured bool
}

func (l *List) total(w *want) total {
	t := total{form: food.Form{Food: w.food}, system: l.units}
	for _, u := range w.uses {
		if l.units == scale.AsPublished && t.system != scale.Metric && u.Unit.System != language.Unsure {
			t.system = cmp.Or(u.Unit.System, t.system)
		}
	}
	for _, u := range w.uses {
		switch {
		case u.Unit.Measures() && u.size == "" && u.Unit.System != language.Unsure:
			t.addMeasure(l.kitchen, u)
		case u.Low == 0, u.Unit.Kind == language.Vague && u.Grams < 1:
			t.unmeasured = true
		default:
			t.addPieces(pieces{u.Low, u.Grams, u.Unit, u.size})
		}
	}
	// One lemon gives both juice and zest.
	if len(w.parts) > 0 {
		items := slices.Max(slices.Collect(maps.Values(w.parts)))
		t.addPieces(pieces{count: items, grams: items * t.form.GramsIn(language.Unitless), unit: language.Unitless})
	}
	// The weights are those of the plain, fresh food: a cup of baby carrots is not two of them.
	row := purchases().Of(w.food)
	isFresh := w.state&^language.Fresh == 0 && w.aisle != "spices"
	if row.by != nil && isFresh && (w.variant == "" || row.by.Kind == language.Weight && len(t.pieces) == 0) {
		t.buyBy(row.by)
		if row.manyBy != nil {
			t.buyManyBy(row.manyBy)
		}
	}
	t.join()
	return t
}

func (t *total) addMeasure(k *scale.Kitchen, u use) {
	a, from := u.Amount, u.Unit.System
	switch {
	case t.system == scale.Metric && from == scale.US && u.Weighed && !u.Liquid():
		t.grams += u.Grams
		return
	case t.system == scale.Metric && from == scale.US && u.Millilitres > 0 && u.Liquid():
		a = language.Amount{Low: u.Millilitres, Unit: k.Reader().Unit("ml")}
	case from != scale.AsPublished && from != t.system, a.Unit.Name == "oz" && u.Liquid():
		a = k.Convert(a, t.system, u.Form)
	}
	if a.Unit.Kind == language.Weight {
		t.grams, t.inOunces = t.grams+a.Low*a.Unit.Base, t.inOunces || u.Unit.Name == "oz"
		return
	}
	t.millilitres += a.Low * a.Unit.Base
	t.volumeGrams += cmp.Or(u.Grams, math.NaN())
	t.beyondSpoons = t.beyondSpoons || from != scale.AsPublished
}

// addPieces takes 14 oz cans and 400 g tins for the same, and so one whose size is not given.
func (t *total) addPieces(p pieces) {
	const sameSize = 0.1
	i := slices.IndexFunc(t.pieces, func(other pieces) bool {
		sameUnit := other.unit.Name == p.unit.Name || isCan(other.unit) && isCan(p.unit) || isSachet(other.unit) && isSachet(p.unit)
		return sameUnit && (p.size == "" || other.size == "" || p.size == other.size || math.Abs(p.grams/p.count/(other.grams/other.count)-1) < sameSize)
	})
	if i < 0 {
		t.pieces = append(t.pieces, p)
		return
	}
	sum := &t.pieces[i]
	sum.count, sum.grams, sum.size = sum.count+p.count, sum.grams+p.grams, cmp.Or(sum.size, p.size)
}

// leavesSome reports whether what is bought has some to spare for a garnish: a bunch has, but not two onions that are both used.
func (t *total) leavesSome() bool {
	const leastSpare = 0.25
	return slices.ContainsFunc(t.pieces, func(p pieces) bool {
		return p.unit.Kind != language.NoUnit || roundUp(p.count, 1)-p.count >= leastSpare
	})
}

func isSachet(u *language.Unit) bool {
	return u.Name == "packet" || u.Name == "envelope" || u.Name == "sachet"
}

func isCan(u *language.Unit) bool { return u.Name == "can" || u.Name == "tin" || u.Name == "jar" }

// isWholeItem finds the units that may be the food itself: a fennel, a bulb of it.
func isWholeItem(u *language.Unit) bool { return u.Name == "" || u.Name == "head" || u.Name == "bulb" }

// weighable reports whether pieces can be turned into another amount. Tins are bought as tins.
func (p pieces) weighable() bool { return p.grams > 0 && p.unit.Kind != language.Packaged }

// buyBy turns cups of onion into onions. What was weighed throughout can be bought by weight, and stays.
func (t *total) buyBy(unit *language.Unit) {
	const slack = 0.1 // A bunch and a spoonful are one bunch.
	one := t.form.GramsIn(unit)
	if one == 0 || t.millilitres == 0 && len(t.pieces) == 0 {
		return
	}
	count := t.grams / one
	t.grams = 0
	if t.volumeGrams > 0 {
		count, t.millilitres, t.volumeGrams = count+t.volumeGrams/one, 0, 0
	}
	t.pieces = slices.DeleteFunc(t.pieces, func(p pieces) bool {
		switch {
		case p.unit.Name == unit.Name, isWholeItem(p.unit) && isWholeItem(unit) && t.form.GramsIn(p.unit) == one:
			count += p.count
		case p.weighable():
			count += p.grams / one
		default:
			return false
		}
		return true
	})
	if unit.Kind == language.Weight {
		t.grams = count * one
	} else if count > 0 {
		t.pieces = append(t.pieces, pieces{count: count - slack, unit: unit})
	}
}

// buyManyBy turns 25 cloves into 2 heads.
func (t *total) buyManyBy(unit *language.Unit) {
	for i, p := range t.pieces {
		if count := p.count * t.form.GramsIn(p.unit) / t.form.GramsIn(unit); count >= 1 {
			t.pieces[i] = pieces{count: count, unit: unit}
		}
	}
}

// join adds what is left through the food's weights: a liquid into a volume, and anything else into a weight.
// Beside tins of one size, it becomes more of them.
func (t *total) join() {
	if loose := t.grams + t.volumeGrams; len(t.pieces) == 1 && t.pieces[0].grams > 0 && !t.pieces[0].weighable() && loose > 0 {
		t.pieces[0].count *= 1 + loose/t.pieces[0].grams
		t.grams, t.millilitres = 0, 0
	}
	if t.grams > 0 || t.volumeGrams > 0 && len(t.pieces) > 0 {
		t.pieces = slices.DeleteFunc(t.pieces, func(p pieces) bool {
			if p.weighable() && !t.form.Liquid() {
				t.grams += p.grams
				return true
			}
			return false
		})
	}
	switch {
	case t.grams == 0 || t.millilitres == 0 || math.IsNaN(t.volumeGrams):
	case t.form.Liquid():
		t.millilitres, t.grams, t.beyondSpoons = t.millilitres*(1+t.grams/t.volumeGrams), 0, true
	default:
		t.grams, t.millilitres = t.grams+t.volumeGrams, 0
	}
}
