package shopping

import (
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
)

// use is the most of one food that a line can take, at the size that is cooked.
type use struct {
	food.Form
	language.Amount
	parse.Weight
	// size is that of each tin or fillet, in the publisher's words.
	size string
	// weightOfOne is the publisher's weight of a single piece, as that of "1 roast, about 4 lb".
	weightOfOne string
	// weight is the publisher's own for a volume, or the zero value.
	weight language.Amount
	// taken is all that is used of a counted food, or nil.
	taken *food.Food
	// plural is set where the line names several.
	plural bool
	// squeezed is set where the line asks for fresh juice.
	squeezed bool
	// named marks the use that the line's name is about, and name is that name.
	named bool
	name  shopName
}

var tightHyphens = strings.NewReplacer(" - ", "-", "- ", "-", " -", "-")

func useOf(line *parse.Line, a *parse.Amount, factor float64) use {
	u := use{Form: a.Form, Amount: a.Amount, Weight: a.Weight, taken: a.Taken, named: line.Main == nil && !a.Extra || a == line.Main}
	if size := a.SizeOfEach; size != nil {
		u.size = tightHyphens.Replace(line.Written(size.From, size.End))
		if unit, _ := line.UnitAt(size.End); unit.Kind == language.Packaged && a.Unit.Kind == language.NoUnit { // "1 (4-ounce can)"
			u.Unit = unit
		}
	}
	u.squeezed = line.SaysAnywhere(language.Squeezed) || u.State(language.Fresh) != 0
	if twins := line.Twins(a); len(twins) > 0 && twins[0].Unit.Kind == language.Weight && a.Unit.Kind == language.NoUnit && a.Low == 1 && a.High == 0 {
		u.weightOfOne = line.Written(twins[0].From, twins[0].End)
	}
	for _, twin := range line.Twins(a) {
		if u.weight.Unit == nil && a.Unit.Kind == language.Volume && twin.Unit.Kind == language.Weight && twin.Unit.Name != "stick" {
			u.weight = language.Amount{Low: max(twin.Low, twin.High) * factor, Unit: twin.Unit}
		}
	}
	u.toCommonUnit(line.Language)
	u.mendMissingUnit(line)
	u.mendCutSticks()
	if u.High > 0 {
		factor *= u.High / u.Low
	}
	u.Low, u.High, u.Grams, u.Millilitres = u.Low*factor, 0, u.Grams*factor, u.Millilitres*factor
	return u
}

// mendMissingUnit takes "80 sugar" and "600 tomatoes" for grams, and "17.3 puff pastry" and "2 wine" for no amount.
func (u *use) mendMissingUnit(line *parse.Line) {
	const fewestGrams, heaviestCount, mostCut = 40, 5000, 5
	counts := u.Grams > 0 || slices.ContainsFunc(line.Tokens, func(t language.Token) bool { return t.Plural })
	switch {
	case u.Unit.Kind != language.NoUnit || u.size != "":
	case u.Low >= fewestGrams && (!counts || u.Grams > heaviestCount && u.Low >= 100):
		u.Unit, u.Grams = line.Language.Unit("g"), u.Low
	case u.Low > mostCut && math.Mod(u.Low, 0.5) != 0, !counts && u.Liquid():
		u.Low, u.High = 0, 0
	}
}

// mendCutSticks takes more sticks of celery than a head has for those that the cook cuts from the stalks.
func (u *use) mendCutSticks() {
	const sticksOfAStalk = 3
	if head := purchases().Of(u.Food).manyBy; head != nil && u.Unit.Name == "stick" && u.Grams > u.GramsIn(head) {
		u.Low, u.High, u.Grams = u.Low/sticksOfAStalk, u.High/sticksOfAStalk, u.Grams/sticksOfAStalk
	}
}

