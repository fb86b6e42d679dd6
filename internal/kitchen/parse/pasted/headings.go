package pasted

import (
	"regexp"
	"strings"
)

// sentenceEnd is where a heading may begin inside a line: "Pancakes. You need: 2 eggs. Method: mix."
var sentenceEnd = regexp.MustCompile(`[.!?] | [-–—] `)

// longestHeading is in bytes.
const longestHeading = 80

// markHeadings finds the rows that announce a part. What shares a heading's line becomes a row of its own.
func (t *reading) markHeadings() {
	var marked []row
	for _, whole := range t.rows {
		for _, r := range splitBeforeHeadings(whole) {
			marked = append(marked, t.splitHeading(r)...)
		}
	}
	t.rows = marked
}

func splitBeforeHeadings(r row) (rows []row) {
	text, start := r.text, 0
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		label, _, found := strings.Cut(text[at[1]:min(len(text), at[1]+longestHeading)], ":")
		if found && !hasNumber(label) && known().labels.whole(wordsOf(label))&(ingredientsHeading|stepsHeading) != 0 {
			r.setText(text[start:at[0]])
			rows, r, start = append(rows, r), row{}, at[1]
		}
	}
	if start > 0 {
		r.setText(text[start:])
	}
	return append(rows, r)
}

func (t *reading) splitHeading(r row) []row {
	label, rest, _ := strings.Cut(r.text, ":")
	rest = strings.TrimSpace(rest)
	words := wordsOf(label[:min(len(label), longestHeading)])
	heading, length := known().labels.opening(words, anyHeading)
	if heading == 0 || len(label) > longestHeading || endsSentence(label) || t.factsIn(r.text) != nil {
		return []row{r}
	}
	var below []row
	if length < len(words) {
		detail, found := t.detailOfHeading(r, label, heading, length)
		if !found {
			return []row{r}
		}
		below = detail
	}
	if len(wordsOf(rest)) > 0 {
		// "Tip: serve warm" is part of what it stands in.
		if heading&(ingredientsHeading|stepsHeading) == 0 || r.marker == numbered {
			return []row{r}
		}
		below = append(below, rowOf(rest))
	}
	r.heading = heading
	r.setText(strings.TrimFunc(label, isDecoration))
	return append([]row{r}, below...)
}

// detailOfHeading reads what follows a heading's own words: the yield of "Ingredients for 4 people",
// or the section of "Ingredients for the sauce". It finds none in "Ingredients should be cold".
func (t *reading) detailOfHeading(r row, label string, heading kind, length int) (below []row, found bool) {
	fields := strings.Fields(strings.TrimFunc(label, isDecoration))
	if length >= len(fields) {
		return nil, false
	}
	written := strings.Join(fields[length:], " ")
	detail := rowOf(strings.Trim(written, "()[]-–— "))
	follows := strings.ContainsAny(written[:1], "([") || len(detail.words) > 0 && known().labels[detail.words[0]]&filler != 0
	switch {
	case t.factsIn(detail.text) != nil:
		return []row{detail}, true
	case known().labels.whole(detail.words)&button != 0:
		return nil, true
	case heading == nutritionHeading:
		return nil, follows || strings.HasSuffix(r.text, ":")
	case heading == ingredientsHeading && follows && hasNumber(detail.text):
		t.Yield = detail.text
		return nil, true
	case heading == notesHeading || !follows || hasNumber(detail.text) || r.marker != unmarked:
		return nil, false
	}
	detail.emphasised = true
	return []row{detail}, length == 1
}
