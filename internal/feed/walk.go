package feed

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/web/fetch"
	"larder/internal/web/listing"
	"larder/internal/web/source"
	"larder/internal/weburl"
)

const (
	// recently is how long ago a sitemap's entry may have changed and still be visited.
	recently = 30 * 24 * time.Hour
	// maxEntries is how many of a feed's newest entries are followed.
	maxEntries = 2000
)

func mayBeRecent(changed time.Time) bool { return changed.IsZero() || time.Since(changed) <= recently }

// walk is one reading of a feed, or of a site's sitemaps and their indexes.
type walk struct {
	*round
	reached map[string]bool
	// fresh holds the entries of the listings that had changed.
	fresh  map[string]*feeds.Entry
	reread map[string]bool
	// freshFor holds how long each listing that answered says that it stays fresh.
	freshFor  []time.Duration
	succeeded bool
	fault     *recipe.Refusal
}

func (r *round) newWalk() *walk {
	return &walk{round: r, reached: map[string]bool{}, fresh: map[string]*feeds.Entry{}, reread: map[string]bool{}}
}

// readSource reads a feed or, given "", the site's sitemaps.
func (r *round) readSource(ctx context.Context, address string) fault {
	roots := []string{address}
	if address == "" {
		var err error
		roots, err = source.Sitemaps(ctx, r.Gate, r.Agent, r.site)
		if err != nil {
			return fault{Refusal: recipe.AsRefusal(err)}
		}
	}
	w := r.newWalk()
	for _, root := range roots {
		w.read(ctx, root, time.Time{}, nil)
	}
	return w.finish(ctx)
}

func (w *walk) fail(err error) { w.fault = cmp.Or(w.fault, recipe.AsRefusal(err)) }

// read takes one listing, and those that it lists. changed is the date that its index gives it.
func (w *walk) read(ctx context.Context, address string, changed time.Time, indexes []string) (document source.Document) {
	if refusal := source.RefuseNesting(indexes, address); refusal != nil {
		w.fail(refusal)
		return document
	}
	if w.reached[address] || len(w.reached) >= source.MaxSitemaps {
		return document
	}
	w.reached[address] = true
	if known := w.progress.Listings[address]; changed.IsZero() || !changed.Equal(known.Changed) {
		document = w.fetch(ctx, address, changed)
	}
	children := w.progress.Listings[address].Children
	for _, child := range slices.Sorted(maps.Keys(children)) {
		if date := children[child]; mayBeRecent(date) {
			w.read(ctx, child, date, append(slices.Clip(indexes), address))
		}
	}
	return document
}

func (w *walk) fetch(ctx context.Context, address string, changed time.Time) source.Document {
	u, err := weburl.Parse(address)
	if err != nil {
		w.fail(err)
		return source.Document{}
	}
	known := w.progress.Listings[address]
	var listed []source.Entry
	document, err := source.Read(ctx, w.Gate.Get, fetch.Request{Agent: w.Agent, URL: u, Validators: known.Validators}, func(e source.Entry) {
		listed = append(listed, e)
	})
	if err != nil {
		refusal := *recipe.AsRefusal(err)
		if refusal.Reason != recipe.TooLarge {
			refusal.Detail = address + ": " + refusal.Detail
		}
		w.fail(&refusal)
		return source.Document{}
	}
	if address == w.feed.URL {
		w.progress.MovedTo = document.URL.String()
	}
	if document.Fault != nil {
		w.fail(document.Fault)
		if len(listed) == 0 {
			return document
		}
		// Read whole next time, so that the fault is shown for as long as it lasts.
		document.Validators, changed = cache.Validators{}, time.Time{}
	}
	onSite := slices.DeleteFunc(slices.Clone(listed), func(e source.Entry) bool {
		besideItsIndex := document.Kind == listing.SitemapIndex && weburl.SameSite(e.URL, document.URL)
		return !w.isOnSite(e.URL) && !besideItsIndex
	})
	if len(listed) > 0 && len(onSite) == 0 {
		w.fail(recipe.Refuse(recipe.NotFollowed, "Every entry of %s is on another site. Follow that site's own address instead.", address))
		return document
	}
	if !document.NotModified {
		known.Children, known.TTL = w.take(address, document.Kind, onSite), document.TTL
	}
	w.freshFor = append(w.freshFor, max(known.TTL, document.FreshFor()))
	known.Validators, known.Changed = document.Validators, changed
	w.progress.Listings[address], w.succeeded = known, true
	return document
}

func (w *walk) isOnSite(u *url.URL) bool {
	if weburl.SameSite(u, w.site) {
		return true
	}
	moved, err := weburl.Parse(w.progress.MovedTo)
	return err == nil && weburl.SameSite(u, moved)
}

// take notes a listing's pages, or returns an index's sitemaps.
func (w *walk) take(address string, kind listing.Kind, entries []source.Entry) map[string]time.Time {
	w.reread[address] = true
	children := map[string]time.Time{}
	for _, e := range entries {
		switch page := e.URL.String(); {
		case kind == listing.SitemapIndex:
			if len(children) < source.MaxSitemaps && mayBeRecent(e.Changed) {
				children[page] = e.Changed
			}
		case kind == listing.Feed || time.Since(e.Changed) <= recently:
			if twin := w.fresh[page]; twin == nil || twin.Changed.Before(e.Changed) {
				w.fresh[page] = &feeds.Entry{Listing: address, Changed: e.Changed.UTC(), Published: e.Published.UTC()}
			}
		}
	}
	return children
}

// finish merges what was read into the progress. An entry whose date has not moved on stays as it was.
func (w *walk) finish(ctx context.Context) fault {
	if !w.succeeded {
		return fault{Refusal: w.fault}
	}
	w.feed.FreshFor = slices.Min(w.freshFor)
	entries := w.progress.Entries
	maps.DeleteFunc(w.progress.Listings, func(address string, _ feeds.Listing) bool { return !w.reached[address] })
	maps.DeleteFunc(entries, func(page string, e *feeds.Entry) bool {
		return w.fresh[page] == nil && (w.reread[e.Listing] || !w.reached[e.Listing])
	})
	now := time.Now().UTC()
	for page, e := range w.fresh {
		switch known := entries[page]; {
		case known == nil:
			entries[page], e.OutdatesBefore = e, e.Changed
			if e.Changed.After(now) {
				e.OutdatesBefore = now
			}
		case e.Changed.After(known.Changed):
			entries[page], e.OutdatesBefore = e, now
			if u, err := weburl.Parse(page); err == nil {
				w.fail(w.Collector.Forget(ctx, w.Agent, u))
			}
		default:
			known.Listing = e.Listing
		}
	}
	for _, page := range w.newestFirst()[min(len(entries), maxEntries):] {
		delete(entries, page)
	}
	return fault{w.fault, true}
}
