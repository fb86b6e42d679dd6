package language

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// firstHan is where Japanese and Chinese characters begin.
const firstHan = 0x2E80

var hanDigits = map[rune]float64{'一': 1, '二': 2, '两': 2, '兩': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9}

// hanNumber reads a number below a hundred, such as 二十五, or 半 for a half. It returns the bytes read.
func hanNumber(text string) (value float64, size int) {
	if strings.HasPrefix(text, "半") {
		return 0.5, len("半")
	}
	digit := func() float64 {
		r, n := runeAt(text, size)
		if hanDigits[r] > 0 {
			size += n
		}
		return hanDigits[r]
	}
	value = digit()
	if strings.HasPrefix(text[size:], "十") {
		size += len("十")
		value = 10*max(value, 1) + digit()
	}
	return value, size
}

// scanHan reads a number in Chinese characters that has a unit after it, or else the
// letters before the next such number. It reports false if the run of letters has none.
func (t *Text) scanHan(token *Token) bool {
	for i := token.From; ; {
		r, size := runeAt(t.Source, i)
		if !isLetter(r) {
			return false
		}
		value, n := hanNumber(t.Source[i:])
		switch {
		case n == 0 || !t.Language.startsWithUnit(t.Source[i+n:]):
			i += max(n, size)
		case i == token.From:
			token.Kind, token.Value, token.To, token.Key = Number, value, i+n, t.Source[i:i+n]
			return true
		default:
			t.Language.scanWord(t.Source[:i], token)
			if token.ID == Unknown {
				t.splitUnknown(false)
			}
			return true
		}
	}
}

// startsWithUnit takes a unit of one character only at the end of a text, and never for time: 十分 also means "enough".
func (l *Language) startsWithUnit(text string) bool {
	if f, known := l.forms[text]; known && f.meaning.Unit.Kind != NoUnit {
		return true
	}
	return slices.ContainsFunc(l.runOn, func(unit string) bool { return utf8.RuneCountInString(unit) > 1 && strings.HasPrefix(text, unit) })
}
