package shopping

import (
	"cmp"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// use is the most of one food that a line can take, at the size that is cooked.
type use struct {
	food.Form
	language.Amount
	parse.Weight
	// size is that of each tin or fillet, in the publisher's words.
	size string
	// taken is all that is used of a counted food, or nil.
	taken *food.Food
}

func useOf(line *parse.Line, a *parse.Amount, factor float64) use {
	u := use{Form: a.Form, Amount: a.Amount, Weight: a.Weight, taken: a.Taken}
	if size := a.SizeOfEach; size != nil {
		u.size = line.Written(size.From, size.End)
	}
	// A measure of one country, or of none that is known, is bought by the publisher's metric one.
	if system := u.Unit.System; system == language.Local || system == language.Unsure && u.Millilitres > 0 {
		u.Amount = language.Amount{Low: cmp.Or(u.Millilitres, u.Low*u.Unit.Base), Unit: new(line.Language.Unit("ml"))}
		u.High = u.Low * a.High / a.Low
	}
	if u.High > 0 {
		factor *= u.High / u.Low
	}
	u.Low, u.High, u.Grams, u.Millilitres = u.Low*factor, 0, u.Grams*factor, u.Millilitres*factor
	return u
}

// needsOf returns a line's needs, and what it adds to them, as the yolk of "2 eggs plus 1 yolk".
func needsOf(line *parse.Line) []parse.Need {
	needs := slices.Clone(line.Needs)
	for _, a := range line.Amounts {
		offered := func(need parse.Need) bool { return slices.Contains(need.AnyOf, a.Food) }
		if a.Extra && a.Food != nil && !slices.ContainsFunc(needs, offered) {
			needs = append(needs, parse.Need{AnyOf: []*food.Food{a.Food}, States: a.States})
		}
	}
	return needs
}

// usesOf returns what a line takes for one need. Of alternatives it takes the first.
func usesOf(line *parse.Line, need parse.Need, factor float64) (uses []use) {
	for _, a := range line.AmountsOf(need) {
		uses = append(uses, useOf(line, a, factor))
	}
	if len(uses) == 0 {
		return []use{{Form: food.Form{Food: need.AnyOf[0], States: need.States}, Amount: language.Amount{Unit: &language.Unit{}}}}
	}
	return uses
}
