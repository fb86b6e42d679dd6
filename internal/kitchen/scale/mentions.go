package scale

import (
	"math"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
	"larder/internal/recipe"
)

// role is what an amount does in its line.
type role uint8

const (
	// own is how much to take of something: the main amount, an alternative or an extra.
	own role = iota
	// twin is an own amount again, in another measure: the 120 g of "1 cup (120 g) flour".
	twin
	// size is that of one tin or fillet, which scaling leaves alone.
	size
)

// mention is one amount in a line. Its places are tokens.
type mention struct {
	language.Amount
	// The number is from..numberEnd, which is empty in "pinch of salt". The unit is unitFrom..unitEnd,
	// and words may stand between the two. The mention ends at end, after anything added to it.
	from, numberEnd, unitFrom, unitEnd, end int

	role role
	// of is the own amount that a twin or size belongs to.
	of    *mention
	stuff Stuff
	// sized marks a count of things whose size is given, and summed an amount that was written as two.
	sized, summed bool
}

// isMeasure reports whether the mention is a volume or weight, whose unit can be changed.
func (m *mention) isMeasure() bool { return m.Unit.Measures() && !m.sized && m.unitFrom < m.unitEnd }

// line is an ingredient line with its amounts.
type line struct {
	*language.Text
	words    *wording.Words
	reader   *food.Reader
	parsed   *recipe.Ingredient
	food     *food.Food
	mentions []*mention
	// main is the first own amount, or nil.
	main *mention
	// unclear is set by a number that may be an amount, but was not understood as one.
	unclear bool
}

var noUnit language.Unit

// read finds the amounts in an ingredient whose foods have been described.
func (k *Kitchen) read(text string, parsed *recipe.Ingredient) *line {
	l := &line{Text: k.words.Scan(text), words: k.words, reader: k.reader, parsed: parsed}
	if len(parsed.Foods) > 0 {
		l.food = food.ByID(parsed.Foods[0])
	}
	l.unclear = l.Rest != ""
	for i := 0; i < len(l.Tokens); {
		m, next := l.mentionAt(i)
		if m != nil && !l.isNoAmount(m) {
			next = l.add(m, next)
		}
		i = max(next, i+1)
	}
	l.findStuff()
	return l
}

func (l *line) says(i int, c wording.Cue) bool { return l.words.Says(l.At(i), c) }

// source returns the text of tokens from..to.
func (l *line) source(from, to int) string {
	if from >= to {
		return ""
	}
	return l.Source[l.At(from).From:l.At(to-1).To]
}

// mentionAt reads the amount that starts at token i, if one does, and returns where to read on.
func (l *line) mentionAt(i int) (*mention, int) {
	a, next := l.AmountAt(i)
	_, _, numberEnd := l.NumberRange(i)
	switch token := l.At(i); {
	case next > i && token.Kind == language.Word && !l.opensAmount(i):
		return nil, next
	case next > i:
	case token.Kind == language.Number:
		return nil, l.skipFigures(i, numberEnd)
	case token.Is(language.Article) && l.opensAmount(i) && !l.Hyphen(i+1):
		return l.articleAt(i), i + 1
	default:
		return l.bareUnitAt(i), i + 1
	}
	m := &mention{Amount: a, from: i, numberEnd: numberEnd, unitFrom: next, unitEnd: next, end: next}
	if a.Unit.Kind == language.NoUnit {
		if j := l.Skip(l.SkipAll(next, language.Of), '-'); a.Low < 1 && l.At(j).Is(language.Article) { // "half of a lemon"
			m.numberEnd = j + 1
		}
		l.findUnit(m)
		return m, m.numberEnd
	}
	if unit, _ := l.UnitAt(l.Skip(numberEnd, '-')); a.High > 0 && unit.Kind != language.NoUnit { // "90g - 120g" has a second unit
		if _, after := l.UnitAt(l.Skip(numberEnd, '-')); after < next {
			_, numberEnd = l.Number(l.RangeLink(after))
			m.numberEnd = numberEnd
		}
	}
	m.unitFrom = min(l.Skip(numberEnd, '-'), next-1)
	if l.isCountAndSize(m) {
		m = &mention{Amount: language.Amount{Low: l.At(i).Value, Unit: &noUnit}, from: i, numberEnd: i + 1}
		l.findUnit(m)
		return m, l.Skip(i+1, '-')
	}
	return m, next
}

// isCountAndSize finds two numbers that only look like one: "2-14 oz cans", "4 1/2-inch-thick slices".
func (l *line) isCountAndSize(m *mention) bool {
	second := l.At(m.from + 1)
	if m.Unit.Kind != language.Length {
		return m.High > 2*m.Low && m.Unit.Measures() && second.Mark == '-' && l.containerAfter(m.end) > 0
	}
	several := slices.ContainsFunc(l.Tokens[m.end:l.clauseEnd(m.end)], func(t language.Token) bool { return t.Plural })
	return m.from == 0 && l.parsed.Quantity == 0 && m.Low > 2 && second.Kind == language.Number && several
}

