package parse

import (
	"strings"

	"larder/internal/kitchen/language"
)

// readName reads the name from tokens start..end, and returns where the comments begin.
func (p *parser) readName(start, end int) int {
	start = p.skipPreparation(start, end)
	from, named, alternative := start, false, 0
	i, listEnd := start, 0
	for ; i < end; i++ {
		t := &p.Tokens[i]
		if t.Mark == ',' && named && listEnd == 0 {
			listEnd = p.lastComma(i)
		}
		if t.Mark == ',' && i <= listEnd {
			continue
		}
		if t.Mark == '(' {
			after := p.SkipBrackets(i)
			if after >= end || !p.continuesName(after, named) {
				break
			}
			p.name = p.appendTrimmed(p.name, from, i)
			p.note(i, after)
			from, i = after, after-1
			continue
		}
		if named && t.Is(language.Or) { // "butter or 2 tbsp oil"
			if a, next := p.AmountAt(i + 1); a.Low > 0 && next < end && p.Tokens[next].Kind == language.Word && !p.Tokens[next].Is(language.Comment) {
				p.name = append(p.name, Span{from, i + 1})
				from = p.SkipAll(next, language.Of)
				alternative, i, named = max(alternative, i), from-1, false
				continue
			}
		}
		if p.endsName(i, named) {
			break
		}
		named = named || t.Kind == language.Word && !t.Is(language.Describing|language.And|language.Or) && !p.Hyphen(i+1) && !p.Hyphen(i-1)
	}
	i = min(i, end)
	last := i
	for last > from+1 && p.Tokens[last-1].Is(language.And|language.Or) && p.Tokens[last-1].To-p.Tokens[last-1].From > 1 {
		last--
	}
	p.name = p.appendTrimmed(p.name, from, p.takeUnitAfterName(from, last))
	if alternative > 0 {
		p.note(alternative, i)
	}
	return i
}

// takeUnitAfterName gives a bare count the unit that ends its name, and returns where the name then ends.
// The cloves of "3 garlic cloves" leave the name. The rings of "12 pineapple rings" stay in it.
func (p *parser) takeUnitAfterName(from, end int) int {
	a, last := p.Main, p.At(end-1)
	cutInto := p.At(end-2).Is(language.Qualifier|language.Comment|language.Of) || p.Says(end-2, language.Into) // "3 tomatoes in slices"
	if a == nil || a.Unit.Kind != language.NoUnit || cutInto || !p.namesFood(from, end-1) {
		return end
	}
	if last.Is(language.UnitAfterName) || p.PairIs(end-2, language.UnitAfterName) {
		a.Unit = &last.Unit
		return end - 1
	}
	if last.Unit.Part && !p.rd.HeadFirst && p.food != nil && !strings.Contains(p.food.ID, last.Unit.Name) { // a bay leaf is a food of its own
		a.Unit, a.UnitInName = &last.Unit, true
	}
	return end
}

