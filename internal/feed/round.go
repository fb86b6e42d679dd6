package feed

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/thumbnail"
	"larder/internal/weburl"
)

const (
	// pagesPerRound lets a site's other feeds, and this one's next poll, in between those of a backlog.
	// A crash loses no more than a round's marks, and the copies and remembered refusals make up for those.
	pagesPerRound = 20
	// maxFailures is how many polls in a row a page may fail in before it is left until it changes.
	maxFailures = 5
)

// round is one stretch of work on a feed: a poll if one is due, and then some of its pages.
type round struct {
	Config
	site     *url.URL
	feed     cache.Feed
	progress cache.FeedProgress
}

// poll returns only faults of the store. What the publisher did is recorded with the feed.
func (p *Poller) poll(ctx context.Context, id string, site *url.URL) (err error) {
	r := &round{Config: p.config, site: site}
	// Read under the claim, since another replica may just have polled.
	if r.feed, err = r.Store.Feed(ctx, id); err != nil || !p.isDue(r.feed) {
		return err
	}
	if r.progress, err = r.Store.FeedProgress(ctx, r.feed); err != nil {
		return err
	}
	if !time.Now().Before(p.nextPoll(r.feed)) {
		fault := r.readListings(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		r.feed.PolledAt = time.Now().UTC()
		r.note(fault)
		if err := r.save(ctx); err != nil || !r.feed.Unfinished {
			return err
		}
	}
	if err := r.visitPages(ctx); err != nil {
		return err
	}
	return r.save(ctx)
}

// fault is what went wrong in reading a feed's listings. It is partial when something could be read.
type fault struct {
	*recipe.Refusal
	partial bool
}

func (r *round) note(f fault) {
	if f.Refusal == nil || f.partial {
		r.feed.Failures = 0
	} else {
		r.feed.Failures++
	}
	if r.feed.Error, r.feed.ErrorDetail = "", ""; f.Refusal != nil {
		r.feed.Error, r.feed.ErrorDetail = f.Reason, f.Detail
		r.Log.Warn("a feed has a fault", "feed", r.feed.URL, "reason", f.Reason, "detail", f.Detail)
	}
}

func (r *round) save(ctx context.Context) error {
	r.feed.Pending = 0
	for _, entry := range r.progress.Entries {
		if !entry.Done {
			r.feed.Pending++
		}
	}
	r.feed.Unfinished = r.feed.Failures == 0 && len(r.untried()) > 0
	return r.Store.SaveFeed(context.WithoutCancel(ctx), r.feed, r.progress)
}

// untried returns the pending pages that have not been tried since the last poll, newest first.
func (r *round) untried() []string {
	return slices.DeleteFunc(r.newestFirst(), func(address string) bool {
		entry := r.progress.Entries[address]
		return entry.Done || !entry.TriedAt.Before(r.feed.PolledAt)
	})
}

func (r *round) newestFirst() []string {
	return slices.SortedFunc(maps.Keys(r.progress.Entries), func(a, b string) int {
		return cmp.Or(r.progress.Entries[b].Changed.Compare(r.progress.Entries[a].Changed), cmp.Compare(a, b))
	})
}

func (r *round) visitPages(ctx context.Context) error {
	untried := r.untried()
	for _, address := range untried[:min(len(untried), pagesPerRound)] {
		// The feed may have been removed on another replica.
		if _, err := r.Store.Feed(ctx, r.feed.ID); err != nil {
			return err
		}
		entry := r.progress.Entries[address]
		refusal := recipe.AsRefusal(r.visit(ctx, address, entry))
		if ctx.Err() != nil {
			break
		}
		entry.TriedAt = time.Now().UTC()
		switch {
		case refusal == nil:
			entry.Done = true
		case refusal.Reason.Circumstantial():
			r.note(fault{Refusal: refusal})
			return nil
		case refusal.Reason == recipe.RobotsDisallowed, refusal.Reason == recipe.RobotsUnreachable:
			// Asking again at the next poll costs the site nothing.
		case refusal.Reason == recipe.Unreachable:
			entry.Failures++
			entry.Done = entry.Failures >= maxFailures
		default:
			entry.Done = true
		}
	}
	return nil
}

// visit makes or refreshes the copy of a listed page. It sends nothing for one that is up to date.
func (r *round) visit(ctx context.Context, address string, listed *cache.FeedEntry) error {
	u, err := weburl.Parse(address)
	if err != nil {
		return err
	}
	held, _ := r.Collector.Known(r.Agent, u)
	var before cache.Content
	if held != nil && held.Agent == r.Agent.Role && held.SeenAt.Before(listed.OutdatesBefore) {
		if before, err = r.Store.Content(ctx, held.ID); err == nil {
			err = r.Collector.Refresh(ctx, held)
		}
		held = r.Store.Entry(held.ID)
	} else if held == nil {
		held, err = r.Collector.CollectOnSite(ctx, r.Agent, u)
	}
	if err != nil || held == nil || held.Agent != r.Agent.Role {
		return err
	}
	content, err := r.Store.Content(ctx, held.ID)
	if err != nil {
		return err
	}
	if content.Recipe.PublishedAt.IsZero() && !listed.Published.IsZero() {
		err := r.Store.Rebuild(ctx, held.ID, func(c cache.Content) (*recipe.Recipe, error) {
			c.Recipe.PublishedAt = listed.Published
			return &c.Recipe, nil
		})
		if err != nil {
			return err
		}
	}
	image := content.Recipe.ImageURL
	if image == "" || held.Thumbnail != "" && cmp.Or(before.Recipe.ImageURL, image) == image {
		return nil
	}
	jpeg, err := r.makeThumbnail(ctx, image)
	if err != nil {
		r.Log.Info("a copy gets no thumbnail", "page", held.URL, "cause", err)
		return nil
	}
	return r.Store.SetThumbnail(ctx, held.ID, jpeg)
}

func (r *round) makeThumbnail(ctx context.Context, image string) ([]byte, error) {
	u, err := url.Parse(image)
	if err != nil {
		return nil, err
	}
	// An image host's long Crawl-delay must not hold up the feed.
	ctx, cancel := context.WithTimeout(ctx, 10*fetch.Timeout)
	defer cancel()
	response, err := r.Gate.Get(ctx, fetch.Request{Agent: r.Agent, URL: u, Accept: thumbnail.Accept})
	if err != nil {
		return nil, err
	}
	return thumbnail.Make(response.Body)
}
