package scale

import (
	"math"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// System is a family of units.
type System = language.System

// The systems that amounts can be converted to.
const (
	AsPublished System = ""
	Metric             = language.Metric
	US                 = language.US
)

// Measure is an amount that can be measured out in a kitchen.
type Measure struct {
	// High is 0 unless it is a range.
	Low, High float64
	Unit      string
	// Tablespoons are added to a number of cups.
	Tablespoons float64
	// Phrase is a part that is too small to measure. Without a Low it is the whole amount.
	Phrase language.Phrase
}

// several reports whether the measure's noun is in the plural.
func (m Measure) several() bool { return max(m.Low, m.High) > 1 }

// measured returns a Measure whose ends may have been rounded to one.
func measured(low, high float64, unit string) Measure {
	if high <= low {
		high = 0
	}
	return Measure{Low: low, High: high, Unit: unit}
}

// times returns an amount multiplied by a factor.
func times(a language.Amount, factor float64) language.Amount {
	a.Low, a.High = a.Low*factor, a.High*factor
	return a
}

func offBy(rounded, exact float64) float64 { return math.Abs(rounded/exact - 1) }

// manner is what the choice of a unit depends on, beside the amount.
type manner struct {
	Form food.Form
	// cups may be used for many spoons.
	cups bool
	// country gives the sizes of spoons and cups, for an amount that stays in the recipe's own measures.
	country *language.Country
	// notIn is a unit that will not do, since the line gives the amount in it already.
	notIn string
	// estimate marks a converted amount, whose last digits mean nothing.
	estimate bool
}

// measure rounds a volume or weight, in the unit of its system that measures it best.
func (k *Kitchen) measure(a language.Amount, m manner) Measure {
	const leastMillilitres, mostSpoonMillilitres = 1, 1.01 * food.CupMillilitres
	base := times(a, a.Unit.Base)
	switch {
	case a.Unit.System == language.Unsure: // No other unit can stand for it.
		if rounded, cost := fine.round(a); cost < tooFarOff {
			return rounded
		}
		return measured(significant(a.Low), significant(a.High), a.Unit.Name)
	case a.Unit.Kind == language.Volume && base.Low < leastMillilitres:
		return k.customary(a, m)
	case a.Unit.System == Metric, a.Unit.IsSpoon() && !m.cups && base.Low > mostSpoonMillilitres:
		return metric(base, m.estimate || a.Unit.IsSpoon())
	}
	return k.customary(a, m)
}

// metric rounds grams or millilitres. The amount's Unit is the one that the publisher used.
func metric(base language.Amount, estimate bool) Measure {
	low, high := roundMetric(base.Low, estimate), roundMetric(base.High, estimate)
	divides := func(step float64) bool { return isWhole(low/step) && isWhole(high/step) }
	small, large := "g", "kg"
	if base.Unit.Kind == language.Volume {
		small, large = "ml", "l"
	}
	switch own := base.Unit; {
	case low >= 1000 && divides(10):
		return measured(low/1000, high/1000, large)
	case own.System == Metric && own.Base > 1 && own.Base < 1000 && low >= own.Base/2 && divides(own.Base/2):
		return measured(low/own.Base, high/own.Base, own.Name)
	case low < 1 && !divides(0.1):
		return measured(low*1000, high*1000, "mg")
	}
	return measured(low, high, small)
}

// roundMetric keeps a whole number that is exact. Any other becomes the roundest number near it.
func roundMetric(v float64, estimate bool) float64 {
	if v == 0 || !estimate && isWhole(v) && v >= 1 {
		return math.Round(v)
	}
	for _, step := range []float64{100, 50, 25, 10, 5, 1, 0.5, 0.1, 0.01, 0.001} {
		slack := 0.02
		if step <= 1 || step == 5 && estimate {
			slack = 0.07
		}
		if rounded := math.Round(v/step) * step; offBy(rounded, v) <= slack && (step != 25 || v < 1000) {
			return rounded
		}
	}
	return max(v, 0.001)
}

func isWhole(v float64) bool { return math.Abs(v-math.Round(v)) < 1e-6 }

// Convert returns a measure in the base unit of another system, by the food's density
// where that system measures the food in another way.
func (k *Kitchen) Convert(a language.Amount, to System, s food.Form) language.Amount {
	d := s.Density()
	byVolume := a.Unit.Kind == language.Volume
	base := a.Unit.Base
	switch {
	case a.Unit.Name == "oz" && d.Liquid: // "2 oz gin" means fluid ounces
		byVolume, base = true, k.reader.Unit("fl oz").Base
	case d.Cup == 0:
	case to == Metric && byVolume && !d.Liquid:
		byVolume, base = false, base*d.Cup/food.CupMillilitres
	case to == US && !byVolume && (d.Liquid || d.Scooped):
		byVolume, base = true, base*food.CupMillilitres/d.Cup
	}
	name := "g"
	switch {
	case to == US && byVolume:
		name = "cup"
	case to == US:
		name = "oz"
	case byVolume:
		name = "ml"
	}
	a.Unit = k.reader.Unit(name)
	return times(a, base/a.Unit.Base)
}

// inSystem converts a measure and rounds it.
func (k *Kitchen) inSystem(a language.Amount, to System, s food.Form) Measure {
	const leastOunces = 0.4
	converted := k.Convert(a, to, s)
	// No US scale shows a few grams.
	if grams := s.GramsIn(k.reader.Unit("tsp")); converted.Unit.Name == "oz" && converted.Low < leastOunces && grams > 0 {
		converted = times(a, a.Unit.Base/grams)
		converted.Unit = k.reader.Unit("tsp")
	}
	return k.measure(converted, manner{Form: s, cups: to == US, estimate: true})
}

// numberOf writes one of a measure's numbers: metric ones as decimals, and the others with fractions.
func (k *Kitchen) numberOf(m Measure, v float64) string {
	if u := k.reader.Unit(m.Unit); u.System == Metric && (u.Base == 1 || u.Base == 1000) {
		return k.reader.WriteDecimal(v)
	}
	return k.reader.WriteNumber(v)
}

// numbers writes a measure's number, or both with link between them.
func (k *Kitchen) numbers(m Measure, link string) string {
	if m.High > 0 {
		return k.numberOf(m, m.Low) + link + k.numberOf(m, m.High)
	}
	return k.numberOf(m, m.Low)
}

// added writes the tablespoons that follow a number of cups, or the pinch after a spoon.
func (k *Kitchen) added(m Measure, long bool) string {
	if m.Phrase != "" {
		return " + " + k.reader.Say(m.Phrase)
	}
	if m.Tablespoons == 0 {
		return ""
	}
	return " + " + k.reader.WriteNumber(m.Tablespoons) + " " + k.reader.UnitName("tbsp", m.Tablespoons > 1, long)
}

// Write returns a measure in our own words.
func (k *Kitchen) Write(m Measure) string {
	switch {
	case m.Low == 0:
		return k.reader.Say(m.Phrase)
	case m.Unit == "":
		return k.numbers(m, "-")
	}
	return k.numbers(m, "-") + " " + k.reader.UnitName(m.Unit, m.several(), false) + k.added(m, false)
}
