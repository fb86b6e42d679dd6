package ingredient

import (
	"math"
	"slices"

	"larder/internal/recipe"
)

// maxTimerSeconds is a week. Anything longer is a misprint or a shelf life.
const maxTimerSeconds = 7 * 24 * 3600

// appendTimers adds every duration that the tokens name, in order.
func (ts *tokens) appendTimers(timers []recipe.Timer) []recipe.Timer {
	if !slices.ContainsFunc(ts.list, func(t token) bool { return t.seconds > 0 }) {
		return timers
	}
	for i := 0; i < len(ts.list); i++ {
		if t := &ts.list[i]; t.kind != number && t.worth == 0 {
			continue
		}
		low, high, next := ts.timerAt(i)
		if next == i {
			continue
		}
		if low >= 1 && max(low, high) <= maxTimerSeconds {
			timers = append(timers, recipe.Timer{Seconds: int(math.Round(low)), MaxSeconds: int(math.Round(high))})
		}
		i = next - 1
	}
	return timers
}

// timerAt reads a duration or a range of them, in seconds.
func (ts *tokens) timerAt(i int) (low, high float64, next int) {
	low, unit, next := ts.durationAt(i)
	count := 0.0
	if next == i { // the unit may come later: "10-12 minutes"
		if count, next = ts.number(i); count == 0 {
			return 0, 0, i
		}
	}
	j := ts.rangeLink(next)
	if j == next && ts.at(j).is(and) && ts.at(i-1).is(between) {
		j++
	}
	if j > next {
		if upper, upperUnit, end := ts.durationAt(ts.skipAll(j, roughly)); upper > 0 {
			if count > 0 {
				low = count * upperUnit
			}
			if count >= 10 && low > upper && upperUnit == 3600 { // "45-1 hour"
				low = count * 60
			}
			if upper > low {
				return low, upper, end
			}
		} else if v, end := ts.number(j); ts.at(next).is(or) && ts.at(j).is(numeral) && v*unit > low {
			return low, v * unit, end // "a minute or two"
		}
	}
	if count > 0 {
		return 0, 0, i
	}
	return low, 0, next
}

// durationAt reads "1 hour 15 minutes", "an hour and a half" or "1h30". It also returns the first unit.
func (ts *tokens) durationAt(i int) (seconds, unit float64, next int) {
	count, unit, next := ts.countedTime(i)
	if next == i {
		return 0, 0, i
	}
	seconds = count * unit
	for last := unit; last > 1; {
		j := ts.skip(next, '.')
		joined := ts.at(j).is(and | plus)
		if joined || ts.at(j).mark == ',' && last == 3600 {
			j++
		}
		more, smaller, end := ts.countedTime(j)
		// After a comma or full stop, "1 hour. 10 minutes before serving" begins something new.
		apart := j > next && !joined && ts.at(next-1).to-ts.at(next-1).from > 3 && ts.at(end).kind == word && !ts.at(end).is(or)
		if end > j && smaller < last && more*smaller < last && !apart {
			seconds, last, next = seconds+more*smaller, smaller, end
			continue
		}
		if part, after := ts.fraction(j); joined && end == j && after > j && !ts.at(after).is(determiner|of) {
			return seconds + part*last, unit, after
		}
		if t := ts.at(next); last == 3600 && t.kind == number && t.value < 60 && ts.at(next-1).to-ts.at(next-1).from == 1 {
			return seconds + t.value*60, unit, next + 1
		}
		break
	}
	return seconds, unit, next
}

// countedTime reads one number with its unit of time: "5 more minutes", "half an hour", "a 10-minute".
func (ts *tokens) countedTime(i int) (count, unit float64, next int) {
	count, j := ts.number(i)
	spelled := j == i
	switch {
	case !spelled && count < 1:
		j = ts.skipAll(ts.skipAll(j, of), article)
	case !spelled:
	case !ts.at(i).is(article):
		return 0, 0, i
	case ts.at(i+1).stem == stemOfCouple:
		count, j = 2, ts.skipAll(ts.skipAll(i+2, extra), of)
	default:
		count, j = 1, i+1
	}
	if ts.at(j).is(or) && ts.at(j+1).is(filler) && ts.at(j+1).worth == 0 { // "5 or so minutes"
		j += 2
	}
	j = ts.skipAll(ts.skip(ts.skip(j, '+'), '-'), extra)
	t := ts.at(j)
	switch {
	case t.seconds == 0 || count == 0:
		return 0, 0, i
	case t.seconds == 1 && count == 1 && ts.at(i).kind == word: // "a second batch"
		return 0, 0, i
	case t.to-t.from == 1 && (ts.at(i).kind == word || t.seconds == 1 && count > 120): // "the 1950s"
		return 0, 0, i
	}
	return count, t.seconds, j + 1
}
