package language

import (
	"math"
	"strconv"
	"strings"
)

var fractions = []struct {
	value float64
	sign  string
}{{1. / 8, "⅛"}, {1. / 4, "¼"}, {1. / 3, "⅓"}, {3. / 8, "⅜"}, {1. / 2, "½"}, {5. / 8, "⅝"}, {2. / 3, "⅔"}, {3. / 4, "¾"}, {7. / 8, "⅞"}}

// WriteFraction writes a number as "1½", if it has a kitchen fraction to two decimal places or is whole.
func WriteFraction(v float64) (text string, ok bool) {
	const slack = 0.007 // 0.33 and 0.66 are thirds
	whole := math.Floor(v + slack)
	if whole > 0 {
		text = strconv.FormatFloat(whole, 'f', 0, 64)
	}
	for _, f := range fractions {
		if math.Abs(v-whole-f.value) < slack {
			return text + f.sign, true
		}
	}
	return text, whole > 0 && v-whole < slack
}

// WriteDecimal writes a number to at most three places, with the language's decimal mark.
func (l *Language) WriteDecimal(v float64) string {
	text := strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)
	if l.DecimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// WriteNumber writes a number with a kitchen fraction, or else as a decimal.
func (l *Language) WriteNumber(v float64) string {
	if text, ok := WriteFraction(v); ok {
		return text
	}
	return l.WriteDecimal(v)
}
