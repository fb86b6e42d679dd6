package extract

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/encoding/charmap"
)

// Publishing systems escape text up to this many times over.
const maxEscapes = 4

// headingMark starts a line that the publisher set as a heading.
const headingMark = "\x01"

// plainText returns published text as one line, without tags or entities.
func plainText(text string) string { return collapseSpace(stripMarkup(text)) }

// line is one line of published text.
type line struct {
	text    string
	heading bool
	// section is the heading above it, once that is known.
	section string
}

// plainLines is plainText for each line that the publisher's breaks and block tags make.
func plainLines(text string) []line {
	var lines []line
	for part := range strings.FieldsFuncSeq(stripMarkup(text), func(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' }) {
		if plain := collapseSpace(part); plain != "" {
			lines = append(lines, line{text: plain, heading: strings.HasPrefix(part, headingMark)})
		}
	}
	return lines
}

func textsOf(lines []line) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts
}

func plainParagraphs(text string) string { return strings.Join(textsOf(plainLines(text)), "\n") }

// queryParameter finds the "&copy=" of a URL, which is no entity.
var queryParameter = regexp.MustCompile(`&(\w+=)`)

func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	for range maxEscapes {
		plain := html.UnescapeString(queryParameter.ReplaceAllString(text, "&amp;$1"))
		if plain == text {
			break
		}
		text = plain
	}
	return text
}

// leftoverEscapes undoes what is left of JSON that was encoded twice.
var leftoverEscapes = strings.NewReplacer(`\r\n`, "\n", `\n`, "\n", `\"`, `"`, `\'`, "'", `\/`, "/")

var leftoverCodes = regexp.MustCompile(`(\\u[[:xdigit:]]{4})+`)

// bareCodes finds "u00e9" and the like, of Latin letters, punctuation and fractions. It matches a URL whole, to pass it over.
var bareCodes = regexp.MustCompile(`https?://\S+|u(?:00[2-9a-fA-F]|01[0-7]|20[1-4aA]|215)[[:xdigit:]]`)

