package parse

import (
	"cmp"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Weight is what an Own amount comes to, by the best that its line gives.
type Weight struct {
	// Grams is the weight of Low, or 0 if it is not known. Weighed says that it is the publisher's own.
	Grams   float64
	Weighed bool
	// Millilitres is the publisher's own metric volume, or 0.
	Millilitres float64
	// SizeOfEach is that of each tin or fillet, or nil.
	SizeOfEach *Amount
}

// weigh takes the measures as those of a country, and weighs each Own amount.
func (p *Passage) weigh(country *language.Country) {
	for _, a := range p.Amounts {
		a.Unit = country.Measure(a.Unit)
	}
	for _, a := range p.Amounts {
		if a.Role == Own {
			a.Weight = p.weightOf(a)
		}
	}
}

// trust ranks the ways to an amount's weight.
type trust uint8

const (
	byCount trust = iota + 1
	byCups
	byCustom // a stick of butter, an ounce of gin
	byMillilitres
	byOunces
	byGrams
)

func trustIn(a *Amount, form food.Form) trust {
	weight, metric := a.Unit.Kind == language.Weight, a.Unit.System == language.Metric
	switch {
	case weight && metric:
		return byGrams
	case a.Unit.Name == "oz" && form.Liquid(), weight && a.Unit.Name == "stick":
		return byCustom
	case weight:
		return byOunces
	case metric:
		return byMillilitres
	case a.IsMeasure():
		return byCups
	}
	return byCount
}

func (p *Passage) weightOf(own *Amount) (w Weight) {
	var best trust
	for _, a := range p.Amounts {
		if a != own && a.Of != own {
			continue
		}
		grams, trusted := a.Low*own.GramsIn(a.Unit), trustIn(a, own.Form)
		if a.Role == Size {
			grams, w.SizeOfEach = grams*own.Low, cmp.Or(w.SizeOfEach, a)
		} else if trusted == byMillilitres {
			w.Millilitres = a.Low * a.Unit.Base
		}
		if grams > 0 && trusted > best {
			w.Grams, w.Weighed, best = grams, trusted >= byOunces, trusted
		}
	}
	return w
}

// weigh is the last pass. It also gives each Need its amount.
func (l *Line) weigh(country *language.Country) {
	l.Passage.weigh(country)
	var buf [4]*Amount
	for i := range l.Needs {
		need := &l.Needs[i]
		for _, state := range need.States {
			need.State |= state
		}
		for _, a := range l.appendAmountsOf(buf[:0], need) {
			need.take(a)
		}
	}
}

// AmountsOf returns what the line takes for one of its needs: the main amount, and those that it adds with "plus".
func (l *Line) AmountsOf(need Need) []*Amount { return l.appendAmountsOf(nil, &need) }

func (l *Line) appendAmountsOf(amounts []*Amount, need *Need) []*Amount {
	for _, a := range l.Amounts {
		switch {
		case a != l.first() && !a.Extra:
		case slices.Contains(need.AnyOf, a.Food):
			amounts = append(amounts, a)
		case a.Each:
			same := *a
			same.Form = food.Form{Food: need.AnyOf[0], States: need.States}
			if !same.Weighed {
				same.Grams = same.Low * same.GramsIn(same.Unit)
			}
			amounts = append(amounts, &same)
		}
	}
	return amounts
}

func (n *Need) take(a *Amount) {
	n.Grams += a.Grams
	switch {
	case a.Unit.Part:
		n.Part = a.Unit.Name
	case a.Unit.Name == "can" || a.Unit.Name == "tin":
		n.State |= language.Canned
	case a.Unit.Kind == language.NoUnit && a.Low > 0:
		n.Count += a.Low
		if a.Taken == nil {
			n.State |= language.Whole
		}
	}
}

// Grams returns the weight of the line's main amount, or 0 if it is not known.
func (l *Line) Grams() float64 {
	if l.Main == nil {
		return 0
	}
	return l.Main.Grams
}
