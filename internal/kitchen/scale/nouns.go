package scale

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// nounEdits makes the things that a count is of agree with its new number.
func (l *line) nounEdits(from int, several bool) (edits []edit) {
	for {
		words, end := l.phraseAt(from)
		// In "1 chicken or vegetable stock cube", the last noun serves both.
		next, _ := l.phraseAt(end + 1)
		alternative := l.At(end).Is(language.Or) && len(next) > 0 && l.At(end+1).Kind == language.Word && !l.At(end+1).Is(language.Article|language.Numeral|language.Roughly)
		parallel := l.words.HeadFirst || len(l.naming(next)) <= len(l.naming(words))
		last := l.source(end-1, end)
		counted := l.words.Noun(last, false) != last
		if !alternative || parallel || counted {
			edits = append(edits, l.agree(words, several)...)
		}
		if !alternative || counted && !parallel {
			return edits
		}
		from = end + 1
	}
}

// phraseAt returns the words of the name that starts at token i, and the token that ends it.
func (l *line) phraseAt(i int) (words []int, end int) {
	for named := false; i < len(l.Tokens); i++ {
		token := l.At(i)
		_, afterSize := l.SizeAt(i)
		switch {
		case !named && (afterSize > i || token.Mark == '('):
			i = max(afterSize, l.SkipBrackets(i)) - 1
		case l.Hyphen(i), token.Mark == '*' && token.Glued && l.At(i+1).Capital: // a brand's ®
		case !named && len(words) == 0 && (token.Is(language.Times) || token.Mark == '-'):
		case !named && len(words) > 0 && (token.Mark == ',' || token.Mark == '/' || token.Is(language.Or|language.UpTo|language.And)): // "ripe, red or yellow"
		case token.Kind != language.Word:
			return words, i
		case token.Is(language.Or|language.And|language.Of|language.Comment|language.Qualifier) && !l.Hyphen(i-1) && !l.Hyphen(i+1):
			return words, i
		default:
			words, named = append(words, i), named || !l.describes(i) && !l.Hyphen(i+1)
		}
	}
	return words, i
}

func (l *line) describes(i int) bool {
	return l.At(i).Is(language.Describing) || l.IsParticiple(i) || l.words.IsAdverb(l.At(i).Key)
}

// naming returns the words that do more than describe. The "white" of "egg white" does.
func (l *line) naming(words []int) (naming []int) {
	for n, i := range words {
		if !l.describes(i) || n > 0 && !l.words.HeadFirst && l.reader.Named(l.source(words[n-1], i+1)) != nil {
			naming = append(naming, i)
		}
	}
	return naming
}

// agree inflects a name's noun and adjectives. An unknown word in an unknown line may be of any language, and stays.
func (l *line) agree(words []int, several bool) (edits []edit) {
	naming := l.naming(words)
	if len(naming) == 0 {
		return nil
	}
	head := naming[len(naming)-1]
	if l.words.HeadFirst {
		head = naming[0]
	}
	if l.At(head).ID == language.Unknown && l.food == nil || l.SkipEnding(head+1) > head+1 || l.dotJoins(head) || l.isPowder(words) {
		return nil
	}
	edits = []edit{l.replace(head, head+1, l.words.Noun(l.source(head, head+1), several))}
	return append(edits, l.agreeAdjectives(words, several)...)
}

// dotJoins reports whether a dot joins a word to the next, as in the abbreviation "c.c".
func (l *line) dotJoins(i int) bool {
	dot, next := l.At(i+1), l.At(i+2)
	return dot.Mark == '.' && dot.Glued && next.Kind == language.Word && next.Glued
}

// isPowder finds "freshly ground pepper", which has no plural whatever number stands before it.
func (l *line) isPowder(words []int) bool {
	return l.food != nil && slices.ContainsFunc(words, func(i int) bool { return l.says(i, wording.Ground) }) &&
		(l.food.Is(food.ByID("spice")) || l.food.Is(food.ByID("pepper")) || l.food.Is(food.ByID("salt")))
}

func (l *line) agreeAdjectives(words []int, several bool) (edits []edit) {
	for _, i := range words {
		written := l.source(i, i+1)
		if agreed := l.words.Adjective(written, several); agreed != written && l.At(i).Is(language.Size|language.Adjective|language.Preparation) {
			edits = append(edits, l.replace(i, i+1, agreed))
		}
	}
	return edits
}
