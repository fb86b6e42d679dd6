package ingredient

// trailingAmount finds an amount after the name: "Flour: 200 g", "eggs x 2", "milk (1 cup)".
// It returns the tokens that the amount takes up, or an empty span.
func (p *parser) trailingAmount(start int) span {
	inName := true
	for i := start + 1; i < len(p.list); i++ {
		before := &p.list[i-1]
		inName = inName && !before.is(separator|comment|or)
		abbreviated := before.mark == '.' && !p.at(i-2).is(separator) // "No. 1", "p. 12"
		inRange := p.hyphen(i-1) && p.at(i-2).kind == number
		j := p.skipAll(i, roughly|times)
		if !inName && !before.is(separator) || abbreviated || inRange || p.at(j).kind != number {
			continue
		}
		notesBefore := p.notes.n
		next := p.amountWithSize(j)
		after := p.at(next)
		labelled := before.mark == ':' || before.mark == '='
		closed := after.kind == none || after.is(separator|purpose) && !p.hyphen(next) || after.is(or) && p.at(next+1).is(purpose|extra)
		// A large bare number is a grade or a page: "flour type 405".
		plausible := p.unit.kind != length && (p.unit.kind != noUnit || p.low <= 24 || labelled)
		if p.low > 0 && plausible && (closed || labelled) {
			if before.mark == '(' && after.mark == ')' {
				return span{i - 1, next + 1}
			}
			return span{i, next}
		}
		p.amount, p.notes.n = amount{unit: &unknown.unit}, notesBefore
	}
	return span{}
}

// amountWithSize reads "200 g", "100g/3½oz", "2 medium", "2 x 400g tins" or "400g tin".
func (p *parser) amountWithSize(i int) int {
	a, next := p.amountAt(i)
	p.amount = a
	if a.unit.kind == noUnit {
		if t := p.at(next); next > i && (t.is(times|size) || t.kind == number) {
			return p.unitAfterCount(next)
		}
		return next
	}
	_, end := p.sizeAt(i)
	if container, after := p.unitAt(end); end > i && container.kind == packaged {
		p.amount = amount{low: 1, unit: container}
		p.note(i, end)
		return after
	}
	return max(next, end)
}
