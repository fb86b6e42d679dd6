package feed

import (
	"context"
	"time"

	"larder/internal/recipe"
	"larder/internal/web/extract"
)

const (
	// A site is looked at afresh after this long, or after its source has failed this often in a row.
	rediscoverAfter    = 7 * 24 * time.Hour
	rediscoverFailures = 3
	maxAdvertised      = 2
)

// readListings brings the progress up to date with what the site lists now.
func (r *round) readListings(ctx context.Context) fault {
	inDoubt := time.Since(r.feed.DiscoveredAt) >= rediscoverAfter || r.feed.Failures >= rediscoverFailures
	if inDoubt && r.feed.Source != r.feed.URL {
		return r.discover(ctx)
	}
	return r.readSource(ctx, r.feed.Source)
}

// discover takes the given URL itself if it is a listing, else the feed that it advertises, else the site's sitemaps.
func (r *round) discover(ctx context.Context) fault {
	w := r.newWalk()
	document := w.read(ctx, r.feed.URL, time.Time{}, nil)
	var advertised []string
	switch {
	case w.succeeded || document.Kind != 0:
		return r.settle(r.feed.URL, w.finish(ctx))
	case document.Response != nil:
		page := extract.Page{URL: document.URL.String(), ContentType: document.Header.Get("Content-Type"), Body: document.Body}
		if read, err := extract.Read(page); err == nil {
			advertised = read.Feeds
		}
	case !r.feed.DiscoveredAt.IsZero():
		return r.readSource(ctx, r.feed.Source)
	case !r.lacksHomePage(w.fault):
		// Only a site without a home page for us may still have sitemaps for us.
		return w.finish(ctx)
	}
	unreadable := w.fault
	for _, feed := range advertised[:min(len(advertised), maxAdvertised)] {
		switch f := r.readSource(ctx, feed); {
		case f.Refusal == nil || f.partial:
			if len(r.progress.Entries) > 0 {
				return r.settle(feed, f)
			}
		case f.Reason.Circumstantial():
			return f
		case f.Reason == recipe.Unreadable:
			unreadable = f.Refusal
		}
	}
	f := r.readSource(ctx, "")
	if f.Refusal != nil && !f.partial {
		// That a site has no sitemap says less than what is wrong with the feed that it has.
		if f.Reason == recipe.Gone && unreadable != nil && unreadable.Reason == recipe.Unreadable {
			f.Refusal = unreadable
		}
		f.Refusal = recipe.Refuse(f.Reason, "No usable feed is advertised, and no sitemap could be read. %s", f.Detail)
		return f
	}
	return r.settle("", f)
}

// lacksHomePage reports whether the given URL, which failed in this way, is a home page that is gone or closed to us.
func (r *round) lacksHomePage(failure *recipe.Refusal) bool {
	isHomePage := r.site.Path == "/" && r.site.RawQuery == ""
	return isHomePage && (failure.Reason == recipe.Gone || failure.Reason == recipe.RobotsDisallowed)
}

func (r *round) settle(source string, f fault) fault {
	r.feed.Source, r.feed.DiscoveredAt = source, time.Now().UTC()
	return f
}
