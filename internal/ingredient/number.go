package ingredient

import "math"

// maxDigits keeps every number finite and exact. A longer one is a code, not an amount.
const maxDigits = 6

var fractionSigns = map[rune]float64{
	'½': 1. / 2, '⅓': 1. / 3, '⅔': 2. / 3, '¼': 1. / 4, '¾': 3. / 4, '⅕': 1. / 5, '⅖': 2. / 5, '⅗': 3. / 5, '⅘': 4. / 5,
	'⅙': 1. / 6, '⅚': 5. / 6, '⅐': 1. / 7, '⅛': 1. / 8, '⅜': 3. / 8, '⅝': 5. / 8, '⅞': 7. / 8, '⅑': 1. / 9, '⅒': 1. / 10,
}

// digit returns a digit's value and the zero of its script, which is 0 for any other rune.
func digit(r rune) (value, zero rune) {
	switch r {
	case '¹':
		return 1, '⁰'
	case '²', '³':
		return r - '²' + 2, '⁰'
	}
	for _, zero := range [...]rune{'0', '٠', '۰', '⁰', '₀', '０'} {
		if r < zero {
			break
		}
		if r <= zero+9 {
			return r - zero, zero
		}
	}
	return 0, 0
}

// scanDigits reads a run of one script's digits, so that 1¹⁄₂ is not eleven halves.
func scanDigits(text string, i int) (value float64, count, end int) {
	for script := rune(0); ; count++ {
		r, size := runeAt(text, i)
		d, zero := digit(r)
		if zero == 0 || count > 0 && zero != script {
			return value, count, i
		}
		if count < 15 {
			value = value*10 + float64(d)
		}
		script, i = zero, i+size
	}
}

// scanNumber reads a whole number, a decimal or a fraction sign at t.from.
func scanNumber(text string, t *token) bool {
	whole, count, end := scanDigits(text, t.from)
	if count == 0 && text[end] != '.' {
		if text[end] < 0x80 {
			return false
		}
		r, _ := runeAt(text, end)
		if t.value = fractionSigns[r]; t.value > 0 {
			t.kind = number
		}
		return t.value > 0
	}
	if count == 0 && t.glued && text[end-1] != '(' && text[end-1] != '-' {
		return false // the full stop of "ca.5"
	}
	// "1 000 g" is a thousand grams, but "1 400 g tin" is one tin.
	if r, size := runeAt(text, end); count > 0 && isSpace(r) {
		if group, places, after := scanDigits(text, end+size); places == 3 && (group < 100 || r == '\u202f') {
			whole, end = whole*1000+group, after
		}
	}
	t.value = whole
	if end < len(text) && (text[end] == '.' || text[end] == ',') {
		if part, places, after := scanDigits(text, end+1); places > 0 {
			scale := math.Pow10(min(places, 15))
			t.value, t.grouped, end = (whole*scale+part)/scale, places == 3 && whole > 0, after
		}
	}
	if end == t.from {
		return false
	}
	if count > maxDigits {
		t.value = 0
	}
	t.kind, t.to = number, end
	return true
}

func isWhole(v float64) bool { return v == math.Trunc(v) }

// The readers below return the index after what they read, or i when it is not there.

// simpleNumber reads 2, 1.5, ½ or 1/2.
func (ts *tokens) simpleNumber(i int) (float64, int) {
	t, below := ts.at(i), ts.at(i+2)
	if t.kind != number {
		return 0, i
	}
	if ts.at(i+1).mark != '/' || below.kind != number || !isWhole(t.value) || !isWhole(below.value) || below.value == 0 {
		return t.value, i + 1
	}
	ones := math.Mod(t.value, 10)
	switch {
	case t.value < below.value && (below.value <= 16 || t.value == 1), t.value < 10 && below.value <= 4:
		return t.value / below.value, i + 3
	case t.value < 100 && below.value <= 8 && 0 < ones && ones < below.value: // 11/2 has lost its space
		return (t.value-ones)/10 + ones/below.value, i + 3
	}
	return 0, i // a ratio or a grade, as in 80/20 beef
}

// fraction reads a part of one: ½, 1/2, "half", "a quarter", "two thirds".
func (ts *tokens) fraction(i int) (float64, int) {
	t := ts.at(i)
	if t.kind == number {
		v, next := ts.simpleNumber(i)
		if r, _ := runeAt(ts.text, t.from); v <= 0 || v >= 1 || next == i+1 && fractionSigns[r] == 0 {
			return 0, i
		}
		return v, next
	}
	count, j := 1.0, i
	if t.is(article | numeral) {
		count, j = t.worth, ts.skip(i+1, '-')
	}
	// Half-and-half is a food.
	if part := ts.at(j); part.is(fractionWord) && count*part.worth < 1 && !ts.at(ts.skip(j+1, '-')).is(and) {
		return count * part.worth, j + 1
	}
	return 0, i
}

// number reads a number in any spelling: 1 1/2, 1-½, "one and a half", "twenty-five", "2 dozen".
func (ts *tokens) number(i int) (float64, int) {
	v, next := ts.fraction(i)
	if next > i {
		return v, next
	}
	switch t := ts.at(i); {
	case t.kind == number:
		if v, next = ts.simpleNumber(i); next == i {
			return 0, i
		}
	case t.is(numeral):
		v, next = t.worth, i+1
		if j := ts.skip(next, '-'); v >= 20 && ts.at(j).is(numeral) && ts.at(j).worth < 10 {
			v, next = v+ts.at(j).worth, j+1
		}
	case t.is(article) && ts.at(i+1).is(dozen):
		v, next = 1, i+1
	default:
		return 0, i
	}
	j := ts.skip(next, '-')
	joined := ts.at(j).is(and | plus)
	if joined {
		j = ts.skip(j+1, '-')
	}
	// "2 half chickens" and "one ½-inch slice" are counts of something.
	inFigures := ts.at(i).kind == number && ts.at(j).kind == number
	if part, after := ts.fraction(j); after > j && isWhole(v) && (joined || inFigures) {
		v, next = v+part, after
	}
	if ts.at(next).is(dozen) {
		v, next = v*12, next+1
	}
	return v, next
}

// rangeLink reads the "-", "to" or "-to-" between the ends of a range.
func (ts *tokens) rangeLink(i int) int {
	j := ts.skip(i, '-')
	if t := ts.at(j); t.is(upTo|or) || t.mark == '~' {
		return ts.skip(j+1, '-')
	}
	return j
}

// numberRange reads a number, and the upper end if a range follows.
func (ts *tokens) numberRange(i int) (low, high float64, next int) {
	low, next = ts.number(i)
	if upper := ts.at(i + 2); next == i && ts.at(i+1).mark == '/' && ts.at(i+3).unit.measures() && 0 < ts.at(i).value && ts.at(i).value < upper.value {
		return ts.at(i).value, upper.value, i + 3 // "200/250 g"
	}
	if low <= 0 {
		return 0, 0, i
	}
	if j := ts.rangeLink(next); j > next {
		if v, after := ts.number(j); v > low {
			return low, v, after
		}
	}
	return low, 0, next
}
