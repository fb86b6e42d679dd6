package feed

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
)

// round is one stretch of work on a feed: a poll if one is due, and then some of its pages.
type round struct {
	Config
	site     *url.URL
	feed     feeds.Feed
	progress feeds.Progress
}

// poll returns only faults of the store. What the publisher did is recorded with the feed.
func (p *Poller) poll(ctx context.Context, id string, site *url.URL) (err error) {
	r := &round{Config: p.config, site: site}
	// Read under the claim, since another replica may just have polled.
	r.feed, err = r.Feeds.Get(ctx, id)
	if err != nil || !p.isDue(r.feed) {
		return err
	}
	r.progress, err = r.Feeds.Progress(ctx, r.feed)
	if err != nil {
		return err
	}
	if !time.Now().Before(p.nextPoll(r.feed)) {
		fault := r.readListings(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		r.feed.PolledAt = time.Now().UTC()
		if fault.Refusal == nil && len(r.progress.Entries) == 0 {
			fault = errNothingListed
		}
		r.note(fault)
		if err := r.reopenWithdrawn(ctx); err != nil {
			return err
		}
		if err := r.save(ctx); err != nil || !r.feed.Unfinished {
			return err
		}
	}
	// A round that is cut short keeps what it has done.
	stopped := r.visitPages(ctx)
	return cmp.Or(r.save(ctx), stopped)
}

// fault is what went wrong in reading a feed's listings. It is partial when something could be read.
type fault struct {
	*recipe.Refusal
	partial bool
}

var errNothingListed = fault{partial: true, Refusal: recipe.Refuse(recipe.NoCandidates,
	"No page is listed. Of a sitemap, only entries with a date in the last %d days count.", recently/(24*time.Hour))}

func (r *round) note(f fault) {
	if f.Refusal == nil || f.partial {
		r.feed.Failures = 0
	} else {
		r.feed.Failures++
	}
	r.feed.Error, r.feed.ErrorDetail = "", ""
	if f.Refusal != nil {
		r.feed.Error, r.feed.ErrorDetail = f.Reason, f.Detail
		r.Log.Warn("a feed has a fault", "feed", r.feed.URL, "reason", f.Reason, "detail", f.Detail)
	}
}

func (r *round) save(ctx context.Context) error {
	r.feed.Skipped = map[recipe.Reason]int{}
	for _, entry := range r.progress.Entries {
		if entry.Copy == "" && entry.Skipped != "" {
			r.feed.Skipped[entry.Skipped]++
		}
	}
	r.feed.Unfinished = r.feed.Failures == 0 && len(r.untried()) > 0
	return r.Feeds.Save(context.WithoutCancel(ctx), r.feed, r.progress)
}

// untried returns the pending pages that have not been tried since the last poll: newest
// first, but those that have failed last, so that they cannot hold up the others.
func (r *round) untried() []string {
	untried := slices.DeleteFunc(r.newestFirst(), func(address string) bool {
		entry := r.progress.Entries[address]
		triedSincePoll := !entry.TriedAt.Before(r.feed.PolledAt) && !clock.IsAhead(entry.TriedAt)
		return entry.Done || triedSincePoll
	})
	slices.SortStableFunc(untried, func(a, b string) int { return r.progress.Entries[a].Failures - r.progress.Entries[b].Failures })
	return untried
}

func (r *round) newestFirst() []string {
	return slices.SortedFunc(maps.Keys(r.progress.Entries), func(a, b string) int {
		return cmp.Or(r.progress.Entries[b].Changed.Compare(r.progress.Entries[a].Changed), cmp.Compare(a, b))
	})
}