// byWeight puts the publisher's weight in the place of spoons or cups, since packets are sold by it.
// A cook who asks for US measures keeps the cups.
func (u use) byWeight(units scale.System) use {
	const fewestGrams = 30
	if u.weight.Unit == nil || u.Liquid() || u.Grams < fewestGrams || units == scale.US && !u.Unit.IsSpoon() {
		return u
	}
	if by := purchases().Of(u.Food).by; by == nil || by.Kind == language.Weight {
		u.Amount = u.weight
	}
	return u
}

// needsOf returns a line's needs, and what it adds to them, as the yolk of "2 eggs plus 1 yolk".
func needsOf(rd *food.Reader, line *parse.Line) []parse.Need {
	needs := slices.Clone(line.Needs)
	if fruitsNamed(line) != nil {
		return needs
	}
	isNeeded := func(f *food.Food) bool {
		return slices.ContainsFunc(needs, func(need parse.Need) bool { return slices.Contains(need.AnyOf, f) })
	}
	for _, a := range line.Amounts {
		if a.Extra && a.Food != nil && !isNeeded(a.Food) {
			needs = append(needs, parse.Need{AnyOf: a.Food.Alone(), States: a.States})
		}
	}
	for _, f := range line.MixedIn(rd) {
		if !isNeeded(f) {
			needs = append(needs, parse.Need{AnyOf: f.Alone()})
		}
	}
	return needs
}

// usesOf returns what a line takes for one need. Of alternatives it takes the first.
func usesOf(line *parse.Line, need parse.Need, factor float64) (uses []use) {
	if whole := fruitsNamed(line); whole != nil && need.AnyOf[0] == line.Needs[0].AnyOf[0] {
		return []use{useOf(line, whole, factor)}
	}
	amounts := line.AmountsOf(need)
	for i, a := range amounts {
		if i+1 < len(amounts) && !a.HasUnit() && amounts[i+1].From == a.End+1 { // "1 + 1 tbsp"
			shared := *a
			shared.Unit, shared.Grams = amounts[i+1].Unit, a.Low*a.GramsIn(amounts[i+1].Unit)
			a = &shared
		}
		uses = append(uses, useOf(line, a, factor))
	}
	if a := addedInBrackets(line); a != nil && a.Food == need.AnyOf[0] {
		uses = append(uses, useOf(line, a, factor))
	}
	if len(uses) > 0 {
		return uses
	}
	wanted := need.AnyOf[0]
	mixedIn := !slices.ContainsFunc(line.Needs, func(n parse.Need) bool { return n.AnyOf[0] == wanted })
	if i := slices.IndexFunc(line.Amounts, func(a *parse.Amount) bool { return a.Food == wanted }); mixedIn && i >= 0 {
		return []use{useOf(line, line.Amounts[i], factor)}
	}
	return []use{{Form: food.Form{Food: wanted, States: need.States}, Amount: language.Amount{Unit: language.Unitless}, named: !mixedIn}}
}

// addedInBrackets returns the spoons of "¼ cup cocoa (plus 2 tbsp)", or nil.
func addedInBrackets(line *parse.Line) *parse.Amount {
	for _, a := range line.Amounts {
		link := line.LeadIn(a)
		if a != line.Main && a.Role == parse.Own && !a.Extra && a.IsMeasure() && line.At(link).Is(language.Plus) && line.At(link-1).Mark == '(' {
			return a
		}
	}
	return nil
}

// toCommonUnit turns a measure of one country into one that every list can add up: the publisher's own, if there is one.
func (u *use) toCommonUnit(l *language.Language) {
	amount, name := u.Low*u.Unit.Base, "ml"
	switch system := u.Unit.System; {
	case u.Unit.Name == "spoon": // To buy enough, it is the largest.
		amount, name = u.Low, "tbsp"
		u.Grams = amount * u.GramsIn(l.Unit(name))
	case system != language.Local && system != language.Unsure:
		return
	case u.Weighed && !u.Liquid():
		amount, name = u.Grams, "g"
	case u.Millilitres > 0:
		amount = u.Millilitres
	case system == language.Unsure:
		return
	case u.Unit.IsSpoon():
		amount, name = amount/l.Unit("tbsp").Base, "tbsp"
	}
	u.Amount = language.Amount{Low: amount, High: amount * u.High / u.Low, Unit: l.Unit(name)}
}

