// Package listing reads the documents in which a site lists its pages: RSS, Atom
// and JSON feeds, sitemaps and sitemap indexes. It streams, keeps only addresses
// and dates, and does no network I/O.
package listing

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// The limits of the sitemap protocol, which feeds are held to as well.
const (
	MaxURLs  = 50_000
	MaxBytes = 50 << 20 // After unpacking.
)

var (
	// ErrNotListing means that the document is something else, such as an HTML page.
	ErrNotListing = errors.New("not a feed (RSS, Atom or JSON Feed) or a sitemap")
	// ErrTooLarge is wrapped by the errors that name a limit.
	ErrTooLarge = errors.New("the feed or sitemap is too large")
)

// An Entry is one listed page or, in a sitemap index, one sitemap.
type Entry struct {
	// URL is absolute, and http or https.
	URL string
	// Changed is the time of the last update, else Published.
	Changed time.Time
	// Published is zero if the date is absent or unreadable.
	Published time.Time
}

// Kind is a document's format. It is zero when the format is unknown.
type Kind int

// The formats that Read knows.
const (
	Feed         Kind = iota + 1 // RSS 2.0, RSS 1.0, Atom or JSON Feed.
	Sitemap                      // A urlset, or a plain-text list.
	SitemapIndex                 // Its entries are sitemaps.
)

// Summary is what a document says of itself.
type Summary struct {
	Kind Kind
	// TTL is how long a feed says that it need not be read again, or 0.
	TTL time.Duration
}

// Read calls each for every entry that has a usable address, in document order.
// The document may be gzipped. Relative addresses are resolved against base,
// the document's own address. An error can follow entries that were already delivered.
func Read(r io.Reader, base *url.URL, contentType string, each func(Entry)) (Summary, error) {
	text, err := openText(r, contentType)
	if err != nil {
		return Summary{}, err
	}
	if _, err := text.Peek(1); errors.Is(err, io.EOF) {
		return Summary{}, fmt.Errorf("%w: it is empty", ErrNotListing)
	}
	out := &collector{each: each}
	var kind Kind
	switch start := bytes.TrimSpace(peek(text, text.Size())); {
	case bytes.HasPrefix(start, []byte("<")):
		kind, err = readXML(text, base, out)
	case bytes.HasPrefix(start, []byte("{")):
		kind, err = readJSON(text, base, out)
	default:
		kind, err = readLines(text, out)
	}
	if _, overLimit := errors.AsType[*http.MaxBytesError](err); overLimit {
		err = fmt.Errorf("%w: it is over 50 MB unpacked", ErrTooLarge)
	}
	if err == nil && out.seen > 0 && out.usable == 0 {
		err = fmt.Errorf("none of the %d entries has a readable http or https address", out.seen)
	}
	return Summary{kind, out.schedule.ttl()}, err
}

// A collector counts entries and passes on the usable ones.
type collector struct {
	each         func(Entry)
	seen, usable int
	schedule     schedule
}

func (c *collector) add(e Entry) error {
	c.seen++
	if c.seen > MaxURLs {
		return fmt.Errorf("%w: it lists more than 50,000 URLs", ErrTooLarge)
	}
	if e.URL != "" {
		c.usable++
		c.each(e)
	}
	return nil
}

// readLines reads a plain-text sitemap: an absolute URL on each line.
func readLines(text io.Reader, out *collector) (Kind, error) {
	// A heading or a comment may come first, but prose is no sitemap.
	const maxHeadingLines = 5
	var kind Kind
	headings := 0
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxTokenBytes)
	lines.Split(scanLines)
	for headings <= maxHeadingLines && lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		address := resolve(nil, string(line))
		if address == "" && kind == 0 {
			headings++
			continue
		}
		kind = Sitemap
		if err := out.add(Entry{URL: address}); err != nil {
			return kind, err
		}
	}
	err := lines.Err()
	switch {
	case kind == 0 && (err == nil || errors.Is(err, bufio.ErrTooLong)):
		return 0, ErrNotListing
	case errors.Is(err, bufio.ErrTooLong):
		return kind, errLongToken
	}
	return kind, err
}

// scanLines is bufio.ScanLines, with a lone carriage return ending a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}
