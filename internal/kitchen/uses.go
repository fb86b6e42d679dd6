package kitchen

import (
	"math"

	"larder/internal/ingredient"
	"larder/internal/language"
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
}

// Uses returns what an annotated line takes: its main amount, and those that it adds with "plus".
func (k *Kitchen) Uses(ing *recipe.Ingredient) (uses []Use) {
	l := k.read(ingredient.Unescape(ing.Text), ing)
	for _, m := range l.mentions {
		if m == l.main || m.role == own && l.At(l.leadIn(m)).Is(language.Plus|language.And) && l.depth(m.from) == 0 {
			uses = append(uses, l.use(m))
		}
	}
	if len(uses) == 0 {
		return []Use{{Stuff: Stuff{l.food, l.states(0, len(l.Tokens))}, Amount: language.Amount{Unit: &noUnit}}}
	}
	return uses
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
			trust = 5
		case other.Unit.Name == "oz" && m.stuff.Liquid(), other.Unit.Name == "stick" && other.Unit.Measures():
			trust = 3
		case other.Unit.Kind == language.Weight:
			trust = 4
		case other.isMeasure():
			trust = 2
		}
		if other.role == size {
			if grams *= m.Low; u.Size == "" {
				u.Size = l.source(other.from, other.end)
			}
		}
		if grams > 0 && trust > best {
			u.Grams, u.Weighed, best = grams, trust >= 4, trust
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
	u.Low, u.High, u.Grams = u.Low*factor, 0, u.Grams*factor
	return u
}
