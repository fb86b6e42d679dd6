package scale

import (
	"cmp"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// translated words a line in the kitchen's language, with the amounts that it has been rewritten to.
func (k *Kitchen) translated(ing *recipe.Ingredient, line *parse.Line, written *rewriter) string {
	var parts, names, rest []string
	amount := written.main
	if main := line.Main; main != nil && amount == (Measure{}) {
		amount = Measure{Low: main.Low, High: main.High, Unit: main.Unit.Name}
	}
	measured := amount.Unit != "" || amount.Phrase != ""
	if amount != (Measure{}) {
		parts = append(parts, k.Write(amount))
	}
	foods, bare := line.Needs[0].AnyOf, line.BareFood(written.reader)
	// In "juice of 2 lemons" it is the lemons that are counted.
	if bare != nil && !measured && len(foods) == 1 {
		foods = []*food.Food{bare}
	}
	for _, f := range foods {
		names = append(names, k.Name(f, !measured && amount.several() || measured && line.NamesSeveral(written.reader, f)))
	}
	if measured {
		names[0] = k.reader.AfterUnit(names[0])
	}
	parts = append(parts, strings.Join(names, " "+k.reader.Say(language.SayOr)+" "))
	if bare == nil || line.Main == nil && ing.Unit != "" {
		rest = append(rest, ing.Name)
	}
	if note := line.Note(written.part); note != "" {
		rest = append(rest, note)
	}
	if written.remark != "" {
		rest = append(rest, k.reader.Say(written.remark))
	}
	if len(rest) > 0 {
		parts = append(parts, "("+strings.Join(rest, ", ")+")")
	}
	return strings.Join(parts, " ")
}

// Name returns a food's name in the kitchen's language, for one or for several.
func (k *Kitchen) Name(f *food.Food, several bool) string {
	switch {
	case !several:
		return k.reader.Name(f)
	case len(k.reader.Names(f)) == 0:
		return food.English().Several(f.Name)
	}
	return cmp.Or(k.reader.NameOfSeveral(f), k.reader.Several(k.reader.Name(f)))
}

// NameWhen returns the food's own name for a state, such as "ground coriander", or "" if it has none.
func (k *Kitchen) NameWhen(f *food.Food, state language.Cue) string {
	if state == 0 {
		return ""
	}
	for _, name := range k.reader.Names(f) {
		if k.reader.NameSays(name, state) {
			return name
		}
	}
	return ""
}
