package scale

import (
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// add gives a mention its role and notes it. It returns where to read on.
func (l *line) add(m *mention, next int) int {
	if it := itemOf(l.food); m.Unit.Name == "stick" && it.byTheStick {
		m.Unit = &language.Unit{Name: "stick", Kind: language.Weight, Base: it.grams["stick"]}
	}
	if m.Unit.Kind == language.NoUnit && l.main == nil && m.Low == l.parsed.Quantity {
		if unit := l.words.Unit(l.parsed.Unit); unit.Measures() && l.At(m.from-1).Unit.Name == unit.Name { // the unit stands first
			m.Unit, m.sized = &unit, true
		}
	}
	if l.sum(m) {
		return m.end
	}
	last := l.lastOwn()
	switch {
	case l.isPerItem(m):
		m.role = size
	case m.Unit.Measures() && l.isUncountedSize(m, last):
		last = l.countContainer(m)
		m.role, m.of = size, last
	case last == nil:
		l.unclear = l.unclear || m.Unit.Kind == language.NoUnit && l.parsed.Quantity == 0 && !l.standsAsCount(m)
		if m.Unit.Kind == language.NoUnit && l.parsed.Quantity == 0 && !l.standsAsCount(m) {
			return next
		}
		l.main = m
	case m.Unit.Measures():
		if m.role = l.roleOfMeasure(m, last); m.role == twin || m.role == size && l.canHaveSize(last, m) {
			m.of = last
		}
	case l.At(m.from - 1).Is(language.Qualifier): // "cut in 4"
		return next
	case m.Unit.Kind == language.NoUnit && !l.standsAsCount(m):
		l.unclear = l.unclear || !l.At(m.end).Capital // as a brand is
		return next
	}
	if m.role == size && m.of == nil && last != nil && !last.Unit.Measures() && m.Unit.Measures() && l.At(l.afterMeasures(m)).Is(language.Each) {
		m.of = last
	}
	if m.role == size && m.of != nil {
		m.of.sized = true
	}
	l.mentions = append(l.mentions, m)
	return next
}

// canHaveSize reports whether a size is that of an amount's things, and not of a pan or of what they come from.
func (l *line) canHaveSize(amount, m *mention) bool {
	return (amount.sized || !amount.Unit.Measures()) && !l.At(l.leadIn(m)).Is(language.Article) || m.from < amount.unitFrom
}

func (l *line) lastOwn() *mention {
	for i := len(l.mentions) - 1; i >= 0; i-- {
		if l.mentions[i].role == own {
			return l.mentions[i]
		}
	}
	return nil
}

// sum adds a measure to the one just before it: "1 cup plus 2 tbsp", "1 lb 2 oz", "1/4 + 1/8 tsp".
func (l *line) sum(m *mention) bool {
	if len(l.mentions) == 0 || !m.isMeasure() || m.High > 0 {
		return false
	}
	first := l.mentions[len(l.mentions)-1]
	link, sign := l.At(first.end), 1.0
	if l.says(first.end, wording.Minus) {
		sign = -1
	}
	linked := m.from == first.end+1 && (link.Is(language.Plus|language.And) || sign < 0)
	switch {
	case first.High > 0 || first.sized:
		return false
	case linked && first.Unit.Kind == language.NoUnit && link.Is(language.Plus) && first.Low < 1:
		first.Unit, first.numberEnd, first.unitFrom, first.unitEnd = m.Unit, m.numberEnd, m.unitFrom, m.unitEnd
	case first.Unit.Kind != m.Unit.Kind || m.Low*m.Unit.Base >= first.Low*first.Unit.Base && sign < 0:
		return false
	case !linked && (m.from != first.end || first.Unit.Name != "lb" || m.Unit.Name != "oz" || m.Low >= 16 || !isWhole(first.Low)):
		return false
	}
	first.Low += sign * m.Low * m.Unit.Base / first.Unit.Base
	first.end, first.summed = m.end, true
	return true
}

// afterMeasures returns the token after a measure and its other spellings: "6 oz / 170 g", "6 oz (170 g)".
func (l *line) afterMeasures(m *mention) int {
	i := m.end
	for {
		j := i
		if t := l.At(i); t.Mark == '/' || t.Mark == '(' || t.Mark == ';' || t.Mark == ',' || t.Is(language.Or) {
			j++
		}
		a, next := l.AmountAt(l.SkipAll(j, language.Roughly))
		if !a.Unit.Measures() {
			return i
		}
		if l.At(i).Mark == '(' {
			next = l.Skip(next, ')')
		}
		i = next
	}
}

// leadIn returns the token before a mention and its "about" or "scant".
func (l *line) leadIn(m *mention) int {
	i := m.from - 1
	for l.At(i).Is(language.Roughly|language.Size) || l.At(i).Mark == '.' && l.At(i-1).Is(language.Roughly) {
		i--
	}
	return i
}

// isPerItem finds what holds for each piece or person, however many there are: "6 oz each", "cut into 8 wedges".
func (l *line) isPerItem(m *mention) bool {
	before, after := l.leadIn(m), l.afterMeasures(m)
	for i := after; i < min(l.clauseEnd(after), after+3); i++ {
		if l.says(i, wording.Per) && !l.At(i).Is(language.Aim) && !l.At(i+1).Is(language.Determiner) || l.At(i).Is(language.Aim) && l.At(i+1).Is(language.Each) {
			return true
		}
	}
	last := l.lastOwn()
	if last == nil { // "Rice (130 g) x2"
		j := l.Skip(after, ')')
		return m.Unit.Measures() && l.At(j).Is(language.Times) && l.At(j+1).Kind == language.Number
	}
	if previous := l.mentions[len(l.mentions)-1]; previous.role == size && m.Unit.Measures() && m.end <= l.afterMeasures(previous) {
		m.of = previous.of
		return true
	}
	// "1 tsp (5 g) each salt and pepper" is no size.
	eachAfter := l.At(after).Is(language.Each) && (!last.Unit.Measures() || l.At(after+1).Kind != language.Word)
	return eachAfter || l.says(before, wording.Into|wording.Per) || m.Unit.Measures() && (l.At(before).Is(language.Each) || l.At(before-1).Is(language.Each))
}

// isUncountedSize finds "400g tin" with no number before it.
func (l *line) isUncountedSize(m, last *mention) bool {
	container := l.containerAfter(m.end)
	return container > 0 && (last == nil || last.unitFrom != container && l.At(l.leadIn(m)).Is(language.Or|language.Plus|language.And))
}

// countContainer notes the one tin that "400g tin" leaves unsaid.
func (l *line) countContainer(measure *mention) *mention {
	i := l.containerAfter(measure.end)
	unit, end := l.UnitAt(i)
	one := &mention{Amount: language.Amount{Low: 1, Unit: unit}, from: measure.from, numberEnd: measure.from, unitFrom: i, unitEnd: end, end: end}
	if l.mentions = append(l.mentions, one); l.main == nil {
		l.main = one
	}
	return one
}

// roleOfMeasure tells what a volume or weight is to the amount before it.
func (l *line) roleOfMeasure(m, last *mention) role {
	before := l.At(l.leadIn(m))
	switch {
	case m.from < last.unitFrom && (last.Unit.Kind == language.Packaged || last.sized), l.containerAfter(m.end) > 0:
		return size
	case before.Is(language.Article), l.Hyphen(m.numberEnd) && !l.At(m.unitFrom).Plural: // "a 2 quart dish", "3-pound chicken"
		return size
	case m.from == last.numberEnd && last.Unit.Kind == language.NoUnit: // "four 6 oz fillets"
		return size
	case l.leadIn(m) == last.end && last.Unit.Kind == language.Packaged && before.Is(language.Of|language.Qualifier|language.UpTo): // "1 tin of 400 g"
		return size
	case m.from == last.end && last.Unit.Measures() && mayBeSame(m, last): // "4 oz 1 stick butter"
		return twin
	case before.Kind == language.Word && !before.Is(language.Or|language.Times) && !l.standsAlone(m),
		before.Is(language.Plus | language.And), l.says(l.leadIn(m), wording.Instead):
		return own
	case last.Unit.Measures() && !last.sized:
		if (l.standsAlone(m) || l.leadIn(m) <= last.end || m.end <= l.afterMeasures(last)) && mayBeSame(m, last) {
			return twin
		}
		return own
	case before.Is(language.Or) && !l.standsAlone(m):
		return own
	case before.Is(language.Of|language.Qualifier|language.UpTo) && !l.says(m.end, wording.Total), l.isSizeOf(m, last): // "2 fillets of 150 g"
		return size
	}
	return twin
}

// standsAlone reports whether nothing but "total" follows a measure in its clause.
func (l *line) standsAlone(m *mention) bool {
	i := m.end
	if rest, next := l.AmountAt(i); rest.Unit.Measures() { // the ounces of "1 lb 4 oz"
		i = next
	}
	for l.says(i, wording.Total) || l.At(i).Is(language.Roughly) || l.At(i).Is(language.Qualifier) && l.says(i+1, wording.Total) {
		i++
	}
	return l.At(i).Kind != language.Word && l.At(i).Kind != language.Number || l.At(i).Is(language.Or)
}

// mayBeSame reports whether two measures can be of one amount of any food.
func mayBeSame(a, b *mention) bool {
	const mostOffInOneKind, lightest = 0.45, 0.02
	ratio := a.Low * a.Unit.Base / (b.Low * b.Unit.Base)
	if a.Unit.Kind == b.Unit.Kind {
		return offBy(ratio, 1) < mostOffInOneKind
	}
	return ratio > lightest && ratio < 1/lightest
}

// isSizeOf reports whether a measure is that of each of a count's things, and not of them all.
func (l *line) isSizeOf(m, count *mention) bool {
	for i := l.leadIn(m) - 1; i < l.clauseEnd(l.afterMeasures(m)); i++ {
		if l.says(i, wording.Total) {
			return false
		}
	}
	if previous := l.mentions[len(l.mentions)-1]; previous.role == twin && m.end <= l.afterMeasures(previous) {
		return false
	}
	if count.Unit.Kind == language.Packaged {
		// No label gives cups or spoons.
		return m.Unit.Name != "cup" && !isSpoon(m.Unit) && !l.isTotalOfPackages(m, count)
	}
	stuff := Stuff{l.food, l.states(0, len(l.Tokens))}
	atOnce := l.leadIn(m) < count.numberEnd && l.SkipAll(count.numberEnd, language.Size) == count.numberEnd ||
		l.leadIn(m) == count.numberEnd && l.At(count.numberEnd).Kind != language.Word
	if l.Hyphen(m.numberEnd) || l.At(m.from-1).Is(language.Times) || l.leadIn(m) < count.numberEnd {
		return true
	}
	if one, given := stuff.GramsIn(count.Unit), m.Low*stuff.GramsIn(m.Unit); count.Low > 1 && one > 0 && given > 0 && m.Unit.Kind == language.Weight {
		return nearer(given, given/count.Low, one)
	}
	return atOnce && m.Unit.Kind == language.Weight
}

// isTotalOfPackages finds the 800 g of "2 cans tomatoes (800 g)", where the usual can is known.
func (l *line) isTotalOfPackages(m, count *mention) bool {
	stuff := Stuff{Food: l.food}
	one, given := stuff.GramsIn(count.Unit), m.Low*stuff.GramsIn(m.Unit)
	bracketAfterName := l.leadIn(m) > count.end
	return bracketAfterName && count.Low != 1 && one > 0 && offBy(given/count.Low, one) < 0.1
}

// standsAsCount reports whether a bare number, after the main amount, stands where a count would.
func (l *line) standsAsCount(m *mention) bool {
	const mostThings = 200
	i := l.leadIn(m)
	before, after := l.At(i), l.At(m.end)
	if m.Low > mostThings {
		return false
	}
	if after.Kind != language.Word && after.Kind != language.Number && after.Mark != '(' { // "(2)" may be a footnote
		return i < m.from-1 || before.Is(language.Times) || m.High > 0 || l.countsMainWeight(m)
	}
	return before.Kind != language.Word || i < m.from-1 || l.says(i, wording.Instead) ||
		before.Is(language.Or|language.Plus|language.And|language.Of|language.Comment|language.Times|language.FruitPart)
}

// countsMainWeight finds the 6 of "1 lb carrots (6)", where that many would weigh about so much.
func (l *line) countsMainWeight(m *mention) bool {
	const mostApart = 3
	if l.main == nil || l.main.Unit.Kind != language.Weight {
		return false
	}
	ratio := m.Low * Stuff{Food: l.food}.GramsIn(m.Unit) / (l.main.Low * l.main.Unit.Base)
	return ratio > 1./mostApart && ratio < mostApart
}
