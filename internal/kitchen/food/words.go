package food

import (
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// Token is a word or number of a text, or punctuation that parts its foods.
type Token struct {
	Text    string // normalised
	ID      language.WordID
	Source  int // its index in the scanned text
	class   language.Class
	Unit    language.UnitKind
	Mark    bool // stands for punctuation
	Capital bool
	Plural  bool
	Respelt bool
	// InCompound marks a word that is written together with the one before.
	InCompound bool
}

// Is reports whether the word has any of the classes.
func (t Token) Is(c language.Class) bool { return t.class&c != 0 }

// AppendTokens appends the tokens of a scanned text that bear on its foods.
func (l *lexicon) AppendTokens(out []Token, text *language.Text) []Token {
	for i := 0; i < len(text.Tokens); i++ {
		t := &text.Tokens[i]
		if t.Is(language.Ignored) || l.HeadFirst && isPartOfCounted(text, i) {
			continue
		}
		if t.Kind == language.Mark && text.SkipEnding(i) > i {
			i = text.SkipEnding(i) - 1
			continue
		}
		out = append(out, Token{})
		next := &out[len(out)-1]
		next.Text, next.ID, next.Source, next.class, next.Unit = t.Key, t.ID, i, t.Class, t.Unit.Kind
		next.Capital, next.Plural, next.Respelt = t.Capital, t.Plural, t.Respelt
		next.InCompound = l.JoinsCompounds && t.Glued && t.Kind == language.Word && text.At(i-1).Kind == language.Word
		switch {
		case t.Key == additiveLetter && additiveEnd(text, i) > i:
			i = additiveEnd(text, i) - 1
			next.Text, next.class = additiveLetter+text.At(i).Key, 0
			next.ID = l.ID(next.Text)
		case t.Unit.Measures() && text.At(i-1).Kind == language.Number && l.Senses[t.ID].Role == RoleMeasure && text.PairIs(i, language.FixedName):
			// After a number, a unit of measure starts no name: "500 grams flour" is not gram flour.
			if _, end := text.UnitAt(i); end > i {
				next.ID = l.anyNumber
			}
		case t.StartsLongUnit() && longUnitEnd(text, i) > i:
			// The "soupe" of "c. à soupe" is no soup.
			unit, end := text.UnitAt(i)
			next.Text, next.ID, next.class, next.Unit, i = anyMeasure, l.ID(anyMeasure), 0, unit.Kind, end-1
		case l.JoinsCompounds && t.Kind == language.Word && l.completedAt(text, i) != language.Unknown:
			next.ID = l.completedAt(text, i)
			next.Text, next.class = l.Key(next.ID), 0
		case t.Kind == language.Number && t.ID == language.Unknown:
			next.ID = l.anyNumber
		case t.Kind == language.Mark:
			next.ID = l.markAt(text, i)
			if next.ID == language.Unknown {
				out = out[:len(out)-1]
				continue
			}
			next.Text, next.Mark = l.Key(next.ID), true
			if t.Mark == '/' {
				next.class = language.Or
			}
		}
		if l.JoinsCompounds {
			out = l.joinLast(out, text)
		}
	}
	return out
}

// additiveLetter opens the number of a food additive, in every language.
const additiveLetter = "e"

// additiveEnd returns the end of "E120", "E-120" or "E 120" at i, or else i. In "sale e 120 g di burro" there is none.
func additiveEnd(text *language.Text, i int) int {
	letter := text.At(i)
	at := text.Skip(i+1, '-')
	number, after := text.At(at), text.At(at+1)
	if number.Kind == language.Number && len(number.Key) >= 3 && (number.Glued || letter.Capital) && after.Unit.Kind == language.NoUnit {
		return at + 1
	}
	return i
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
func (l *lexicon) markAt(text *language.Text, i int) language.WordID {
	before, t, after := text.At(i-1), text.At(i), text.At(i+1)
	switch t.Mark {
	case '/':
		// "1/2" and "w/" offer no choice.
		if after.Kind == language.Number || l.Senses[before.ID].Role == RoleWith {
			return language.Unknown
		}
	case '-':
		if spaced := !t.Glued && !after.Glued && i > 0 && after.Kind != language.None; !spaced && !strings.HasPrefix(text.Source[t.From:], "—") {
			return language.Unknown
		}
	case '.':
		// After a short word, a full stop marks an abbreviation.
		if len(before.Key) <= 4 {
			return language.Unknown
		}
	}
	return l.Marks[t.Mark]
}

// NameTokens returns the tokens of a name, with its head last.
func (l *lexicon) NameTokens(out []Token, name *language.Text) []Token {
	out = l.AppendTokens(out, name)
	if l.HeadFirst {
		slices.Reverse(out)
	}
	return out
}

// isPartOfCounted finds the "jus" of "jus d'un citron", which asks for the lemon.
func isPartOfCounted(text *language.Text, i int) bool {
	next := text.At(text.SkipAll(i, language.FruitPart|language.Ignored|language.And|language.Preparation|language.Manner))
	return text.At(i).Is(language.FruitPart) && (next.Kind == language.Number || next.Worth > 0)
}
