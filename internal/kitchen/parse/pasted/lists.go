package pasted

import (
	"slices"
	"strconv"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// grouped puts a list's rows under the headings that their layout shows. One that
// only its words show, such as "For the sauce:", stays a row, as it would on a page.
func grouped(rows []row) []Group {
	groups := []Group{{}}
	for i, r := range rows {
		last := &groups[len(groups)-1]
		isUnderHeading := last.Name != "" && last.Texts == nil
		if !isUnderHeading && i+1 < len(rows) && heads(r, rows[i+1]) {
			groups = append(groups, Group{Name: strings.TrimRight(strings.TrimFunc(r.text, isDecoration), ": ")})
			continue
		}
		last.Texts = append(last.Texts, r.text)
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Texts) == 0 })
}

// heads reports whether a row is set apart from the list below it, and short enough for its name.
func heads(r, below row) bool {
	standsOut := r.emphasised && !below.emphasised || r.marker == unmarked && below.marker != unmarked && !startsLower(r.text)
	return standsOut && !below.isLabel && len(r.words) <= mostLabelWords && !language.IsNumber(r.text) && !r.measured && !endsSentence(r.text)
}

// mendLines joins what a page's table or a narrow column took apart, and parts a list that was typed on one line.
func (t *reading) mendLines(rows []row) (mended []row) {
	for i := 0; i < len(rows); i++ {
		r := rows[i]
		if i+1 < len(rows) && rows[i+1].marker == unmarked && !language.IsNumber(rows[i+1].text) && t.isBareAmount(r) {
			r = joined(rows[i : i+2])
			r.likeness = t.likenessOf(r)
			i++
		}
		mended = append(mended, r)
	}
	if len(mended) == 1 {
		return t.splitList(mended[0])
	}
	return mended
}

// isBareAmount finds "2" and "200 g".
func (t *reading) isBareAmount(r row) bool {
	if !language.IsNumber(r.text) || len(r.words) > 4 || r.namesFood {
		return false
	}
	scanned := t.reader.Scan(r.text)
	_, end := scanned.AmountAt(0)
	return scanned.Skip(end, '.') == len(scanned.Tokens)
}

// splitList parts "2 eggs, 1 onion, chopped, salt" into its three ingredients.
func (t *reading) splitList(r row) (rows []row) {
	text, separator := strings.TrimSuffix(r.text, "."), ", "
	for _, stronger := range []string{"; ", " • ", " · "} {
		if strings.Contains(text, stronger) {
			separator = stronger
		}
	}
	var entries [][]string
	open := 0
	for piece := range strings.SplitSeq(text, separator) {
		ingredient, line := parse.ReadLine(t.reader, piece)
		begins := separator != ", " || ingredient.Quantity > 0 || line.Known
		if len(entries) == 0 || begins && open <= 0 {
			entries = append(entries, nil)
		}
		entries[len(entries)-1] = append(entries[len(entries)-1], piece)
		open += strings.Count(piece, "(") - strings.Count(piece, ")")
	}
	if len(entries) == 1 {
		return []row{r}
	}
	for _, pieces := range entries {
		entry := rowOf(strings.Join(pieces, separator))
		entry.likeness = t.likenessOf(entry)
		rows = append(rows, entry)
	}
	return rows
}

// mendSteps takes off numbers that have no dot, and joins the lines of a numbered step.
func (t *reading) mendSteps(rows []row) []row {
	rows = t.withoutBareNumbers(rows)
	return joinRuns(rows, func(start, i int) bool { return continuesStep(rows, start, i) })
}

func continuesStep(rows []row, start, i int) bool {
	r := rows[i]
	if rows[start].marker != numbered || r.marker == numbered || r.afterGap || r.isLabel {
		return false
	}
	return i+1 == len(rows) || !heads(r, rows[i+1])
}

// withoutBareNumbers reads "1 Chop the onion" and a number on a line of its own, where the numbers count up from 1.
func (t *reading) withoutBareNumbers(rows []row) []row {
	var renumbered []row
	count, alone, others := 0, false, 0
	for _, r := range rows {
		digits, rest, _ := strings.Cut(r.text, " ")
		switch {
		case alone:
			r.marker, alone = numbered, false
		case r.marker == unmarked && digits == strconv.Itoa(count+1) && !startsLower(rest):
			count, alone = count+1, rest == ""
			r.marker = numbered
			r.setText(rest)
		case !r.isLabel:
			others++
		}
		if !alone {
			renumbered = append(renumbered, r)
		}
	}
	// "1 Zwiebel schälen" and "2 Eier verquirlen" may well follow each other.
	fewest := 2
	if t.reader.CapitalNouns {
		fewest = 3
	}
	if count < fewest || others > count && len(renumbered) == len(rows) {
		return rows
	}
	return renumbered
}
