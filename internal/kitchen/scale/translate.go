package scale

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/wording"
	"larder/internal/recipe"
)

// Translate rewords the Display of an adjusted recipe's lines in the kitchen's language: the amount and
// the food's name, then in brackets whatever more the publisher says. A line that is not certain stays.
func (k *Kitchen) Translate(adjusted *recipe.Recipe) {
	own := Of(adjusted)
	if own.reader == k.reader {
		return
	}
	for i := range adjusted.Ingredients {
		ing := &adjusted.Ingredients[i]
		if parsed, line := parse.ReadLine(own.reader, ing.Display); line.Known && line.Certain() && len(line.Needs) == 1 && !ing.NotScaled {
			ing.Display = k.translated(own.read(ing.Display, &parsed), line.Needs[0].AnyOf)
		}
	}
}

func (k *Kitchen) translated(l *line, foods []*food.Food) string {
	var parts, names, rest []string
	amount := Measure{Low: l.parsed.Quantity, High: l.parsed.QuantityMax, Unit: l.parsed.Unit}
	if amount.Low == 0 && amount.Unit != "" && l.main != nil {
		amount.Low = 1
	}
	if amount.Low > 0 {
		parts = append(parts, k.Write(amount))
	}
	// In "juice of 2 lemons" it is the lemons that are counted.
	if counted := l.reader.Named(l.parsed.Name); counted != nil && amount.Unit == "" && len(foods) == 1 {
		foods = []*food.Food{counted}
	}
	for _, f := range foods {
		names = append(names, k.Name(f, amount.Unit == "" && amount.several() || amount.Unit != "" && NamesSeveral(l.reader, l.parsed.Name, f)))
	}
	if amount.Unit != "" && amount.Low > 0 {
		names[0] = k.words.AfterUnit(names[0])
	}
	parts = append(parts, strings.Join(names, " "+k.words.Say(wording.Or)+" "))
	if l.reader.Named(l.parsed.Name) == nil || amount.Low == 0 && amount.Unit != "" {
		rest = append(rest, l.parsed.Name)
	}
	if l.parsed.Note != "" {
		rest = append(rest, l.parsed.Note)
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
		return For(food.English()).words.Several(f.Name)
	}
	return cmp.Or(k.reader.NameOfSeveral(f), k.words.Several(k.reader.Name(f)))
}

// NameWhen returns the food's own name for a state, such as "ground coriander", or "" if it has none.
func (k *Kitchen) NameWhen(f *food.Food, state wording.Cue) string {
	for _, name := range k.reader.Names(f) {
		if slices.ContainsFunc(k.reader.Scan(name).Tokens, func(t language.Token) bool { return k.words.Says(&t, state) }) {
			return name
		}
	}
	return ""
}

// NamesSeveral reports whether a name has the food in the plural, as that of "500 g carrots" does.
func NamesSeveral(reader *food.Reader, name string, f *food.Food) bool {
	words := reader.Words(reader.Name(f))
	return slices.ContainsFunc(reader.Scan(name).Tokens, func(t language.Token) bool { return t.Plural && slices.Contains(words, t.Key) })
}
