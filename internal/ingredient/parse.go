// Package ingredient reads ingredient lines, finds the timers and ingredients
// of each step, and scales recipes. It knows how cooks write, not what foods are.
package ingredient

import (
	"html"
	"strings"

	"larder/internal/recipe"
)

// span is the tokens from up to, but not including, to.
type span struct{ from, to int }

// parser holds what has been read of one line.
type parser struct {
	tokens
	amount
	name, notes spans
}

// spans is a short list that needs no allocation. When it is full, its last span grows.
type spans struct {
	items [8]span
	n     int
}

func (s *spans) add(from, to int) {
	switch {
	case from >= to:
	case s.n == len(s.items):
		s.items[s.n-1].to = max(to, s.items[s.n-1].to)
	default:
		s.items[s.n] = span{from, to}
		s.n++
	}
}

// Parse reads one ingredient line. Text is the line as given, and Foods and
// UnsuitableFor are empty. What it cannot place goes into Name or Note.
func Parse(text string) recipe.Ingredient {
	line := text
	if strings.Contains(text, ";") {
		line = html.UnescapeString(text) // "1 &frac12; cups", copied from a page's source
	}
	var buf [maxTokens]token
	ts, rest := scan(line, buf[:])
	p := parser{tokens: ts}
	nameEnd := p.read()
	if p.name.n == 0 && p.openBrackets() {
		p = parser{tokens: ts}
		nameEnd = p.read()
	}
	note := p.join(line, &p.notes, ", ")
	if rest != "" {
		note = strings.TrimSpace(note + rest)
	}
	return recipe.Ingredient{
		Text:          text,
		Quantity:      p.low,
		QuantityMax:   p.high,
		Unit:          p.unit.name,
		Name:          p.join(line, &p.name, " "),
		Note:          note,
		Optional:      p.isOptional(nameEnd),
		Foods:         []string{},
		UnsuitableFor: []string{},
	}
}

// read fills in the amount, name and notes, and returns where the name ends.
func (p *parser) read() int {
	p.unit = &unknown.unit
	start := p.fruitPart(p.skipOpening())
	nameStart := p.leadingAmount(start)
	var trailing span
	if p.low == 0 && p.unit.kind == noUnit {
		trailing = p.trailingAmount(nameStart)
	}
	end := len(p.list)
	if trailing.to > 0 {
		end = trailing.from
	}
	nameEnd := p.readName(nameStart, end)
	p.comments(nameEnd, end)
	if trailing.to > 0 {
		p.comments(trailing.to, len(p.list))
	}
	return nameEnd
}

// openBrackets reads the first opening bracket as a comma, for a line that
// has its name inside: "1 packet (7 g yeast)", or a bracket never closed.
func (p *parser) openBrackets() bool {
	for i := range p.list {
		if p.list[i].mark == '(' {
			if last := &p.list[p.skipBrackets(i)-1]; last.mark == ')' {
				last.mark = ','
			}
			p.list[i].mark = ','
			return true
		}
	}
	return false
}

// skipOpening passes over bullets and a label such as "Optional toppings:" or "For the glaze:".
func (p *parser) skipOpening() int {
	i := 0
	for p.at(i).kind == mark && p.at(i).mark != '(' {
		i++
	}
	if p.at(i).mark == '(' && p.at(i+1).is(optional) {
		return p.skipBrackets(i)
	}
	if !p.at(i).is(optional | purpose | label) {
		return i
	}
	j := i
	for p.at(j).kind == word {
		j++
	}
	if p.at(j).mark == ':' && p.at(j+1).kind != none {
		p.note(i, j)
		return j + 1
	}
	if p.at(i).is(optional) && p.at(i+1).kind != none {
		return p.skipAll(i+1, separator)
	}
	return i
}

// fruitPart moves the opening of "grated zest and juice of 2 limes" to the note.
func (p *parser) fruitPart(start int) int {
	found, i := false, start
	for ; p.at(i).is(fruitPart|preparation|manner|descriptor|and|determiner) || p.at(i).mark == ','; i++ {
		found = found || p.at(i).is(fruitPart)
	}
	j := i
	if p.at(i).is(of|comment) && !p.at(i).is(purpose) {
		j = p.skipAll(i+1, roughly)
	}
	// Without "of", "juice ½ lemon" must be told from "juice 100 ml".
	a, next := p.amountAt(j)
	if !found || next == j && !p.at(j).is(article) || j == i && (a.unit.kind != noUnit || p.at(next).kind != word) {
		return start
	}
	p.note(start, i)
	return j
}

// comments notes what follows the name, with each pair of brackets as a part of its own.
func (p *parser) comments(from, to int) {
	for i := from; i < to; i++ {
		if p.list[i].mark == '(' {
			end := min(p.skipBrackets(i), to)
			p.note(from, i)
			p.note(i, end)
			from, i = end, end-1
		}
	}
	p.note(from, to)
}

// note adds tokens to the note. It leaves out a second spelling of
// the amount, such as "(240 ml)", which scaling would make untrue.
func (p *parser) note(from, to int) {
	if p.at(from).mark == '(' && (p.unit.measures() || p.unit.name == "stick") && p.onlyMeasures(from, to) {
		return
	}
	p.notes.add(p.trim(from, to))
}

// trim drops the punctuation at both ends of a span, but no bracket whose partner stays.
func (p *parser) trim(from, to int) (int, int) {
	for from < to {
		first, last := &p.list[from], &p.list[to-1]
		switch {
		case first.mark == '(' && p.skipBrackets(from) >= to:
			if from++; last.mark == ')' {
				to--
			}
		case first.mark != '(' && (first.is(separator) || first.mark == '*'):
			from++
		case last.mark != ')' && (last.is(separator) || last.mark == '*' || last.mark == '/'):
			to--
		default:
			return from, to
		}
	}
	return from, from
}

// join returns the text of the spans, with single spaces. Cutting it
// from line, not p.text, lets the compiler keep the tokens on the stack.
func (p *parser) join(line string, s *spans, glue string) string {
	var parts [len(s.items)]string
	for i, item := range s.items[:s.n] {
		parts[i] = line[p.list[item.from].from:p.list[item.to-1].to]
		for j := item.from + 1; j < item.to; j++ {
			if gap := line[p.list[j-1].to:p.list[j].from]; gap != "" && gap != " " {
				parts[i] = strings.Join(strings.FieldsFunc(parts[i], isSpace), " ")
				break
			}
		}
	}
	return strings.Join(parts[:s.n], glue)
}
