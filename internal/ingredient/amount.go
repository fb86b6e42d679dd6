package ingredient

import "math"

// amount is a number or a range, with its unit if it has one.
type amount struct {
	low, high float64
	unit      *unit // never nil
}

// amountAt reads "2", "2-3 tbsp", "14-ounce" or "90g - 120g".
func (ts *tokens) amountAt(i int) (amount, int) {
	a := amount{unit: &unknown.unit}
	low, high, next := ts.numberRange(i)
	if next == i || ts.at(next).mark == '%' || ts.isFixedName(i) || ts.at(i).kind == word && next == len(ts.list) {
		return a, i
	}
	u, end := ts.unitAt(ts.skip(next, '-'))
	switch {
	case u.kind != noUnit:
		a.unit, next = u, end
	case ts.hyphen(next) && ts.at(next+1).kind == word: // 7-Up, 5-spice
		return a, i
	}
	if j := ts.rangeLink(next); j > next && high == 0 && u.measures() {
		if v, after := ts.number(j); v > low {
			if again, end := ts.unitAt(after); again.name == u.name {
				high, next = v, end
			}
		}
	}
	// Nobody weighs to a thousandth of a gram.
	if ts.at(i).grouped && (u.base == 1 || isWhole(low)) {
		if low = math.Round(low * 1000); high < low {
			high = math.Round(high * 1000)
		}
	}
	a.low, a.high = low, high
	return a, next
}

// sizeAt reads a measure with its equivalents, such as "400g/14oz" or "9 x 13-inch".
func (ts *tokens) sizeAt(i int) (*unit, int) {
	u, end := &unknown.unit, i
	for j := i; ; {
		a, next := ts.amountAt(j)
		if a.unit.measures() || a.unit.kind == length {
			u, end = a.unit, next
		} else if next == j || !ts.at(next).is(times) {
			return u, end
		}
		if t := ts.at(next); t.mark != '/' && t.mark != '|' && !t.is(times) {
			return u, end
		}
		j = next + 1
	}
}

// onlyMeasures reports whether tokens from..to say nothing but "(about 1 cup; 225g)".
func (ts *tokens) onlyMeasures(from, to int) bool {
	found := false
	for i := from; i < to; {
		if a, next := ts.amountAt(i); a.unit.measures() || a.unit.name == "stick" {
			found, i = true, next
		} else if t := ts.at(i); t.kind == mark || t.is(roughly|or|plus) {
			i++
		} else {
			return false
		}
	}
	return found
}

// leadingAmount reads all that comes before the name, and returns where the name begins.
func (p *parser) leadingAmount(start int) int {
	i := p.skip(p.skipAll(start, roughly), '.')
	if p.at(i).is(upTo) || p.at(i+1).is(upTo) && p.at(i).stem == stemOfUp {
		if j := p.skipAll(i+1, upTo); p.at(j).kind == number {
			i = j
		}
	}
	if j := p.skipAll(i, size); p.at(j).kind == number {
		p.note(i, j) // "scant ½ cup"
		i = j
	}
	if a, next := p.amountAt(i); a.high > 2*a.low && a.unit.measures() && p.at(next).unit.kind == packaged && p.at(i+1).mark == '-' {
		p.low = a.low // "2-14 oz cans" is no range
		return p.afterUnit(p.unitAfterCount(i + 1))
	}
	if next := p.uncountedSize(i); next > i {
		return next
	}
	a, next := p.amountAt(i)
	if next == i {
		return p.amountInWords(start, i)
	}
	p.amount = a
	if a.unit.kind == noUnit {
		if a.low < 1 { // "half of a lemon"
			next = p.skipAll(p.skipAll(next, of), article)
		}
		next = p.unitAfterCount(next)
	}
	return p.afterUnit(next)
}

// uncountedSize reads a size that opens the line: "400g tin" is one tin, and "9-inch pie crust" is not nine of anything.
func (p *parser) uncountedSize(i int) int {
	u, end := p.sizeAt(i)
	if count, next := p.amountAt(i); end == i || count.unit.kind == noUnit && u.kind != length && p.at(next).is(times) {
		return i
	}
	if u.kind == length {
		for j := end; j < len(p.list); j++ {
			if p.list[j].is(cutByLength) || j == end && p.list[j].is(of) {
				return i
			}
		}
		p.note(i, end)
		return end
	}
	end = p.skipBrackets(end)
	container, next := p.unitAt(end)
	if container.kind != packaged {
		return i
	}
	p.amount = amount{low: 1, unit: container}
	p.note(i, end)
	return p.afterUnit(next)
}

