package language

import (
	"math"
	"slices"
	"strings"
)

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

// scanNumber reads a whole number, a decimal or a fraction sign at token.from.
func scanNumber(text string, token *Token, spacedThousands bool) bool {
	whole, count, end := scanDigits(text, token.From)
	if count == 0 && text[end] != '.' {
		if text[end] < 0x80 {
			return false
		}
		r, _ := runeAt(text, end)
		token.Value = fractionSigns[r]
		if token.Value > 0 {
			token.Kind = Number
		}
		return token.Value > 0
	}
	if count == 0 && token.Glued && text[end-1] != '(' && text[end-1] != '-' {
		return false // the full stop of "ca.5"
	}
	// "1 000 g" is a thousand grams, but in English "1 400 g tin" is one tin.
	if r, size := runeAt(text, end); whole > 0 && IsSpace(r) {
		if group, places, after := scanDigits(text, end+size); places == 3 && (group < 100 || r == '\u202f' || spacedThousands) {
			whole, end = whole*1000+group, after
		}
	}
	token.Value = whole
	if end < len(text) && (text[end] == '.' || text[end] == ',') {
		if part, places, after := scanDigits(text, end+1); places > 0 {
			scale := math.Pow10(min(places, 15))
			token.Value, token.Grouped, end = (whole*scale+part)/scale, places == 3 && whole > 0, after
		}
	}
	if end == token.From {
		return false
	}
	if count > maxDigits {
		token.Value = 0
	}
	token.Kind, token.To = Number, end
	return true
}

func isWhole(v float64) bool { return v == math.Trunc(v) }

// simpleNumber reads 2, 1.5, ½ or 1/2. Token i is a Number.
func (t *Text) simpleNumber(i int) (float64, int) {
	token, below := t.At(i), t.At(i+2)
	if t.At(i+1).Mark != '/' || below.Kind != Number || !isWhole(token.Value) || !isWhole(below.Value) || below.Value == 0 {
		return token.Value, i + 1
	}
	ones := math.Mod(token.Value, 10)
	switch {
	case token.Value < below.Value && (below.Value <= 16 || token.Value == 1), token.Value < 10 && below.Value <= 4:
		if ending := t.At(i + 3); ending.Glued && ending.Is(Ordinal) { // 1/3rd
			return token.Value / below.Value, i + 4
		}
		return token.Value / below.Value, i + 3
	case token.Value < 100 && below.Value <= 8 && 0 < ones && ones < below.Value: // 11/2 has lost its space
		return (token.Value-ones)/10 + ones/below.Value, i + 3
	}
	return 0, i // a ratio or a grade, as in 80/20 beef
}

// Fraction reads a part of one: ½, 1/2, "half", "a quarter", "two thirds".
func (t *Text) Fraction(i int) (float64, int) {
	token := t.At(i)
	if token.Kind == Number {
		v, next := t.simpleNumber(i)
		if r, _ := runeAt(t.Source, token.From); v <= 0 || v >= 1 || next == i+1 && fractionSigns[r] == 0 {
			return 0, i
		}
		return v, next
	}
	count, j := 1.0, i
	if token.Is(Article | Numeral) {
		count, j = token.Worth, t.Skip(i+1, '-')
	}
	// Half-and-half is a food.
	if part := t.At(j); part.Is(FractionWord) && count*part.Worth < 1 && !t.At(t.Skip(j+1, '-')).Is(And) {
		return count * part.Worth, j + 1
	}
	return 0, i
}

