package pasted

import (
	"strings"
	"unicode/utf8"

	"larder/internal/kitchen/language"
)

// A mail or a PDF breaks its lines at a column between these.
const narrowestColumn, widestColumn = 38, 125

// unwrap joins the rows that were broken only to fit a column.
func unwrap(rows []row) []row {
	column := columnOf(rows)
	if column == 0 {
		return rows
	}
	return joinRuns(rows, func(start, i int) bool {
		// A title may fill its line by chance.
		return (start > 0 || startsLower(rows[i].text)) && runsOn(rows[start], rows[i-1], rows[i], column)
	})
}

// joinRuns makes one row of each run. continues reports whether row i belongs to the run that began at start.
func joinRuns(rows []row, continues func(start, i int) bool) (whole []row) {
	for start, end := 0, 1; start < len(rows); end++ {
		if end == len(rows) || !continues(start, end) {
			whole, start = append(whole, joined(rows[start:end])), end
		}
	}
	return whole
}

// columnOf returns the width at which the text was wrapped, or 0. Wrapping shows in
// lines that fill the column, and whose sentences go on in the next.
func columnOf(rows []row) int {
	column, broken := 0, 0
	for _, r := range rows {
		if !isAddress(r.text) {
			column = max(column, r.width)
		}
	}
	if column < narrowestColumn || column > widestColumn {
		return 0
	}
	for i := 1; i < len(rows); i++ {
		above, r := rows[i-1], rows[i]
		endsBelow := endsSentence(r.text) || strings.Contains(r.text, ". ")
		if isFull(above, r, column) && !endsSentence(above.text) && startsLower(r.text) && endsBelow {
			broken++
		}
	}
	if broken == 0 {
		return 0
	}
	return column
}

// isFull reports whether the first word of a row had no room in the one above.
func isFull(above, r row, column int) bool {
	// In print, letters differ in width.
	const slack = 4
	word, _, _ := strings.Cut(r.text, " ")
	return !r.afterGap && r.marker == unmarked && !r.emphasised && above.width+1+utf8.RuneCountInString(word) > column-slack
}

// runsOn reports whether r goes on from the row above, in a passage that began with first.
func runsOn(first, above, r row, column int) bool {
	switch {
	case !isFull(above, r, column), known().labels.whole(r.words)&anyHeading != 0 && !startsLower(r.text):
		return false
	case first.marker != unmarked:
		return true
	case language.IsNumber(first.text) && language.IsNumber(r.text):
		return false // two ingredients
	}
	return !endsSentence(above.text) || first.afterGap
}

func joined(rows []row) row {
	first := rows[0]
	if len(rows) > 1 {
		texts := make([]string, len(rows))
		for i, r := range rows {
			texts[i] = r.text
		}
		first.setText(strings.Join(texts, " "))
	}
	return first
}

func isAddress(text string) bool {
	return !strings.Contains(text, " ") && (strings.Contains(text, "://") || strings.HasPrefix(text, "www."))
}
