package food

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// token is one word, number or punctuation mark of a text.
type token struct {
	text    string // normalised
	id      wordID
	mark    bool // stands for punctuation
	capital bool
	plural  bool
	respelt bool
}

// Words returns the words of a text in lower case, singular and our own
// spelling, without accents or punctuation.
func Words(text string) []string {
	var buf [32]token
	var words []string
	for _, t := range embedded().tokens(buf[:0], text) {
		if !t.mark {
			words = append(words, t.text)
		}
	}
	return words
}

// tokens appends the tokens of text to out.
func (l *lexicon) tokens(out []token, text string) []token {
	var buf [48]byte
	for i := 0; i < len(text); {
		word, end := scanWord(buf[:0], text, i)
		if len(word) > 0 {
			t := l.token(word)
			t.capital = 'A' <= text[i] && text[i] <= 'Z'
			out, i = append(out, t), end
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if strings.HasPrefix(text[i:], "(s)") {
			size = len("(s)")
		} else if mark := markFor(r, text[:i], text[i+size:], out); mark != "" {
			out = append(out, token{text: mark, id: l.ids[mark], mark: true})
		}
		i += size
	}
	return out
}

// scanWord appends the folded run of letters, or of digits, that starts at text[i].
func scanWord(word []byte, text string, i int) (_ []byte, end int) {
	digits := false
	for i < len(text) {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
			if parts := norm.NFD.PropertiesString(text[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		switch {
		case 'a' <= r && r <= 'z' && !digits:
			word = append(word, byte(r))
		case r == ' ':
			return word, i
		case len(word) > 0 && (r == '\'' || r == '’' || r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Cf)):
		case unicode.IsLetter(r) && !digits:
			word = utf8.AppendRune(word, unicode.ToLower(r))
		case unicode.IsNumber(r) && (digits || len(word) == 0):
			word, digits = utf8.AppendRune(word, r), true
		default:
			return word, i
		}
		i += size
	}
	return word, i
}

// markFor returns the mark that a character between words stands for, if any.
func markFor(r rune, before, after string, earlier []token) string {
	switch r {
	case ',', ';', '|', '!', '?':
		if after == "" || !isNumber(after) || !isNumber(before[max(len(before)-1, 0):]) {
			return ","
		}
	case '(', '[', '{':
		return "("
	case ')', ']', '}':
		return ")"
	case ':':
		return ":"
	case '&':
		return "and"
	case '+':
		return "plus"
	case '/':
		if !isNumber(strings.TrimLeft(after, " ")) && !strings.HasSuffix(before, " w") {
			return "or"
		}
	case '—':
		return ","
	case '-', '–':
		if strings.HasPrefix(after, " ") && strings.HasSuffix(before, " ") {
			return ","
		}
	case '.':
		// After a short word, a full stop marks an abbreviation.
		if n := len(earlier); n > 0 && len(earlier[n-1].text) > 4 {
			return ","
		}
	}
	return ""
}

func isNumber(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsNumber(r)
}

// token looks a folded word up as written, then in the singular.
func (l *lexicon) token(word []byte) token {
	id, plural := l.ids[string(word)], false
	if id == unknownWord {
		length := len(word)
		word = singular(word)
		if plural = len(word) != length; plural {
			id = l.ids[string(word)]
		}
	}
	if id != unknownWord {
		text := l.terms[id].word
		return token{text: text, id: id, plural: plural, respelt: text != string(word)}
	}
	t := token{text: string(word), plural: plural}
	if isNumber(t.text) {
		t.id = l.anyNumber
	}
	return t
}

// singular applies the regular rules in place. The spellings file has the exceptions.
func singular(word []byte) []byte {
	n := len(word)
	if n < 4 || word[n-1] != 's' {
		return word
	}
	ends := func(suffix string) bool { return string(word[n-len(suffix):]) == suffix }
	switch {
	case ends("ss"), ends("us"):
		return word
	case n > 4 && ends("ies"):
		return append(word[:n-3], 'y')
	case n > 5 && ends("oes"), ends("ches"), ends("shes"), ends("sses"), ends("xes"):
		return word[:n-2]
	}
	return word[:n-1]
}

// fold returns the words of a text as they are written, less case and accents.
func fold(text string) string {
	var out []byte
	var buf [48]byte
	for i := 0; i < len(text); {
		word, end := scanWord(buf[:0], text, i)
		if len(word) == 0 {
			_, size := utf8.DecodeRuneInString(text[i:])
			i += size
			continue
		}
		out, i = append(append(out, word...), ' '), end
	}
	return strings.TrimSuffix(string(out), " ")
}
