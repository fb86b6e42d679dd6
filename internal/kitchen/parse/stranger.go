package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// looksRaw reports whether a line prepares its food, or counts or weighs it. A dish comes by the cup or the tin.
func looksRaw(tokens []food.Token) bool {
	var counted, prepared, poured bool
	for _, t := range tokens {
		if t.Unit == language.Packaged {
			return false
		}
		counted, prepared = counted || language.IsNumber(t.Text), prepared || t.Is(language.Preparation)
		poured = poured || t.Unit == language.Volume
	}
	return prepared || counted && !poured
}

// hiddenBefore returns what the unknown words among the pieces before a food may rule out.
func (rd reader) hiddenBefore(tokens []food.Token, before []food.Piece, f *food.Food) (hidden food.Tags) {
	for i, p := range before {
		if !p.Role.Unknown() {
			continue
		}
		// "Glazed" and "zorb-roasted" say that something was done to it, with something.
		done := func(p food.Piece) bool {
			return rd.IsParticiple(tokens[p.From].Text) && !tokens[p.From].Is(language.Preparation)
		}
		if p.Role == food.RoleLabel || slices.ContainsFunc(before[i:min(i+2, len(before))], done) {
			return food.Anything
		}
		hidden = f.HiddenByKind(looksRaw(tokens))
	}
	return hidden
}

// endsInStrangeFood reports whether the segment ends in an unknown word where
// a food is likely: "(or smen)", "fried in manteca", "salt, smen".
func (rd reader) endsInStrangeFood(tokens []food.Token, s segment) bool {
	last := s.last()
	if !last.Role.Unknown() || rd.IsParticiple(tokens[last.From].Text) {
		return false
	}
	switch s.joiner {
	case food.RoleOr, food.RoleWith, food.RoleSwap:
		return true
	case food.RoleRemark:
		return s.joinedBy == rd.Marks['+']
	case food.RoleComma, food.RoleAnd, food.RoleColon:
		return !slices.ContainsFunc(s.pieces, func(p food.Piece) bool { return p != last && p.Role != food.RoleNumber })
	}
	return false
}
