package food

import (
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// token is a word or number of a text, or punctuation that parts its foods.
type token struct {
	text    string // normalised
	id      wordID
	source  int // its index in the scanned text
	class   language.Class
	unit    language.UnitKind
	mark    bool // stands for punctuation
	capital bool
	plural  bool
	respelt bool
	// percent marks the word that a percentage is of: the "Fett" of "3,5 % Fett".
	percent bool
}

func (t token) is(c language.Class) bool { return t.class&c != 0 }

// tokens appends the tokens of a scanned text that bear on its foods.
func (l *lexicon) tokens(out []token, text *language.Text) []token {
	for i := 0; i < len(text.Tokens); i++ {
		t := &text.Tokens[i]
		next := token{
			text: t.Key, id: t.ID, source: i, class: t.Class, unit: t.Unit.Kind,
			capital: t.Capital, plural: t.Plural, respelt: t.Respelt,
		}
		next.percent = t.Kind == language.Word && (text.At(i-1).Mark == '%' || text.At(i-1).Is(language.Ignored) && text.At(i-2).Mark == '%')
		switch {
		case t.Is(language.Ignored), l.HeadFirst && isPartOfCounted(text, i):
			continue
		case t.Unit.Measures() && text.At(i-1).Kind == language.Number && l.terms[t.ID].role == roleMeasure && text.PairIs(i, language.FixedName):
			// After a number, a unit of measure starts no name: "500 grams flour" is not gram flour.
			if _, end := text.UnitAt(i); end > i {
				next.id = l.anyNumber
			}
		case l.HeadFirst && longUnitEnd(text, i) > i:
			// The "soupe" of "c. à soupe" is no soup.
			unit, end := text.UnitAt(i)
			next.text, next.id, next.class, next.unit, i = anyMeasure, l.ID(anyMeasure), 0, unit.Kind, end-1
		case l.JoinsCompounds && t.Kind == language.Word && l.completedAt(text, i) != unknownWord:
			next.id = l.completedAt(text, i)
			next.text, next.class = l.Key(next.id), 0
		case t.Kind == language.Number && t.ID == unknownWord:
			next.id = l.anyNumber
		case t.Kind == language.Mark && text.SkipEnding(i) > i:
			i = text.SkipEnding(i) - 1
			continue
		case t.Kind == language.Mark:
			if next.id = l.markAt(text, i); next.id == unknownWord {
				continue
			}
			next.text, next.mark = l.Key(next.id), true
			if t.Mark == '/' {
				next.class = language.Or
			}
		}
		if out = append(out, next); l.JoinsCompounds {
			out = l.joinLast(out, text)
		}
	}
	return out
}

// anyMeasure is a unit that every language has.
const anyMeasure = "g"

// longUnitEnd returns the end of a unit of several words that starts at i, or else i.
func longUnitEnd(text *language.Text, i int) int {
	if _, end := text.UnitAt(i); end > text.Skip(text.SkipEnding(i+1), '.') {
		return end
	}
	return i
}

// markAt returns the word or mark that a punctuation mark stands for, if any.
func (l *lexicon) markAt(text *language.Text, i int) wordID {
	before, t, after := text.At(i-1), text.At(i), text.At(i+1)
	switch t.Mark {
	case '/':
		// "1/2" and "w/" offer no choice.
		if after.Kind == language.Number || l.terms[before.ID].role == roleWith {
			return unknownWord
		}
	case '-':
		if spaced := !t.Glued && !after.Glued && i > 0 && after.Kind != language.None; !spaced && !strings.HasPrefix(text.Source[t.From:], "—") {
			return unknownWord
		}
	case '.':
		// After a short word, a full stop marks an abbreviation.
		if len(before.Key) <= 4 {
			return unknownWord
		}
	}
	return l.marks[t.Mark]
}

// nameTokens returns the tokens of a name, with its head last.
func (l *lexicon) nameTokens(out []token, name *language.Text) []token {
	if out = l.tokens(out, name); l.HeadFirst {
		slices.Reverse(out)
	}
	return out
}

// isPartOfCounted finds the "jus" of "jus d'un citron", which asks for the lemon.
func isPartOfCounted(text *language.Text, i int) bool {
	next := text.At(text.SkipAll(i, language.FruitPart|language.Ignored|language.And|language.Preparation|language.Manner))
	return text.At(i).Is(language.FruitPart) && (next.Kind == language.Number || next.Worth > 0)
}