// fruitsNamed returns the publisher's own count of the fruits that a line's cups, zest or juice come from, or nil:
// "¼ cup lemon zest + ½ cup juice (from 4 lemons)". One part alone may share its fruits with another line's.
func fruitsNamed(line *parse.Line) *parse.Amount {
	main := line.Main
	if main == nil || !main.Unit.Measures() {
		return nil
	}
	bought := purchases().Of(main.Food)
	whole := bought.as
	if bought.by != nil && bought.by.Kind == language.NoUnit && main.Unit.Kind == language.Volume { // "3 cups apple (from 2 apples)"
		whole = main.Food
	}
	for _, a := range line.Amounts {
		if whole != nil && a.Role == parse.Own && !a.Extra && a.Unit.Kind == language.NoUnit && (a.Food.Is(whole) || whole.Is(a.Food)) {
			count := *a
			if whole == main.Food || !slices.ContainsFunc(line.Amounts, func(other *parse.Amount) bool { return other.Extra }) {
				count.Food = main.Food
			}
			return &count
		}
	}
	return nil
}

// statesWhenBought returns the states that a food has in the shop, which a line may only imply.
func statesWhenBought(form food.Form, unit *language.Unit, line *parse.Line) []language.Cue {
	drained := slices.ContainsFunc(line.Notes, func(s parse.Span) bool { return line.Says(s.From, language.Drained) })
	switch {
	case isCan(unit), drained && purchases().Of(form.Food).drainedIsCanned && form.State(language.Treatments) == 0:
		return append([]language.Cue{language.Canned}, form.States...)
	case len(form.States) == 0 && unit.Name == "tsp" && form.Food.Is(food.ByID("herb")): // A fresh one would be chopped.
		return []language.Cue{language.Dried}
	case form.Food.Is(food.ByID("herb")) && form.State(language.Treatments|language.Powdered) == 0 && (form.State(language.Chopped) != 0 || unit.Kind == language.Counted):
		return []language.Cue{language.Fresh}
	case purchases().Of(form.Food).root && form.State(language.Treatments|language.Powdered) == 0 && isCutOff(line.Main):
		return []language.Cue{language.Fresh}
	case unit.Kind == language.Volume && form.Food.Is(food.ByID("meat")) && form.State(language.Treatments) == 0 && line.NameSays(language.Grated): // "2 cups shredded chicken"
		return []language.Cue{language.Cooked}
	case unit.Kind != language.Volume && !line.NameSays(language.Cooked): // "6 slices bacon, cooked" is the cook's work.
		return slices.DeleteFunc(slices.Clone(form.States), func(c language.Cue) bool { return c == language.Cooked })
	}
	return form.States
}

// doneAtHome returns the states that are the cook's work. A measure of cooked rice keeps its word, as the raw amount differs.
func doneAtHome(f *food.Food, line *parse.Line) language.Cue {
	states := purchases().Of(f).atHome
	if line.Main != nil && line.Main.Unit.Measures() {
		states &^= language.Cooked
	}
	switch aisle := places().Of(f)[0]; {
	case aisle == "produce" && line.IsFrozenByTheCook():
		states |= language.Frozen
	case aisle == "grains" && line.Main == nil:
		states |= language.Cooked
	}
	return states
}

// isCutOff finds "1 piece" and "2 cm", but not a spoonful, a pinch or a jar.
func isCutOff(a *parse.Amount) bool {
	return a != nil && !a.Unit.Measures() && a.Unit.Kind != language.Vague && a.Unit.Kind != language.Packaged
}
