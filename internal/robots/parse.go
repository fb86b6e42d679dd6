// Package robots reads what a publisher tells crawlers: robots.txt (RFC 9309,
// with Crawl-delay, Sitemap and Content-Signal lines) and the directives on a
// page. It does no I/O.
package robots

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is how much of a robots.txt is read. Give Parse at least one byte
// more of a longer file, so that it can tell that the last line may be cut.
const MaxBytes = 512_000

// File is a parsed robots.txt. It is safe for concurrent use.
type File struct {
	groups   []group
	sitemaps []string
	// preamble has the Content-Signal lines above the first group, which can only be meant for everyone.
	preamble group
	byToken  sync.Map // token -> *Rules
}

// A group is a run of User-agent lines and the records that follow them.
type group []record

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
	sitemapField
)

// fields includes the misspellings that publishers are known to make.
var fields = map[string]field{
	"user-agent": agentField, "useragent": agentField, "user agent": agentField,
	"allow":    allowField,
	"disallow": disallowField, "dissallow": disallowField, "dissalow": disallowField,
	"disalow": disallowField, "diasllow": disallowField, "disallaw": disallowField,
	"crawl-delay": delayField, "crawldelay": delayField, "crawl delay": delayField,
	"content-signal": signalField,
	"sitemap":        sitemapField, "site-map": sitemapField,
}

// Parse reads a robots.txt, skipping the lines that it cannot understand.
// A file over MaxBytes is cut at the last whole line.
func Parse(body []byte) *File {
	file := &File{}
	inRules := false
	for number, line := range lines(body) {
		text, _, _ := strings.Cut(line, "#")
		rec := parseRecord(Line{Number: number, Text: strings.TrimSpace(text)})
		switch {
		case rec.field == unknownField:
		case rec.field == sitemapField:
			if rec.value != "" {
				file.sitemaps = append(file.sitemaps, rec.value)
			}
		case rec.field == agentField && (inRules || len(file.groups) == 0):
			file.groups = append(file.groups, group{rec})
			inRules = false
		case rec.field == signalField && len(file.groups) == 0:
			file.preamble = append(file.preamble, rec)
		case len(file.groups) > 0:
			last := &file.groups[len(file.groups)-1]
			*last = append(*last, rec)
			inRules = inRules || rec.field == allowField || rec.field == disallowField
		}
	}
	return file
}

// Sitemaps returns the values of the Sitemap lines, as written and in order.
func (f *File) Sitemaps() []string { return slices.Clone(f.sitemaps) }

// HasComment reports whether code stands in a # comment, in any letter case.
func HasComment(body []byte, code string) bool {
	if code == "" {
		return false
	}
	code = strings.ToLower(code)
	for _, line := range lines(body) {
		if _, comment, _ := strings.Cut(line, "#"); strings.Contains(strings.ToLower(comment), code) {
			return true
		}
	}
	return false
}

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

// lines yields the whole lines within MaxBytes, numbered from 1.
func lines(body []byte) iter.Seq2[int, string] {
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
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !yield(number, line) {
				return
			}
		}
	}
}
