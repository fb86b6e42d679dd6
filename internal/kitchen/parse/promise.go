package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// hedges take a promise back: "gluten-free if needed", "vegan or regular".
const hedges = language.Condition | language.Or | language.Optional | language.Wish | language.Denial

// promised returns what the line says is left out of the segment's food.
func (rd reader) promised(s segment) food.Content {
	lifts := s.promisedAfter
	for _, p := range s.pieces[:s.head()+1] {
		lifts |= rd.Senses[p.At].Lifts
	}
	return lifts
}

// takeLatePromises gives a promise that stands alone after a food to that food:
// "oats (gluten-free)", "butter, dairy-free".
func (rd reader) takeLatePromises(scanned *language.Text, tokens []food.Token, all []segment) {
	for i, s := range all {
		var lifts food.Content
		var at int
		for _, p := range s.pieces[s.head()+1:] {
			if t := &rd.Senses[p.At]; t.Lifts != 0 {
				lifts, at = lifts|t.Lifts, tokens[p.From].Source
			} else if !tokens[p.From].Is(language.Describing) {
				lifts = 0
				break
			}
		}
		if lifts == 0 || isHedged(scanned, at) {
			continue
		}
		if owner := foodBefore(tokens, all, at); owner == i || owner >= 0 && s.head() < 0 && onlyStates(all, i) {
			all[owner].promisedAfter |= lifts
		}
	}
}

// onlyStates reports whether segment i is brought in by punctuation, or by "and" after punctuation.
func onlyStates(all []segment, i int) bool {
	for all[i].joiner == food.RoleAnd && i > 0 && all[i-1].head() < 0 {
		i--
	}
	return all[i].joiner == food.RoleComma || all[i].joiner == food.RoleOpen
}

// isHedged reports whether a hedge stands beside the promise at token i, or anywhere after it.
func isHedged(scanned *language.Text, i int) bool {
	for i > 0 && scanned.At(i-1).Mark != '(' && scanned.At(i-1).Mark != ',' {
		i--
	}
	// ", or vegan" and "(ideally, vegan)" hedge from further off.
	if scanned.At(i-1).Mark == ',' && scanned.At(i-2).Is(hedges|language.Comment) {
		return true
	}
	return slices.ContainsFunc(scanned.Tokens[i:], func(t language.Token) bool {
		return t.Is(hedges|language.Aim) || t.Mark == '/'
	})
}

// foodBefore returns the segment whose food is written last before a token of the scanned text, or -1.
func foodBefore(tokens []food.Token, all []segment, source int) int {
	found, latest := -1, -1
	for i, s := range all {
		if head := s.head(); head >= 0 {
			if at := tokens[s.pieces[head].From].Source; latest < at && at < source {
				found, latest = i, at
			}
		}
	}
	return found
}

// deniesPromise finds "non-vegan" and "not gluten-free", which must lift nothing.
func (rd reader) deniesPromise(tokens []food.Token) bool {
	for i, t := range tokens {
		if !t.Is(language.Denial) {
			continue
		}
		// Where the food comes first, the promise may end the line: "crème non végétale".
		if rd.HeadFirst && i+1 < len(tokens) && rd.Senses[tokens[i+1].ID].Lifts != 0 {
			return true
		}
		for end := i + 2; end < len(tokens) && end <= i+3; end++ {
			if rd.Senses[rd.Phrase(tokens[i+1:end])].Lifts != 0 && !tokens[end].Mark {
				return true
			}
		}
	}
	return false
}
