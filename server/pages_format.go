package server

import (
	"html/template"
	"math"
	"net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/net/idna"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"larder/internal/publisher"
)

func (p *htmlPages) templateFuncs() template.FuncMap {
	return template.FuncMap{
		"style":       func() template.CSS { return template.CSS(pageStyle) },
		"base":        func() string { return p.base },
		"product":     func() string { return strings.TrimSuffix(p.Agents.Bot.Token, "Bot") },
		"importAgent": func() string { return p.Agents.Import.Token },
		"contact":     func() string { return p.Contact },
		"contactLink": func() string { return contactLink(p.Contact) },
		"date":        func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
		"moment":      func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
		"since":       func(t time.Time) string { return roughSpan(time.Since(t)) },
		"span":        exactSpan,
		"number":      groupDigits,
		"percent":     percent,
		"barWidth":    func(part, whole int) int { return max(100*part/whole, 1) },
		"count":       countOf,
		"readable":    readableDomain,
		"join":        strings.Join,
		"seconds":     func(d time.Duration) int { return int(math.Ceil(d.Seconds())) },
		"coveredBy":   p.Publishers.CoveringParent,
		"maxMessage":  func() int { return publisher.MaxMessage },
		"maxNote":     func() int { return publisher.MaxNote },
	}
}

// contactLink returns where --contact leads, or "" when it is only text.
func contactLink(contact string) string {
	if u, err := url.Parse(contact); err == nil && (u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "mailto") {
		return contact
	}
	if address, err := mail.ParseAddress(contact); err == nil {
		return "mailto:" + address.Address
	}
	return ""
}

func readableDomain(domain string) string {
	if unicode, err := idna.Display.ToUnicode(domain); err == nil {
		return unicode
	}
	return domain
}

func groupDigits(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func countOf(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return groupDigits(n) + " " + many
}

// spanUnits gives each unit with the least span that is told in it, since "24 hours" reads better than "1 day".
var spanUnits = []struct {
	name        string
	size, least time.Duration
}{{"day", 24 * time.Hour, 48 * time.Hour}, {"hour", time.Hour, time.Hour}, {"minute", time.Minute, time.Minute}}

// exactSpan never rounds, since it states promises.
func exactSpan(d time.Duration) string {
	for _, unit := range spanUnits {
		if d >= unit.least && d%unit.size == 0 {
			return countOf(int(d/unit.size), unit.name, unit.name+"s")
		}
	}
	if d == time.Second {
		return "1 second"
	}
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " seconds"
}

func roughSpan(d time.Duration) string {
	for _, unit := range spanUnits {
		if d >= unit.least {
			return exactSpan(d.Truncate(unit.size))
		}
	}
	return "under a minute"
}

// pager places one page in a list. Previous and Next are 0 at the ends.
type pager struct {
	Path                                       string
	Number, First, Last, Total, Previous, Next int
}

// pagerOf places the page that the query names, or the nearest that there is, in a list of total items.
func pagerOf(c *gin.Context, path string, total, size int) (at pager, offset int) {
	asked, _ := strconv.Atoi(c.Query("page"))
	page := max(min(asked, (total+size-1)/size), 1)
	at = pager{Path: path, Number: page, First: (page-1)*size + 1, Last: min(page*size, total), Total: total, Previous: page - 1}
	if at.Last < at.Total {
		at.Next = page + 1
	}
	return at, at.First - 1
}
