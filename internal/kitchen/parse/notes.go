package parse

import (
	"strings"

	"larder/internal/kitchen/language"
)

// readNameAndNotes shares out the tokens that the line's first amount leaves.
func (p *parser) readNameAndNotes() {
	end := len(p.Tokens)
	if p.trailing.To > 0 {
		p.noteSizes(p.Main)
		end = p.trailing.From
	}
	p.nameEnd = p.readName(p.nameStart(), end)
	p.comments(p.nameEnd, end)
	if p.trailing.To > 0 {
		p.comments(p.trailing.To, len(p.Tokens))
	}
}

// first returns the amount that the API's quantity and unit show, or nil.
func (p *Passage) first() *Amount {
	if len(p.Amounts) > 0 && p.Amounts[0].Role == Vague && (p.Main == nil || p.Amounts[0].HasUnit()) {
		return p.Amounts[0]
	}
	return p.Main
}

// nameStart notes what stands around the amount that opens the line, and returns where the name begins.
func (p *parser) nameStart() int {
	if len(p.Amounts) == 0 || p.Amounts[0].From != p.lead {
		if unit, end := p.SizeAt(p.lead); unit.Kind == language.Length { // "9-inch pie crust"
			p.note(p.lead, end)
			return end
		}
		return p.Skip(p.start, ',')
	}
	a := p.Amounts[0]
	if p.isUnitTheFood(a) {
		a.Unit, a.UnitFrom, a.UnitEnd, a.End = language.Unitless, a.NumberEnd, a.NumberEnd, a.NumberEnd
		if a.From == a.NumberEnd {
			a.Low, a.Role, p.Main = 0, Vague, nil
		}
	}
	if a.Role == Vague {
		p.note(p.start, p.skipBack(a.NumberEnd, language.Of))
	}
	p.noteSizes(a)
	return p.afterUnit(a, p.afterSizes(a))
}

// isUnitTheFood finds "4 cloves" and "sprinkles, for garnish".
func (p *parser) isUnitTheFood(a *Amount) bool {
	if a.Unit.Kind != language.Counted && (a.Unit.Kind != language.Vague || !a.unnumbered) || p.At(a.End-1).Kind != language.Word {
		return false
	}
	after := p.At(p.SkipBrackets(a.End))
	endsName := after.Kind == language.None || after.Mark == ',' || after.Mark == '*' || after.Is(language.Aim|language.Optional)
	return endsName || after.Is(language.And|language.Or) && p.At(a.End+1).Kind == language.Word
}

// noteSizes notes what stands between a number and its unit or name: "2 x 400g tins", "3 large eggs".
func (p *parser) noteSizes(a *Amount) {
	end := a.UnitFrom
	if !a.HasUnit() {
		end = p.afterSizes(a)
	}
	p.note(p.SkipAll(p.afterCount(a), language.Of), end)
}

// afterUnit reads further measures, brackets and the "of" between a unit and the name.
func (p *parser) afterUnit(a *Amount, i int) int {
	for {
		next := p.furtherMeasure(a, i)
		switch t := p.At(i); {
		case next > i:
		case t.Mark == '(':
			next = p.SkipBrackets(i)
			p.note(i, next)
		case t.Is(language.Of) && p.At(i+1).Kind != language.None:
			return p.SkipAll(i+1, language.Article)
		case t.Is(language.Separator), t.Is(language.Each) && a.HasUnit():
			next++
		case a.Unit.Kind == language.Length && t.Unit.Kind != language.NoUnit, a.Unit.Measures() && t.Is(language.Size) && p.At(i+1).Is(language.Of):
			p.note(i, i+1) // "2-inch piece"
			next++
		default:
			return i
		}
		i = next
	}
}

// furtherMeasure steps over a second amount before the name. It is noted, unless it is the first again: "100g/3½oz".
func (p *parser) furtherMeasure(first *Amount, i int) int {
	link, j := p.At(i), i
	equivalent := link.Mark == '/' || link.Mark == '|' || link.Is(language.Or)
	if equivalent || link.Is(language.Plus|language.And) {
		j++
	}
	a := p.amountFrom(p.SkipAll(j, language.Roughly))
	switch {
	case a == nil || !a.HasUnit() || a == first:
		return i
	case !first.Unit.Measures():
		p.note(j, a.End)
	case j > i && !equivalent:
		p.note(i, a.End)
	}
	return a.End
}

// comments notes what follows the name, with each pair of brackets as a part of its own.
func (p *parser) comments(from, to int) {
	for i := from; i < to; i++ {
		if p.Tokens[i].Mark == '(' {
			end := min(p.SkipBrackets(i), to)
			p.note(from, i)
			p.note(i, end)
			from, i = end, end-1
		}
	}
	p.note(from, to)
}

// note adds tokens to the note. It leaves out a second spelling of the amount, such as "(240 ml)".
func (p *parser) note(from, to int) {
	if from >= to || p.SkipEnding(from) == to || p.At(from).Mark == '(' && p.Main != nil && p.Main.Unit.Measures() && p.onlyMeasures(from, to) {
		return
	}
	p.Notes = p.appendTrimmed(p.Notes, from, to)
}

// onlyMeasures reports whether tokens from..to say nothing but "(about 1 cup; 225g)".
func (p *parser) onlyMeasures(from, to int) bool {
	found := false
	for i := from; i < to; {
		if a := p.amountFrom(i); a != nil && a.Unit.Measures() && a.End > i {
			found, i = true, a.End
		} else if t := p.At(i); t.Kind == language.Mark || t.Is(language.Roughly|language.Or|language.Plus) {
			i++
		} else {
			return false
		}
	}
	return found
}

func (p *parser) appendTrimmed(spans []Span, from, to int) []Span {
	if s := p.trim(from, to); s.From < s.To {
		return append(spans, s)
	}
	return spans
}

// trim drops the punctuation at both ends of a span, but no bracket whose partner stays.
func (p *parser) trim(from, to int) Span {
	for from < to {
		first, last := &p.Tokens[from], &p.Tokens[to-1]
		switch {
		case first.Mark == '(' && p.SkipBrackets(from) >= to:
			from++
			if last.Mark == ')' {
				to--
			}
		case first.Mark != '(' && (first.Is(language.Separator) || first.Mark == '*'):
			from++
		case last.Mark != ')' && (last.Is(language.Separator) || last.Mark == '*' || last.Mark == '/'):
			to--
		default:
			return Span{from, to}
		}
	}
	return Span{}
}

// Note returns the line's note. Each of its parts is worded by write.
func (l *Line) Note(write func(Span) string) string {
	return strings.TrimSpace(joinSpans(l.Notes, ", ", write) + l.Rest)
}

// AsWritten returns a span in the publisher's words.
func (l *Line) AsWritten(s Span) string { return l.Written(s.From, s.To) }

func joinSpans(spans []Span, glue string, write func(Span) string) (joined string) {
	for i, s := range spans {
		if i > 0 {
			joined += glue
		}
		joined += language.SingleSpaced(write(s))
	}
	return joined
}
