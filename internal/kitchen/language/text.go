package language

import "slices"

// MaxTokens bounds the tokens held at once, so that memory does not grow with the text.
const MaxTokens = 200

// Kind is what sort of token one is.
type Kind uint8

// The kinds of token.
const (
	None Kind = iota // past the end
	Word
	Number
	Mark
)

// Token is a word, a number written in figures, or one punctuation mark.
type Token struct {
	From, To int // bytes of the text's Source
	*Meaning     // never nil
	// Key is a word in lower case, singular and our own spelling, without accents; or a number as written.
	Key     string
	Value   float64 // of a number
	ID      WordID
	Kind    Kind
	Mark    byte // the mark's ASCII look-alike, or '*' if it has none
	Glued   bool // no space before it
	Grouped bool // a number like 1,250: a decimal or thousands
	Capital bool
	Plural  bool
	Respelt bool
}

// Text is a stretch of text, cut into tokens. It can be scanned again, which saves allocations.
//
// Its methods that read something take the index of a token, and return the index
// after what they read, or the same index when it is not there.
type Text struct {
	Language *Language
	Source   string
	Tokens   []Token
	// Rest is the end of Source, for which there was no room in MaxTokens.
	Rest string

	recent *recentWords
}

var pastEnd = Token{Meaning: &meaningless}

// At returns token i, or a token of kind None when there is no such token.
func (t *Text) At(i int) *Token {
	if uint(i) >= uint(len(t.Tokens)) {
		return &pastEnd
	}
	return &t.Tokens[i]
}

// Has reports whether any token is of one of the classes.
func (t *Text) Has(c Class) bool { return t.HasIn(0, len(t.Tokens), c) }

// HasIn is Has for tokens from..to.
func (t *Text) HasIn(from, to int, c Class) bool {
	for i := from; i < to; i++ {
		if t.Tokens[i].Is(c) {
			return true
		}
	}
	return false
}

// Skip steps over token i if it is the given mark.
func (t *Text) Skip(i int, mark byte) int {
	if t.At(i).Mark == mark {
		return i + 1
	}
	return i
}

// SkipAll steps over the words of a class.
func (t *Text) SkipAll(i int, c Class) int {
	for t.At(i).Is(c) {
		i++
	}
	return i
}

// SkipBrackets steps over the brackets that open at i, if any do.
func (t *Text) SkipBrackets(i int) int {
	if t.At(i).Mark != '(' {
		return i
	}
	for depth := 0; i < len(t.Tokens); i++ {
		switch t.Tokens[i].Mark {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// SkipEnding steps over the plural ending of "egg(s)", "Ei(er)" or "Dose/n".
func (t *Text) SkipEnding(i int) int {
	open, letters := t.At(i), t.At(i+1)
	if open.Mark != '(' && open.Mark != '/' || t.At(i-1).Kind != Word || letters.Kind != Word || letters.To-letters.From > 2 {
		return i
	}
	listed := slices.ContainsFunc(t.Language.plurals, func(r rule) bool { return r.ending == t.Written(i+1, i+2) })
	switch {
	case open.Mark == '/' && open.Glued && listed:
		return i + 2
	case open.Mark == '(' && t.At(i+2).Mark == ')' && (listed || open.Glued && !letters.Capital):
		return i + 3
	}
	return i
}

// Hyphen reports whether token i joins two parts of a word, as in "free-range".
func (t *Text) Hyphen(i int) bool {
	return t.At(i).Mark == '-' && t.At(i).Glued && t.At(i+1).Glued
}

// PairIs reports whether the word at i and the next are listed together in a class.
func (t *Text) PairIs(i int, c Class) bool {
	first := t.At(i)
	return first.Is(startsPair) && t.Language.pairs[[2]WordID{first.ID, t.At(t.Skip(i+1, '-')).ID}]&c != 0
}

// IsParticiple reports whether token i is a word like "wilted".
func (t *Text) IsParticiple(i int) bool { return t.Language.IsParticiple(t.At(i).Key) }

// ScanSentences is Scan, but it stops at a break where it can, so that no phrase is cut in two.
func (t *Text) ScanSentences(source string) {
	t.Scan(source)
	if t.Rest == "" {
		return
	}
	for i := len(t.Tokens) - 1; i > len(t.Tokens)/2; i-- {
		if end := &t.Tokens[i]; (end.Mark == '.' || end.Mark == ',') && (t.Tokens[i-1].Seconds == 0 || t.At(i+1).Kind == Word) {
			t.Tokens, t.Rest = t.Tokens[:i+1], source[end.To:]
			return
		}
	}
}

// Written returns tokens from..to as they stand in the source.
func (t *Text) Written(from, to int) string {
	if from >= to {
		return ""
	}
	return t.Source[t.At(from).From:t.At(to-1).To]
}

// Part returns tokens from..to as a text of their own. Their places in Source stay.
func (t *Text) Part(from, to int) *Text {
	return &Text{Language: t.Language, Source: t.Source, Tokens: t.Tokens[from:to]}
}

// Kept returns a copy that the next scan leaves alone.
func (t *Text) Kept() Text {
	return Text{Language: t.Language, Source: t.Source, Tokens: slices.Clone(t.Tokens), Rest: t.Rest}
}

// AppendFolded appends the text's words and numbers as Fold gives them: inflected, and with their compounds whole.
func (t *Text) AppendFolded(words []string) []string {
	for i := 0; i < len(t.Tokens); i++ {
		token, first := &t.Tokens[i], i
		for t.Language.JoinsCompounds && token.Kind == Word && t.At(i+1).Kind == Word && t.At(i+1).Glued {
			i++
		}
		switch isAsWritten := i == first && !token.Respelt && len(token.Key) == token.To-token.From; {
		case isAsWritten:
			words = append(words, token.Key)
		case token.Kind != Mark:
			words = AppendFold(words, t.Written(first, i+1))
		}
	}
	return words
}
