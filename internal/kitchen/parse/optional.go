package parse

import "larder/internal/kitchen/language"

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
			if !surplus && !aboutPart && !alternative && (i < nameEnd || !p.At(i+1).Is(language.Preparation|language.Verb)) {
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
