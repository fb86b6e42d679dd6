package ingredient

// isOptional reports whether "optional", "if desired" or the like is said of the
// whole line, and not of a part, as in "peeled if desired" or "plus more (optional)".
func (p *parser) isOptional(nameEnd int) bool {
	var (
		surplus     bool // "plus more" came before
		aboutPart   bool // this clause has a subject of its own
		afterPart   bool // so had the clause before it
		alternative bool // this clause or an earlier one in its brackets offers something else
		serving     bool // this clause says what the food is for
	)
	for i := range p.list {
		t := &p.list[i]
		switch {
		case t.is(optional):
			if !surplus && !aboutPart && !alternative && (i < nameEnd || !p.at(i+1).is(preparation|verb)) {
				return true
			}
		case i < nameEnd:
		case t.is(condition):
			j := p.skipAll(i+1, filler)
			after := p.at(p.skipAll(j+1, filler))
			if !p.at(j).is(wish) || after.kind == word && !after.is(purpose) || after.kind == number || surplus {
				aboutPart = true
			} else if !alternative && (p.at(j).stem == stemOfUsing || !aboutPart && !afterPart) {
				return true
			}
		case t.mark == '(' || t.mark == ')':
			aboutPart, afterPart, alternative, serving = false, false, false, false
		case t.is(separator) && !p.hyphen(i):
			aboutPart, afterPart, serving = false, aboutPart, false
		case t.is(plus) && (t.kind == word || p.at(i+1).is(extra)):
			surplus = true
		case t.is(or) && p.at(i-1).is(separator):
			alternative = true
		case t.is(purpose) && !aboutPart:
			serving = true
		case t.kind == word && !t.is(filler) && !serving:
			aboutPart = true
			surplus = surplus || t.is(extra) && p.at(i+1).is(purpose)
		}
	}
	return false
}
