// Package parse is the only code that scans recipe text: lines, steps, yields, times, nutrients and headings.
//
// A line is scanned once, and its tokens go through these passes, each of which adds to one Line:
//
//	foods    what it asks for, and what that rules out   line.go, segment.go, needs.go
//	opening  bullets, a label, "juice of"                opening.go
//	amounts  each amount, with its place and its role    amounts.go, roles.go, noamount.go
//	name     the name, and the notes around it           name.go, notes.go
//	remarks  whether it is optional or a garnish         optional.go
//	weights  states and grams, once the country is known states.go, weigh.go
//
// The API's fields, matching, scaling and the shopping list are all views of that Line.
package parse

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// Span is the tokens from From up to, but not including, To.
type Span struct{ From, To int }

// text is a scanned text, with this package's ways to read it.
type text struct{ *language.Text }

// reader reads one language.
type reader struct{ *food.Reader }

func english() reader { return reader{food.English()} }

// parser holds a line while the passes fill it in.
type parser struct {
	*Line
	rd reader
	// start is the token after the line's opening, and lead the one where an amount would stand first.
	start, lead int
	// trailing holds the amount of a line that names its food first: "Flour: 200 g".
	trailing  Span
	places    []foodPlace
	hasPlaces bool
}

// ownFoodPlaces finds the line's foodPlaces once, though each of its amounts may ask.
func (p *parser) ownFoodPlaces() []foodPlace {
	if !p.hasPlaces {
		p.places, p.hasPlaces = p.foodPlaces(p.rd.Reader), true
	}
	return p.places
}

// ReadLine reads one ingredient line that belongs to no recipe.
func ReadLine(words *food.Reader, text string) (recipe.Ingredient, Line) {
	rd, scanned := reader{words}, words.Scan(unescape(text))
	line := rd.foodsOf(scanned)
	line.finish(rd, scanned, text)
	line.weigh(countryByWords(words.Language, "", []Line{line}))
	ing := recipe.Ingredient{Text: text}
	line.describe(&ing)
	return ing, line
}

// finish runs the passes after the foods, but for the last, which needs the whole recipe. The Line keeps the scanned text.
func (l *Line) finish(rd reader, scanned *language.Text, text string) {
	l.readWording(rd, scanned)
	if len(l.name) == 0 {
		if opened := withoutFirstBrackets(scanned); opened != nil {
			l.readWording(rd, opened)
		}
	}
	l.Name = cmp.Or(joinSpans(l.name, " ", l.AsWritten), text)
}

func (l *Line) readWording(rd reader, scanned *language.Text) {
	// One allocation has room for all the lists of most lines.
	lists := new(struct {
		name, notes [1]Span
		amounts     [2]*Amount
	})
	l.Passage, l.name, l.Notes = passageOf(scanned), lists.name[:0], lists.notes[:0]
	l.Amounts = lists.amounts[:0]
	if len(l.Needs) > 0 {
		l.food = l.Needs[0].AnyOf[0]
	}
	p := parser{Line: l, rd: rd}
	p.readOpening()
	p.readAmounts()
	p.readNameAndNotes()
	p.readRemarks()
	p.readList()
	p.readStates()
}

// unescape returns a line as it is to be scanned: "1 &frac12; cups" was copied from a page's source.
func unescape(line string) string {
	if strings.Contains(line, ";") {
		return html.UnescapeString(line)
	}
	return line
}

// withoutFirstBrackets returns a copy of the text with commas for its first brackets, for a line
// that has its name inside: "1 packet (7 g yeast)", or a bracket never closed. It is nil if there are none.
func withoutFirstBrackets(ts *language.Text) *language.Text {
	i := slices.IndexFunc(ts.Tokens, func(t language.Token) bool { return t.Mark == '(' })
	if i < 0 {
		return nil
	}
	opened := *ts
	opened.Tokens = slices.Clone(ts.Tokens)
	if last := &opened.Tokens[ts.SkipBrackets(i)-1]; last.Mark == ')' {
		last.Mark = ','
	}
	opened.Tokens[i].Mark = ','
	return &opened
}