// lastComma returns the last comma of a list of foods whose first is at i, as in "dill, chives, or chervil".
// It returns -1 for a comment that only looks like one: "lemon, zest and juice", "tomatoes, cherry or plum".
func (p *parser) lastComma(i int) int {
	for commas := 1; p.At(i).Mark == ','; commas++ {
		comma, closed, named := i, p.At(i+1).Is(language.And|language.Or), false
		if closed && commas == 1 {
			break
		}
		for i++; p.At(i).Kind == language.Word && !p.At(i).Is(language.Comment) || p.Hyphen(i) || p.At(i).Mark == '/' || p.At(i).Is(language.And); i++ {
			t := p.At(i)
			prepared := t.Is(language.Preparation) || named && p.IsParticiple(i)
			part := !named && (t.Is(language.FruitPart|language.Qualifier) || t.Unit.Kind != language.NoUnit)
			if part || prepared && p.Main != nil {
				return -1
			}
			closed = closed || named && t.Is(language.And|language.Or) && (commas > 1 || p.Main == nil)
			named = named || t.Kind == language.Word && !t.Is(language.Describing|language.And|language.Or) && !p.IsParticiple(i)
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

func (p *parser) namesFood(from, to int) bool {
	for i := from; i < to; i++ {
		if p.Tokens[i].Kind == language.Word && !p.Tokens[i].Is(language.Describing) {
			return true
		}
	}
	return false
}

// skipPreparation moves an opening "large" or "peeled and finely chopped" to the note.
func (p *parser) skipPreparation(start, end int) int {
	// What comes in a tin was chopped by its maker, and is sold under that name.
	if a := p.first(); a != nil && a.Unit.Kind == language.Packaged {
		return start
	}
	done := start
	for i := start; i < end && !p.PairIs(i, language.FixedName); {
		j := p.sizeWords(i)
		if j == i {
			j = p.SkipAll(i, language.Manner)
			if j > i {
				j = p.Skip(j, '-')
			}
			// Ground ginger is a food of its own; freshly ground pepper is pepper.
			if t := p.At(j); !t.Is(language.Preparation) && (j == i || !t.Is(language.Ground)) || p.Hyphen(j+1) {
				break
			}
			j++
		}
		if t := p.At(j); t.Is(language.And|language.Or) || t.Mark == ',' || t.Mark == '/' {
			i = p.SkipAll(j+1, language.And)
			if t.Mark == ',' {
				done = i
			}
		} else {
			i, done = j, j
		}
	}
	if done >= end || p.At(done).Kind == language.Mark && p.At(done).Mark != '(' || p.SkipBrackets(done) >= end || p.At(done).Is(language.Comment) {
		return start
	}
	p.note(start, done)
	if after := p.SkipBrackets(done); after > done {
		p.note(done, after)
		return after
	}
	return done
}

// continuesName reports whether the name goes on at i, after brackets: "warm (40°C) water".
func (p *parser) continuesName(i int, named bool) bool {
	t := p.At(i)
	if t.Kind != language.Word || t.Is(language.Comment) {
		return false
	}
	if !named {
		return true
	}
	if t.Is(language.Or | language.And) {
		return !p.At(i + 1).Is(language.Comment | language.Preparation | language.Extra)
	}
	// One last word is the food: "icing (powdered) sugar".
	next := p.At(i + 1)
	return !t.Is(language.Describing) && (next.Kind == language.None || next.Mark == ',' || next.Mark == '(')
}

// endsName reports whether a comment begins at i. Until a food is
// named, commas and participles only part its adjectives: "skinless, boneless".
func (p *parser) endsName(i int, named bool) bool {
	t, next := p.At(i), p.At(i+1)
	switch {
	case t.Kind == language.Number:
		a, _ := p.AmountAt(i)
		return named && a.Unit.Measures()
	case t.Mark == ',':
		return named || next.Kind != language.Word || next.Is(language.Comment) || !p.At(i-1).Is(language.Describing) || !p.foodFollows(i+1)
	case t.Mark == '-':
		spaced, long := !t.Glued && !next.Glued, t.To-t.From > 1
		return spaced || named && (long || !p.Hyphen(i) && !next.Is(language.Or|language.And))
	case t.Mark == '.':
		return named && p.At(i-1).To-p.At(i-1).From > 3 && !next.Glued
	case t.Kind == language.Mark:
		return t.Is(language.Separator) || named && (t.Mark == '*' || t.Is(language.Plus)) && t.To-t.From == 1
	case p.Hyphen(i-1) || p.Hyphen(i+1):
		return false
	case t.Is(language.Or | language.And):
		return named && (next.Is(language.Aim|language.Plus) || next.Is(language.Extra) && !p.foodFollows(i+1))
	case t.Is(language.Comment):
		return named
	case !named || p.At(i-1).Is(language.And|language.Or|language.Manner) || p.At(i-1).Mark == '/':
		return false
	case t.Is(language.Qualifier) && t.Unit.Kind == language.Length: // "in ¼-inch dice", "in half"
		return next.Kind == language.Number || next.Is(language.FractionWord|language.Article)
	case t.Is(language.Preparation) && p.Language.HeadFirst:
		// After its noun a participle may be part of the name ("pan rallado"), unless it goes on: "coupé en dés".
		return next.Is(language.Comment | language.Qualifier | language.And | language.Manner | language.Adjective)
	case t.Is(language.Preparation | language.Manner):
		return !p.foodFollows(i)
	}
	// Any participle with a preposition: "onion studded with cloves".
	return p.IsParticiple(i) && next.Is(language.Comment|language.Qualifier) && !next.Is(language.Aim)
}

// foodFollows reports whether the describing words at i lead to a word that may be a food.
func (p *parser) foodFollows(i int) bool {
	for ; p.At(i).Is(language.Describing|language.And) || p.At(i).Mark == ',' || p.Hyphen(i); i++ {
		if p.At(i).Is(language.Comment|language.Qualifier) && !p.Hyphen(i-1) && !p.Hyphen(i+1) {
			return false
		}
	}
	return p.At(i).Kind == language.Word && !p.At(i).Is(language.Comment|language.Or|language.Of|language.Qualifier)
}