// withLostEscapes undoes the JSON escapes whose backslash a publishing system has stripped.
func withLostEscapes(text string) string {
	if !strings.Contains(text, "u0") && !strings.Contains(text, "u2") {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range bareCodes.FindAllStringIndex(text, -1) {
		code := text[at[0]:at[1]]
		before, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		after, _ := utf8.DecodeRuneInString(text[at[1]:])
		// As in "Tiramisu2019".
		endsWordWithYear := code[1] == '2' && unicode.IsDigit(rune(code[3])) && unicode.IsDigit(rune(code[4])) && unicode.IsLetter(before) && !unicode.IsLetter(after)
		if r, ok := hexRune(code); ok && !endsWordWithYear {
			out.WriteString(text[done:at[0]] + string(r))
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// ungarbled mends UTF-8 that the publisher's system read as windows-1252, such as "Â½ cup".
// Sound text does not come out of the reverse trip as valid UTF-8.
func ungarbled(text string) string {
	if strings.Contains(text, "Ã") || strings.Contains(text, "Â") || strings.Contains(text, "â€") {
		if original, err := charmap.Windows1252.NewEncoder().String(text); err == nil && utf8.ValidString(original) {
			return original
		}
	}
	return text
}

func stripMarkup(text string) string {
	if strings.Contains(text, `\`) {
		text = leftoverCodes.ReplaceAllStringFunc(leftoverEscapes.Replace(text), unescapeJSON)
	}
	text = ungarbled(withLostEscapes(text))
	// Taking one tag out can bring the halves of another together.
	for range maxEscapes {
		text = unescape(text)
		if !strings.Contains(text, "<") {
			break
		}
		stripped := stripTags(text)
		if stripped == text {
			break
		}
		text = stripped
	}
	return stripMarkdown(text)
}

var (
	markdownBold    = regexp.MustCompile(`(^|[\s(])\*\*([^*\s](?:[^*\n]*[^*\s])?)\*\*`)
	markdownLink    = regexp.MustCompile(`\[([^\[\]\n]+)\]\((?:https?:)?/[^\s()]*\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#{2,6} `)
)

// stripMarkdown undoes the marks that cannot be a cook's own, such as the stars of a footnote.
func stripMarkdown(text string) string {
	if strings.Contains(text, "**") {
		text = markdownBold.ReplaceAllString(text, "$1$2")
	}
	if strings.Contains(text, "](") {
		text = markdownLink.ReplaceAllString(text, "$1")
	}
	if strings.Contains(text, "## ") {
		text = markdownHeading.ReplaceAllString(text, headingMark)
	}
	return text
}

// stripTags puts line breaks in place of block tags and drops the others.
// What only looks like a tag, such as "<medium heat>", stays.
func stripTags(text string) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(text))
	closesTags := strings.Contains(text, "</")
	for hidden := false; ; {
		token := tokens.Next()
		raw := string(tokens.Raw())
		switch token {
		case html.ErrorToken:
			if !strings.Contains(raw, "=") { // else a tag that was cut short
				out.WriteString(raw)
			}
			return out.String()
		case html.TextToken:
			if !hidden {
				out.WriteString(raw)
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			hidden = token == html.StartTagToken && slices.Contains(hiddenTags, tag)
			if tag == 0 && token == html.StartTagToken && !strings.ContainsAny(raw, "=:-") && !closesTags {
				out.WriteString(raw)
			}
			out.WriteString(separator(tag))
			if token == html.StartTagToken && slices.Contains(headingTags, tag) {
				out.WriteString(headingMark)
			}
		}
	}
}

// The elements whose text is not shown, those that are headings, and the others that begin a line.
var (
	hiddenTags  = []atom.Atom{atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Template, atom.Svg, atom.Button, atom.Select}
	headingTags = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	blockTags   = []atom.Atom{
		atom.Br, atom.P, atom.Div, atom.Li, atom.Ol, atom.Ul, atom.Dl, atom.Dt, atom.Dd, atom.Tr, atom.Table, atom.Hr,
		atom.Section, atom.Article, atom.Header, atom.Footer, atom.Blockquote, atom.Figure, atom.Figcaption, atom.Pre,
	}
)

// separator is what an element's tags put between the words around them.
func separator(tag atom.Atom) string {
	switch {
	case slices.Contains(blockTags, tag), slices.Contains(headingTags, tag):
		return "\n"
	case tag == atom.Td, tag == atom.Th:
		return " "
	}
	return ""
}

// collapseSpace trims text, makes each run of space one blank, and drops invisible characters.
// The result is a copy, so a recipe does not hold its whole page in memory.
func collapseSpace(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			gap = out.Len() > 0
		case unicode.IsControl(r) || r == '\u200b' || r == '\ufeff' || r == '\u00ad' || r == '\u2060':
		default:
			if gap {
				out.WriteByte(' ')
			}
			gap = false
			out.WriteRune(r)
		}
	}
	return out.String()
}

// words returns the lower-case words of text. In scripts without spaces, each character is one.
func words(text string) []string {
	text = strings.ToLower(text)
	var found []string
	start := -1
	for i, r := range text + " " {
		alone := standsAlone(r)
		inWord := !alone && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r))
		if start >= 0 && !inWord {
			found, start = append(found, text[start:i]), -1
		}
		if alone {
			found = append(found, string(r))
		} else if inWord && start < 0 {
			start = i
		}
	}
	return found
}

func standsAlone(r rune) bool { return r >= '\u3040' && r <= '\u9fff' }

// phrase returns text's words with a blank around each, to be compared or searched word for word.
func phrase(text string) string {
	if found := words(text); len(found) > 0 {
		return " " + strings.Join(found, " ") + " "
	}
	return ""
}
