package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// readAmounts finds every amount, and gives each its role.
func (p *parser) readAmounts() {
	p.Unclear = p.Rest != ""
	for i := 0; i < len(p.Tokens); {
		a, next := p.amountAt(i)
		if a != nil && !p.isNoAmount(a) {
			next = p.add(a, next)
		}
		i = max(next, i+1)
	}
}

// amountAt reads the amount that starts at token i, if one does, and returns where to read on.
func (p *parser) amountAt(i int) (*Amount, int) {
	token := p.At(i)
	if token.Kind != language.Number && token.Worth == 0 && !token.Is(language.Article) && i != p.lead {
		return nil, i
	}
	read, next := p.AmountAt(i)
	_, _, numberEnd := p.NumberRange(i)
	switch {
	case next > i && token.Kind == language.Word && !p.opensAmount(i):
		return nil, next
	case next > i:
		return p.numbered(&Amount{Amount: read, From: i, NumberEnd: numberEnd, UnitFrom: next, UnitEnd: next, End: next})
	case token.Kind == language.Number:
		return nil, p.skipFigures(i, numberEnd)
	case i == p.lead:
		return p.unnumberedAt(i), i
	case token.Is(language.Article) && p.opensAmount(i) && !p.Hyphen(i+1) && !p.At(i+1).Is(language.NoNumber):
		if a := p.countOf(1, i, i+1); a.Unit.Kind != language.NoUnit && a.Unit.Kind != language.Vague { // "or a 14 oz can"
			return a, i
		}
	}
	return nil, i
}

// numbered finds the places of an amount that has a number, and returns where to read on.
func (p *parser) numbered(a *Amount) (*Amount, int) {
	if before := p.At(a.From - 1); before.Is(language.UnitFirst) && a.Unit.Kind == language.NoUnit { // "みりん 大さじ2"
		a.Unit, a.Sized = &before.Unit, true
		return a, a.End
	}
	if a.Unit.Kind == language.NoUnit {
		if j := p.Skip(p.SkipAll(a.End, language.Of), '-'); a.Low < 1 && p.At(j).Is(language.Article) { // "half of a lemon"
			a.NumberEnd = j + 1
		}
		p.findUnit(a)
		return a, a.NumberEnd
	}
	if unit, after := p.UnitAt(p.Skip(a.NumberEnd, '-')); a.High > 0 && unit.Kind != language.NoUnit && after < a.End { // "90g - 120g"
		_, a.NumberEnd = p.Number(p.RangeLink(after))
	}
	a.UnitFrom = min(p.Skip(a.NumberEnd, '-'), a.End-1)
	p.mendLostSlash(a)
	if p.isCountAndSize(a) {
		return p.countOf(p.At(a.From).Value, a.From, a.From+1), p.Skip(a.From+1, '-')
	}
	return a, a.End
}

// mostCups is the largest number that is believed to be of cups: "40 C water" is warm.
const mostCups = 20

// slashless holds the fractions that are mistaken for these numbers. Twelve is too often meant.
var slashless = map[float64]float64{13: 1. / 3, 14: 1. / 4, 18: 1. / 8, 23: 2. / 3, 34: 3. / 4}

// mendLostSlash reads "14 cup raisins" as a quarter. The singular gives it away, but a pot may hold "14 cup water".
func (p *parser) mendLostSlash(a *Amount) {
	part := slashless[a.Low]
	opensLine := a.From == p.lead && a.High == 0 && a.NumberEnd == a.UnitFrom
	if part == 0 || !opensLine || !p.Known || !p.rd.LosesSlashes {
		return
	}
	switch unit, oneCup := language.Fold(p.Written(a.UnitFrom, a.UnitEnd)), p.rd.UnitName("cup", false, false); {
	case p.At(a.UnitFrom).Plural, p.At(a.End).Mark == '(':
	case a.Unit.Name == "tsp" && len(unit) > len(a.Unit.Name), unit == oneCup && (a.Low > mostCups || !food.Form{Food: p.food}.Liquid()):
		a.Low = part
	}
}

// countOf returns a number at from..end, with the unit that follows it.
func (p *parser) countOf(count float64, from, end int) *Amount {
	a := &Amount{Amount: language.Amount{Low: count, Unit: language.Unitless}, From: from, NumberEnd: end}
	p.findUnit(a)
	return a
}

// unnumberedAt reads the "a cup of", "an onion", "a few sprigs" or "pinch of" that opens a line.
func (p *parser) unnumberedAt(i int) *Amount {
	end, one := i, p.At(i).Is(language.Article) && p.At(i+1).Kind != language.None && !p.Hyphen(i+1)
	if one {
		end++
	}
	after := p.SkipAll(end, language.NoNumber)
	vague := after > end && !p.PairIs(end, language.FixedName) && (one || p.At(after).Kind == language.Word) && !p.Hyphen(after)
	if vague {
		end, one = p.SkipAll(after, language.Of), false
	}
	// Without a number, "c" or "in" is more likely a word than a unit.
	if t := p.At(end); t.Unit.Kind != language.NoUnit && t.To-t.From <= 2 && !vague {
		return nil
	}
	a := p.countOf(1, i, end)
	a.unnumbered = !one || a.Unit.Kind == language.Vague
	switch {
	case vague, !one && a.HasUnit() && p.IsPlural(a.UnitFrom):
		a.Low, a.Role = 0, Vague
	case !one && !a.HasUnit():
		return nil
	}
	return a
}

