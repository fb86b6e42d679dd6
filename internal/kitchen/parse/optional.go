package parse

import (
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// readRemarks finds what the line says of how much its food matters.
func (p *parser) readRemarks() {
	p.Optional = p.Optional || p.isOptional(p.nameEnd)
	p.Garnish, p.Pinch = p.cues&language.Garnish != 0 && p.isGarnish(), p.isPinch()
}

// isGarnish finds "parsley, to serve" and "Garnish: 1 lime", but not "1 cup basil, plus more to serve".
func (p *parser) isGarnish() bool {
	for i := range p.Tokens {
		switch t := p.At(i); {
		case i >= p.nameEnd && (t.Is(language.Plus|language.Extra) || t.Is(language.And) && p.At(i+1).Is(language.Aim)):
			return false
		case !p.Says(i, language.Garnish):
		case i < p.start, p.At(i - 1).Is(language.Aim), p.At(i-2).Is(language.Aim) && p.At(i-1).Is(language.Article|language.Determiner),
			i >= p.nameEnd && p.partsClauses(i-1) && p.At(i+1).Kind != language.Word:
			return true
		}
	}
	return false
}

// isPinch finds an amount that is too small to matter: "a dash", "⅛ tsp", "to taste".
func (p *parser) isPinch() bool {
	a := p.first()
	if a == nil || a.Unit.Kind == language.NoUnit && a.Role == Vague {
		return p.cues&language.Taste != 0
	}
	switch a.Unit.Name {
	case "pinch", "dash", "drop", "sprinkle", "grating":
		return true
	}
	return a.Unit.Kind == language.Volume && max(a.Low, a.High)*a.Unit.Base <= food.TeaspoonMillilitres/8
}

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
	for i := range p.Tokens {
		t := &p.Tokens[i]
		switch {
		case t.Is(language.Optional):
			if !surplus && !aboutPart && !alternative && (i < nameEnd || !p.opensInstruction(i)) {
				return true
			}
		case i < nameEnd:
		case t.Is(language.Condition):
			j := p.SkipAll(i+1, language.SmallWord)
			after := p.At(p.SkipAll(j+1, language.SmallWord))
			if !p.At(j).Is(language.Wish) || after.Kind == language.Word && !after.Is(language.Aim) || after.Kind == language.Number || surplus {
				aboutPart = true
			} else if !alternative && (p.At(j).Is(language.Using) || !aboutPart && !afterPart) {
				return true
			}
		case t.Mark == '(' || t.Mark == ')':
			aboutPart, afterPart, alternative, serving = false, false, false, false
		case t.Is(language.Separator) && !p.Hyphen(i):
			aboutPart, afterPart, serving = false, aboutPart, false
		case t.Is(language.Plus) && (t.Kind == language.Word || p.At(i+1).Is(language.Extra)):
			surplus = true
		case t.Is(language.Or) && p.At(i-1).Is(language.Separator):
			alternative = true
		case t.Is(language.Aim) && !aboutPart:
			serving = true
		case t.Kind == language.Word && !t.Is(language.SmallWord) && !serving:
			aboutPart = true
			surplus = surplus || t.Is(language.Extra) && p.At(i+1).Is(language.Aim)
		}
	}
	return false
}

// opensInstruction finds "optionally peeled". Where nouns have capitals, a long clause that ends
// without one ends in its verb: "gegebenenfalls selbst kleiner schneiden".
func (p *parser) opensInstruction(i int) bool {
	last := p.clauseEnd(i+1) - 1
	endsInVerb := p.rd.CapitalNouns && last > i+1 && p.At(last).Kind == language.Word && !p.At(last).Capital && !p.At(i+1).Is(language.SmallWord|language.Aim)
	return endsInVerb || p.At(i+1).Is(language.Preparation|language.Verb)
}
