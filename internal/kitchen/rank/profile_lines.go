package rank

import (
	"strconv"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

// orInWords stands between the alternatives in a line's words, whatever its language.
const orInWords = " " + parse.Or + " "

// nameWords holds the words of each food's name, by food.Food.Index.
var nameWords = sync.OnceValue(func() []string {
	words := make([]string, len(food.All()))
	for i, f := range food.All() {
		words[i] = strings.Join(food.Words(f.Name), " ")
	}
	return words
})

// lineText is a line as Profile.Lines keeps it: its words and, if it is not recognised, its name after a tab.
// A line that promises to be without something has that there.
// Most lines only name their first food. They are left empty, which saves a tenth of a copy's memory.
func lineText(first want, words, name string, without food.Tags) string {
	switch {
	case without != 0:
		return words + "\t" + strconv.FormatUint(uint64(without), 10)
	case !first.known():
		return words + "\t" + field(name, longestName)
	case words == nameWords()[first.index()]:
		return ""
	}
	return words
}

// readLineText undoes lineText.
func readLineText(first want, text string) (words, name string) {
	if text == "" && first.known() {
		return nameWords()[first.index()], ""
	}
	words, name, _ = strings.Cut(text, "\t")
	return words, name
}

// lines yields each line's first want and its text.
func (p *Profile) lines(yield func(first int, text string) bool) {
	text, rest := "", p.Lines
	for i, w := range p.Wants {
		if !w.is(startsLine) {
			continue
		}
		text, rest, _ = strings.Cut(rest, "\n")
		if !yield(i, text) {
			return
		}
	}
}

// line returns the words of the line of Wants[at], and its name if it is not recognised.
func (p *Profile) line(at int) (words, name string) {
	first, text := at, ""
	for i, next := range p.lines {
		if i > at {
			break
		}
		first, text = i, next
	}
	return readLineText(p.Wants[first], text)
}

// hasLineWith reports whether the phrase stands in a line whose first want counts.
func (p *Profile) hasLineWith(phrase []string, counts func(first want) bool) bool {
	for i, text := range p.lines {
		if !counts(p.Wants[i]) {
			continue
		}
		if words, _ := readLineText(p.Wants[i], text); hasPhrase(words, phrase) {
			return true
		}
	}
	return false
}

// hasPhrase looks for the first word alone before it allocates.
func hasPhrase(words string, phrase []string) bool {
	return len(phrase) > 0 && strings.Contains(words, phrase[0]) && strings.Contains(" "+words+" ", " "+strings.Join(phrase, " ")+" ")
}
