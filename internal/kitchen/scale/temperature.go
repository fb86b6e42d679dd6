package scale

import (
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
	"larder/internal/recipe"
)

// Outside these, in Celsius, a number is no temperature of cooking.
const coldest, hottest = 20, 500

// gasMarks holds the Fahrenheit of marks 1 to 9.
var gasMarks = []float64{275, 300, 325, 350, 375, 400, 425, 450, 475}

// scaleAt reads the "°C", "degrees F" or "°" after a number. The cue is Degrees when no scale is named.
func scaleAt(t *language.Text, w *wording.Words, i int) (wording.Cue, int) {
	next, scale := t.Skip(i, '-'), wording.Cue(0)
	switch token := t.At(next); {
	case token.Kind == language.None:
		return 0, i
	case t.Source[token.From:token.To] == "℃":
		return wording.Celsius, next + 1
	case t.Source[token.From:token.To] == "℉":
		return wording.Fahrenheit, next + 1
	case strings.Contains("°˚⁰", t.Source[token.From:token.To]) || w.Says(token, wording.Degrees):
		next, scale = t.Skip(next+1, '.'), wording.Degrees
	}
	if named := w.Cues(t.At(next)) & (wording.Celsius | wording.Fahrenheit); named != 0 {
		return named, next + 1
	}
	if scale == 0 {
		return 0, i
	}
	return scale, next
}

// reading is a temperature as a step gives it.
type reading struct {
	degrees float64
	scale   wording.Cue
	fan     bool
}

// temperatures returns those of a step. usual is the scale of degrees that name none and could be either.
func (k *Kitchen) temperatures(step string, usual wording.Cue) (found []recipe.Temperature) {
	if !strings.ContainsAny(step, "0123456789") {
		return nil
	}
	var readings []reading
	for t := (&language.Text{Language: k.words.Language, Rest: step}); t.Rest != ""; {
		t.ScanSentences(t.Rest)
		readings = append(readings, k.readings(t, usual)...)
	}
	// A gas mark beside degrees only repeats them.
	if slices.ContainsFunc(readings, func(r reading) bool { return r.scale != wording.Gas }) {
		readings = slices.DeleteFunc(readings, func(r reading) bool { return r.scale == wording.Gas })
	}
	for len(readings) > 0 {
		first := readings[0]
		both := first.inBothScales()
		readings = readings[1:]
		if i := slices.IndexFunc(readings, first.isRepeatedBy); i >= 0 {
			if other := int(math.Round(readings[i].degrees)); first.scale == wording.Celsius {
				both.Fahrenheit = other
			} else {
				both.Celsius = other
			}
			both.Fan = both.Fan || readings[i].fan
			readings = slices.Delete(readings, i, i+1)
		}
		if !slices.ContainsFunc(found, func(t recipe.Temperature) bool { return t.Celsius == both.Celsius && t.Fan == both.Fan }) {
			found = append(found, both)
		}
	}
	return found
}

func (k *Kitchen) readings(t *language.Text, usual wording.Cue) (found []reading) {
	const mostOvenCelsius, leastOvenFahrenheit, mostCups = 290, 200, 30
	says := func(i int, c wording.Cue) bool { return k.words.Says(t.At(i), c) }
	taken := 0
	for i := range t.Tokens {
		if t.At(i).Kind != language.Number || i < taken {
			continue
		}
		r, end := reading{degrees: t.At(i).Value}, i+1
		if link := t.RangeLink(end); link > end && t.At(link).Value > r.degrees { // of a range, the lower end
			end = link + 1
		}
		var next int
		r.scale, next = scaleAt(t, k.words, end)
		fanBefore := says(i-1, wording.Fan) && i-1 >= taken
		switch mark := int(r.degrees); {
		case r.scale == 0 && (fanBefore || says(next, wording.Fan)) && len(found) > 0: // "200C/180 fan"
			r.scale = wording.Degrees
		case r.scale == 0 && (says(i-1, wording.Gas) || says(i-2, wording.Gas)) && mark >= 1 && mark <= len(gasMarks) && t.At(next).Seconds == 0:
			r.degrees, r.scale = gasMarks[mark-1], wording.Gas
		case r.scale == 0, next == end+1 && r.scale != wording.Degrees && r.degrees <= mostCups && t.At(end).Kind == language.Word:
			continue
		case r.scale == wording.Degrees && r.degrees <= 180 && k.isAngle(t, i, next):
			continue
		}
		if r.scale == wording.Degrees {
			switch r.scale = usual; {
			case r.degrees > mostOvenCelsius:
				r.scale = wording.Fahrenheit
			case len(found) > 0 && found[len(found)-1].scale != wording.Gas && r.degrees < leastOvenFahrenheit+50 && (fanBefore || says(next, wording.Fan)):
				r.scale = wording.Celsius
			}
		}
		taken = next
		// In "200C (fan 180C)" the word belongs to the next number.
		if j := t.Skip(next, '('); !fanBefore && says(j, wording.Fan) && t.At(j+1).Kind != language.Number {
			r.fan, taken = true, j+1
		}
		if r.fan = r.fan || fanBefore; r.celsius() >= coldest && r.celsius() <= hottest {
			found = append(found, r)
		}
	}
	return found
}

// isAngle finds "rotate the pan 180 degrees" and "at a 45° angle", but not "turn the oven to 180 degrees".
func (k *Kitchen) isAngle(t *language.Text, i, next int) bool {
	for j := i - 1; j >= i-5 && !t.At(j).Is(language.UpTo|language.Separator|language.Qualifier); j-- {
		if k.words.Says(t.At(j), wording.Turn) {
			return true
		}
	}
	return k.words.Says(t.At(next), wording.Turn)
}

func (r reading) celsius() float64 {
	if r.scale == wording.Celsius {
		return r.degrees
	}
	return (r.degrees - 32) / 1.8
}

// isRepeatedBy finds the publisher's own conversion: the 180°C of "350°F (180°C)".
func (r reading) isRepeatedBy(other reading) bool {
	const mostApart = 12
	return other.scale != r.scale && math.Abs(other.celsius()-r.celsius()) <= mostApart && (other.fan || !r.fan)
}

// inBothScales converts exactly, except that a mark on one oven's dial gives a mark on the other's.
func (r reading) inBothScales() recipe.Temperature {
	const boiling = 100
	celsius := r.celsius()
	fahrenheit := celsius*1.8 + 32
	switch {
	case celsius <= boiling:
	case r.scale == wording.Celsius && isWhole(r.degrees/10):
		fahrenheit = math.Round(fahrenheit/25) * 25
	case r.scale != wording.Celsius && isWhole(r.degrees/25):
		celsius = math.Round(celsius/10+1e-9) * 10
	}
	return recipe.Temperature{Celsius: int(math.Round(celsius)), Fahrenheit: int(math.Round(fahrenheit)), Fan: r.fan}
}
