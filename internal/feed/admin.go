package feed

import (
	"context"
	"slices"
	"strings"
	"time"

	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/weburl"
)

// Followed is a feed or site, as the admin sees it.
type Followed struct {
	ID         string                `json:"id" doc:"Names the feed in other calls."`
	URL        string                `json:"url" doc:"The address, as it was added."`
	Source     string                `json:"source,omitempty" doc:"The feed that is read, or the word sitemaps. Absent until that is known."`
	PolledAt   time.Time             `json:"polled_at,omitzero" required:"false" doc:"When it was last polled."`
	NextPollAt time.Time             `json:"next_poll_at,omitzero" required:"false" doc:"When it is polled next."`
	Pending    int                   `json:"pending" doc:"Listed pages that are still to be visited."`
	Copies     int                   `json:"copies" doc:"Listed pages whose copies are held."`
	Skipped    map[recipe.Reason]int `json:"skipped,omitempty" doc:"Listed pages that gave none, counted by reason."`
	Failures   int                   `json:"failures" doc:"Failed polls in a row. Each doubles the interval."`
	Reason     recipe.Reason         `json:"reason,omitempty" doc:"The code for last_error."`
	LastError  string                `json:"last_error,omitempty" doc:"What went wrong in the last poll, also if it went on."`
}

func (p *Poller) describe(ctx context.Context, feed feeds.Feed) (Followed, error) {
	f := Followed{
		ID: feed.ID, URL: feed.URL, Source: feed.Source, PolledAt: feed.PolledAt,
		Skipped:  feed.Skipped,
		Failures: feed.Failures, Reason: feed.Error, LastError: feed.ErrorDetail,
	}
	if feed.Source == "" && !feed.DiscoveredAt.IsZero() {
		f.Source = "sitemaps"
	}
	if !feed.PolledAt.IsZero() {
		f.NextPollAt = p.nextPoll(feed)
	}
	if refusal := p.config.Copies.Barred(feed.URL); refusal != nil {
		f.Reason, f.LastError = refusal.Reason, refusal.Detail
	}
	// Counted now, since an opt-out or a withdrawal does not wait for the next poll.
	progress, err := p.config.Feeds.Progress(ctx, feed)
	for _, entry := range progress.Entries {
		if !entry.Done {
			f.Pending++
		}
		if p.config.Copies.Entry(entry.Copy) != nil {
			f.Copies++
		}
	}
	return f, err
}

// List returns what is followed, ordered by URL.
func (p *Poller) List(ctx context.Context) ([]Followed, error) {
	feeds, err := p.followed(ctx)
	list := []Followed{}
	for _, feed := range feeds {
		followed, err := p.describe(ctx, feed)
		if err != nil {
			return nil, err
		}
		list = append(list, followed)
	}
	slices.SortFunc(list, func(a, b Followed) int { return strings.Compare(a.URL, b.URL) })
	return list, err
}

// Add follows a feed or site from now on. It refuses one that has opted out.
func (p *Poller) Add(ctx context.Context, typed string) (Followed, error) {
	u, err := weburl.Typed(typed)
	if err != nil {
		return Followed{}, err
	}
	if refusal := p.config.Copies.Barred(u.String()); refusal != nil {
		return Followed{}, refusal
	}
	defer p.changed.Raise()
	feed, err := p.config.Feeds.Add(ctx, u.String(), true)
	if err != nil {
		return Followed{}, err
	}
	return p.describe(ctx, feed)
}

// Remove stops following a feed, or returns kv.ErrNotFound. One that a flag names comes back at the next start.
func (p *Poller) Remove(ctx context.Context, id string) error {
	if err := p.config.Feeds.Remove(ctx, id); err != nil {
		return err
	}
	if round, running := p.rounds.Load(id); running {
		round.(context.CancelFunc)()
	}
	return nil
}
