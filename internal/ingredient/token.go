package ingredient

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTokens bounds the tokens held at once, so that memory does not grow with the text.
const maxTokens = 200

type kind uint8

const (
	none kind = iota // past the end
	word
	number
	mark
)

// token is a word, a number written in figures, or one punctuation mark.
type token struct {
	from, to int
	*meaning         // never nil
	value    float64 // of a number
	stem     uint32  // of a word
	kind     kind
	mark     byte // the mark's ASCII look-alike, if it has one
	glued    bool // no space before it
	grouped  bool // a number like 1,250: a decimal or thousands
}

func (t *token) is(c class) bool { return t.class&c != 0 }

// tokens is a stretch of text, cut up.
type tokens struct {
	text string
	list []token
}

var pastEnd = token{meaning: &unknown}

// at returns token i, or a token of kind none when there is no such token.
func (ts *tokens) at(i int) *token {
	if uint(i) >= uint(len(ts.list)) {
		return &pastEnd
	}
	return &ts.list[i]
}

// skip steps over token i if it is the given mark.
func (ts *tokens) skip(i int, mark byte) int {
	if ts.at(i).mark == mark {
		return i + 1
	}
	return i
}

// skipAll steps over the words of a class.
func (ts *tokens) skipAll(i int, c class) int {
	for ts.at(i).is(c) {
		i++
	}
	return i
}

// skipBrackets steps over the brackets that open at i, if any do.
func (ts *tokens) skipBrackets(i int) int {
	if ts.at(i).mark != '(' {
		return i
	}
	for depth := 0; i < len(ts.list); i++ {
		switch ts.list[i].mark {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// hyphen reports whether token i joins two parts of a word, as in "free-range".
func (ts *tokens) hyphen(i int) bool {
	return ts.at(i).mark == '-' && ts.at(i).glued && ts.at(i+1).glued
}

// scan cuts text into the free space of buf, and returns the text that did not fit.
func scan(text string, buf []token) (ts tokens, rest string) {
	list, i, glued := buf[:0], 0, false
	for i < len(text) && len(list) < cap(list) {
		r, size := runeAt(text, i)
		t := token{from: i, to: i + size, meaning: &unknown, glued: glued}
		switch {
		case isSpace(r):
			i, glued = i+size, false
			continue
		case isLetter(r):
			scanWord(text, &t)
			if n := len(list); n > 0 && list[n-1].kind == number && t.meaning == &unknown {
				splitSpoon(text, &t, list[n-1].value > 1)
			}
		case scanNumber(text, &t):
		default:
			t.kind, t.mark = mark, plainMark(r)
			t.meaning = markMeanings[t.mark]
		}
		list = list[:len(list)+1]
		list[len(list)-1] = t
		i, glued = t.to, true
	}
	return tokens{text, list}, text[i:]
}

func scanWord(text string, t *token) {
	var buf [48]byte
	lower, i := buf[:0], t.from
	for i < len(text) {
		if c := text[i] | 0x20; 'a' <= c && c <= 'z' {
			if i++; len(lower) < len(buf) {
				lower = append(lower, c)
			}
			continue
		}
		r, size := runeAt(text, i)
		if !isLetter(r) && r != '\'' && r != '’' {
			break
		}
		if i += size; len(lower) < len(buf)-utf8.UTFMax && r != '\'' && r != '’' {
			lower = utf8.AppendRune(lower, unicode.ToLower(r))
		}
	}
	t.kind, t.to, t.stem = word, i, stem(lower)
	if m, ok := lexicon[string(lower)]; ok {
		t.meaning = m
	}
}

// splitSpoon ends the word after the unit in "2 tablespoonssugar", where markup has swallowed the space.
func splitSpoon(text string, t *token, plural bool) {
	for _, spoon := range [...]string{"teaspoon", "tablespoon"} {
		if end := t.from + len(spoon); end+2 < t.to && strings.EqualFold(text[t.from:end], spoon) {
			if plural && text[end] == 's' {
				end++
			}
			scanWord(text[:end], t)
		}
	}
}

// stem hashes a lower-case word so that its singular and plural agree:
// berry and berries, tomato and tomatoes, leaf and leaves, Zwiebel and Zwiebeln.
func stem(lower []byte) uint32 {
	n := len(lower)
	if n > 3 && (lower[n-1] == 's' || lower[n-1] == 'n' && (lower[n-2] == 'e' || lower[n-2] == 'l')) {
		n--
	}
	if n > 3 && lower[n-1] == 'e' {
		n--
	}
	hash := uint32(2166136261)
	for i, c := range lower[:n] {
		switch {
		case c == 'y':
			c = 'i'
		case c == 'v':
			c = 'f'
		case c == 'l' && i > 0 && lower[i-1] == 'l': // chilli and chili
			continue
		}
		hash = (hash ^ uint32(c)) * 16777619
	}
	return hash
}

func runeAt(text string, i int) (rune, int) {
	if i < len(text) && text[i] < utf8.RuneSelf {
		return rune(text[i]), 1
	}
	return utf8.DecodeRuneInString(text[i:])
}

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
}

// isSpace includes the invisible characters that come along with pasted text.
func isSpace(r rune) bool {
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
	case '：':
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
