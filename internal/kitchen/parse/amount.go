package parse

import (
	"math"

	"larder/internal/kitchen/language"
)

// onlyMeasures reports whether tokens from..to say nothing but "(about 1 cup; 225g)".
func (ts text) onlyMeasures(from, to int) bool {
	found := false
	for i := from; i < to; {
		if a, next := ts.AmountAt(i); a.Unit.Measures() || a.Unit.Name == "stick" {
			found, i = true, next
		} else if t := ts.At(i); t.Kind == language.Mark || t.Is(language.Roughly|language.Or|language.Plus) {
			i++
		} else {
			return false
		}
	}
	return found
}

// leadingAmount reads all that comes before the name, and returns where the name begins.
func (p *parser) leadingAmount(start int) int {
	i := p.Skip(p.SkipAll(start, language.Roughly), '.')
	if p.At(i).Is(language.UpTo) || p.At(i+1).Is(language.UpTo) && p.At(i).Is(language.Up) {
		if j := p.SkipAll(i+1, language.UpTo); p.At(j).Kind == language.Number {
			i = j
		}
	}
	if j := p.SkipAll(i, language.Size); p.At(j).Kind == language.Number {
		p.note(i, j) // "scant ½ cup"
		i = j
	}
	if a, next := p.AmountAt(i); a.High > 2*a.Low && a.Unit.Measures() && p.At(next).Unit.Kind == language.Packaged && p.At(i+1).Mark == '-' {
		p.Low = a.Low // "2-14 oz cans" is no range
		return p.afterUnit(p.unitAfterCount(i + 1))
	}
	if next := p.uncountedSize(i); next > i {
		return next
	}
	a, next := p.AmountAt(i)
	if next == i {
		return p.amountInWords(start, i)
	}
	p.Amount = a
	if a.Unit.Kind == language.NoUnit {
		if a.Low < 1 { // "half of a lemon"
			next = p.SkipAll(p.SkipAll(next, language.Of), language.Article)
		}
		next = p.unitAfterCount(next)
	}
	return p.afterUnit(next)
}

// uncountedSize reads a size that opens the line: "400g tin" is one tin, and "9-inch pie crust" is not nine of anything.
func (p *parser) uncountedSize(i int) int {
	u, end := p.SizeAt(i)
	if count, next := p.AmountAt(i); end == i || count.Unit.Kind == language.NoUnit && u.Kind != language.Length && p.At(next).Is(language.Times) {
		return i
	}
	if u.Kind == language.Length {
		for j := end; j < len(p.Tokens); j++ {
			if p.Tokens[j].Is(language.CutByLength) || j == end && p.Tokens[j].Is(language.Of) {
				return i
			}
		}
		p.note(i, end)
		return end
	}
	end = p.SkipBrackets(end)
	container, next := p.UnitAt(end)
	if container.Kind != language.Packaged {
		return i
	}
	p.Amount = language.Amount{Low: 1, Unit: container}
	p.note(i, end)
	return p.afterUnit(next)
}

// amountInWords reads "a cup of", "an onion", "a few sprigs" or "pinch of", which may begin at i.
func (p *parser) amountInWords(start, i int) int {
	one := p.At(i).Is(language.Article) && p.At(i+1).Kind != language.None && !p.Hyphen(i+1)
	if one {
		i++
	}
	if j := p.SkipAll(i, language.NoNumber); j > i && !p.PairIs(i, language.FixedName) && (one || p.At(j).Kind == language.Word) && !p.Hyphen(j) {
		p.note(start, j)
		one, i = false, p.SkipAll(j, language.Of)
		start = i
	}
	// Without a number, "c" or "in" is more likely a word than a unit.
	if t := p.At(i); t.Unit.Kind != language.NoUnit && t.To-t.From <= 2 {
		return start
	}
	next := p.unitAfterCount(i)
	if next == i && !one {
		return start
	}
	if one && p.Unit.Kind != language.Vague {
		p.Low = 1
	}
	return p.afterUnit(next)
}

