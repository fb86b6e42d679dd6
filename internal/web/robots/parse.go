// Package robots reads what a publisher tells crawlers: robots.txt (RFC 9309,
// with Crawl-delay, Sitemap, Content-Signal and Content-Usage lines) and the
// directives on a page. It does no I/O.
package robots

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is how much of a robots.txt is read. Give Parse at least one byte
// more of a longer file, so that it can tell that the last line may be cut.
const MaxBytes = 512_000

// File is a parsed robots.txt. It is safe for concurrent use.
type File struct {
	// text is read anew for each agent, since its lines would take many times its size to keep.
	text string
}

type record struct {
	Line
	field field
	value string
}

type field int

const (
	unknownField field = iota
	agentField
	allowField
	disallowField
	delayField
	signalField
	usageField
	sitemapField
)

// fields includes the misspellings that publishers are known to make.
var fields = map[string]field{
	"user-agent": agentField, "useragent": agentField, "user agent": agentField,
	"allow":    allowField,
	"disallow": disallowField, "dissallow": disallowField, "dissalow": disallowField,
	"disalow": disallowField, "diasllow": disallowField, "disallaw": disallowField,
	"crawl-delay": delayField, "crawldelay": delayField, "crawl delay": delayField,
	"content-signal": signalField, "content-usage": usageField,
	"sitemap": sitemapField, "site-map": sitemapField,
}

// Parse reads a robots.txt, skipping the lines that it cannot understand.
// A file over MaxBytes is cut at the last whole line.
func Parse(body []byte) *File { return &File{text: decode(body)} }

// A group is a run of User-agent lines and the records that follow them.
type group struct {
	span
	// preamble is set for the lines above the first User-agent line, whose signals can only be meant for everyone.
	preamble bool
}

// span is some whole lines of a file.
type span struct {
	text      string
	firstLine int
}

// records yields the lines that are understood, each with its offset in the span.
func (s span) records(yield func(int, record) bool) {
	offset, number := 0, s.firstLine
	for line := range strings.Lines(s.text) {
		text, _, _ := strings.Cut(line, "#")
		if rec := parseRecord(Line{Number: number, Text: strings.TrimSpace(text)}); rec.field != unknownField && !yield(offset, rec) {
			return
		}
		offset, number = offset+len(line), number+1
	}
}

func (f *File) whole() span { return span{f.text, 1} }

func (f *File) groups(yield func(group) bool) {
	start, current, inRules := 0, group{span: f.whole(), preamble: true}, false
	for offset, rec := range f.whole().records {
		if rec.field == agentField && (inRules || current.preamble) {
			current.text = f.text[start:offset]
			if !yield(current) {
				return
			}
			start, current, inRules = offset, group{span: span{f.text[offset:], rec.Number}}, false
		}
		inRules = inRules || rec.field == allowField || rec.field == disallowField || rec.field == usageField
	}
	yield(current)
}

// Sitemaps returns the values of the Sitemap lines, as written and in order.
func (f *File) Sitemaps() (values []string) {
	for _, rec := range f.whole().records {
		if rec.field == sitemapField && rec.value != "" {
			values = append(values, strings.Clone(rec.value))
		}
	}
	return values
}

// Empty reports whether no line of the file is understood.
func (f *File) Empty() bool {
	for range f.whole().records {
		return false
	}
	return true
}

// Garbled reports whether the file is binary, or text in an encoding that Parse does not know.
func (f *File) Garbled() bool { return strings.ContainsRune(f.text, 0) && f.Empty() }

// Token returns the product token that a User-Agent value starts with:
// "LarderBot" for "LarderBot/1.0". It may hold only letters, "_" and "-".
func Token(agent string) string {
	rest := strings.TrimLeftFunc(agent, func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' || r == '-'
	})
	return agent[:len(agent)-len(rest)]
}

func parseRecord(line Line) record {
	name, value, found := strings.Cut(line.Text, ":")
	if !found {
		// Two words leave no doubt where the forgotten colon belongs.
		words := strings.Fields(line.Text)
		if len(words) != 2 {
			return record{}
		}
		name, value = words[0], words[1]
	}
	return record{line, fields[strings.ToLower(strings.TrimSpace(name))], strings.TrimSpace(value)}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns the whole lines within MaxBytes, with "\n" between them.
func decode(body []byte) string {
	// The decoder replaces what it cannot read, so it has no error to report.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), body[:min(len(body), MaxBytes)])
	text := lineEnds.Replace(string(decoded))
	if len(body) > MaxBytes {
		text = text[:strings.LastIndexByte(text, '\n')+1]
	}
	// Google's conformance cases also skip a partial byte order mark.
	if rest, partial := strings.CutPrefix(text, "\xef"); partial {
		text = strings.TrimPrefix(rest, "\xbb")
	}
	return text
}