// isCountAndSize finds two numbers that only look like one: "2-14 oz cans", "4 1/2-inch-thick slices".
func (p *parser) isCountAndSize(a *Amount) bool {
	second := p.At(a.From + 1)
	if a.Unit.Kind != language.Length {
		return a.High > 2*a.Low && a.Unit.Measures() && second.Mark == '-' && p.containerAfter(a.End) > 0
	}
	return a.From == p.lead && a.Low > 2 && second.Kind == language.Number && p.namesSeveralAfter(a.End) && !p.isCutByLength(a)
}

func (p *parser) namesSeveralAfter(i int) bool {
	return slices.ContainsFunc(p.Tokens[i:max(i, p.clauseEnd(i))], func(t language.Token) bool { return t.Plural })
}

// skipFigures passes over a number that is no amount: "70%", "80/20", "5-spice".
func (p *parser) skipFigures(i, end int) int {
	if end > i && i == p.lead && p.Hyphen(end) && (p.At(end+1).Plural || p.At(end+1).Is(language.Size)) { // "2-large eggs"
		p.Unclear = true
	}
	for end = max(end, i+1); p.At(end).Mark == '/' && p.At(end+1).Kind == language.Number; {
		end += 2
	}
	return end
}

// opensAmount reports whether a word such as "two" or "a" stands where an amount would.
func (p *parser) opensAmount(i int) bool {
	before := p.At(i - 1)
	ofAFruit := p.At(i - 2).Is(language.FruitPart)
	countsSizes := p.At(i).Is(language.Numeral) && p.At(i+1).Kind == language.Number // "from one 1-pound box"
	return i == p.lead || before.Mark == '(' || before.Is(language.Or|language.Plus|language.Roughly) ||
		before.Is(language.Of|language.Comment) && (ofAFruit || countsSizes)
}

// findUnit looks for a count's unit behind sizes and brackets: "2 (14 oz) cans", "1 heaped tbsp".
func (p *parser) findUnit(a *Amount) {
	a.UnitFrom, a.UnitEnd, a.End = a.NumberEnd, a.NumberEnd, a.NumberEnd
	i, sized := p.afterCount(a), false
	if unit, _ := p.UnitAt(i + 1); p.At(i).Is(language.Of) && (a.Low < 1 || unit.Measures()) { // "¼ of cup"
		i++
	}
	for from := i; ; {
		next := p.skipSize(i, i > from)
		sized = sized || next > i && p.At(p.SkipAll(p.Skip(i, '('), language.Roughly)).Kind == language.Number
		described := p.At(i).Is(language.Size|language.Manner|language.Preparation) || p.Hyphen(i) && i > from ||
			p.Says(i, language.Fresh) && p.At(i+2).Is(language.Of) // "5 fresh sprigs of thyme"
		if next == i && described && a.From < a.NumberEnd {
			next++
		}
		if next == i {
			break
		}
		i = next
	}
	if unit, end := p.UnitAt(i); unit.Kind != language.NoUnit && unit.Kind != language.Length {
		a.Unit, a.UnitFrom, a.UnitEnd, a.End, a.Sized = unit, i, end, end, sized && unit.Measures()
	}
}

// afterCount steps over the "x" or dash that may follow a count.
func (p *parser) afterCount(a *Amount) int {
	if t := p.At(a.NumberEnd); t.Is(language.Times) || t.Mark == '-' || t.Mark == ',' {
		return a.NumberEnd + 1
	}
	return a.NumberEnd
}

// skipSize steps over one "400g", "(14 oz)" or "large". After another size, it also steps over the "or 8" of "6 large or 8 medium".
func (p *parser) skipSize(i int, afterAnother bool) int {
	_, next := p.SizeAt(i)
	if next == i {
		next = max(p.SkipBrackets(i), p.sizeWords(i))
	}
	if next == i && afterAnother && p.At(i).Is(language.Or) && p.At(i+1).Kind == language.Number {
		_, _, next = p.NumberRange(i + 1)
	}
	return next
}

// sizeWords reads "large", "extra-large", "medium-sized" or "small to medium".
func (p *parser) sizeWords(i int) int {
	end := i
	for j := i; !p.PairIs(j, language.FixedName); {
		if p.At(j).Is(language.Extra) && p.At(p.Skip(j+1, '-')).Is(language.Size) {
			j = p.Skip(j+1, '-')
		}
		// "Thick-cut" and "good quality" are not sizes.
		if !p.At(j).Is(language.Size) || p.Hyphen(j+1) && !p.At(j+2).Is(language.Size|language.UpTo) {
			break
		}
		end = p.Skip(j+1, '.')
		j = p.Skip(p.RangeLink(end), '/')
	}
	return end
}
