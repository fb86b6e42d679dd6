package parse

import "larder/internal/kitchen/language"

// readOpening finds where the line's own words start, and where its first amount would stand.
func (p *parser) readOpening() {
	p.start = p.fruitPart(p.skipOpening())
	i := p.Skip(p.SkipAll(p.start, language.Roughly), '.')
	if p.At(i).Is(language.UpTo) && !p.At(i).Is(language.Article) || p.At(i).Is(language.Up) && p.At(i+1).Is(language.UpTo) {
		if j := p.SkipAll(i+1, language.UpTo); p.At(j).Kind == language.Number {
			i = j
		}
	}
	if j := p.SkipAll(i, language.Size); p.At(j).Kind == language.Number || p.At(j).Is(language.FractionWord) {
		p.note(i, j) // "scant ½ cup"
		i = j
	}
	p.lead = i
}

// skipOpening passes over bullets and a label such as "Optional toppings:" or "For the glaze:".
func (p *parser) skipOpening() int {
	i := 0
	for p.At(i).Kind == language.Mark && p.At(i).Mark != '(' {
		i++
	}
	if after := p.SkipBrackets(i); p.At(i+1).Is(language.Optional) && after > i {
		return after
	} else if p.At(i+1).Kind == language.Word && after > i && p.At(after).Kind == language.Number && p.Source[p.At(i).From] == '[' {
		p.label = p.trim(i, after) // "[Dough] 300 g flour"
		return after
	}
	if !p.At(i).Is(language.Optional | language.Aim | language.LineLabel) {
		return i
	}
	j := i
	for p.At(j).Kind == language.Word {
		j++
	}
	if p.At(j).Mark == ':' && p.At(j+1).Kind != language.None {
		p.note(i, j)
		return j + 1
	}
	if p.At(i).Is(language.Optional) && p.At(i+1).Kind != language.None {
		return p.SkipAll(i+1, language.Separator)
	}
	return i
}

// fruitPart moves the opening of "grated zest and juice of 2 limes" to the note.
func (p *parser) fruitPart(start int) int {
	found, i := false, start
	for ; p.At(i).Is(language.FruitPart|language.Preparation|language.Manner|language.Adjective|language.And|language.Determiner) || p.At(i).Mark == ','; i++ {
		found = found || p.At(i).Is(language.FruitPart)
	}
	if !found {
		return start
	}
	j := i
	if p.At(i).Is(language.Of|language.Comment) && !p.At(i).Is(language.Aim) {
		j = p.SkipAll(i+1, language.Roughly)
	}
	// Without "of", "juice ½ lemon" must be told from "juice 100 ml".
	a, next := p.AmountAt(j)
	if next == j && !p.At(j).Is(language.Article) || j == i && (a.Unit.Kind != language.NoUnit || p.At(next).Kind != language.Word) {
		return start
	}
	p.note(start, i)
	return j
}
