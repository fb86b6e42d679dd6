package feed

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/web/fetch"
	"larder/internal/web/thumbnail"
	"larder/internal/weburl"
)

const (
	// pagesPerRound lets a site's other feeds, and this one's next poll, in between those of a backlog.
	// A crash loses no more than a round's marks, and the copies and remembered refusals make up for those.
	pagesPerRound = 20
	// maxFailures is how many polls in a row a page may fail in before it is left until it changes.
	maxFailures = 5
)

// errImageLater keeps an entry pending. Its page is up to date, so the next try asks only for the image.
var errImageLater = recipe.Refuse(recipe.Unreachable, "The image could not be fetched just now.")

// reopenWithdrawn makes pending the entries whose copies robots.txt took away, since it may allow them again.
func (r *round) reopenWithdrawn(ctx context.Context) error {
	for _, entry := range r.progress.Entries {
		if entry.Copy == "" || r.Copies.Entry(entry.Copy) != nil {
			continue
		}
		record, err := r.Copies.Withdrawn(ctx, entry.Copy)
		if err != nil && !errors.Is(err, kv.ErrNotFound) {
			return err
		}
		entry.Copy, entry.Skipped = "", record.Reason
		switch record.Reason {
		case recipe.RobotsDisallowed, recipe.RobotsUnreachable, recipe.NotPermitted:
			entry.Done, entry.Failures = false, 0
		}
	}
	return nil
}

func (r *round) visitPages(ctx context.Context) error {
	untried := r.untried()
	for _, address := range untried[:min(len(untried), pagesPerRound)] {
		// The feed may have been removed on another replica.
		if _, err := r.Feeds.Get(ctx, r.feed.ID); err != nil {
			return err
		}
		entry := r.progress.Entries[address]
		u, _ := weburl.Parse(address)
		if u == nil {
			entry.Done, entry.Skipped = true, recipe.InvalidURL
			continue
		}
		if refusal := r.Collector.PassesOver(r.Agent, u); refusal != nil {
			r.note(fault{Refusal: refusal})
			return nil //nolint:nilerr // The round has noted it, and the rest waits.
		}
		refusal := recipe.AsRefusal(panics.Contain(r.Log, func() error { return r.visit(ctx, u, entry) }))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		entry.TriedAt, entry.Skipped = time.Now().UTC(), ""
		if refusal != nil {
			entry.Skipped = refusal.Reason
		}
		switch {
		case refusal == nil, refusal.Reason == recipe.OptedOut:
			entry.Done = true
		case refusal.Reason.Circumstantial():
			entry.Failures++
			r.note(fault{Refusal: refusal})
			return nil
		case r.Gate.Refuses(r.Agent, u) != nil:
			// Robots.txt says so, and asking it again at the next poll costs the site nothing.
		case isUnreachable(refusal):
			entry.Failures++
			entry.Done = entry.Failures >= maxFailures
		default:
			entry.Done = true
		}
	}
	return nil
}

func isUnreachable(refusal *recipe.Refusal) bool {
	return refusal.Reason == recipe.Unreachable || refusal.Reason == recipe.RobotsUnreachable
}

// visit makes or refreshes the copy of a listed page. It sends nothing for one that is up to date.
func (r *round) visit(ctx context.Context, u *url.URL, listed *feeds.Entry) (err error) {
	held, _ := r.Collector.Known(r.Agent, u)
	if held == nil {
		held, err = r.Collector.Collect(ctx, r.Agent, u, nil)
	} else if held.Agent == r.Agent.Role && held.SeenAt.Before(listed.OutdatesBefore) {
		err = r.Collector.Refresh(ctx, held, nil)
		held = r.Copies.Entry(held.ID)
	}
	if held == nil {
		return err
	}
	listed.Copy = held.ID
	if err != nil || held.Agent != r.Agent.Role {
		return err
	}
	content, err := r.Copies.Content(ctx, held.ID)
	if err != nil {
		return err
	}
	if content.Recipe.PublishedAt.IsZero() && !listed.Published.IsZero() {
		err := r.Copies.Rebuild(ctx, held.ID, func(c cache.Content) (*recipe.Recipe, error) {
			c.Recipe.PublishedAt = listed.Published
			return &c.Recipe, nil
		})
		if err != nil {
			return err
		}
	}
	return r.keepThumbnail(ctx, held, content.ThumbnailSource())
}

func (r *round) keepThumbnail(ctx context.Context, held *cache.Entry, image string) error {
	u, _ := weburl.Parse(image)
	if u == nil || u.String() == held.ThumbnailOf {
		return nil
	}
	jpeg, err := r.makeThumbnail(ctx, u)
	if err == nil {
		return r.Copies.SetThumbnail(ctx, held.ID, u.String(), jpeg)
	}
	r.Log.Info("a copy gets no thumbnail", "page", held.URL, "cause", err)
	if refusal, ok := errors.AsType[*recipe.Refusal](err); ok && (refusal.Reason.Circumstantial() || isUnreachable(refusal)) {
		return errImageLater
	}
	return nil
}

func (r *round) makeThumbnail(ctx context.Context, u *url.URL) ([]byte, error) {
	// An image host's long Crawl-delay must not hold up the feed.
	ctx, cancel := context.WithTimeout(ctx, 10*fetch.Timeout)
	defer cancel()
	var jpeg []byte
	var unusable error
	_, err := r.Gate.Get(ctx, fetch.Request{Agent: r.Agent, URL: u, Accept: thumbnail.Accept, Use: func(response *fetch.Response) error {
		if directive, forbidden := response.Directives(r.Agent).ForbidKeeping(); forbidden {
			return recipe.Refuse(recipe.NotPermitted, "The image is marked %s.", directive)
		}
		jpeg, unusable = thumbnail.Make(response.Body)
		return nil
	}})
	return jpeg, cmp.Or(err, unusable)
}