// amountInWords reads "a cup of", "an onion", "a few sprigs" or "pinch of", which may begin at i.
func (p *parser) amountInWords(start, i int) int {
	one := p.at(i).is(article) && p.at(i+1).kind != none && !p.hyphen(i+1)
	if one {
		i++
	}
	if j := p.skipAll(i, unspecific); j > i && !p.isFixedName(i) && (one || p.at(j).kind == word) && !p.hyphen(j) {
		p.note(start, j)
		one, i = false, p.skipAll(j, of)
		start = i
	}
	// Without a number, "c" or "in" is more likely a word than a unit.
	if t := p.at(i); t.unit.kind != noUnit && t.to-t.from <= 2 {
		return start
	}
	next := p.unitAfterCount(i)
	if next == i && !one {
		return start
	}
	if one && p.unit.kind != vague {
		p.low = 1
	}
	return p.afterUnit(next)
}

// unitAfterCount reads the size and unit in "2 x 400g tins", "1 (14 oz) can" or "3 large cloves".
func (p *parser) unitAfterCount(i int) int {
	if p.at(i).is(times) || p.at(i).mark == '-' || p.at(i).mark == ',' {
		i++
	}
	end := i
	for {
		_, next := p.sizeAt(end)
		if next == end {
			next = p.skipBrackets(end)
		}
		if next == end {
			next = p.sizeWords(end)
		}
		if next == end && end > i && p.at(end).is(or) && p.at(end+1).kind == number { // "6 large or 8 medium"
			_, _, next = p.numberRange(end + 1)
		}
		if next == end {
			break
		}
		end = next
	}
	j := end
	if p.at(j).is(preparation) || p.at(j).is(manner) && p.at(j+1).is(preparation) { // "1 packed cup"
		if u, _ := p.unitAt(p.skipAll(j, manner) + 1); u.measures() {
			j = p.skipAll(j, manner) + 1
		}
	}
	if u, next := p.unitAt(j); u.kind != noUnit && u.kind != length {
		p.unit = u
		p.note(i, j)
		return next
	}
	if p.low == 0 && p.at(i).kind == word {
		return i
	}
	p.note(i, end)
	return end
}

// sizeWords reads "large", "extra-large", "medium-sized" or "small to medium".
func (ts *tokens) sizeWords(i int) int {
	end := i
	for j := i; !ts.isFixedName(j); {
		if ts.at(j).is(extra) && ts.at(ts.skip(j+1, '-')).is(size) {
			j = ts.skip(j+1, '-')
		}
		// "Thick-cut" and "good quality" are not sizes.
		if !ts.at(j).is(size) || ts.hyphen(j+1) && !ts.at(j+2).is(size|upTo) || ts.at(j+1).stem == stemOfQuality {
			break
		}
		end = ts.skip(j+1, '.')
		j = ts.skip(ts.rangeLink(end), '/')
	}
	return end
}

// afterUnit reads further measures, brackets and the "of" between a unit and the name.
func (p *parser) afterUnit(i int) int {
	if after := p.at(p.skipBrackets(i)); (p.unit.kind == counted || p.unit.kind == vague && p.low == 0) && p.at(i-1).kind == word &&
		(after.kind == none || after.mark == ',' || after.mark == '*' || after.is(purpose|optional) || after.is(and|or) && p.at(i+1).kind == word) {
		p.unit = &unknown.unit // "4 cloves" are the food itself
		return i - 1
	}
	for {
		next := p.furtherMeasure(i)
		switch t := p.at(i); {
		case next > i:
		case t.mark == '(':
			next = p.skipBrackets(i)
			p.note(i, next)
		case t.is(of) && p.at(i+1).kind != none:
			return p.skipAll(i+1, article)
		case t.is(separator), t.stem == stemOfEach && p.unit.kind != noUnit:
			next++
		case p.unit.kind == length && t.unit.kind != noUnit, p.unit.measures() && t.is(size) && p.at(i+1).is(of):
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
	link, j := p.at(i), i
	equivalent := link.mark == '/' || link.mark == '|' || link.is(or)
	if equivalent || link.is(plus|and) {
		j++
	}
	a, next := p.amountAt(p.skipAll(j, roughly))
	switch {
	case a.unit.kind == noUnit || a.unit.kind == length && p.unit.kind != length:
		return i
	case !p.unit.measures():
		p.note(j, next)
	case equivalent:
		if rest, end := p.amountAt(next); rest.unit.measures() { // "500g/1lb 2oz"
			return end
		}
	case a.unit.kind == p.unit.kind && a.unit.base < p.unit.base && p.high == 0 && (j > i || a.unit.name == "oz" && a.low < 16 && isWhole(p.low)):
		p.low = math.Round((p.low+a.low*a.unit.base/p.unit.base)*1e6) / 1e6
	case j > i:
		p.note(i, next)
	}
	return next
}
