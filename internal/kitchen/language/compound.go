package language

import (
	"strings"
	"unicode/utf8"
)

const (
	shortestPart = 3
	// shortestListedPart holds for a language's own list of short parts: "Ei".
	shortestListedPart = 2
	mostParts          = 4
	// shortestLoneHead is the shortest last part that is believed when the rest of the word is unknown.
	shortestLoneHead = 5
)

// splitCompound replaces the last token, an unknown word, with its parts:
// "Hähnchenbrust" and "filet". Only the first part may be unknown.
func (t *Text) splitCompound() {
	whole := t.Tokens[len(t.Tokens)-1]
	var buf [mostParts]Token
	parts := t.knownParts(buf[:0], whole.From, whole.To)
	if parts == nil {
		parts = t.loneHead(buf[:0], whole.From, whole.To)
	}
	if parts == nil {
		return
	}
	t.Tokens = t.Tokens[:len(t.Tokens)-1]
	for i := len(parts) - 1; i >= 0; i-- {
		parts[i].Glued, parts[i].Capital = whole.Glued || parts[i].From > whole.From, false
		t.Tokens = append(t.Tokens, parts[i])
	}
}

// knownParts appends the known words that cover from..to of an unknown one, last first, or returns nil.
// The longest last part wins, since it says what the whole is.
func (t *Text) knownParts(parts []Token, from, to int) []Token {
	if len(parts) == mostParts {
		return nil
	}
	shortest := shortestPart
	if t.Language.JoinsCompounds {
		shortest = shortestListedPart
	}
	for cut := from; cut <= to-shortest; cut++ {
		isWholeWord, leavesTooLittle := cut == from && len(parts) == 0, cut > from && cut < from+shortest
		if isWholeWord || leavesTooLittle {
			continue
		}
		part, known := t.part(cut, to, len(parts) > 0)
		switch {
		case !known:
		case cut == from:
			return append(parts, part)
		default:
			if all := t.knownParts(append(parts, part), from, cut); all != nil {
				return all
			}
		}
	}
	return nil
}

// loneHead appends a known last part, and the unknown word before it, or returns nil.
func (t *Text) loneHead(parts []Token, from, to int) []Token {
	for cut := from + shortestPart; cut < to; cut++ {
		if head, known := t.part(cut, to, false); known && len(head.Key) >= shortestLoneHead {
			first := Token{From: from}
			t.Language.scanWord(t.Source[:cut], &first)
			return append(parts, head, first)
		}
	}
	return nil
}

// part reads from..to as one known word. A part before another may end in a link: the s of "Rindsgulasch".
func (t *Text) part(from, to int, linked bool) (Token, bool) {
	for _, link := range t.Language.links {
		end := to - len(link)
		if link != "" && !linked || end <= from || !utf8.RuneStart(t.Source[from]) || !strings.EqualFold(t.Source[end:to], link) {
			continue
		}
		part := Token{From: from}
		t.Language.scanWord(t.Source[:end], &part)
		part.To = to
		if part.ID != Unknown && (part.Is(ShortPart) || len(part.Key) >= shortestPart && !part.Is(neverPart)) {
			return part, true
		}
	}
	return Token{}, false
}

// neverPart holds the small words, which turn up inside longer ones by chance.
const neverPart = And | Or | Plus | UpTo | Of | Article | Determiner | Comment | Aim | Qualifier | SmallWord

// Compound returns the word that two words make when they are written
// together, or Unknown. They are given by their Keys.
func (l *Language) Compound(first, second string) WordID {
	var buf [longestWord]byte
	for _, link := range l.links {
		if f, _ := l.find(append(append(append(buf[:0], first...), link...), second...)); f.id != Unknown {
			return f.id
		}
	}
	return Unknown
}
