package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// withoutFalseFoods makes a describing word of one that also names a food, where it is said of another
// food: "bananes mûres" are no blackberries, and "peterselie, gehakt" no mince. "Tofu of gehakt" may be mince.
func (l *lexicon) withoutFalseFoods(tokens []token, all []segment) []segment {
	if l.Code == listsLanguage {
		return all // English lists such words as foods only where they mean the food.
	}
	ambiguous := func(p piece) bool {
		// The "de" of "caldo de dorada" has been dropped, and left a gap.
		linked := l.HeadFirst && p.to < len(tokens) && tokens[p.from].source-tokens[p.to].source > 1
		return p.role == roleFood && p.to-p.from == 1 && tokens[p.from].is(language.Describing|language.Ground) && !linked
	}
	named, commenting := false, false
	for _, s := range all {
		commenting = named && (s.joiner == roleComma || s.joiner == roleOpen || commenting && s.joiner == roleAnd)
		beside := slices.ContainsFunc(s.pieces, func(p piece) bool { return p.role == roleFood && !ambiguous(p) })
		for i, p := range s.pieces {
			if ambiguous(p) && (beside || commenting && !s.holds(roleNumber)) || l.isShare(tokens, p) {
				s.pieces[i].role = roleFiller
			}
		}
		named = named || s.holds(roleFood)
	}
	return all
}

// isShare finds the fat of "Milch 3,5 % Fett" and the cocoa of "chocolat à 70 % de cacao".
func (l *lexicon) isShare(tokens []token, p piece) bool {
	f := l.terms[p.at].food
	return f != nil && (f.ID == "cooking-fat" || f.ID == "cocoa-powder") && (tokens[p.from].percent || tokens[p.to-1].percent)
}
