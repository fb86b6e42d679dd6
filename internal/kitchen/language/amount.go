package language

import "math"

// Amount is a number or a range, with its unit if it has one.
type Amount struct {
	Low, High float64
	Unit      *Unit // never nil
}

// AmountAt reads "2", "2-3 tbsp", "14-ounce" or "90g - 120g".
func (t *Text) AmountAt(i int) (Amount, int) {
	a := Amount{Unit: Unitless}
	low, high, next := t.NumberRange(i)
	if next == i || t.At(next).Mark == '%' || t.PairIs(i, FixedName) || t.At(i).Kind == Word && next == len(t.Tokens) {
		return a, i
	}
	u, end := t.UnitAt(t.Skip(next, '-'))
	switch {
	case u.Kind != NoUnit:
		a.Unit, next = u, end
	case t.Hyphen(next) && t.At(next+1).Kind == Word: // 7-Up, 5-spice
		return a, i
	}
	// "1 taza y media de arroz".
	if part, after := t.Fraction(next + 1); t.Language.HeadFirst && u.Kind != NoUnit && t.At(next).Is(And) && part > 0 && t.At(after).Is(Of) {
		low, next = low+part, after
	}
	if j := t.RangeLink(next); j > next && high == 0 && u.Measures() {
		if v, after := t.Number(j); v > low {
			if again, end := t.UnitAt(after); again.Name == u.Name {
				high, next = v, end
			}
		}
	}
	// Nobody weighs to a thousandth of a gram.
	if t.At(i).Grouped && (u.Base == 1 || isWhole(low)) {
		low = math.Round(low * 1000)
		if high < low {
			high = math.Round(high * 1000)
		}
	}
	a.Low, a.High = low, high
	return a, next
}

// SizeAt reads a measure with its equivalents, such as "400g/14oz" or "9 x 13-inch".
func (t *Text) SizeAt(i int) (*Unit, int) {
	// A pan's three sides, in two systems.
	const mostMeasures = 6
	u, end, j := Unitless, i, i
	for range mostMeasures {
		a, next := t.AmountAt(j)
		if a.Unit.Measures() || a.Unit.Kind == Length {
			u, end = a.Unit, next
		} else if next == j || !t.At(next).Is(Times) {
			return u, end
		}
		if token := t.At(next); token.Mark != '/' && token.Mark != '|' && !token.Is(Times) {
			return u, end
		}
		j = next + 1
	}
	return u, end
}