// Number reads a number in any spelling: 1 1/2, 1-½, "one and a half", "twenty-five", "2 dozen".
func (t *Text) Number(i int) (float64, int) {
	if token := t.At(i); token.Kind != Number && !token.Is(numberClasses) {
		return 0, i
	}
	v, next := t.Fraction(i)
	if next > i {
		if part, after := t.Fraction(next + 1); t.At(next).Is(Plus) && after > next+1 { // "1/4 + 1/8"
			return v + part, after
		}
		if j := t.SkipAll(t.SkipAll(next, Of), Article); t.At(j).Is(Dozen) { // "half a dozen"
			return v * 12, j + 1
		}
		return v, next
	}
	switch token := t.At(i); {
	case token.Kind == Number:
		v, next = t.simpleNumber(i)
		if next == i {
			return 0, i
		}
	case token.Is(Numeral):
		v, next = t.withOnes(token.Worth, i+1)
	case token.Is(Article) && t.At(i+1).Is(Dozen):
		v, next = 1, i+1
	default:
		return 0, i
	}
	j := t.Skip(next, '-')
	joined := t.At(j).Is(And | Plus)
	if joined {
		j = t.Skip(j+1, '-')
	}
	// "2 half chickens" and "one ½-inch slice" are counts of something.
	inFigures := t.At(i).Kind == Number && t.At(j).Kind == Number
	if part, after := t.Fraction(j); after > j && isWhole(v) && (joined || inFigures) {
		v, next = v+part, after
	}
	if t.At(next).Is(Dozen) {
		v, next = v*12, next+1
	}
	return v, next
}

// withOnes adds the rest of "twenty-five", "dix-huit" or "treinta y cinco" to the tens before i.
func (t *Text) withOnes(tens float64, i int) (float64, int) {
	j := t.Skip(i, '-')
	if t.At(j).Is(And) {
		j = t.Skip(j+1, '-')
	}
	if ones := t.At(j); (tens >= 20 || tens == 10 && t.Hyphen(i)) && ones.Is(Numeral) && ones.Worth < 10 {
		return tens + ones.Worth, j + 1
	}
	return tens, i
}

// RangeLink reads the "-", "to" or "-to-" between the ends of a range.
func (t *Text) RangeLink(i int) int {
	j := t.Skip(i, '-')
	if token := t.At(j); token.Is(UpTo|Or) || token.Mark == '~' {
		return t.Skip(j+1, '-')
	}
	return j
}

// NumberRange reads a number, and the upper end if a range follows.
func (t *Text) NumberRange(i int) (low, high float64, next int) {
	low, next = t.Number(i)
	if upper := t.At(i + 2); next == i && t.At(i+1).Mark == '/' && t.At(i+3).Unit.Measures() && 0 < t.At(i).Value && t.At(i).Value < upper.Value {
		return t.At(i).Value, upper.Value, i + 3 // "200/250 g"
	}
	if low <= 0 {
		return 0, 0, i
	}
	if j := t.RangeLink(next); j > next {
		if v, after := t.Number(j); v > low {
			return low, v, after
		}
	}
	return low, 0, next
}

// Figure reads a number in figures as a table prints it: "1 1/2", "1 250" or "1.250,5". It is NaN for "1/0".
func (t *Text) Figure(i int) (float64, int) {
	first, link, rest := t.At(i), t.At(i+1), t.At(i+2)
	decimalMark := link.Glued && (link.Mark == ',' || link.Mark == '.')
	switch {
	case first.Grouped && decimalMark && rest.Kind == Number && rest.Glued:
		return math.Round(first.Value*1000) + rest.Value/math.Pow10(len(rest.Key)), i + 3
	case link.Kind == Number && isWhole(first.Value) && link.Value >= 100 && len(link.Key) == 3:
		return first.Value*1000 + link.Value, i + 2
	case link.Mark == '\'' && link.Glued && len(rest.Key) == 3:
		return first.Value*1000 + rest.Value, i + 3
	case link.Mark == '/' && rest.Kind == Number && rest.Value == 0:
		return math.NaN(), i + 3
	}
	if v, next := t.Number(i); next > i {
		return v, next
	}
	return first.Value, i + 1
}

// timeStart gives a meaning to the words that start with its letters.
type timeStart struct {
	letters string
	meaning *Meaning
}

// GuessTimeUnits gives its seconds to each word that may be a unit of time. It is for a text that holds nothing but a time.
func (t *Text) GuessTimeUnits() {
	for i := range t.Tokens {
		token := &t.Tokens[i]
		if token.Kind != Word || token.Seconds > 0 || token.Is(numberClasses|And|Or|UpTo|Of|Extra|Roughly) && !token.Is(Elided) {
			continue
		}
		if n := slices.IndexFunc(t.Language.timeStarts, func(s timeStart) bool { return strings.HasPrefix(token.Key, s.letters) }); n >= 0 {
			token.Meaning = t.Language.timeStarts[n].meaning
		}
	}
}
