package scale

import (
	"math"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Ways to write an amount are compared by their cost: the share that they are off by, plus these.
const (
	// mostOff is the most that rounding may change an amount, unless nothing comes nearer.
	mostOff    = 0.125
	tooFarOff  = 1
	otherUnit  = 0.008
	twoUnits   = 0.05
	awkward    = 0.04
	lastResort = 0.13
)

// mark is a fraction that a measuring tool shows, for amounts below a number of units.
type mark struct{ fraction, below, cost float64 }

// tool is a unit with its marks. Whole numbers can always be measured.
type tool []mark

var (
	quarters = tool{{1. / 4, 5, 0}, {1. / 2, 10, 0}, {3. / 4, 5, 0}}
	// fine is for what is divided by eye: a tin, a stick of butter, a unit that we do not know.
	fine = tool{{1. / 8, 1, 0}, {1. / 4, 3, 0}, {1. / 3, 2, 0.02}, {1. / 2, 6, 0}, {2. / 3, 2, 0.02}, {3. / 4, 3, 0}}
	// inBetween fills the wide gaps between the marks below one.
	inBetween = tool{{1. / 3, 1, awkward}, {3. / 8, 1, awkward}, {5. / 8, 1, lastResort}, {2. / 3, 1, awkward}, {7. / 8, 1, lastResort}}
	tools     = map[string]tool{
		"tsp":   append(tool{{1. / 8, 1, 0}, {1. / 4, 3, 0}, {1. / 2, 6, 0}, {3. / 4, 3, 0}}, inBetween...),
		"tbsp":  {{1. / 4, 3, 0.1}, {1. / 2, 8, 0}, {3. / 4, 3, 0.1}},
		"cup":   {{1. / 4, 6, 0}, {1. / 3, 4, 0}, {1. / 2, 12, 0}, {2. / 3, 4, 0}, {3. / 4, 6, 0}},
		"oz":    append(tool{{1. / 8, 1, awkward}, {1. / 4, 3, 0.01}, {1. / 2, 10, 0.01}, {3. / 4, 3, 0.01}}, inBetween...),
		"stick": {{1. / 4, 6, 0}, {1. / 3, 1, 0}, {1. / 2, 12, 0}, {2. / 3, 1, 0}, {3. / 4, 6, 0}},
		"lb":    {{1. / 4, 6, 0}, {1. / 2, 12, 0}, {3. / 4, 6, 0}},
	}
)

// nearest returns the mark that costs least for an amount.
func (t tool) nearest(v float64) (best, cost float64) {
	if v == 0 {
		return 0, 0
	}
	cost = math.Inf(1)
	try := func(candidate, extra float64) {
		off := offBy(candidate, v)
		if off > mostOff {
			extra += tooFarOff
		}
		if off+extra < cost {
			best, cost = candidate, off+extra
		}
	}
	try(max(1, math.Round(v)), 0)
	for _, m := range t {
		if candidate := math.Floor(v) + m.fraction; candidate < m.below {
			try(candidate, m.cost)
		}
	}
	return best, cost
}

func (t tool) round(a language.Amount) (Measure, float64) {
	low, lowCost := t.nearest(a.Low)
	high, highCost := t.nearest(a.High)
	return measured(low, high, a.Unit.Name), max(lowCost, highCost)
}

// customary chooses among spoons and cups, or ounces and pounds.
func (k *Kitchen) customary(a language.Amount, m manner) Measure {
	d := m.Form.Density()
	if a.Unit.Name == "oz" && d.Liquid && a.Low < 0.25 { // less than a bar's jigger shows
		a = times(a, k.reader.Unit("fl oz").Base/food.TeaspoonMillilitres)
		a.Unit = k.reader.Unit("tsp")
	}
	if tiny, ok := tooSmall(a, d.Liquid); ok {
		return tiny
	}
	units := []string{"oz", "lb"}
	if a.Unit.Name == "oz" && d.Liquid { // fluid ounces never make a pound
		units = nil
	} else if a.Unit.Kind == language.Volume {
		units = []string{"tsp", "tbsp"}
		if m.cups || a.Unit.System == US {
			units = append(units, "cup")
		}
		if d.Liquid && a.Unit.System == US {
			units = append(units, "quart")
		}
	}
	if a.Unit.System == US || a.Unit.System == language.Local {
		units = append(units, a.Unit.Name)
	}
	units = slices.DeleteFunc(units, func(name string) bool { return name == m.notIn && name != a.Unit.Name })
	// Nobody spoons out broccoli.
	bulky := d.Cup > 0 && !d.Liquid && !d.Scooped
	best, least := Measure{}, math.Inf(1)
	for _, name := range units {
		unit := m.country.Measure(k.reader.Unit(name))
		if name == a.Unit.Name {
			unit = a.Unit
		}
		inUnit := times(a, a.Unit.Base/unit.Base)
		inUnit.Unit = unit
		marks := tools[name]
		if marks == nil {
			marks = quarters
		}
		candidate, cost := marks.round(inUnit)
		exactCups := name == "cup" && unit.System == US && !m.estimate
		if topped, toppedCost := toppedUp(inUnit); exactCups && toppedCost < cost && (!bulky || cost > tooFarOff) {
			candidate, cost = topped, toppedCost
		}
		own := name == a.Unit.Name && !m.estimate
		cost += bother(candidate, own, bulky)
		if !own {
			cost += otherUnit
		}
		if cost < least {
			best, least = candidate, cost
		}
	}
	switch {
	case least < tooFarOff || a.High > 0:
	case a.Unit.Kind == language.Weight && !d.Liquid: // too little for a scale in ounces
		return metric(times(a, a.Unit.Base), true)
	case best.Unit == "tsp":
		return justOver(a.Low*a.Unit.Base/food.TeaspoonMillilitres, d.Liquid)
	}
	return best
}

// bother is the cost of a number that is too large or too small for its unit.
func bother(m Measure, own, bulky bool) float64 {
	switch v := m.Low; {
	case m.Unit == "tsp" && v > 5, m.Unit == "tbsp" && v > 12, m.Unit == "oz" && v > 24:
		return lastResort + v/1000
	case m.Unit == "tbsp" && v >= 4 && bulky:
		return 2 * awkward
	case m.Unit == "quart" && !own && v < 4, m.Unit == "lb" && v < 1 && !own, m.Unit == "tbsp" && v < 1:
		return lastResort
	case m.Unit == "tbsp" && v >= 8, m.Unit == "cup" && v > 16, (m.Unit == "quart" || m.Unit == "gallon") && v < 1:
		return awkward
	case m.Unit == "tsp" && v >= 3, m.Unit == "tbsp" && v >= 4, m.Unit == "oz" && v >= 16:
		return awkward / 2
	}
	return 0
}

// toppedUp writes cups as "1 cup + 2 tbsp".
func toppedUp(cups language.Amount) (Measure, float64) {
	const tablespoons = 16
	full := math.Floor(cups.Low*4) / 4
	m := Measure{Low: full, Unit: cups.Unit.Name, Tablespoons: math.Round((cups.Low - full) * tablespoons)}
	if cups.High > 0 || full < 0.5 || m.Tablespoons < 1 || m.Tablespoons > 3 {
		return m, math.Inf(1)
	}
	return m, twoUnits + offBy(full+m.Tablespoons/tablespoons, cups.Low)
}

// tooSmall words a volume that is less than the smallest spoon.
func tooSmall(a language.Amount, liquid bool) (Measure, bool) {
	const smallestSpoon = 1. / 8
	teaspoons := max(a.Low, a.High) * a.Unit.Base / food.TeaspoonMillilitres
	return Measure{Phrase: aLittle(teaspoons, liquid)}, a.Unit.Kind == language.Volume && teaspoons < smallestSpoon/(1+mostOff)
}

// justOver words teaspoons that fall between two marks: "⅛ tsp + a pinch".
func justOver(teaspoons float64, liquid bool) Measure {
	mark := math.Floor(teaspoons*8) / 8
	return Measure{Low: mark, Unit: "tsp", Phrase: aLittle(teaspoons-mark, liquid)}
}

func aLittle(teaspoons float64, liquid bool) language.Phrase {
	switch {
	case !liquid:
		return language.SayAPinch
	case teaspoons > 1./food.PinchesInATeaspoon+0.01:
		return language.SayADash
	}
	return language.SayAFewDrops
}
