package listing

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
)

// maxDepth bounds the open elements that are tracked; an entry's fields lie far above it.
const maxDepth = 32

type format struct {
	kind  Kind
	entry string // The name of the element that holds one entry.
}

// formats is keyed by the root element's name.
var formats = map[string]format{
	"rss":          {Feed, "item"},
	"rdf":          {Feed, "item"},
	"feed":         {Feed, "entry"},
	"urlset":       {Sitemap, "url"},
	"sitemapindex": {SitemapIndex, "sitemap"},
}

// An element is an open tag. Its name is in lower case.
type element struct {
	xml.StartElement
	base *url.URL
}

func (e element) attr(name string) string {
	for _, a := range e.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// A walker follows the nesting of a document, forgiving tags that are never
// closed or never opened, and gathers the fields of each entry.
type walker struct {
	format
	base *url.URL
	out  *collector

	open       []element
	entryDepth int // The length of open at the current entry; 0 outside one.
	draft      draft
	text       []byte
}

func readXML(text *bufio.Reader, base *url.URL, out *collector) (Kind, error) {
	tokens := &tokenizer{text: text}
	w := &walker{base: base, out: out}
	for w.kind == 0 || len(w.open) > 0 {
		token, err := tokens.next()
		switch {
		case errors.Is(err, io.EOF) && w.kind == 0:
			return 0, ErrNotListing
		case errors.Is(err, io.EOF):
			return w.kind, fmt.Errorf("the document is cut short: <%.40s> is never closed", w.open[0].Name.Local)
		case err == nil:
			err = w.take(token)
		}
		if err != nil {
			return w.kind, err
		}
	}
	return w.kind, nil
}

func (w *walker) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		token.Name = lower(token.Name)
		return w.start(element{StartElement: token})
	case xml.EndElement:
		name := lower(token.Name)
		for i := len(w.open) - 1; i >= 0; i-- {
			if w.open[i].Name == name {
				return w.closeTo(i)
			}
		}
	case xml.CharData:
		if w.kind == Feed && w.entryDepth == 0 && len(w.open) > 0 {
			w.out.schedule.read(w.open[len(w.open)-1].Name.Local, token)
		}
		if w.inField() && len(w.text) < maxFieldBytes {
			w.text = append(w.text, token...)
		}
	}
	return nil
}

func (w *walker) start(e element) error {
	if w.kind == 0 {
		w.format = formats[e.Name.Local]
		if w.kind == 0 {
			return fmt.Errorf("%w: it starts with <%.40s>", ErrNotListing, e.Name.Local)
		}
	}
	if w.entryDepth > 0 && e.Name == w.open[w.entryDepth-1].Name { // The last entry lacks its end tag.
		if err := w.closeTo(w.entryDepth - 1); err != nil {
			return err
		}
	}
	if len(w.open) == maxDepth {
		return nil
	}
	e.base = w.base
	if len(w.open) > 0 {
		e.base = w.open[len(w.open)-1].base
	}
	if declared := parseReference(e.base, e.attr("base")); declared != nil {
		e.base = declared
	}
	w.open = append(w.open, e)
	if w.entryDepth == 0 && e.Name.Local == w.entry {
		w.entryDepth, w.draft = len(w.open), draft{}
		w.draft.offer(identifier, nil, e.attr("about"))
	}
	return nil
}

// closeTo closes elements until depth of them are left open.
func (w *walker) closeTo(depth int) error {
	for len(w.open) > depth {
		if w.inField() {
			w.draft.read(w.open[len(w.open)-1], strings.TrimSpace(string(w.text)))
			w.text = w.text[:0]
		} else if len(w.open) == w.entryDepth {
			w.entryDepth = 0
			if err := w.out.add(w.draft.entry()); err != nil {
				return err
			}
		}
		w.open = w.open[:len(w.open)-1]
	}
	return nil
}

// inField reports whether the innermost open element gives the entry's address or date.
func (w *walker) inField() bool {
	if w.entryDepth == 0 {
		return false
	}
	within := w.open[w.entryDepth:]
	isNewsDate := len(within) == 2 && within[0].Name.Local == "news" && within[1].Name.Local == newsDate
	return isNewsDate || len(within) == 1 && w.isRead(within[0])
}

// isRead tells the fields that give an address or a date from bodies, and from
// extensions that reuse their names, such as image:loc and xhtml:link.
func (w *walker) isRead(field element) bool {
	role, known := roles[field.Name.Local]
	own := field.Name.Space == w.open[w.entryDepth-1].Name.Space
	if !known || own {
		return known
	}
	// A feed borrows dates and links from other formats, but a borrowed link counts only in Atom's form.
	return w.kind == Feed && role != identifies && (role != links || field.attr("href") != "")
}

func lower(name xml.Name) xml.Name {
	return xml.Name{Space: strings.ToLower(name.Space), Local: strings.ToLower(name.Local)}
}
