package robots

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"larder/internal/webdate"
)

// Directives are what one page's headers and robots meta elements tell one agent. Restrictions add up.
type Directives struct {
	Signals Signals
	// NoDescription is set by nosnippet and max-snippet:0.
	NoDescription bool
	// MaxDescription is the N of max-snippet:N, in characters, or 0 for no limit.
	MaxDescription int
	// NoImage is set by max-image-preview:none: not even the image's address is shown.
	NoImage bool
	// NoThumbnail is set by noimageindex.
	NoThumbnail bool
	// UnavailableAfter is zero unless the page names a time from which no copy may be kept.
	UnavailableAfter time.Time

	// noIndex is the first noindex, none or noarchive.
	noIndex string
}

// HeaderDirectives reads X-Robots-Tag, Content-Signal and Content-Usage from the response for a path with its query.
func HeaderDirectives(token, pathAndQuery string, header http.Header) (d Directives) {
	for _, list := range header.Values("X-Robots-Tag") {
		d.addList(token, list)
	}
	var statements []statement
	for name, kind := range map[string]field{"Content-Signal": signalField, "Content-Usage": usageField} {
		for _, value := range header.Values(name) {
			statements = appendStatements(statements, kind, value)
		}
	}
	d.Signals = signalsAt(statements, pathAndQuery)
	return d
}

// AddMeta takes in one <meta name content> element, if it is for all agents or for this token.
func (d *Directives) AddMeta(token, name, content string) {
	if addresses(strings.TrimSpace(name), token) {
		d.addList(token, content)
	}
}

// ForbidKeeping returns the directive, if any, under which no copy may be kept now.
func (d Directives) ForbidKeeping() (directive string, forbidden bool) {
	switch {
	case d.noIndex != "":
		return d.noIndex, true
	case !d.UnavailableAfter.IsZero() && !time.Now().Before(d.UnavailableAfter):
		return "unavailable_after", true
	}
	return d.Signals.ForbidKeeping()
}

// Restrict reports whether the directives ask anything of a copy.
func (d Directives) Restrict() bool {
	return d != Directives{} && d != Directives{Signals: Signals{Use: UseFull}}
}

func addresses(name, token string) bool {
	return name == everyAgent || strings.EqualFold(name, "robots") || strings.EqualFold(name, token)
}

var directiveWord = regexp.MustCompile(`([^\s,;:"']+)\s*(:?)`)

// addList reads a list in which "name:" either opens a directive's
// value ("max-image-preview: none") or names the agent for all that follows.
func (d *Directives) addList(token, list string) {
	list = strings.ToLower(list)
	forUs, valueOf := true, ""
	for _, at := range directiveWord.FindAllStringSubmatchIndex(list, -1) {
		word, colon := list[at[2]:at[3]], at[5] > at[4]
		switch {
		case valueOf == "unavailable_after":
			valueOf = ""
			if forUs {
				d.endAt(leadingDate(list[at[0]:]))
			}
		case valueOf != "":
			if forUs {
				d.add(valueOf + ":" + word)
			}
			valueOf = ""
		case colon && (strings.HasPrefix(word, "max-") || word == "unavailable_after"):
			valueOf = word
		case colon && !strings.ContainsFunc(word, unicode.IsLetter) && word != everyAgent:
			// The time of day in unavailable_after.
		case colon:
			forUs = addresses(word, token)
		case forUs:
			d.add(word)
		}
	}
}

func (d *Directives) add(directive string) {
	if value, ok := strings.CutPrefix(directive, "max-snippet:"); ok {
		d.limitSnippet(value)
	}
	switch directive {
	case "noindex", "none", "noarchive":
		d.noIndex = cmp.Or(d.noIndex, directive)
	case "nosnippet":
		d.NoDescription = true
	case "max-image-preview:none":
		d.NoImage = true
	case "noimageindex":
		d.NoThumbnail = true
	}
}

// limitSnippet keeps the least of the limits. -1 sets none.
func (d *Directives) limitSnippet(value string) {
	switch limit, err := strconv.Atoi(value); {
	case err != nil || limit < 0:
	case limit == 0:
		d.NoDescription = true
	default:
		d.MaxDescription = min(limit, cmp.Or(d.MaxDescription, limit))
	}
}

func (d *Directives) endAt(end time.Time) {
	if !end.IsZero() && (d.UnavailableAfter.IsZero() || end.Before(d.UnavailableAfter)) {
		d.UnavailableAfter = end
	}
}

// longestDate keeps a list of many dates from being searched to its end for each.
const longestDate = 100

// afterDate finds the next directive or agent. A comma does not end a date, which may hold two.
var afterDate = regexp.MustCompile(`[;"']|[\s,](no[^v]|index|follow|all|archive|[a-z*][a-z_-]*\s*:)`)

// leadingDate returns the date that text starts with, or the zero time.
func leadingDate(text string) time.Time {
	text = text[:min(len(text), longestDate)]
	if end := afterDate.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return webdate.Parse(strings.Trim(text, " ,"))
}
