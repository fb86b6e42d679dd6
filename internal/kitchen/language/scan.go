package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// longestWord is the most bytes of a word that the rules are tried on.
const longestWord = 64

// Scan cuts a text into tokens.
func (l *Language) Scan(source string) *Text {
	t := &Text{Language: l, Tokens: make([]Token, 0, min(len(source)/3+2, MaxTokens))}
	t.Scan(source)
	return t
}

// Words returns the Key of each word and number of a text.
func (l *Language) Words(source string) []string {
	var words []string
	for t := l.Scan(source); ; t.Scan(t.Rest) {
		for i := 0; i < len(t.Tokens); i++ {
			if t.Tokens[i].Kind != Mark {
				words = append(words, t.Tokens[i].Key)
				i = t.SkipEnding(i+1) - 1
			}
		}
		if t.Rest == "" {
			return words
		}
	}
}

// Scan replaces the text's tokens with those of source.
func (t *Text) Scan(source string) { t.scan(source, t.Language.JoinsCompounds) }

// ScanName is Scan for a name that is about to be added to the lexicon, whose compounds stay whole.
func (t *Text) ScanName(name string) { t.scan(name, false) }

func (t *Text) scan(source string, splitCompounds bool) {
	if OnScan != nil {
		OnScan(source)
	}
	t.Source, t.Tokens = source, t.Tokens[:0]
	i, glued := 0, false
	for i < len(source) && len(t.Tokens) < MaxTokens {
		r, size, isPlain := rune(source[i]), 1, isPlainLetter(source[i])
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(source[i:])
		}
		if r == ' ' || !isPlain && IsSpace(r) {
			i, glued = i+size, false
			continue
		}
		t.Tokens = append(t.Tokens, Token{})
		token := &t.Tokens[len(t.Tokens)-1]
		token.From, token.To, token.Meaning, token.Glued = i, i+size, &meaningless, glued
		switch {
		case r >= firstHan && t.scanHan(token):
		case isPlain || isLetter(r):
			token.Capital = unicode.IsUpper(r)
			t.recent.scanWord(t.Language, source, token)
			if token.ID == Unknown {
				t.splitUnknown(splitCompounds)
			}
		case r == '1' && t.scanMistypedWeight(token):
		case scanNumber(source, token, t.Language.DecimalComma):
			token.Key = source[token.From:token.To]
			token.ID = t.Language.ID(token.Key)
		default:
			token.Kind, token.Mark = Mark, plainMark(r)
			token.Meaning = t.Language.marks[token.Mark]
		}
		i, glued = t.Tokens[len(t.Tokens)-1].To, true
	}
	t.Rest = source[i:]
}

// scanMistypedWeight reads the last token, if it is a weight with a one for its first letter: "2 1b. beef".
func (t *Text) scanMistypedWeight(token *Token) bool {
	if next, _ := runeAt(t.Source, token.To); !isLetter(next) || token.Glued || t.At(len(t.Tokens)-2).Kind != Number {
		return false
	}
	var word Token
	t.Language.scanWord("l"+t.Source[token.To:], &word)
	if word.Unit.Kind != Weight {
		return false
	}
	word.From, word.To = token.From, token.From+word.To
	*token = word
	return true
}

// scanWord reads the word at t.From.
func (l *Language) scanWord(source string, t *Token) {
	var buf [longestWord]byte
	word, end, plain := foldWord(buf[:0], source, t.From)
	if !plain {
		word, end = l.refold(word, source, t.From, end)
	}
	f, key := l.find(word)
	if f.id == Unknown && l.letters != nil && !f.plural {
		f = l.findRespelt(word)
	}
	t.Kind, t.To, t.Meaning, t.ID, t.Plural, t.Respelt = Word, end, f.meaning, f.id, f.plural, f.respelt
	switch written := source[t.From:end]; {
	case f.id != Unknown:
		t.Key = l.Key(f.id)
		if len(written) == 1 && t.Capital && l.capitals[written[0]] != nil {
			t.Meaning = l.capitals[written[0]]
		}
	case len(key) <= len(written) && written[:len(key)] == string(key):
		t.Key = written[:len(key)]
	default:
		t.Key = string(key)
	}
}

// refold ends a word at an elision ("d'huile"), and gives it back its accents where they matter.
func (l *Language) refold(word []byte, source string, from, end int) ([]byte, int) {
	if cut := strings.IndexFunc(source[from:end], isApostrophe); cut > 0 {
		if first, _, _ := foldWord(nil, source[:from+cut], from); l.ID(string(first)) != Unknown && l.forms[string(first)].meaning.Is(Elided) {
			_, size := runeAt(source, from+cut)
			return first, from + cut + size
		}
	}
	if l.accented[string(word)] || len(word) > 0 && l.accented[string(word[:len(word)-1])] {
		exact := []byte(accentedKey(source[from:end]))
		if f, _ := l.find(exact); f.id != Unknown {
			return exact, end
		}
	}
	return word, end
}

func accentedKey(word string) string { return norm.NFC.String(strings.ToLower(word)) }

// splitUnknown cuts up the last token, an unknown word, where it is several written together.
func (t *Text) splitUnknown(compounds bool) {
	n, l := len(t.Tokens)-1, t.Language
	token, before := &t.Tokens[n], t.At(n-1)
	written := t.Source[token.From:token.To]
	if before.Kind == Number || before.Seconds > 0 && token.Glued {
		for _, unit := range l.runOn {
			// What is left must be long enough for a word.
			if len(unit)+2 < len(written) && strings.EqualFold(written[:len(unit)], unit) {
				first, rest := Token{From: token.From}, Token{From: token.From + len(unit)}
				l.scanWord(t.Source[:rest.From], &first)
				l.scanWord(t.Source, &rest)
				// A short unit in a spaced script must leave a known word: "cupboard" is no cup.
				const unmistakable = 8
				sure := len(unit) >= unmistakable || unit[0] > unicode.MaxASCII
				if rest.ID != Unknown || sure && (!first.Plural || before.Value > 1) {
					l.scanWord(t.Source[:rest.From], token)
					return
				}
			}
		}
	}
	if next, _ := runeAt(t.Source, token.To); unicode.IsNumber(next) {
		for _, unit := range l.leading {
			if name, found := strings.CutSuffix(written, unit); found && name != "" {
				l.scanWord(t.Source[:token.From+len(name)], token)
				return
			}
		}
	}
	if compounds && len(written) <= longestWord {
		t.splitCompound()
	}
}
