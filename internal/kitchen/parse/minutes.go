package parse

import (
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// MostMinutes is the longest time of a recipe. Anything longer is a template's mistake, such as a timestamp.
const MostMinutes = 366 * 24 * 60

// Minutes reads a text that holds nothing but a time: as people write it, as a clock shows it, or in ISO 8601.
// Of a range it takes the upper end. It returns 0 where there is no time.
func Minutes(rd *food.Reader, written string) int {
	t := rd.Scan(written)
	t.GuessTimeUnits()
	seconds := text{t}.seconds()
	if seconds == 0 && !rd.IsEnglish() { // Plug-ins write English whatever the page's language.
		return Minutes(food.English(), written)
	}
	if seconds > MostMinutes*60 {
		return 0
	}
	return int(math.Ceil(seconds/60 - 1e-6))
}

func (ts text) seconds() float64 {
	first := slices.IndexFunc(ts.Tokens, func(t language.Token) bool { return t.Kind == language.Number })
	opening := strings.ToUpper(ts.Written(0, first))
	switch {
	case strings.HasPrefix(opening, "-") || opening == "P-" || opening == "PT-":
		return 0
	case opening == "P" || strings.HasPrefix(opening, "PT"):
		return ts.isoSeconds()
	case first == 0 && ts.At(1).Mark == ':' && len(ts.At(2).Key) == 2 && ts.At(3).Seconds != 60:
		return ts.At(0).Value*3600 + ts.At(2).Value*60
	}
	for i := range ts.Tokens {
		if low, high, next := ts.timerAt(i); next > i {
			return max(low, high) + ts.rangeOfMinutesAt(next)
		}
	}
	if low, high, next := ts.NumberRange(first); ts.At(next).Kind != language.Word { // a bare number
		return max(low, high) * 60
	}
	return 0
}

// isoSeconds adds up "P1DT2H30M". Templates bend the format, as in "PT15-20M" and "PT1 hourM".
func (ts text) isoSeconds() (seconds float64) {
	for i, t := range ts.Tokens {
		if unit := ts.At(i + 1); unit.Kind == language.None && t.Kind == language.Number {
			seconds += t.Value * 60
		} else {
			seconds += t.Value * unit.Seconds
		}
	}
	return seconds
}

// rangeOfMinutesAt reads the rest of "1 hour 10-15 minutes".
func (ts text) rangeOfMinutesAt(i int) float64 {
	if _, high, _ := ts.timerAt(ts.SkipAll(ts.Skip(ts.Skip(i, '.'), ','), language.And)); high < 3600 {
		return high
	}
	return 0
}

// SecondsAt reads the time that begins at token i. Of a range it takes the upper end.
func SecondsAt(t *language.Text, i int) (seconds float64, next int) {
	low, high, next := text{t}.timerAt(i)
	return max(low, high), next
}

// CountAt reads the number that begins at token i, where "1,250" is no decimal.
func CountAt(t *language.Text, i int) (count float64, next int) {
	if first := t.At(i); first.Grouped {
		return math.Round(first.Value * 1000), i + 1
	}
	return t.Number(i)
}

// FirstNumber returns the first number in figures of a text such as "4,5 / 5", or 0.
// With thousands set, it reads "1,250" as a count.
func FirstNumber(written string, thousands bool) float64 {
	t := english().Scan(written)
	i := slices.IndexFunc(t.Tokens, func(t language.Token) bool { return t.Kind == language.Number })
	switch {
	case thousands && t.At(i).Grouped:
		return math.Round(t.At(i).Value * 1000)
	case thousands && t.At(i+1).Kind == language.Number:
		value, _ := t.Figure(i)
		return value
	}
	return t.At(i).Value
}