// unitAfterCount reads the size and unit in "2 x 400g tins", "1 (14 oz) can" or "3 large cloves".
func (p *parser) unitAfterCount(i int) int {
	if p.At(i).Is(language.Times) || p.At(i).Mark == '-' || p.At(i).Mark == ',' {
		i++
	}
	end := i
	for {
		_, next := p.SizeAt(end)
		if next == end {
			next = p.SkipBrackets(end)
		}
		if next == end {
			next = p.sizeWords(end)
		}
		if next == end && end > i && p.At(end).Is(language.Or) && p.At(end+1).Kind == language.Number { // "6 large or 8 medium"
			_, _, next = p.NumberRange(end + 1)
		}
		if next == end {
			break
		}
		end = next
	}
	j := end
	if p.At(j).Is(language.Preparation) || p.At(j).Is(language.Manner) && p.At(j+1).Is(language.Preparation) { // "1 packed cup"
		if u, _ := p.UnitAt(p.SkipAll(j, language.Manner) + 1); u.Measures() {
			j = p.SkipAll(j, language.Manner) + 1
		}
	}
	if u, next := p.UnitAt(j); u.Kind != language.NoUnit && u.Kind != language.Length {
		p.Unit = u
		p.note(i, j)
		return next
	}
	if p.Low == 0 && p.At(i).Kind == language.Word {
		return i
	}
	p.note(i, end)
	return end
}

// sizeWords reads "large", "extra-large", "medium-sized" or "small to medium".
func (ts text) sizeWords(i int) int {
	end := i
	for j := i; !ts.PairIs(j, language.FixedName); {
		if ts.At(j).Is(language.Extra) && ts.At(ts.Skip(j+1, '-')).Is(language.Size) {
			j = ts.Skip(j+1, '-')
		}
		// "Thick-cut" and "good quality" are not sizes.
		if !ts.At(j).Is(language.Size) || ts.Hyphen(j+1) && !ts.At(j+2).Is(language.Size|language.UpTo) {
			break
		}
		end = ts.Skip(j+1, '.')
		j = ts.Skip(ts.RangeLink(end), '/')
	}
	return end
}

// afterUnit reads further measures, brackets and the "of" between a unit and the name.
func (p *parser) afterUnit(i int) int {
	if after := p.At(p.SkipBrackets(i)); (p.Unit.Kind == language.Counted || p.Unit.Kind == language.Vague && p.Low == 0) && p.At(i-1).Kind == language.Word &&
		(after.Kind == language.None || after.Mark == ',' || after.Mark == '*' || after.Is(language.Aim|language.Optional) || after.Is(language.And|language.Or) && p.At(i+1).Kind == language.Word) {
		p.Unit = &noUnit // "4 cloves" are the food itself
		return i - 1
	}
	for {
		next := p.furtherMeasure(i)
		switch t := p.At(i); {
		case next > i:
		case t.Mark == '(':
			next = p.SkipBrackets(i)
			p.note(i, next)
		case t.Is(language.Of) && p.At(i+1).Kind != language.None:
			return p.SkipAll(i+1, language.Article)
		case t.Is(language.Separator), t.Is(language.Each) && p.Unit.Kind != language.NoUnit:
			next++
		case p.Unit.Kind == language.Length && t.Unit.Kind != language.NoUnit, p.Unit.Measures() && t.Is(language.Size) && p.At(i+1).Is(language.Of):
			p.note(i, i+1) // "2-inch piece"
			next++
		default:
			return i
		}
		i = next
	}
}

// furtherMeasure reads a second measure. A smaller one that adds to the first ("1 lb 2 oz",
// "1 cup plus 2 tbsp") is summed so that it scales too. An equivalent ("100g/3½oz") is passed over.
func (p *parser) furtherMeasure(i int) int {
	link, j := p.At(i), i
	equivalent := link.Mark == '/' || link.Mark == '|' || link.Is(language.Or)
	if equivalent || link.Is(language.Plus|language.And) {
		j++
	}
	a, next := p.AmountAt(p.SkipAll(j, language.Roughly))
	switch {
	case a.Unit.Kind == language.NoUnit || a.Unit.Kind == language.Length && p.Unit.Kind != language.Length:
		return i
	case !p.Unit.Measures():
		p.note(j, next)
	case equivalent:
		if rest, end := p.AmountAt(next); rest.Unit.Measures() { // "500g/1lb 2oz"
			return end
		}
	case a.Unit.Kind == p.Unit.Kind && a.Unit.Base < p.Unit.Base && p.High == 0 && (j > i || a.Unit.Name == "oz" && a.Low < 16 && p.Low == math.Trunc(p.Low)):
		p.Low = math.Round((p.Low+a.Low*a.Unit.Base/p.Unit.Base)*1e6) / 1e6
	case j > i:
		p.note(i, next)
	}
	return next
}