// skipFigures passes over a number that is no amount: "70%", "80/20", "5-spice".
func (l *line) skipFigures(i, end int) int {
	if end > i && i == 0 && l.Hyphen(end) && (l.At(end+1).Plural || l.At(end+1).Is(language.Size)) { // "2-large eggs"
		l.unclear = true
	}
	for end = max(end, i+1); l.At(end).Mark == '/' && l.At(end+1).Kind == language.Number; {
		end += 2
	}
	return end
}

// opensAmount reports whether a word such as "two" or "a" stands where an amount would.
func (l *line) opensAmount(i int) bool {
	before := l.At(i - 1)
	if l.main == nil && l.parsed.Quantity+float64(len(l.parsed.Unit)) > 0 {
		return before.Kind != language.Word || before.Is(language.Roughly|language.Of|language.Comment|language.Size|language.FruitPart)
	}
	return before.Mark == '(' || before.Is(language.Or|language.Plus|language.Roughly) ||
		before.Is(language.Of|language.Comment) && (l.At(i-2).Is(language.FruitPart) || l.At(i+1).Kind == language.Number && l.At(i).Is(language.Numeral))
}

// articleAt reads "a" as one: in "an onion" at the start, and anywhere in "or a 14 oz can".
func (l *line) articleAt(i int) *mention {
	m := &mention{Amount: language.Amount{Low: 1, Unit: &noUnit}, from: i, numberEnd: i + 1}
	l.findUnit(m)
	switch {
	case l.At(i + 1).Is(language.NoNumber):
		return nil
	case l.main == nil && (l.parsed.Quantity == 1 || m.Unit.Kind != language.NoUnit && m.Unit.Name == l.parsed.Unit),
		m.Unit.Kind != language.NoUnit && m.Unit.Kind != language.Vague:
		return m
	}
	return nil
}

// bareUnitAt reads the one that "pinch of salt" and "small bunch parsley" leave unsaid.
func (l *line) bareUnitAt(i int) *mention {
	if l.main != nil || l.parsed.Unit == "" || l.parsed.Quantity > 0 || l.At(i).Kind != language.Word {
		return nil
	}
	m := &mention{Amount: language.Amount{Low: 1, Unit: &noUnit}, from: i, numberEnd: i}
	if l.findUnit(m); m.Unit.Name != l.parsed.Unit || l.At(m.unitFrom).Plural || l.At(i-1).Is(language.NoNumber) ||
		l.At(i-1).Is(language.Of) && l.At(i-2).Is(language.NoNumber) {
		return nil
	}
	return m
}

// findUnit looks for a count's unit behind sizes and brackets: "2 (14 oz) cans", "1 heaped tbsp".
func (l *line) findUnit(m *mention) {
	m.unitFrom, m.unitEnd, m.end = m.numberEnd, m.numberEnd, m.numberEnd
	i, sized := m.numberEnd, false
	if l.At(i).Is(language.Times) || l.At(i).Mark == '-' || (l.At(i).Mark == ',' || l.At(i).Is(language.Of)) && l.measureAt(i+1) { // "¼ of cup"
		i++
	}
	for {
		_, afterSize := l.SizeAt(i)
		next := max(afterSize, l.SkipBrackets(i))
		sized = sized || afterSize > i || next > i && l.At(l.SkipAll(i+1, language.Roughly)).Kind == language.Number
		if next == i && (l.At(i).Is(language.Size|language.Manner|language.Preparation) || l.Hyphen(i) && i > m.numberEnd) {
			next++
		}
		if next == i {
			break
		}
		i = next
	}
	if unit, end := l.UnitAt(i); unit.Kind != language.NoUnit && unit.Kind != language.Length {
		m.Unit, m.unitFrom, m.unitEnd, m.end, m.sized = unit, i, end, end, sized && unit.Measures()
	}
}

func (l *line) measureAt(i int) bool {
	unit, _ := l.UnitAt(i)
	return unit.Measures()
}

// containerAfter returns the token of the tin or loaf that a measure ending at i is the size of, or 0.
func (l *line) containerAfter(i int) int {
	if l.At(i).Mark == '/' {
		_, i = l.SizeAt(i + 1)
	}
	i = l.SkipAll(l.SkipBrackets(l.Skip(l.Skip(i, ')'), '-')), language.Size)
	if unit, _ := l.UnitAt(i); unit.Kind == language.Packaged {
		return i
	}
	return 0
}

// clauseEnd returns the comma, closing bracket or next number after token i, less any brackets that open at i.
func (l *line) clauseEnd(i int) int {
	for i = l.SkipBrackets(i); i < len(l.Tokens); i++ {
		if t := l.At(i); t.Is(language.Separator) && !l.Hyphen(i) && t.Mark != '.' || t.Kind == language.Number {
			break
		}
	}
	return i
}

// nearer reports whether a is nearer to a target than b is, by their ratios.
func nearer(a, b, target float64) bool {
	return math.Abs(math.Log(a/target)) < math.Abs(math.Log(b/target))
}
