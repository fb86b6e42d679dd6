package parse

import (
	"math"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// maxTimerSeconds is a week. Anything longer is a misprint or a shelf life.
const maxTimerSeconds = 7 * 24 * 3600

// appendTimers adds every duration that the tokens name, in order.
func (ts text) appendTimers(timers []recipe.Timer) []recipe.Timer {
	for i := 0; i < len(ts.Tokens); i++ {
		if t := &ts.Tokens[i]; t.Kind != language.Number && t.Worth == 0 && !isPartOfHour(t) {
			continue
		}
		low, high, next := ts.timerAt(i)
		if next == i {
			continue
		}
		if !ts.At(ts.Skip(next, '.')).Is(language.Comparison) && low >= 1 && max(low, high) <= maxTimerSeconds {
			timers = append(timers, recipe.Timer{Seconds: int(math.Round(low)), MaxSeconds: int(math.Round(high))})
		}
		i = next - 1
	}
	return timers
}

// timerAt reads a duration or a range of them, in seconds.
func (ts text) timerAt(i int) (low, high float64, next int) {
	low, unit, next := ts.durationAt(i)
	count := 0.0
	if next == i { // the unit may come later: "10-12 minutes"
		count, next = ts.Number(i)
		if count == 0 {
			return 0, 0, i
		}
	}
	j := ts.RangeLink(next)
	if j == next && ts.At(j).Is(language.And) && ts.At(i-1).Is(language.Between) {
		j++
	}
	if j > next {
		if upper, upperUnit, end := ts.durationAt(ts.SkipAll(j, language.Roughly)); upper > 0 {
			if count > 0 {
				low = count * upperUnit
			}
			if count >= 10 && low > upper && upperUnit == 3600 { // "45-1 hour"
				low = count * 60
			}
			if upper > low {
				return low, upper, end
			}
		} else if v, end := ts.Number(j); ts.At(next).Is(language.Or) && ts.At(j).Is(language.Numeral) && v*unit > low {
			return low, v * unit, end // "a minute or two"
		}
	}
	if count > 0 {
		return 0, 0, i
	}
	return low, 0, next
}

// durationAt reads "1 hour 15 minutes", "an hour and a half" or "1h30". It also returns the first unit.
func (ts text) durationAt(i int) (seconds, unit float64, next int) {
	count, unit, next := ts.countedTime(i)
	if next == i {
		return 0, 0, i
	}
	seconds = count * unit
	for last := unit; last > 1; {
		j := ts.Skip(next, '.')
		joined := ts.At(j).Is(language.And | language.Plus)
		if joined || ts.At(j).Mark == ',' && last == 3600 {
			j++
		}
		more, smaller, end := ts.countedTime(j)
		// After a comma or full stop, "1 hour. 10 minutes before serving" begins something new.
		apart := j > next && !joined && ts.At(next-1).To-ts.At(next-1).From > 3 && ts.At(end).Kind == language.Word && !ts.At(end).Is(language.Or)
		if end > j && smaller < last && more*smaller < last && !apart {
			seconds, last, next = seconds+more*smaller, smaller, end
			continue
		}
		attached := joined || ts.At(j).Glued && ts.At(j).Kind == language.Word
		if part, after := ts.Fraction(j); attached && end == j && after > j && !ts.At(after).Is(language.Determiner|language.Of) {
			return seconds + part*last, unit, after
		}
		// "1h5" and "1 h 30", but not "1h 4 people" or "1 h 30 g".
		t, afterH := ts.At(next), last == 3600 && ts.At(next-1).To-ts.At(next-1).From == 1
		mayBeMinutes := t.Kind == language.Number && t.Value < 60 && (t.Glued || len(t.Key) == 2)
		if afterH && mayBeMinutes && !ts.At(next+1).Unit.Measures() {
			return seconds + t.Value*60, unit, next + 1
		}
		break
	}
	return seconds, unit, next
}

// countedTime reads one number with its unit of time: "5 more minutes", "half an hour", "a 10-minute".
func (ts text) countedTime(i int) (count, unit float64, next int) {
	count, j := ts.Number(i)
	spelled := j == i
	switch {
	case !spelled && count < 1:
		j = ts.SkipAll(ts.SkipAll(j, language.Of), language.Article)
	case !spelled && ts.At(i).Kind == language.Word: // "une dizaine de minutes"
		j = ts.SkipAll(j, language.Of)
	case !spelled:
	case isPartOfHour(ts.At(i)):
		return 1, ts.At(i).Seconds, i + 1
	case !ts.At(i).Is(language.Article):
		return 0, 0, i
	case ts.At(i + 1).Is(language.Couple):
		count, j = 2, ts.SkipAll(ts.SkipAll(i+2, language.Extra), language.Of)
	default:
		count, j = 1, i+1
	}
	if ts.At(j).Is(language.Or) && ts.At(j+1).Is(language.SmallWord) && ts.At(j+1).Worth == 0 { // "5 or so minutes"
		j += 2
	}
	j = ts.SkipAll(ts.Skip(ts.Skip(j, '+'), '-'), language.Extra)
	t := ts.At(j)
	switch {
	case t.Seconds == 0 || count == 0:
		return 0, 0, i
	case t.Seconds == 1 && count == 1 && ts.At(i).Kind == language.Word: // "a second batch"
		return 0, 0, i
	case t.To-t.From == 1 && (ts.At(i).Kind == language.Word || t.Seconds == 1 && count > 120): // "the 1950s"
		return 0, 0, i
	}
	return count, t.Seconds, j + 1
}

// isPartOfHour finds the words that need no number: "Viertelstunde".
func isPartOfHour(t *language.Token) bool { return t.Seconds > 60 && t.Seconds < 3600 }
