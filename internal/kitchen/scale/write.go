package scale

import (
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// write puts a measure in a mention's place, in the publisher's own words as far as they still hold.
func (r *rewriter) write(m *parse.Amount, to Measure) {
	if m == r.Main {
		r.main = to
	}
	if to.Phrase != "" {
		r.edits = append(r.edits, r.replace(m.From, m.End, r.Write(to)+r.ofAfter(m)))
		return
	}
	number := r.numbers(to, r.rangeLink(m))
	if m.From == m.NumberEnd {
		r.writeUnsaid(m, number)
		number = ""
	} else if size := r.Skip(m.NumberEnd, '-'); r.At(size).Kind == language.Number && !m.IsMeasure() {
		// "2 14 oz cans" and "2-14 oz cans" are easily misread.
		r.edits = append(r.edits, edit{r.At(m.NumberEnd - 1).To, r.At(size).From, " x "})
	}
	if !m.HasUnit() {
		r.edits = append(r.edits, r.replace(m.From, m.NumberEnd, number))
		return
	}
	unit, adjacent := r.unitText(m, to), r.Skip(m.NumberEnd, '-') == m.UnitFrom
	// "Heaped" and "packed" say nothing of grams.
	weighed := m.IsMeasure() && to.Unit != m.Unit.Name && r.Language.Unit(to.Unit).System == Metric
	if number != "" && (adjacent || weighed) {
		r.edits = append(r.edits, r.replace(m.From, m.End, number+r.gap(m, to)+unit))
		return
	}
	if number != "" {
		r.edits = append(r.edits, r.replace(m.From, m.NumberEnd, number))
	}
	r.edits = append(r.edits, r.replace(m.UnitFrom, m.End, unit))
}

// writeUnsaid puts a number before "Pinch of salt" or "400g tin".
func (r *rewriter) writeUnsaid(m *parse.Amount, number string) {
	if r.At(m.From).Kind == language.Number {
		number += " x"
	}
	r.edits = append(r.edits, r.replace(m.From, m.From, number+" "))
	if first := r.Written(m.From, m.From+1); m.From < m.UnitFrom && r.At(m.From).Is(language.Describing) {
		r.edits = append(r.edits, r.replace(m.From, m.From+1, strings.ToLower(first)))
	}
}

// unitText returns the unit as the publisher wrote it, or our word for another one.
func (r *rewriter) unitText(m *parse.Amount, to Measure) string {
	written := r.Written(m.UnitFrom, m.UnitEnd)
	long := r.Language.IsLong(m.Unit.Name, written)
	ours := r.Language.UnitName(to.Unit, to.several(), long)
	isDecimal := m.Unit.System == Metric && !(isWhole(to.Low) && isWhole(to.High))
	resized := m.Unit.System == language.Local && r.to != AsPublished
	if to.Unit != m.Unit.Name || isDecimal || resized {
		return ours + r.added(to, long)
	}
	text := written
	if m.Unit.Measures() || to.several() != (max(m.Low, m.High) > 1) { // the rib of "4 rib chops" is never ribs
		text = r.Language.UnitAsWritten(m.Unit, written, to.several())
	}
	if m.From == m.NumberEnd && strings.EqualFold(text, ours) { // its capital only opened the line
		text = ours
	}
	return text + r.added(to, long)
}

// gap returns what stands between the number and its unit: "168g" stays closed up.
func (r *rewriter) gap(m *parse.Amount, to Measure) string {
	sameKind := to.Unit == m.Unit.Name || m.Unit.System == Metric && r.Language.Unit(to.Unit).System == Metric
	if sameKind && m.UnitFrom == m.NumberEnd && r.At(m.UnitFrom).Glued && r.At(m.From).Kind == language.Number {
		return ""
	}
	return " "
}

// rangeLink returns what the publisher put between the ends of a range.
func (r *rewriter) rangeLink(m *parse.Amount) string {
	_, lowEnd := r.Number(m.From)
	if link := r.RangeLink(lowEnd); m.High > 0 && link > lowEnd {
		return r.Source[r.At(lowEnd-1).To:r.At(link).From]
	}
	return "-"
}

// ofAfter returns the " of" that a pinch needs before its food.
func (r *rewriter) ofAfter(m *parse.Amount) string {
	next := r.At(m.End)
	if m.Role != parse.Own || next.Kind != language.Word || next.Is(language.Of|language.Elided|language.Comment|language.Or|language.And|language.Each) {
		return ""
	}
	return strings.TrimRight(" "+r.Language.Say(language.SayOf), " ")
}
