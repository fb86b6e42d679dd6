package parse

import "larder/internal/kitchen/language"

// trailingAmount finds an amount after the name: "Flour: 200 g", "eggs x 2", "milk (1 cup)".
// It returns the tokens that the amount takes up, or an empty span.
func (p *parser) trailingAmount(start int) span {
	inName := true
	for i := start + 1; i < len(p.Tokens); i++ {
		before := &p.Tokens[i-1]
		inName = inName && !before.Is(language.Separator|language.Comment|language.Or)
		abbreviated := before.Mark == '.' && !p.At(i-2).Is(language.Separator) // "No. 1", "p. 12"
		inRange := p.Hyphen(i-1) && p.At(i-2).Kind == language.Number
		j := p.SkipAll(i, language.Roughly|language.Times)
		if !inName && !before.Is(language.Separator|language.UnitFirst) || abbreviated || inRange || p.At(j).Kind != language.Number {
			continue
		}
		if before.Is(language.UnitFirst) && i-1 > start { // "みりん 大さじ2"
			var next int
			p.Low, p.High, next = p.NumberRange(i)
			p.Unit = &before.Unit
			return span{i - 1, next}
		}
		notesBefore := p.notes.n
		next := p.amountWithSize(j)
		after := p.At(next)
		labelled := before.Mark == ':' || before.Mark == '='
		closed := after.Kind == language.None || after.Is(language.Separator|language.Aim) && !p.Hyphen(next) || after.Is(language.Or) && p.At(next+1).Is(language.Aim|language.Extra)
		// A large bare number is a grade or a page: "flour type 405".
		plausible := p.Unit.Kind != language.Length && (p.Unit.Kind != language.NoUnit || p.Low <= 24 || labelled)
		counted := after.Mark == ')' && p.At(next+1).Is(language.Times) // "rice (130g) x2"
		if p.Low > 0 && plausible && !counted && (closed || labelled) {
			if before.Mark == '(' && after.Mark == ')' {
				return span{i - 1, next + 1}
			}
			return span{i, next}
		}
		p.Amount, p.notes.n = language.Amount{Unit: &noUnit}, notesBefore
	}
	return span{}
}

// amountWithSize reads "200 g", "100g/3½oz", "2 medium", "2 x 400g tins" or "400g tin".
func (p *parser) amountWithSize(i int) int {
	a, next := p.AmountAt(i)
	p.Amount = a
	if a.Unit.Kind == language.NoUnit {
		if t := p.At(next); next > i && (t.Is(language.Times|language.Size) || t.Kind == language.Number) {
			return p.unitAfterCount(next)
		}
		return next
	}
	_, end := p.SizeAt(i)
	if container, after := p.UnitAt(end); end > i && container.Kind == language.Packaged {
		p.Amount = language.Amount{Low: 1, Unit: container}
		p.note(i, end)
		return after
	}
	return max(next, end)
}
