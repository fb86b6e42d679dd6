// Package parse reads ingredient lines, finds the timers and ingredients
// of each step, and scales recipes. It knows how cooks write, not what foods are.
package parse

import (
	"html"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// span is the tokens from up to, but not including, to.
type span struct{ from, to int }

// text is a scanned text, with this package's ways to read it.
type text struct{ *language.Text }

// reader reads one language.
type reader struct{ *food.Reader }

func english() reader { return reader{food.English()} }

// noUnit is the unit of an amount that has none.
var noUnit language.Unit

// parser holds what has been read of one line.
type parser struct {
	text
	language.Amount
	section, name, notes spans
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
func Parse(l *language.Language, line string) recipe.Ingredient {
	return readFields(l.Scan(Unescape(line)), line).Ingredient
}

// Unescape returns a line as it is to be scanned: "1 &frac12; cups" was copied from a page's source.
func Unescape(line string) string {
	if strings.Contains(line, ";") {
		return html.UnescapeString(line)
	}
	return line
}

// fields is an ingredient, and where its name stands among the tokens.
type fields struct {
	recipe.Ingredient
	name spans
}

// readFields is Parse for a line that has been scanned, so that its tokens can serve again.
func readFields(t *language.Text, line string) fields {
	p := parser{text: text{t}}
	nameEnd := p.read()
	if p.name.n == 0 {
		if opened := p.withoutFirstBrackets(); opened != nil {
			p = parser{text: text{opened}}
			nameEnd = p.read()
		}
	}
	note := p.join(&p.notes, ", ")
	if t.Rest != "" {
		note = strings.TrimSpace(note + t.Rest)
	}
	return fields{name: p.name, Ingredient: recipe.Ingredient{
		Text:          line,
		Section:       p.join(&p.section, " "),
		Quantity:      p.Low,
		QuantityMax:   p.High,
		Unit:          p.Unit.Name,
		Name:          p.join(&p.name, " "),
		Note:          note,
		Optional:      p.isOptional(nameEnd),
		Foods:         []string{},
		UnsuitableFor: []string{},
	}}
}

// read fills in the amount, name and notes, and returns where the name ends.
func (p *parser) read() int {
	p.Unit = &noUnit
	start := p.fruitPart(p.skipOpening())
	nameStart := p.leadingAmount(start)
	var trailing span
	if p.Low == 0 && p.Unit.Kind == language.NoUnit {
		trailing = p.trailingAmount(nameStart)
	}
	end := len(p.Tokens)
	if trailing.to > 0 {
		end = trailing.from
	}
	nameEnd := p.readName(nameStart, end)
	p.comments(nameEnd, end)
	if trailing.to > 0 {
		p.comments(trailing.to, len(p.Tokens))
	}
	return nameEnd
}

// withoutFirstBrackets returns a copy of the text with commas for its first brackets, for a line
// that has its name inside: "1 packet (7 g yeast)", or a bracket never closed. It is nil if there are none.
func (ts text) withoutFirstBrackets() *language.Text {
	i := slices.IndexFunc(ts.Tokens, func(t language.Token) bool { return t.Mark == '(' })
	if i < 0 {
		return nil
	}
	opened := *ts.Text
	opened.Tokens = slices.Clone(ts.Tokens)
	if last := &opened.Tokens[ts.SkipBrackets(i)-1]; last.Mark == ')' {
		last.Mark = ','
	}
	opened.Tokens[i].Mark = ','
	return &opened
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
		p.section.add(p.trim(i, after)) // "[Dough] 300 g flour"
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
	j := i
	if p.At(i).Is(language.Of|language.Comment) && !p.At(i).Is(language.Aim) {
		j = p.SkipAll(i+1, language.Roughly)
	}
	// Without "of", "juice ½ lemon" must be told from "juice 100 ml".
	a, next := p.AmountAt(j)
	if !found || next == j && !p.At(j).Is(language.Article) || j == i && (a.Unit.Kind != language.NoUnit || p.At(next).Kind != language.Word) {
		return start
	}
	p.note(start, i)
	return j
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

// note adds tokens to the note. It leaves out a second spelling of
// the amount, such as "(240 ml)", which scaling would make untrue.
func (p *parser) note(from, to int) {
	if p.At(from).Mark == '(' && (p.Unit.Measures() || p.Unit.Name == "stick") && p.onlyMeasures(from, to) {
		return
	}
	if p.SkipEnding(from) != to {
		p.notes.add(p.trim(from, to))
	}
}

// trim drops the punctuation at both ends of a span, but no bracket whose partner stays.
func (p *parser) trim(from, to int) (int, int) {
	for from < to {
		first, last := &p.Tokens[from], &p.Tokens[to-1]
		switch {
		case first.Mark == '(' && p.SkipBrackets(from) >= to:
			if from++; last.Mark == ')' {
				to--
			}
		case first.Mark != '(' && (first.Is(language.Separator) || first.Mark == '*'):
			from++
		case last.Mark != ')' && (last.Is(language.Separator) || last.Mark == '*' || last.Mark == '/'):
			to--
		default:
			return from, to
		}
	}
	return from, from
}

// join returns the text of the spans, with single spaces.
func (p *parser) join(s *spans, glue string) string {
	var parts [len(s.items)]string
	for i, item := range s.items[:s.n] {
		parts[i] = p.Source[p.Tokens[item.from].From:p.Tokens[item.to-1].To]
		for j := item.from + 1; j < item.to; j++ {
			if gap := p.Source[p.Tokens[j-1].To:p.Tokens[j].From]; gap != "" && gap != " " {
				parts[i] = strings.Join(strings.FieldsFunc(parts[i], language.IsSpace), " ")
				break
			}
		}
	}
	return strings.Join(parts[:s.n], glue)
}
