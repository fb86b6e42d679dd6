package extract

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

const bullet = "•"

var stepWord = "(?i:" + strings.Join(language.InAnyLanguage("headings.txt", "step labels"), "|") + ")"

var (
	// "1.5 cups", "10-12 minutes" and "2 eggs" start with an amount, not with a number of a step.
	leadingNumber = regexp.MustCompile(`^(?:` + stepWord + ` ?\d{1,2}\b ?[.:)–-]?|\(?\d{1,2} ?[.):](?: |$)|\d{1,2}$|[•*▢·–-] )`)
	gluedNumber   = regexp.MustCompile(`^(\d{1,2}(?:[.)]|\.?-| [-–] ))\p{Lu}`)
	lostBreak     = regexp.MustCompile(`((?:\p{Ll}{3}|\)|°[CF])[.!?]),?(\p{Lu}[\p{Ll} ])`)
	// boldLine is a heading as editors without heading styles set it.
	boldLine    = regexp.MustCompile(`(^|<p>|<br ?/?>|\n)\s*<(?:b|strong)>([^<.!\d]{1,60})</(?:b|strong)>\s*(</p>|<br ?/?>|\n)`)
	innerNumber = regexp.MustCompile(stepWord + ` ?(\d{1,2})\b|\(?\b(\d{1,2})[.)](?: |\pL)`)
)

// splitPassage returns the steps in a passage. Only a passage that is the whole method
// or section, or numbers its parts, is split: else the publisher meant it as one step.
func splitPassage(text string, alone bool) []line {
	if strings.Contains(text, "</b>") || strings.Contains(text, "</strong>") {
		text = boldLine.ReplaceAllString(text, "$1<h4>$2</h4>$3")
	}
	lines := joinWrapped(plainLines(text))
	for i := range lines {
		lines[i] = unframed(lines[i])
	}
	numbersItsParts := len(lines) > 1 && (strings.Contains(text, "<ol") || numbered(lines[0].text) && numbered(lines[1].text))
	switch {
	case len(lines) == 0:
		return nil
	case alone && len(lines) == 1:
		return splitLine(lines[0])
	case alone || numbersItsParts:
		return markBareHeadings(lines)
	case len(lines) > 1 && lines[0].heading:
		return []line{lines[0], {text: joined(lines[1:]).text}}
	}
	return []line{joined(lines)}
}

// splitLine splits a method that is all one line: at its numbers, at its bullets, or
// where a template dropped the paragraph tags and left "until soft.Add the".
func splitLine(block line) []line {
	switch parts := splitAtNumbers(block.text); {
	case parts != nil:
		return parts
	case strings.HasPrefix(block.text, bullet):
		return plainLines(strings.ReplaceAll(block.text, bullet, "\n"))
	case lostBreak.MatchString(block.text):
		return plainLines(lostBreak.ReplaceAllString(block.text, "$1\n$2"))
	}
	return []line{block}
}

// joined makes one line of several, which is no heading.
func joined(lines []line) line {
	if len(lines) == 1 {
		return lines[0]
	}
	return line{text: strings.Join(textsOf(lines), " ")}
}

// joinWrapped mends sentences that were broken only to fit a column.
func joinWrapped(lines []line) []line {
	var whole []line
	for start, end := 0, 1; start < len(lines); end++ {
		if end < len(lines) && continues(lines[end-1], lines[end]) {
			continue
		}
		whole, start = append(whole, joined(lines[start:end])), end
	}
	return whole
}

func continues(before, after line) bool {
	const shortestWrappedLine = 50
	last, _ := utf8.DecodeLastRuneInString(before.text)
	first, _ := utf8.DecodeRuneInString(after.text)
	breaksOff := last == ',' || len(before.text) >= shortestWrappedLine && !strings.ContainsRune(".!?:", last)
	return !before.heading && !after.heading && unicode.IsLower(first) && breaksOff
}

// splitAtNumbers splits "1. Chop. 2. Fry." Only numbers that count up from 1 are breaks. It is nil without them.
func splitAtNumbers(text string) []line {
	var starts []int
	for _, m := range innerNumber.FindAllStringSubmatchIndex(text, recipe.MaxListLength) {
		digits := max(m[2], m[4])
		number := text[digits:max(m[3], m[5])]
		if number == strconv.Itoa(len(starts)+1) && startsSentence(text[:m[0]], text[m[0]:], len(starts) > 0) {
			starts = append(starts, m[0])
		}
	}
	if len(starts) < 2 {
		return nil
	}
	lines := []line{{text: strings.TrimSpace(text[:starts[0]])}}
	for i, end := range append(starts[1:], len(text)) {
		lines = append(lines, line{text: strings.TrimRight(text[starts[i]:end], " ,")})
	}
	return lines
}

// startsSentence tells a step's number from the ends of "gas mark 2. Then" and "as in step 2".
// Where the text before has no full stops at all, any number in the sequence counts.
func startsSentence(before, after string, counting bool) bool {
	before = strings.TrimRight(before, " ")
	last, _ := utf8.DecodeLastRuneInString(before)
	if before == "" || strings.ContainsRune(".!?:;,)。", last) {
		return true
	}
	const lookAhead = 2000
	return counting && !strings.Contains(after[2:min(len(after), lookAhead)], ". "+after[:2])
}

func numbered(text string) bool { return withoutNumbering(text) != text }

func isOnlyANumber(text string) bool { return withoutNumbering(text) == "" }

// withoutNumbering drops a step's number or bullet, since an app counts the steps itself.
func withoutNumbering(text string) string {
	opening := text[:min(len(text), 24)]
	if m := gluedNumber.FindStringSubmatch(opening); m != nil {
		return text[len(m[1]):]
	}
	return strings.TrimSpace(text[len(leadingNumber.FindString(opening)):])
}

// markBareHeadings finds the headings of a block that has lost its tags: a word or two between full sentences.
func markBareHeadings(lines []line) []line {
	for i := range len(lines) - 1 {
		betweenSentences := strings.HasSuffix(lines[i+1].text, ".") && (i == 0 || strings.HasSuffix(lines[i-1].text, "."))
		if betweenSentences && parse.MayBeBareHeading(lines[i].text) {
			lines[i].heading = true
		}
	}
	return lines
}

// unframed turns "[Dough]" or "# Dough" into a heading.
func unframed(l line) line {
	if heading, ok := parse.Unframed(l.text); ok {
		return line{text: heading, heading: true, section: l.section}
	}
	return l
}
