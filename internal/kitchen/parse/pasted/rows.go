package pasted

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"larder/internal/kitchen/language"
)

// marker is what a list sets before each of its entries.
type marker uint8

const (
	unmarked marker = iota
	bulleted
	numbered
)

// row is one line of the text, without its marks.
type row struct {
	text   string
	words  []string
	marker marker
	number int
	// afterGap says that an empty line or a rule is above it, and emphasised that it is set as a heading or in bold.
	afterGap, emphasised bool
	// width is its length as it was written, in characters.
	width int

	// heading is set on a row that only announces a part.
	heading kind
	part    part
	likeness
}

func rowOf(text string) row { return row{text: text, words: wordsOf(text)} }

func (r *row) setText(text string) { r.text, r.words = text, wordsOf(text) }

var (
	lineBreak = regexp.MustCompile(`\r\n|[\n\r\v\f\x{85}\x{2028}\x{2029}]`)
	// invisible is a terminal's colour, a control character, or a mark of direction or of a place to break.
	invisible = regexp.MustCompile(`\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\x{ad}\x{200b}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2060}-\x{2069}\x{feff}]`)
	// quoting is what a mail or a chat sets before a line: "> ", or "[12/03, 18:22] Ana: ".
	quoting     = regexp.MustCompile(`^(?:> ?)+|^\[[\d/.,: -]{8,24}(?i:[ap]m)?\] [^:]{1,40}: ?|^[\d/.]{6,10},? \d\d?:\d\d(?i: ?[ap]m)? - [^:]{1,40}: ?`)
	headingMark = regexp.MustCompile(`^#{1,6} (.+?)[ #]*$|^\*{1,3}([^* ][^*]*?)\*{1,3}(:?)$|^_{1,2}([^_]+)_{1,2}(:?)$|^[-=~]{2,} ?(\pL.*?) ?[-=~]{2,}$`)
	boldMark    = regexp.MustCompile(`\*\*([^* ][^*]*)\*\*`)
	tickBox     = `\[[ xX✓✔]?\]|\( \)`
	// A dash or a star needs a blank or a word after it, and "o" is a bullet only before a tab.
	bulletMark = regexp.MustCompile(`^(?:(?:` + tickBox + `|[•·‣⁃∙◦→⇒►▶\p{So}\p{Co}\x{25a0}-\x{25ff}\x{1f3fb}-\x{1f3ff}\x{fe0f}\x{200d}]|[*+](?: |$)|[-–—]) ?)+`)
	numberMark = regexp.MustCompile(`^(?:\(?(\d{1,3}) ?(?:\.\)|\.-|[.):])(?: |$|(\pL))|(\d{1,2})\x{fe0f}?\x{20e3} ?|(\d{1,2}) ?[-–/] (\p{Lu}))`)
	stepMark   = regexp.MustCompile(`^(\pL+) ?(\d{1,3})(?: ?/ ?\d{1,3})?(?: ?[.:)–—-] ?| |$)`)
)

// readRows cuts a text into its lines, and takes their marks off.
func readRows(text string) []row {
	var rows []row
	var next row // holds the marks of lines that had no text: a bullet or "Step 1" may stand alone
	for _, line := range lineBreak.Split(norm.NFC.String(text), -1) {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "o\t"); found {
			line = "• " + rest
		}
		next.width = utf8.RuneCountInString(strings.TrimRightFunc(line, unicode.IsSpace))
		line = plain(line)
		next.setText(next.takeMarks(line))
		switch {
		case len(next.words) == 0:
			isGap := line == "" || len(line) >= 3 && strings.Trim(line, "-=_*~—–|: ") == ""
			if isGap && line != "" {
				next.marker = unmarked
			}
			next.afterGap, next.emphasised = next.afterGap || isGap, false
		case known().labels.whole(next.words)&button != 0 && next.marker != numbered && !strings.HasSuffix(next.text, "."):
			next = row{afterGap: next.afterGap}
		default:
			rows, next = append(rows, next), row{}
		}
	}
	return rows
}

// plain returns a line with single blanks, and without control characters, quoting or a table's bars.
func plain(line string) string {
	line = singleSpaced(invisible.ReplaceAllString(line, ""))
	line = line[len(quoting.FindString(line)):]
	if len(line) > 2 && line[0] == '|' && line[len(line)-1] == '|' {
		line = singleSpaced(strings.ReplaceAll(line, "|", " "))
	}
	return line
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// takeMarks notes a line's marks in the row, and returns the rest.
func (r *row) takeMarks(line string) string {
	line = r.takeEmphasis(line)
	if first, size := utf8.DecodeRuneInString(line); '①' <= first && first <= '⑳' {
		r.marker, r.number = numbered, int(first-'①')+1
		return strings.TrimSpace(line[size:])
	}
	if bullet := bulletMark.FindString(line); bullet != "" {
		r.marker, line = max(r.marker, bulleted), r.takeEmphasis(line[len(bullet):])
	}
	line = boldMark.ReplaceAllString(line, "$1")
	if m := stepMark.FindStringSubmatch(line); m != nil && known().labels[language.Fold(m[1])]&stepWord != 0 {
		r.setNumber(m[2])
		return line[len(m[0]):]
	}
	if m := numberMark.FindStringSubmatch(line); m != nil {
		r.setNumber(m[1] + m[3] + m[4])
		return m[2] + m[5] + line[len(m[0]):]
	}
	return line
}

func (r *row) takeEmphasis(line string) string {
	m := headingMark.FindStringSubmatch(line)
	if m == nil {
		return line
	}
	r.emphasised = true
	return strings.TrimSpace(strings.Join(m[1:], ""))
}

func (r *row) setNumber(digits string) {
	r.marker = numbered
	r.number, _ = strconv.Atoi(digits) // three digits at most
}

// abbreviation is one such as the Italian "q.b.".
var abbreviation = regexp.MustCompile(` \pL\.\pL\.$`)

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `)"”’'* `))
	return strings.ContainsRune(".!?…", last) && !abbreviation.MatchString(text[max(0, len(text)-5):])
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func hasNumber(text string) bool { return strings.ContainsFunc(text, unicode.IsNumber) }

// isDecoration finds the emoji and other signs that people set around a title.
func isDecoration(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Sk, unicode.Variation_Selector) || r == '\u200d' || unicode.Is(unicode.So, r) && r > '™'
}
