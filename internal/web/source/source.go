// Package source fetches feeds and sitemaps through the gate, for the poller and the sitemap provider alike.
package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"slices"
	"time"

	"larder/internal/recipe"
	"larder/internal/web/fetch"
	"larder/internal/web/listing"
	"larder/internal/web/robots"
	"larder/internal/weburl"
)

const (
	accept = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5"
	// MaxSitemaps is how many sitemaps of one site are looked at.
	MaxSitemaps = 1000
	// maxNesting allows for sites that put indexes in an index, against the protocol, and for redirects.
	maxNesting = 8
	// headBytes is more than it takes to tell a page from a listing.
	headBytes = 256 << 10
)

// Entry is a listed page or sitemap, under the URL by which Larder knows it.
type Entry struct {
	URL                *url.URL
	Changed, Published time.Time
}

// Document is what stands at an address that may be a listing.
type Document struct {
	*fetch.Response
	// Summary is zero when the response is "not modified", a redirect or no listing. For the latter, Body holds it.
	listing.Summary
	// Fault is set when it is no listing, or could be read only in part.
	Fault *recipe.Refusal
}

// Send is the gate's Get or Hop.
type Send func(context.Context, fetch.Request) (*fetch.Response, error)

// Read streams a listing's entries to each. After an error they must be discarded.
func Read(ctx context.Context, send Send, request fetch.Request, each func(Entry)) (document Document, err error) {
	request.Accept, request.MaxBytes = accept, fetch.MaxSitemapBytes
	request.Stream = func(response *fetch.Response, body io.Reader) error {
		var start head
		var err error
		document.Summary, err = listing.Read(io.TeeReader(body, &start), response.URL, response.Header.Get("Content-Type"), func(e listing.Entry) {
			if u, err := weburl.Parse(e.URL); err == nil {
				each(Entry{u, e.Changed, e.Published})
			}
		})
		_, cutOff := errors.AsType[net.Error](err)
		switch {
		case err == nil, cutOff, errors.Is(err, io.ErrUnexpectedEOF):
			return err
		case errors.Is(err, listing.ErrTooLarge):
			return recipe.Refuse(recipe.TooLarge, "%s is refused: %v.", response.URL, err)
		}
		document.Fault = recipe.Refuse(recipe.Unreadable, "%s cannot be read: %v.", response.URL, err)
		if document.Kind == 0 && start.Len() < headBytes {
			response.Body, err = io.ReadAll(io.LimitReader(io.MultiReader(&start, body), fetch.MaxPageBytes+1))
			return err
		}
		return nil
	}
	document.Response, err = send(ctx, request)
	return document, err
}

// head keeps the start of what is written to it.
type head struct{ bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	if h.Len() < headBytes {
		h.Buffer.Write(p)
	}
	return len(p), nil
}

// Sitemaps returns those that a site's robots.txt names, else /sitemap.xml.
func Sitemaps(ctx context.Context, gate *fetch.Gate, agent *fetch.Agent, site *url.URL) ([]string, error) {
	file, err := gate.Robots(ctx, agent, weburl.Origin(site))
	if err != nil {
		return nil, err
	}
	var named []string
	for _, line := range robots.Parse(file.Body).Sitemaps() {
		u, err := weburl.Resolve(site, line)
		if err == nil && len(named) < MaxSitemaps && !slices.Contains(named, u.String()) {
			named = append(named, u.String())
		}
	}
	if len(named) == 0 {
		named = append(named, weburl.Origin(site)+"/sitemap.xml")
	}
	return named, nil
}

// RefuseNesting returns a refusal when a sitemap must not be read under these indexes, else nil.
func RefuseNesting(indexes []string, sitemap string) *recipe.Refusal {
	switch {
	case slices.Contains(indexes, sitemap):
		return recipe.Refuse(recipe.Unreadable, "The sitemap index %s loops back to itself.", sitemap)
	case len(indexes) >= maxNesting:
		return recipe.Refuse(recipe.TooLarge, "The sitemap indexes above %s are nested more than %d deep.", sitemap, maxNesting)
	}
	return nil
}
