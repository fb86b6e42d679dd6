package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// passOverFalseFoods makes a describing word of one that also names a food, where it is said of another
// food: "bananes mûres" are no blackberries, and "peterselie, gehakt" no mince. "Tofu of gehakt" may be mince.
func (rd reader) passOverFalseFoods(scanned *language.Text, tokens []food.Token, all []segment) {
	if !rd.FoodsDescribe {
		return
	}
	ambiguous := func(p food.Piece) bool {
		// The "de" of "caldo de dorada" has been dropped, and left a gap.
		linked := rd.HeadFirst && p.To < len(tokens) && tokens[p.From].Source-tokens[p.To].Source > 1
		return p.Role == food.RoleFood && p.To-p.From == 1 && tokens[p.From].Is(language.Describing|language.Ground) && !linked
	}
	named, commenting := false, false
	for _, s := range all {
		commenting = named && (s.joiner == food.RoleComma || s.joiner == food.RoleOpen || commenting && s.joiner == food.RoleAnd)
		beside := slices.ContainsFunc(s.pieces, func(p food.Piece) bool { return p.Role == food.RoleFood && !ambiguous(p) })
		for i, p := range s.pieces {
			if ambiguous(p) && (beside || commenting && !s.holds(food.RoleNumber)) || rd.isPercentage(scanned, tokens, p) {
				s.pieces[i].Role = food.RoleFiller
			}
		}
		named = named || s.holds(food.RoleFood)
	}
}

// isPercentage finds the fat of "Milch 3,5 % Fett" and the cocoa of "chocolat à 70 % de cacao".
func (rd reader) isPercentage(scanned *language.Text, tokens []food.Token, p food.Piece) bool {
	f := rd.Senses[p.At].Food
	before := min(tokens[p.From].Source, tokens[p.To-1].Source) - 1
	afterPercent := scanned.At(before).Mark == '%' || scanned.At(before).Is(language.Ignored) && scanned.At(before-1).Mark == '%'
	return afterPercent && f != nil && (f.ID == "cooking-fat" || f.ID == "cocoa-powder")
}

// readAmongSpices makes the spice of the pepper in "Salz, Pfeffer, Paprika": one food without an amount, in a list of seasonings.
func (rd reader) readAmongSpices(tokens []food.Token, needs []Need) {
	if len(needs) < 2 || slices.ContainsFunc(tokens, func(t food.Token) bool { return language.IsNumber(t.Text) }) {
		return
	}
	isNoSeasoning := func(n Need) bool {
		f := rd.AmongSpices(n.AnyOf[0])
		return !f.Staple && !f.Is(food.ByID("spice")) && !f.Is(food.ByID("herb")) && f.ID != "curry-powder" && f.ID != "sugar"
	}
	if slices.ContainsFunc(needs, isNoSeasoning) {
		return
	}
	for i, n := range needs {
		needs[i].AnyOf = append(rd.AmongSpices(n.AnyOf[0]).Alone(), n.AnyOf[1:]...)
	}
}
