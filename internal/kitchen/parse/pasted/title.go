package pasted

import (
	"regexp"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// titleWithFact is "Pancakes (serves 4)" or "Pancakes - 20 min".
var titleWithFact = regexp.MustCompile(`^(.+?)(?: \(([^()]+)\)| [-–—|] (.+))$`)

// takeTitle finds the title among the first rows, and removes its row.
func (t *reading) takeTitle() {
	at := t.titleRow()
	if at < 0 {
		return
	}
	title := strings.TrimFunc(strings.TrimSuffix(t.rows[at].text, ":"), isDecoration)
	if label, rest, found := strings.Cut(title, ": "); found && known().labels.whole(wordsOf(label))&titleLabel != 0 {
		title = rest
	}
	if m := titleWithFact.FindStringSubmatch(title); m != nil {
		facts := t.factsIn(m[2] + m[3])
		if len(facts) > 0 && facts[0].label == yieldLabel && t.note(facts) {
			title = m[1]
		}
	}
	t.Title = strings.TrimFunc(title, isDecoration)
	t.rows = slices.Delete(t.rows, at, at+1)
	if at < len(t.rows) {
		t.rows[at].afterGap = true
	}
}

// titleRow returns the first row that is no small talk, or -1 if the recipe itself begins before one.
func (t *reading) titleRow() int {
	const farthest, longest = 8, 200
	headed := slices.ContainsFunc(t.rows, func(r row) bool { return r.heading == ingredientsHeading })
	fallback := -1
	for i, r := range t.rows[:min(len(t.rows), farthest)] {
		switch {
		case r.heading != 0, !headed && t.beginsList(i):
			return fallback
		case len(r.text) > longest, isAddress(r.text), t.factsIn(r.text) != nil:
		case !isSmallTalk(r):
			return i
		case fallback < 0 && !r.commands && len(r.words) <= 2*mostLabelWords:
			fallback = i
		}
	}
	return fallback
}

// beginsList reports whether a row is the first ingredient or step of a text that has no title.
func (t *reading) beginsList(i int) bool {
	r := t.rows[i]
	if i+1 == len(t.rows) || r.emphasised {
		return false
	}
	below := t.rows[i+1]
	switch {
	case below.afterGap || below.heading != 0:
		return r.counted && r.measured && language.IsNumber(r.text) && r.points > 6
	case r.marker != unmarked:
		return r.marker == below.marker
	}
	// "3 Bean Chili" and "15 Minute Pasta" are titles.
	_, afterNumber, _ := strings.Cut(r.text, " ")
	return language.IsNumber(r.text) && below.marker == unmarked && r.points > 4 && (r.measured || startsLower(afterNumber) || len(r.words) == 2)
}

// isSmallTalk finds a message's opening words and a page's breadcrumbs.
func isSmallTalk(r row) bool {
	if r.emphasised {
		return false
	}
	_, greets := known().labels.opening(r.words, greeting)
	isSentence := endsSentence(r.text) || strings.HasSuffix(r.text, ":")
	isGreeting := greets > 0 && (isSentence || strings.Contains(r.text, ",") || len(r.words) <= greets+1)
	isIntroduction := len(r.words) > mostLabelWords && (strings.HasSuffix(r.text, ".") || strings.HasSuffix(r.text, ":"))
	isBreadcrumbs := strings.Contains(r.text, " > ") || strings.Contains(r.text, " » ") || strings.Contains(r.text, " › ")
	return isGreeting || isIntroduction || isBreadcrumbs
}
