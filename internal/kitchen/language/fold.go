package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the words of a text as they are written, less case and accents.
func Fold(text string) string {
	var buf [16]string
	return strings.Join(AppendFold(buf[:0], text), " ")
}

// AppendFold appends the words of Fold. One that is folded already is not copied.
func AppendFold(words []string, text string) []string {
	var buf [longestWord]byte
	for i := 0; i < len(text); {
		from := i
		r, size := runeAt(text, i)
		switch {
		case isLetter(r):
			var folded []byte
			folded, i, _ = foldWord(buf[:0], text, i)
			word := text[from:i]
			if word != string(folded) {
				word = string(folded)
			}
			words = append(words, word)
		case unicode.IsNumber(r):
			for ; unicode.IsNumber(r); r, size = runeAt(text, i) {
				i += size
			}
			words = append(words, text[from:i])
		default:
			i += size
		}
	}
	return words
}

// foldWord appends the folded word that starts at text[i]. It is plain if it has ASCII letters only.
func foldWord(out []byte, text string, i int) (_ []byte, end int, plain bool) {
	plain = true
	for i < len(text) {
		if isPlainLetter(text[i]) {
			out, i = append(out, text[i]|lowerCase), i+1
			continue
		}
		if text[i] == ' ' {
			break
		}
		r, size := runeAt(text, i)
		if isLetter(r) {
			out = appendFolded(out, r, text[i:])
		} else if !isApostrophe(r) && !joinsLetters(r) {
			break
		}
		i, plain = i+size, false
	}
	return out, i, plain
}

// appendFolded appends r, the first letter of text, in lower case and without its accent.
func appendFolded(out []byte, r rune, text string) []byte {
	// Beyond the alphabets, a mark makes a different letter.
	const afterAlphabets = 0x2000
	if parts := norm.NFD.PropertiesString(text).Decomposition(); parts != nil && r < afterAlphabets {
		r, _ = utf8.DecodeRune(parts)
	}
	switch r = unicode.ToLower(r); {
	case r == 'ß':
		return append(out, 's', 's')
	case r == 'œ':
		return append(out, 'o', 'e')
	case unicode.Is(unicode.Mn, r):
		return out
	}
	return utf8.AppendRune(out, r)
}

func runeAt(text string, i int) (rune, int) {
	if i < len(text) && text[i] < utf8.RuneSelf {
		return rune(text[i]), 1
	}
	return utf8.DecodeRuneInString(text[i:])
}

// lowerCase is the bit by which an ASCII letter differs from its capital.
const lowerCase = 0x20

func isPlainLetter(c byte) bool { return (c|lowerCase)-'a' < 26 }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isPlainLetter(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '´' }

// joinsLetters finds the soft hyphen and the joiners, which are invisible inside a word.
func joinsLetters(r rune) bool { return r == '\u00ad' || r == '\u200c' || r == '\u200d' }

// IsSpace includes the invisible characters that come along with pasted text.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' '
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}

func plainMark(r rune) byte {
	switch r {
	case '‐', '‑', '‒', '–', '—', '−', '〜', '～':
		return '-'
	case '⁄', '∕', '／':
		return '/'
	case '[', '{', '（':
		return '('
	case ']', '}', '）':
		return ')'
	case '，', '、':
		return ','
	case '。':
		return '.'
	case '…', '：':
		return ':'
	case '”', '″':
		return '"'
	case '×':
		return 'x'
	case '≈', '±':
		return '~'
	}
	if r < utf8.RuneSelf {
		return byte(r)
	}
	return '*'
}

// SingleSpaced returns a text with one plain space between its words, and none around them.
func SingleSpaced(text string) string {
	afterSpace := true
	for _, r := range text {
		space := IsSpace(r)
		if space && (afterSpace || r != ' ') {
			return strings.Join(strings.FieldsFunc(text, IsSpace), " ")
		}
		afterSpace = space
	}
	return strings.TrimSuffix(text, " ")
}
