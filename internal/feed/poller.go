// Package feed follows the publishers that the operator chose, by feed or sitemap.
package feed

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"sync"
	"time"

	"larder/internal/clock"
	"larder/internal/kv"
	"larder/internal/panics"
	"larder/internal/store"
	"larder/internal/store/feeds"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

const (
	// lookAgain is how soon a replica notices another's new feed or death, and how long a failing store is left alone.
	lookAgain      = 2 * time.Second
	longestBackOff = 24 * time.Hour
)

// Config is what a Poller is made of.
type Config struct {
	*store.Store
	Gate      *fetch.Gate
	Collector *collect.Collector
	Agent     *fetch.Agent
	// URLs are the feeds and sites that this server's flags name.
	URLs     []string
	Interval time.Duration
	Log      *slog.Logger
}

// Poller is safe for concurrent use. Its background work happens while Run runs.
type Poller struct {
	config  Config
	flagged map[string]bool
	changed kv.Signal
	// rounds holds the cancel function of each poll under way, by feed id.
	rounds sync.Map
	// reprocess hands Run a claimed rebuilding.
	reprocess chan func(context.Context)
}

// New returns a poller, having stored the feeds that the flags name.
func New(ctx context.Context, config Config) (*Poller, error) {
	p := &Poller{config: config, flagged: map[string]bool{}, changed: kv.NewSignal(), reprocess: make(chan func(context.Context), 1)}
	for _, typed := range config.URLs {
		u, err := weburl.Typed(typed)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", typed, err)
		}
		feed, err := config.Feeds.Add(ctx, u.String(), false)
		if err != nil {
			return nil, err
		}
		p.flagged[feed.ID] = true
	}
	return p, nil
}

// Run polls each feed when it is due, side by side, until ctx ends.
func (p *Poller) Run(ctx context.Context) {
	var working sync.WaitGroup
	defer working.Wait()
	for {
		select {
		case <-time.After(p.startDue(ctx, &working)):
		case <-p.changed:
		case job := <-p.reprocess:
			working.Go(func() { job(ctx) })
		case <-ctx.Done():
			return
		}
	}
}

func (p *Poller) followed(ctx context.Context) ([]feeds.Feed, error) {
	all, err := p.config.Feeds.All(ctx)
	return slices.DeleteFunc(all, func(f feeds.Feed) bool { return !f.Listed && !p.flagged[f.ID] }), err
}

// nextPoll doubles the interval with each failure in a row, up to 64 times, and
// lengthens it to what the feed asks for. Neither makes it longer than a day.
func (p *Poller) nextPoll(feed feeds.Feed) time.Time {
	if clock.IsAhead(feed.PolledAt) {
		return time.Now()
	}
	interval := p.config.Interval
	backOff := min(interval, longestBackOff) << min(feed.Failures, 6)
	return feed.PolledAt.Add(max(interval, min(max(backOff, feed.FreshFor), longestBackOff)))
}

func (p *Poller) isDue(feed feeds.Feed) bool {
	return feed.Unfinished || !time.Now().Before(p.nextPoll(feed))
}

// startDue returns how long nothing more will be due, unless the poller is woken.
func (p *Poller) startDue(ctx context.Context, working *sync.WaitGroup) time.Duration {
	if p.config.DB.Current() != nil {
		// The gate would refuse, and the feed would be blamed.
		return lookAgain
	}
	followed, err := p.followed(ctx)
	rest := longestBackOff
	if err != nil || p.config.DB.Replicated() {
		rest = lookAgain
	}
	// Feeds of one site take turns, and one with a backlog goes last.
	slices.SortFunc(followed, func(a, b feeds.Feed) int { return a.PolledAt.Compare(b.PolledAt) })
	for _, unfinished := range []bool{false, true} {
		for _, feed := range followed {
			if _, running := p.rounds.Load(feed.ID); running || feed.Unfinished != unfinished {
				continue
			}
			if p.isDue(feed) {
				p.start(ctx, feed, working)
			} else {
				rest = min(rest, time.Until(p.nextPoll(feed)))
			}
		}
	}
	return rest
}

func (p *Poller) start(ctx context.Context, feed feeds.Feed, working *sync.WaitGroup) {
	site, err := url.Parse(feed.URL)
	if err != nil {
		return
	}
	ctx, release, claimed, _ := p.config.DB.TryClaim(ctx, "poll "+weburl.Registrable(site.Hostname()))
	if !claimed {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	p.rounds.Store(feed.ID, cancel)
	working.Go(func() {
		defer p.changed.Raise()
		defer p.rounds.Delete(feed.ID)
		defer release()
		defer cancel()
		err := panics.Contain(p.config.Log, func() error { return p.poll(ctx, feed.ID, site) })
		if err != nil && ctx.Err() == nil && !errors.Is(err, kv.ErrNotFound) {
			p.config.Log.Error("a poll could not be recorded", "feed", feed.URL, "error", err)
			// The feed is still due, and must not be read again and again meanwhile.
			clock.Sleep(ctx, max(lookAgain, min(p.config.Interval, time.Minute)))
		}
	})
}
