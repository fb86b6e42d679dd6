package ingredient

// describing is every class of word that can stand before a food without naming one.
const describing = descriptor | preparation | manner | size

// readName reads the name from tokens start..end, and returns where the comments begin.
func (p *parser) readName(start, end int) int {
	start = p.skipPreparation(start, end)
	from, named, alternative := start, false, 0
	i, listEnd := start, 0
	for ; i < end; i++ {
		t := &p.list[i]
		if t.mark == ',' && named && listEnd == 0 {
			listEnd = p.lastComma(i)
		}
		if t.mark == ',' && i <= listEnd {
			continue
		}
		if t.mark == '(' {
			after := p.skipBrackets(i)
			if after >= end || !p.continuesName(after, named) {
				break
			}
			p.name.add(p.trim(from, i))
			p.note(i, after)
			from, i = after, after-1
			continue
		}
		if named && t.is(or) { // "butter or 2 tbsp oil"
			if a, next := p.amountAt(i + 1); a.low > 0 && next < end && p.list[next].kind == word && !p.list[next].is(comment) {
				p.name.add(from, i+1)
				from = p.skipAll(next, of)
				alternative, i, named = max(alternative, i), from-1, false
				continue
			}
		}
		if p.endsName(i, named) {
			break
		}
		named = named || t.kind == word && !t.is(describing|and|or) && !p.hyphen(i+1) && !p.hyphen(i-1)
	}
	i = min(i, end)
	last := i
	for last > from+1 && p.list[last-1].is(and|or) && p.list[last-1].to-p.list[last-1].from > 1 {
		last--
	}
	if t := p.at(last - 1); t.is(unitAfterName) && p.unit.kind == noUnit && p.low > 0 && p.namesFood(from, last-1) && !p.ribsOfMeat(last-1) {
		p.unit, last = &t.unit, last-1 // "3 garlic cloves"
	}
	p.name.add(p.trim(from, last))
	if alternative > 0 {
		p.note(alternative, i)
	}
	return i
}

// lastComma returns the last comma of a list of foods whose first is at i, as in "dill, chives, or chervil".
// It returns -1 for a comment that only looks like one: "lemon, zest and juice", "tomatoes, cherry or plum".
func (p *parser) lastComma(i int) int {
	for commas := 1; p.at(i).mark == ','; commas++ {
		comma, closed, named := i, p.at(i+1).is(and|or), false
		if closed && commas == 1 {
			break
		}
		for i++; p.at(i).kind == word && !p.at(i).is(comment) || p.hyphen(i) || p.at(i).mark == '/' || p.at(i).is(and); i++ {
			t := p.at(i)
			prepared := t.is(preparation) || named && p.isParticiple(i)
			part := !named && (t.is(fruitPart|qualifier) || t.unit.kind != noUnit)
			if part || prepared && p.low > 0 {
				return -1
			}
			closed = closed || named && t.is(and|or) && (commas > 1 || p.low == 0)
			named = named || t.kind == word && !t.is(describing|and|or) && !p.isParticiple(i)
		}
		if !named {
			break
		}
		if closed {
			return comma
		}
	}
	return -1
}

func (p *parser) isParticiple(i int) bool {
	t := p.at(i)
	return t.to-t.from > 4 && p.text[t.to-2:t.to] == "ed" && p.text[t.to-3] != 'e'
}

func (p *parser) ribsOfMeat(i int) bool {
	return p.at(i).unit.name == "rib" && p.at(i-1).stem != stemOfCelery
}

func (p *parser) namesFood(from, to int) bool {
	for i := from; i < to; i++ {
		if p.list[i].kind == word && !p.list[i].is(describing) {
			return true
		}
	}
	return false
}

// skipPreparation moves an opening "large" or "peeled and finely chopped" to the note.
func (p *parser) skipPreparation(start, end int) int {
	// What comes in a tin was chopped by its maker, and is sold under that name.
	if p.unit.kind == packaged {
		return start
	}
	done := start
	for i := start; i < end && !p.isFixedName(i); {
		j := p.sizeWords(i)
		if j == i {
			j = p.skipAll(i, manner)
			if j > i {
				j = p.skip(j, '-')
			}
			// Ground ginger is a food of its own; freshly ground pepper is pepper.
			if t := p.at(j); !t.is(preparation) && (j == i || t.stem != stemOfGround) || p.hyphen(j+1) {
				break
			}
			j++
		}
		if t := p.at(j); t.is(and|or) || t.mark == ',' || t.mark == '/' {
			i = p.skipAll(j+1, and)
			if t.mark == ',' {
				done = i
			}
		} else {
			i, done = j, j
		}
	}
	if done >= end || p.at(done).kind == mark && p.at(done).mark != '(' || p.skipBrackets(done) >= end || p.at(done).is(comment) {
		return start
	}
	p.note(start, done)
	if after := p.skipBrackets(done); after > done {
		p.note(done, after)
		return after
	}
	return done
}

// continuesName reports whether the name goes on at i, after brackets: "warm (40°C) water".
func (p *parser) continuesName(i int, named bool) bool {
	t := p.at(i)
	if t.kind != word || t.is(comment) {
		return false
	}
	if !named {
		return true
	}
	if t.is(or | and) {
		return !p.at(i + 1).is(comment | preparation | extra)
	}
	// One last word is the food: "icing (powdered) sugar".
	next := p.at(i + 1)
	return !t.is(describing) && (next.kind == none || next.mark == ',' || next.mark == '(')
}

// endsName reports whether a comment begins at i. Until a food is
// named, commas and participles only part its adjectives: "skinless, boneless".
func (p *parser) endsName(i int, named bool) bool {
	t, next := p.at(i), p.at(i+1)
	switch {
	case t.kind == number:
		a, _ := p.amountAt(i)
		return named && a.unit.measures()
	case t.mark == ',':
		return named || next.kind != word || next.is(comment) || !p.at(i-1).is(describing) || !p.foodFollows(i+1)
	case t.mark == '-':
		return !t.glued && !next.glued || named && !p.hyphen(i) && !next.is(or|and) || t.to-t.from > 1 && named
	case t.mark == '.':
		return named && p.at(i-1).to-p.at(i-1).from > 3 && !next.glued
	case t.kind == mark:
		return t.is(separator) || named && (t.mark == '*' || t.is(plus)) && t.to-t.from == 1
	case p.hyphen(i-1) || p.hyphen(i+1):
		return false
	case t.is(or | and):
		return named && (next.is(purpose|plus) || next.is(extra) && !p.foodFollows(i+1))
	case t.is(comment):
		return named
	case !named || p.at(i-1).is(and|or|manner) || p.at(i-1).mark == '/':
		return false
	case t.is(qualifier) && t.unit.kind == length: // "in ¼-inch dice", "in half"
		return next.kind == number || next.is(fractionWord|article)
	case t.is(preparation | manner):
		return !p.foodFollows(i)
	}
	// Any participle with a preposition: "onion studded with cloves".
	return p.isParticiple(i) && next.is(comment|qualifier) && !next.is(purpose)
}

// foodFollows reports whether the describing words at i lead to a word that may be a food.
func (p *parser) foodFollows(i int) bool {
	for ; p.at(i).is(describing|and) || p.at(i).mark == ',' || p.hyphen(i); i++ {
		if p.at(i).is(comment|qualifier) && !p.hyphen(i-1) && !p.hyphen(i+1) {
			return false
		}
	}
	return p.at(i).kind == word && !p.at(i).is(comment|or|of|qualifier)
}
