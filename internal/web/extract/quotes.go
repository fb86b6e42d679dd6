package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

const (
	// runWords in a row are the method's own, not a chance likeness.
	runWords = 8
	// A step shorter than shortStepWords, such as "Serve hot", is anybody's words.
	shortStepWords = 5
	// Text may share fewer than quoteWords with the method: "three 8-inch (20-cm) round cake pans".
	quoteWords = 12
)

// methodText recognises the words of a recipe's steps in other text.
type methodText struct {
	steps, runs map[string]bool
}

func newMethodText(steps []recipe.Step) methodText {
	m := methodText{steps: map[string]bool{}, runs: map[string]bool{}}
	var byStep [][]string
	for _, step := range steps {
		if !parse.IsYieldNote(step.Text) {
			stepWords := words(step.Text)
			byStep = append(byStep, stepWords)
			m.steps[strings.Join(stepWords, " ")] = true
		}
	}
	all := slices.Concat(byStep...)
	for start := 0; start == 0 || start+runWords <= len(all); start++ {
		m.runs[strings.Join(all[start:min(start+runWords, len(all))], " ")] = true
	}
	return m
}

// hasStep reports whether text is one whole step, and too long to be an ingredient's name.
func (m methodText) hasStep(text string) bool {
	textWords := words(text)
	return len(textWords) >= runWords && m.steps[strings.Join(textWords, " ")]
}

// quotedAtLength is quotedIn for text that is too long to be a name, a time or a yield.
func (m methodText) quotedAtLength(text string) bool {
	return wordCount(words(text)) >= runWords && m.quotedIn(text)
}

// quotedIn reports whether text holds a whole step, or owes quoteWords or half of its words to the method.
func (m methodText) quotedIn(text string) bool {
	if !strings.Contains(text, " ") && strings.Contains(text, "/") {
		return false // a URL, whose slug may be the title
	}
	textWords := words(text)
	rest := strings.Join(textWords, " ")
	if len(textWords) > 1 && (m.steps[rest] || m.runs[rest]) {
		return true
	}
	shared, sharedTo := 0.0, 0
	for start, first := range textWords {
		length := -1
		for end := start + 1; end <= min(start+quoteWords, len(textWords)); end++ {
			length += 1 + len(textWords[end-1])
			if end-start >= shortStepWords && m.steps[rest[:length]] && wordCount(textWords[start:end]) >= shortStepWords {
				return true
			}
			if end-start == runWords && m.runs[rest[:length]] {
				shared, sharedTo = shared+wordCount(textWords[max(start, sharedTo):end]), end
			}
		}
		rest = strings.TrimPrefix(rest[len(first):], " ")
	}
	return shared >= quoteWords || shared > 0 && 2*shared >= wordCount(textWords)
}

// wordCount counts a character of a script without spaces as half a word.
func wordCount(found []string) (count float64) {
	for _, word := range found {
		if first, _ := utf8.DecodeRuneInString(word); standsAlone(first) {
			count += 0.5
		} else {
			count++
		}
	}
	return count
}
