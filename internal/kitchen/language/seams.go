package language

import (
	"unicode"
	"unicode/utf8"
)

// Seams returns the offsets at which a line break was plainly lost, because what cannot
// touch does: "2 eggs1 onion", "oil (30 ml)salt", "flour- sugar", "choppedsalt". So does a bullet within the text.
func (t *Text) Seams() (seams []int) {
	const shortestWord = 3
	for i := 1; i < len(t.Tokens); i++ {
		before, token := t.At(i-1), t.At(i)
		afterWord := before.Kind == Word && before.To-before.From >= shortestWord && before.Unit.Kind != Volume
		first, _ := runeAt(t.Source, token.From)
		switch next := t.At(i + 1); {
		case !token.Glued && first != '•':
		case first == '•',
			unicode.IsNumber(first) && (afterWord || before.Mark == ')' || before.Mark == ':'),
			token.Kind == Word && before.Mark == ')' && !token.Is(neverPart),
			token.Mark == '-' && before.Kind != Number && before.Mark != '/' && next.Kind != None && !next.Glued && !next.Is(neverPart):
			seams = append(seams, token.From)
		}
	}
	if t.Language.JoinsCompounds {
		return seams
	}
	return append(seams, t.seamsInWords(len(seams) > 0 || len(t.Openings()) > 0)...)
}

// seamsInWords returns where unknown words fall into known ones. Two nouns may be one
// name, as in "ricecake", so they are parted only in a text that is known to be a list.
func (t *Text) seamsInWords(isList bool) (seams []int) {
	for n := range t.Tokens {
		token := &t.Tokens[n]
		if token.Kind != Word || token.ID != Unknown || token.To-token.From > longestWord {
			continue
		}
		var buf [mostParts]Token
		parts := t.knownParts(buf[:0], token.From, token.To)
		for i := 1; i < len(parts); i++ {
			earlier := parts[i]
			next, _ := runeAt(t.Source, earlier.To)
			last, _ := utf8.DecodeLastRuneInString(t.Source[:earlier.To])
			endsName := earlier.Is(Preparation|Ground) || t.Language.HeadFirst && earlier.Is(Describing) || t.Language.cues().byID[earlier.ID]&Taste != 0
			capitalInside := unicode.IsUpper(next) && unicode.IsLower(last) && (t.Language.HeadFirst || !token.Capital)
			if isList || endsName || capitalInside {
				seams = append(seams, earlier.To)
			}
		}
	}
	return seams
}

// Openings returns the offsets at which a new line may have begun after
// a space: at a number or after "to taste", outside brackets.
func (t *Text) Openings() (openings []int) {
	depth := 0
	for i := 1; i < len(t.Tokens); i++ {
		before, token := t.At(i-1), t.At(i)
		switch before.Mark {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		ended := before.Kind == Word && !before.Is(neverPart) || before.Mark == ')' || before.Mark == ':'
		if depth > 0 || token.Glued || !ended {
			continue
		}
		first, _ := runeAt(t.Source, token.From)
		if unicode.IsNumber(first) || t.Says(i-1, Taste) && token.Kind == Word && !token.Is(neverPart) {
			openings = append(openings, token.From)
		}
	}
	return openings
}
