package scale

import (
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// write puts a measure in a mention's place, in the publisher's own words as far as they still hold.
func (r *rewriter) write(m *mention, to Measure) {
	if to.Phrase != "" {
		r.edits = append(r.edits, r.replace(m.from, m.end, r.kitchen.Write(to)+r.ofAfter(m)))
		return
	}
	number := r.kitchen.numbers(to, r.rangeLink(m))
	if m.from == m.numberEnd {
		r.writeUnsaid(m, number)
		number = ""
	} else if size := r.Skip(m.numberEnd, '-'); r.At(size).Kind == language.Number && !m.isMeasure() {
		// "2 14 oz cans" and "2-14 oz cans" are easily misread.
		r.edits = append(r.edits, edit{r.At(m.numberEnd - 1).To, r.At(size).From, " x "})
	}
	if m.unitFrom == m.unitEnd {
		r.edits = append(r.edits, r.replace(m.from, m.numberEnd, number))
		return
	}
	unit, adjacent := r.unitText(m, to), r.Skip(m.numberEnd, '-') == m.unitFrom
	// "Heaped" and "packed" say nothing of grams.
	weighed := m.isMeasure() && to.Unit != m.Unit.Name && SystemOf(new(r.words.Unit(to.Unit))) == Metric
	if number != "" && (adjacent || weighed) {
		r.edits = append(r.edits, r.replace(m.from, m.end, number+r.gap(m, to)+unit))
		return
	}
	if number != "" {
		r.edits = append(r.edits, r.replace(m.from, m.numberEnd, number))
	}
	r.edits = append(r.edits, r.replace(m.unitFrom, m.end, unit))
}

// writeUnsaid puts a number before "Pinch of salt" or "400g tin".
func (r *rewriter) writeUnsaid(m *mention, number string) {
	if r.At(m.from).Kind == language.Number {
		number += " x"
	}
	r.edits = append(r.edits, r.replace(m.from, m.from, number+" "))
	if first := r.source(m.from, m.from+1); m.from < m.unitFrom && r.At(m.from).Is(language.Describing) {
		r.edits = append(r.edits, r.replace(m.from, m.from+1, strings.ToLower(first)))
	}
}

// unitText returns the unit as the publisher wrote it, or our word for another one.
func (r *rewriter) unitText(m *mention, to Measure) string {
	written := r.source(m.unitFrom, m.unitEnd)
	long := r.words.IsLong(m.Unit.Name, written)
	ours := r.words.UnitName(to.Unit, to.several(), long)
	isDecimal := SystemOf(m.Unit) == Metric && !(isWhole(to.Low) && isWhole(to.High))
	if to.Unit != m.Unit.Name || isDecimal {
		return ours + r.kitchen.added(to, long)
	}
	text := written
	if m.Unit.Measures() || to.several() != (max(m.Low, m.High) > 1) { // the rib of "4 rib chops" is never ribs
		text = r.words.UnitAsWritten(m.Unit, written, to.several())
	}
	if m.from == m.numberEnd && strings.EqualFold(text, ours) { // its capital only opened the line
		text = ours
	}
	return text + r.kitchen.added(to, long)
}

// gap returns what stands between the number and its unit: "168g" stays closed up.
func (r *rewriter) gap(m *mention, to Measure) string {
	sameKind := to.Unit == m.Unit.Name || SystemOf(m.Unit) == Metric && SystemOf(new(r.words.Unit(to.Unit))) == Metric
	if sameKind && m.unitFrom == m.numberEnd && r.At(m.unitFrom).Glued && r.At(m.from).Kind == language.Number {
		return ""
	}
	return " "
}

// rangeLink returns what the publisher put between the ends of a range.
func (r *rewriter) rangeLink(m *mention) string {
	_, lowEnd := r.Number(m.from)
	if link := r.RangeLink(lowEnd); m.High > 0 && link > lowEnd {
		return r.Source[r.At(lowEnd-1).To:r.At(link).From]
	}
	return "-"
}

// ofAfter returns the " of" that a pinch needs before its food.
func (r *rewriter) ofAfter(m *mention) string {
	next := r.At(m.end)
	if m.role != own || next.Kind != language.Word || next.Is(language.Of|language.Elided|language.Comment|language.Or|language.And|language.Each) {
		return ""
	}
	return strings.TrimRight(" "+r.words.Say(wording.Of), " ")
}
