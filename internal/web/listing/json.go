package listing

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"larder/internal/webdate"
)

// jsonItem is an entry of a JSON Feed. Its external_url is a page that it speaks of, not its own.
type jsonItem struct {
	ID        string `json:"id"`
	URL       string `json:"url"`
	Published string `json:"date_published"`
	Modified  string `json:"date_modified"`
}

// jsonFeed reads a JSON Feed one item at a time.
type jsonFeed struct {
	*json.Decoder
	base *url.URL
	out  *collector
	kind Kind
}

func readJSON(text *bufio.Reader, base *url.URL, out *collector) (Kind, error) {
	feed := &jsonFeed{Decoder: json.NewDecoder(text), base: base, out: out}
	err := feed.readMembers()
	_, malformed := errors.AsType[*json.SyntaxError](err)
	// The decoder has one error for a short document and for a broken connection. The reader knows which.
	_, readErr := text.Peek(1)
	cutShort := errors.Is(readErr, io.EOF) && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
	switch {
	case feed.kind == 0 && (err == nil || malformed || cutShort):
		return 0, fmt.Errorf("%w: it is JSON, but no JSON Feed", ErrNotListing)
	case cutShort:
		return feed.kind, errors.New("the document is cut short: its JSON is never closed")
	case malformed:
		return feed.kind, fmt.Errorf("its JSON is malformed: %w", err)
	}
	return feed.kind, err
}

func (f *jsonFeed) readMembers() error {
	if _, err := f.Token(); err != nil {
		return err
	}
	for {
		name, err := f.Token()
		if err != nil || name == json.Delim('}') {
			return err
		}
		if name == "items" {
			err = f.readItems()
		} else {
			var value json.RawMessage
			err = f.Decode(&value)
			if name == "version" && strings.Contains(string(value), "jsonfeed.org") {
				f.kind = Feed
			}
		}
		if err != nil {
			return err
		}
	}
}

func (f *jsonFeed) readItems() error {
	switch opening, err := f.Token(); {
	case err != nil || opening == nil:
		return err
	case opening != json.Delim('['):
		return fmt.Errorf("%w: its items are not a list", ErrNotListing)
	}
	for f.More() {
		var item jsonItem
		err := f.Decode(&item)
		// A member of another type, such as a number for an id, costs only itself.
		if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
			return err
		}
		d := draft{updated: webdate.Parse(item.Modified), published: webdate.Parse(item.Published)}
		d.offer(plainLink, f.base, strings.TrimSpace(item.URL))
		d.offer(identifier, nil, strings.TrimSpace(item.ID))
		if d.url != "" { // The version may come last, or be left out.
			f.kind = Feed
		}
		if err := f.out.add(d.entry()); err != nil {
			return err
		}
	}
	_, err := f.Token()
	return err
}
