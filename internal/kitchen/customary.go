package kitchen

import (
	"math"

	"larder/internal/language"
	"larder/internal/wording"
)

// Ways to write an amount are compared by their cost: the share that they are off by, plus these.
const (
	// mostOff is the most that rounding may change an amount, unless nothing comes nearer.
	mostOff    = 0.12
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
	quarters = tool{{1. / 4, 3, 0}, {1. / 2, 10, 0}, {3. / 4, 3, 0}}
	// fine is for what is divided by eye: a tin, a stick of butter, a unit that we do not know.
	fine  = tool{{1. / 8, 1, 0}, {1. / 4, 3, 0}, {1. / 3, 2, 0.02}, {1. / 2, 6, 0}, {2. / 3, 2, 0.02}, {3. / 4, 3, 0}}
	tools = map[string]tool{
		"tsp":  {{1. / 8, 1, 0}, {1. / 4, 3, 0}, {1. / 3, 1, awkward}, {3. / 8, 1, awkward}, {1. / 2, 6, 0}, {2. / 3, 1, awkward}, {3. / 4, 3, 0}},
		"tbsp": {{1. / 2, 8, 0}},
		"cup":  {{1. / 4, 6, 0}, {1. / 3, 4, 0}, {1. / 2, 12, 0}, {2. / 3, 4, 0}, {3. / 4, 6, 0}},
		"oz":   {{1. / 8, 1, awkward}, {1. / 4, 3, 0.01}, {1. / 3, 1, awkward}, {1. / 2, 10, 0.01}, {2. / 3, 1, awkward}, {3. / 4, 3, 0.01}},
		"lb":   {{1. / 4, 6, 0}, {1. / 2, 12, 0}, {3. / 4, 6, 0}},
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
			extra++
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
	d := m.stuff.density()
	if tiny, ok := tooSmall(a, d.liquid); ok {
		return tiny
	}
	units := []string{"oz", "lb"}
	if a.Unit.Kind == language.Volume {
		units = []string{"tsp", "tbsp"}
		if m.cups || SystemOf(a.Unit) == US {
			units = append(units, "cup", "quart")
		}
	}
	if SystemOf(a.Unit) == US {
		units = append(units, a.Unit.Name)
	}
	// Nobody spoons out broccoli.
	bulky := d.cup > 0 && !d.liquid && !d.scooped
	best, least := Measure{}, math.Inf(1)
	for _, name := range units {
		unit := k.words.Unit(name)
		if name == a.Unit.Name {
			unit = *a.Unit
		}
		inUnit := times(a, a.Unit.Base/unit.Base)
		inUnit.Unit = &unit
		marks := tools[name]
		if marks == nil {
			marks = quarters
		}
		candidate, cost := marks.round(inUnit)
		if topped, toppedCost := toppedUp(inUnit); name == "cup" && !bulky && !m.estimate && toppedCost < cost {
			candidate, cost = topped, toppedCost
		}
		own := name == a.Unit.Name && !m.estimate
		if cost += bother(candidate, own, bulky); !own {
			cost += otherUnit
		}
		if cost < least {
			best, least = candidate, cost
		}
	}
	return best
}

// bother is the cost of a number that is too large or too small for its unit.
func bother(m Measure, own, bulky bool) float64 {
	switch v := m.Low; {
	case m.Unit == "tsp" && v >= 6, m.Unit == "tbsp" && (v > 12 || v >= 4 && bulky), m.Unit == "oz" && v >= 32:
		return lastResort + v/1000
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

// tooSmall words a volume that no spoon comes near: under ⅛ tsp, or between that and ¼.
func tooSmall(a language.Amount, liquid bool) (Measure, bool) {
	teaspoons := max(a.Low, a.High) * a.Unit.Base / teaspoonMillilitres
	if a.Unit.Kind != language.Volume || teaspoons >= 0.25/(1+mostOff) || offBy(0.125, teaspoons) <= mostOff {
		return Measure{}, false
	}
	switch {
	case liquid && teaspoons < 0.125:
		return Measure{Phrase: wording.AFewDrops}, true
	case liquid:
		return Measure{Phrase: wording.ADash}, true
	case teaspoons < 0.125:
		return Measure{Phrase: wording.APinch}, true
	}
	return Measure{Low: math.RoundToEven(teaspoons * pinchesInATeaspoon), Unit: "pinch"}, true
}

// count rounds a number of things, as finely as a cook would divide them.
func count(a language.Amount, s Stuff, sized bool) Measure {
	const tooSmallToCut = 10 // grams
	it, grams := itemOf(s.Food), s.GramsIn(a.Unit)
	unitless := a.Unit.Kind == language.NoUnit
	round := roundItems
	switch {
	case a.Unit.Kind == language.Vague, unitless && it.beaten, grams > 0 && grams < tooSmallToCut && a.Unit.Kind != language.Packaged && a.Unit.Kind != language.Length:
		round = func(v float64) float64 { return max(1, math.Round(v)) }
	case sized || a.Unit.Kind == language.Packaged || a.Unit.Kind == language.Length || s.Food == nil || grams == 0 && !unitless:
		round = func(v float64) float64 {
			if best, _ := fine.nearest(v); v < 3 || a.Unit.Kind == language.Packaged || offBy(math.Round(v), v) > mostOff {
				return best
			}
			return math.Round(v)
		}
	case it.whole:
		round = func(v float64) float64 {
			if v < 0.7 {
				return 0.5
			}
			return math.Round(v)
		}
	}
	if a.High == 0 {
		return measured(round(a.Low), 0, a.Unit.Name)
	}
	return measured(round(a.Low), round(a.High), a.Unit.Name)
}

// roundItems is for onions and lemons: whole ones where that is near, and else halves or quarters.
func roundItems(v float64) float64 {
	const near = 0.201
	switch {
	case v < 0.85:
		best, _ := tool{{1. / 4, 1, 0}, {1. / 3, 1, 0.1}, {1. / 2, 1, 0}, {3. / 4, 1, 0.05}}.nearest(v)
		return best
	case v >= 4 || offBy(math.Round(v), v) <= near && !isWhole(2*v):
		return math.Round(v)
	}
	return math.Round(2*v) / 2
}
