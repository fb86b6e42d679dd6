package scale

import (
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// Use is an amount of one food that a line takes.
type Use struct {
	Stuff
	language.Amount
	// Size is that of each tin or fillet, in the publisher's words.
	Size string
	// Grams is the weight of Low, or 0 if it is not known. Weighed says that it is the publisher's own.
	Grams   float64
	Weighed bool
	// Millilitres is the publisher's own metric volume, or 0.
	Millilitres float64
	// Part is all that is taken of a counted food, or nil: the zest of "zest of 1 lemon".
	Part *food.Food
	// shared marks an amount that holds for each food of its line: "1 tbsp each cumin and paprika".
	shared bool
}

// For returns the use of another food of the line. It has an amount only if the line gives one for each.
func (u Use) For(f *food.Food) Use {
	if !u.shared {
		return Use{Stuff: Stuff{Food: f}, Amount: language.Amount{Unit: &noUnit}}
	}
	if u.Food = f; !u.Weighed {
		u.Grams = u.Low * u.GramsIn(u.Unit)
	}
	return u
}

// Uses returns what an annotated line takes: its main amount, and those that it adds with "plus".
func (k *Kitchen) Uses(ing *recipe.Ingredient) (uses []Use) {
	l := k.read(parse.Unescape(ing.Text), ing)
	for _, m := range l.mentions {
		link, outside := l.At(l.leadIn(m)), m.role == own && l.depth(m.from) == 0
		if m == l.main {
			u, after := l.use(m), l.afterMeasures(m)
			u.Part, u.shared = l.partTaken(m), l.At(after).Is(language.Each) && l.At(after+1).Mark != ')'
			uses = append(uses, u)
		} else if outside && link.Is(language.Or) {
			break // What follows adds to the alternative.
		} else if outside && link.Is(language.Plus|language.And) {
			uses = append(uses, l.use(m))
		}
	}
	if len(uses) == 0 {
		return []Use{{Stuff: Stuff{l.food, l.states(0, len(l.Tokens))}, Amount: language.Amount{Unit: &noUnit}}}
	}
	return uses
}

// partTaken returns the one part that is named before a count, or nil. "Juice and zest" takes the whole fruit.
func (l *line) partTaken(m *mention) *food.Food {
	var parts []string
	for _, token := range l.Tokens[:m.from] {
		if token.Is(language.FruitPart) {
			parts = append(parts, language.Fold(l.Source[token.From:token.To]))
		}
	}
	if len(parts) != 1 || l.food == nil || m.Unit.Kind != language.NoUnit {
		return nil
	}
	for _, f := range food.Satisfies(l.food) {
		if slices.ContainsFunc(l.reader.Names(f), func(name string) bool { return strings.Contains(language.Fold(name), parts[0]) }) {
			return f
		}
	}
	return nil
}

// depth counts the brackets that are open at a token.
func (l *line) depth(i int) (open int) {
	for _, token := range l.Tokens[:i] {
		switch token.Mark {
		case '(':
			open++
		case ')':
			open--
		}
	}
	return open
}

// use weighs an own amount by the best that the line gives: a weight, else a volume, else a count.
// Metric ones come first, since pints and cups differ between countries.
func (l *line) use(m *mention) Use {
	u := Use{Stuff: m.stuff, Amount: m.Amount}
	best := 0
	for _, other := range l.mentions {
		if other != m && other.of != m {
			continue
		}
		grams, trust := other.Low*m.stuff.GramsIn(other.Unit), 1
		switch {
		case other.Unit.Kind == language.Weight && SystemOf(other.Unit) == Metric:
			trust = 6
		case other.Unit.Name == "oz" && m.stuff.Liquid(), other.Unit.Name == "stick" && other.Unit.Measures():
			trust = 3
		case other.Unit.Kind == language.Weight:
			trust = 5
		case other.Unit.Kind == language.Volume && SystemOf(other.Unit) == Metric:
			if trust = 4; other.role != size {
				u.Millilitres = other.Low * other.Unit.Base
			}
		case other.isMeasure():
			trust = 2
		}
		if other.role == size {
			if grams *= m.Low; u.Size == "" {
				u.Size = l.source(other.from, other.end)
			}
		}
		if grams > 0 && trust > best {
			u.Grams, u.Weighed, best = grams, trust >= 5, trust
		}
	}
	return u
}

// grams returns the weight of the line's main amount, or 0.
func (l *line) grams() float64 {
	if l.main == nil {
		return 0
	}
	return l.use(l.main).Grams
}

// roundGrams keeps whole grams, and two digits of less than ten.
func roundGrams(grams float64) float64 {
	switch {
	case grams < 1:
		return math.Round(grams*100) / 100
	case grams < 10:
		return math.Round(grams*10) / 10
	}
	return math.Round(grams)
}

// Times returns the most that the use can take, which of a range is the upper end, multiplied by a factor.
func (u Use) Times(factor float64) Use {
	if u.High > 0 {
		factor *= u.High / u.Low
	}
	u.Low, u.High, u.Grams, u.Millilitres = u.Low*factor, 0, u.Grams*factor, u.Millilitres*factor
	return u
}
