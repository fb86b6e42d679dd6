package listing

import (
	"cmp"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"larder/internal/webdate"
	"larder/internal/weburl"
)

const (
	maxURLBytes = 2048
	// maxFieldBytes leaves room for padding around the longest address.
	maxFieldBytes = 4 * maxURLBytes
)

// A role is what a child of an entry says about it.
type role int

const (
	links role = iota
	linksOriginal
	identifies
	datesUpdate
	datesPublication
)

// newsDate is the one field that is no direct child of its entry: a news sitemap has it in news:news.
const newsDate = "publication_date"

var roles = map[string]role{
	"link": links, "loc": links,
	"origlink": linksOriginal,
	"guid":     identifies, "id": identifies,
	"updated": datesUpdate, "modified": datesUpdate, "lastmod": datesUpdate,
	"published": datesPublication, "pubdate": datesPublication, "issued": datesPublication, "date": datesPublication,
	newsDate: datesPublication,
}

// A rank says how surely an address is the entry's page; the highest wins.
type rank int

const (
	identifier   rank = iota + 1 // A permalink GUID, an Atom id or rdf:about.
	otherFormat                  // An alternate link to something other than HTML.
	alternate                    // An Atom link.
	plainLink                    // An RSS link or a sitemap's loc.
	originalLink                 // The address that FeedBurner replaced with its own.
)

// A draft is an entry whose fields are still being read.
type draft struct {
	url                string
	rank               rank
	updated, published time.Time
}

func (d *draft) read(field element, text string) {
	switch roles[field.Name.Local] {
	case links:
		d.offer(plainLink, field.base, text)
		if rel := strings.ToLower(field.attr("rel")); rel == "" || rel == "alternate" {
			rank := alternate
			if media := strings.ToLower(field.attr("type")); media != "" && !strings.Contains(media, "html") {
				rank = otherFormat
			}
			d.offer(rank, field.base, field.attr("href"))
		}
	case linksOriginal:
		d.offer(originalLink, field.base, text)
	case identifies:
		// Many identifiers are bare numbers, so one is taken as relative only on the feed's word.
		switch strings.ToLower(field.attr("isPermaLink")) {
		case "true":
			d.offer(identifier, field.base, text)
		case "":
			d.offer(identifier, nil, text)
		}
	case datesUpdate:
		d.updated = cmp.Or(d.updated, webdate.Parse(text))
	case datesPublication:
		d.published = cmp.Or(d.published, webdate.Parse(text))
	}
}

func (d *draft) offer(r rank, base *url.URL, reference string) {
	if r <= d.rank {
		return
	}
	if address := resolve(base, reference); address != "" {
		d.url, d.rank = address, r
	}
}

func (d *draft) entry() Entry {
	return Entry{URL: d.url, Changed: cmp.Or(d.updated, d.published), Published: d.published}
}

// linkRepairs drops what browsers drop from an address, and undoes double escaping.
var linkRepairs = strings.NewReplacer("\n", "", "\r", "", "\t", "", "&amp;", "&", "&#038;", "&", "&#38;", "&")

// parseReference returns nil for an empty, overlong, malformed or wrongly encoded reference, which would be asked for wrongly.
func parseReference(base *url.URL, reference string) *url.URL {
	if reference == "" || len(reference) > maxURLBytes || strings.ContainsRune(reference, utf8.RuneError) {
		return nil
	}
	u, err := url.Parse(linkRepairs.Replace(reference))
	if err != nil {
		return nil
	}
	if base != nil {
		return base.ResolveReference(u)
	}
	return u
}

// resolve returns reference as an absolute http or https URL, or "".
func resolve(base *url.URL, reference string) string {
	u := parseReference(base, reference)
	if u == nil || !weburl.IsWeb(u) {
		return ""
	}
	u.Host = strings.ToLower(u.Host)
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u.String()
}
