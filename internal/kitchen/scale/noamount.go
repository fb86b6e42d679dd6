package scale

import (
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// isNoAmount finds the numbers that scaling has nothing to do with: lengths, times, temperatures, prices and references.
func (l *line) isNoAmount(m *mention) bool {
	if m.Unit.Kind == language.Length {
		isMain := l.main == nil && l.parsed.Unit == m.Unit.Name
		l.unclear = l.unclear || !isMain && m.from == 0 // "9-inch pie crust" is one crust
		return !isMain
	}
	if m.from == m.numberEnd || m.from == 0 && l.At(1).Kind == language.Number && m.numberEnd == 1 || l.main == nil && m.Low == l.parsed.Quantity && (m.from == 0 || m.Unit.Name == l.parsed.Unit) {
		return false
	}
	const mostCups = 20
	before, after := l.At(m.from-1), l.Skip(m.numberEnd, '-')
	if sign := l.source(m.from-1, m.from); l.degreesAt(m.numberEnd) > m.numberEnd && (m.Unit.Kind == language.NoUnit || m.Low > mostCups) ||
		l.At(m.from).Glued && (sign == "$" || sign == "£" || sign == "€" || sign == "#") {
		return true
	}
	if !m.Unit.Measures() && (l.Hyphen(m.from-1) || l.At(m.numberEnd).Mark == '-' && l.At(m.numberEnd).Glued && l.At(after).Kind == language.Word) { // "1-to-1", "9- by 13-inch"
		return true
	}
	if m.unitFrom == m.numberEnd && m.Unit.Kind != language.NoUnit || m.Unit.Measures() {
		return false
	}
	sizeUnit, _ := l.SizeAt(m.from)
	return l.At(after).Seconds > 0 || l.says(after, wording.AfterNoAmount) || l.says(m.from-1, wording.BeforeNoAmount) ||
		(before.Mark == '.' || before.Mark == ':') && l.says(m.from-2, wording.BeforeNoAmount) ||
		sizeUnit.Kind == language.Length && l.At(after).Is(language.Times) && m.from > 0 ||
		before.Kind == language.Word && l.At(m.from).Glued && !before.Is(language.Times) ||
		l.At(after).Mark == ':' && l.At(after+1).Kind == language.Number || before.Mark == ':' && l.At(m.from-2).Kind == language.Number ||
		l.continuesReference(m.from)
}

// continuesReference finds the 2 of "notes 1 and 2".
func (l *line) continuesReference(i int) bool {
	for (l.At(i-1).Is(language.And) || l.At(i-1).Mark == ',') && l.At(i-2).Kind == language.Number {
		if i -= 2; l.says(i-1, wording.BeforeNoAmount) {
			return true
		}
	}
	return false
}

func (l *line) degreesAt(i int) int {
	_, next := scaleAt(l.Text, l.words, i)
	return next
}
