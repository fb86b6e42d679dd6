package parse

import (
	"slices"

	"larder/internal/kitchen/language"
)

// Outside these, in Celsius, a number is no temperature of cooking.
const coldest, hottest = 20, 500

// gasMarks holds the Fahrenheit of the British marks 1 to 9.
var gasMarks = []float64{275, 300, 325, 350, 375, 400, 425, 450, 475}

// A French thermostat has 10 marks, of 30 °C each.
const thermostatMarks, thermostatStep = 10, 30

// Heat is a temperature as a step gives it.
type Heat struct {
	Degrees float64
	// Scale is Celsius or Fahrenheit. It is Degrees only until the whole recipe has been read.
	Scale language.Cue
	// Oven is set for what an oven is turned to, and Mark where that is a gas mark or a thermostat's.
	Oven, Fan, Mark bool
}

// Celsius returns the temperature on that scale, unrounded.
func (h Heat) Celsius() float64 {
	if h.Scale == language.Celsius {
		return h.Degrees
	}
	return (h.Degrees - 32) / 1.8
}

// scaleAt reads the "°C", "degrees F" or "°" after a number. The cue is Degrees when no scale is named.
func (ts text) scaleAt(i int) (language.Cue, int) {
	next, scale := ts.Skip(i, '-'), language.Cue(0)
	if ts.At(next).Kind == language.None {
		return 0, i
	}
	switch sign := ts.Written(next, next+1); {
	case sign == "℃":
		return language.Celsius, next + 1
	case sign == "℉":
		return language.Fahrenheit, next + 1
	case sign == "°" || sign == "˚" || sign == "⁰" || ts.Says(next, language.Degrees):
		next, scale = ts.Skip(next+1, '.'), language.Degrees
	}
	if named := ts.Cues(next) & (language.Celsius | language.Fahrenheit); named != 0 {
		return named, next + 1
	}
	if scale == 0 {
		return 0, i
	}
	return scale, next
}

// appendHeats adds the temperatures of a sentence. Earlier holds what its step has said before it.
func (ts text) appendHeats(heats []Heat, earlier *language.Text) []Heat {
	const hottestFanOven = 250
	taken := 0
	for i := range ts.Tokens {
		if ts.At(i).Kind != language.Number || i < taken {
			continue
		}
		fanBefore := ts.Says(i-1, language.Fan) && i-1 >= taken
		h, next := ts.heatAt(i)
		// The second number of "200C/180 fan" is on the scale of the first.
		if secondIsFan := (fanBefore || ts.Says(next, language.Fan)) && len(heats) > 0; secondIsFan && h.Scale&^language.Degrees == 0 {
			h.Scale = language.Degrees
			if h.Degrees < hottestFanOven {
				h.Scale = language.Celsius
			}
		}
		if h.Scale == 0 {
			continue
		}
		h.Fan, h.Oven, taken = fanBefore, ts.setsAnOven(i, earlier), next
		// In "200C (fan 180C)" the word belongs to the next number.
		if j := ts.Skip(next, '('); !fanBefore && ts.Says(j, language.Fan) && ts.At(j+1).Kind != language.Number {
			h.Fan, taken = true, j+1
		}
		heats = append(heats, h)
	}
	return heats
}

// setsAnOven goes by the nearest word before token i that tells an oven from a thermometer or a pan of oil, and else by those after it.
func (ts text) setsAnOven(i int, earlier *language.Text) bool {
	for j := i - 1; j >= 0; j-- {
		if cues := ts.Cues(j) & (ovenCues | language.Thermometer); cues != 0 {
			return cues&ovenCues != 0
		}
	}
	after := ts.CuesIn(i, len(ts.Tokens))
	return after&language.Thermometer == 0 && (after|earlier.CuesIn(0, len(earlier.Tokens)))&ovenCues != 0
}

const ovenCues = language.Oven | language.Fan | language.Gas | language.Thermostat

// heatAt reads the number at i as a temperature, and of a range the lower end. Its Scale is 0 if it is none.
func (ts text) heatAt(i int) (h Heat, next int) {
	const mostMistakenForCups, widestAngle = 30, 180
	h.Degrees, next = ts.At(i).Value, i+1
	if link := ts.RangeLink(next); link > next && ts.At(link).Value > h.Degrees {
		next = link + 1
	}
	end := next
	h.Scale, next = ts.scaleAt(end)
	mark, before := int(h.Degrees), ts.CuesIn(i-2, i)
	isMark := h.Scale == 0 && mark >= 1 && ts.At(next).Seconds == 0
	bareLetter := next == end+1 && h.Scale != language.Degrees && ts.At(end).Kind == language.Word
	switch {
	case isMark && before&language.Gas != 0 && mark <= len(gasMarks):
		h = Heat{Degrees: gasMarks[mark-1], Scale: language.Fahrenheit, Mark: true}
	case isMark && before&language.Thermostat != 0 && mark <= thermostatMarks:
		h = Heat{Degrees: float64(mark * thermostatStep), Scale: language.Celsius, Mark: true}
	case bareLetter && h.Degrees <= mostMistakenForCups, h.Scale == language.Degrees && h.Degrees <= widestAngle && ts.isAngle(i, next):
		h.Scale = 0
	}
	return h, next
}

// isAngle finds "rotate the pan 180 degrees" and "at a 45° angle", but not "turn the oven to 180 degrees".
func (ts text) isAngle(i, next int) bool {
	for j := i - 1; j >= i-5 && !ts.At(j).Is(language.UpTo|language.Separator|language.Qualifier); j-- {
		if ts.Says(j, language.Turn) {
			return true
		}
	}
	return ts.Says(next, language.Turn)
}

// An oven's bare degrees are Fahrenheit above the first of these. Below the second they are too few for most baking in it.
const hottestCelsiusOven, coolestFahrenheitOven = 290, 250

// settleScales gives bare degrees the scale that the recipe means. Where that is not known, they are dropped.
func (p *recipeReader) settleScales() {
	var named language.Cue
	for _, step := range p.Steps {
		for i, h := range step.Heats {
			if h.Scale == language.Degrees && h.Degrees > hottestCelsiusOven {
				step.Heats[i].Scale = language.Fahrenheit
			}
			if !h.Mark {
				named |= step.Heats[i].Scale &^ language.Degrees
			}
		}
	}
	for n := range p.Steps {
		step := &p.Steps[n]
		for i, h := range step.Heats {
			if h.Scale == language.Degrees {
				step.Heats[i].Scale = p.scaleOf(h, named)
			}
		}
		step.Heats = slices.DeleteFunc(step.Heats, func(h Heat) bool { return h.Scale == 0 || h.Celsius() < coldest || h.Celsius() > hottest })
	}
}

// scaleOf returns the scale of bare degrees, given those that the recipe names elsewhere, or 0.
func (p *recipeReader) scaleOf(h Heat, named language.Cue) language.Cue {
	switch {
	case named == language.Celsius || named == language.Fahrenheit:
		return named
	case p.DecimalComma, p.Country != nil && !p.Country.Fahrenheit:
		return language.Celsius
	case p.Country == nil, h.Oven && h.Degrees < coolestFahrenheitOven && named == 0:
		return 0
	}
	return language.Fahrenheit
}
