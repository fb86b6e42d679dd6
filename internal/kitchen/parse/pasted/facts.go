package pasted

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// fact is a yield or a time.
type fact struct {
	label kind
	value string
}

const (
	factLabel = timeLabel | yieldLabel | eaters
	// longestFacts is the most bytes in a line of facts, and longestFact the most words in one.
	longestFacts, longestFact = 200, 10
)

var factSeparator = regexp.MustCompile(`[|·•;\p{So}]|, |\. (\p{Lu})| [-–—/] (\pL)`)

// factsIn returns the facts of a line that holds nothing else, such as "Serves 4 | Prep: 10 min Cook: 1 h".
func (t *reading) factsIn(text string) (facts []fact) {
	if len(text) > longestFacts {
		return nil
	}
	// The dot of "30 Min. Backzeit" parts two facts, but that of "1 Std. 30 Min." does not.
	for piece := range strings.SplitSeq(factSeparator.ReplaceAllString(strings.Trim(text, "()[]"), "\n$1$2"), "\n") {
		for _, said := range splitAtLabels(piece) {
			f, found := t.readFact(said)
			if !found {
				return nil
			}
			facts = append(facts, f)
		}
	}
	return facts
}

// splitAtLabels parts "Prep 10 min Cook 20 min", but not "10 min prep" or "Serves 4 people".
func splitAtLabels(text string) (pieces []string) {
	fields, start := strings.Fields(strings.TrimFunc(text, isDecoration)), 0
	for i := range fields {
		before := strings.Join(fields[start:i], " ")
		label, length := known().labels.opening(wordsOf(strings.Join(fields[i:], " ")), factLabel)
		hasValue := label&yieldLabel != 0 || hasNumber(strings.Join(fields[i:min(len(fields), i+length+2)], " "))
		if label != 0 && hasNumber(before) && hasValue {
			pieces, start = append(pieces, before), i
		}
	}
	if start < len(fields) {
		pieces = append(pieces, strings.Join(fields[start:], " "))
	}
	return pieces
}

func (t *reading) readFact(text string) (_ fact, found bool) {
	words := wordsOf(text)
	if len(words) > longestFact {
		return fact{}, false
	}
	label, length := known().labels.opening(words, factLabel)
	rest := words[length:]
	for i := 1; label == 0 && i < len(words); i++ {
		if last := known().labels.whole(words[i:]) & factLabel; last != 0 {
			label, rest = last, words[:i]
		}
	}
	_, value, hasColon := strings.Cut(text, ": ")
	counts, timed, onlyThat := t.readValue(rest)
	switch {
	case !counts:
	case timed && label&timeLabel != 0 && (onlyThat || hasColon):
		return fact{label & timeLabel, cmp.Or(value, fromFirstNumber(text))}, true
	case timed && label == 0 && onlyThat:
		return fact{totalLabel, text}, true
	case timed:
	case label&yieldLabel != 0 && length > 0, label&eaters != 0 && (onlyThat || hasColon && length > 0):
		return fact{yieldLabel, strings.TrimRight(cmp.Or(value, text), ".: ")}, true
	}
	return fact{}, false
}

// readValue reports whether words hold a number, a unit of time, and nothing but those and filler.
func (t *reading) readValue(words []string) (counts, timed, onlyThat bool) {
	onlyThat = true
	for _, word := range words {
		token := t.reader.Scan(word).At(0)
		if token.Seconds == 0 && token.Worth == 0 {
			token = food.English().Scan(word).At(0)
		}
		isNumber := hasNumber(word) || token.Worth > 0
		counts, timed = counts || isNumber, timed || token.Seconds > 0
		onlyThat = onlyThat && (isNumber || token.Seconds > 0 || known().labels[word]&(filler|eaters) != 0)
	}
	return counts, timed, onlyThat
}

func fromFirstNumber(text string) string {
	fields := strings.Fields(text)
	return strings.Join(fields[max(0, slices.IndexFunc(fields, hasNumber)):], " ")
}

// joinSplitFacts mends a label that stands above its value, as a page's table gives them.
func (t *reading) joinSplitFacts() {
	var rows []row
	for i := 0; i < len(t.rows); i++ {
		r := t.rows[i]
		if i+1 < len(t.rows) && r.marker != numbered && known().labels.whole(r.words)&factLabel != 0 && t.rows[i+1].marker == unmarked {
			both := strings.TrimRight(r.text, ": ") + ": " + t.rows[i+1].text
			_, timed, onlyThat := t.readValue(t.rows[i+1].words[:min(len(t.rows[i+1].words), longestFact)])
			if (onlyThat || !timed) && t.factsIn(both) != nil {
				r.setText(both)
				i++
			}
		}
		rows = append(rows, r)
	}
	t.rows = rows
}

// note keeps the first fact of each kind. It reports whether the recipe has a field for each.
func (t *reading) note(facts []fact) (allKept bool) {
	allKept = true
	for _, f := range facts {
		var field *string
		switch {
		case f.label&yieldLabel != 0:
			field = &t.Yield
		case f.label&prepLabel != 0:
			field = &t.PrepTime
		case f.label&cookLabel != 0:
			field = &t.CookTime
		case f.label&totalLabel != 0:
			field = &t.TotalTime
		default:
			allKept = false
			continue
		}
		*field = cmp.Or(*field, f.value)
	}
	return allKept
}
