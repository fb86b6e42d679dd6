package suggest

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/panics"
	"larder/internal/recipe"
)

// slowCandidate is the longest that a candidate runs alone before the next one starts.
const slowCandidate = 2 * time.Second

type result struct {
	attempt *attempt
	host    string
	entry   *cache.Entry
	err     error
}

// try takes the progress's remaining results in order, starts the next when one
// fails, fits badly or is slow, and stops at the first good one.
func (h *hunt) try(ctx context.Context, found *progress) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	patience := min(slowCandidate, budget.TimeLeft(ctx)/budget.CandidatesPerDish)
	results := make(chan result, maxResults)
	busyHosts := map[string]bool{}
	for {
		var slow <-chan time.Time
		if u := h.startNext(ctx, found, busyHosts, results); u != nil {
			busyHosts[u.Hostname()] = true
			slow = time.After(patience)
		}
		if len(busyHosts) == 0 {
			return found.verdict()
		}
		select {
		case res := <-results:
			delete(busyHosts, res.host)
			h.end(found, res.attempt, res.entry, recipe.AsRefusal(res.err))
			if res.err == nil {
				return nil
			}
		case <-slow:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// startNext starts on the next result that is not known to be refused, and returns it or nil.
// Only a page that has to be fetched takes a slot.
func (h *hunt) startNext(ctx context.Context, found *progress, busyHosts map[string]bool, results chan<- result) *url.URL {
	for ctx.Err() == nil {
		next := h.pick(found.rest, busyHosts)
		if next < 0 {
			break
		}
		u := found.rest[next]
		entry, refusal := h.config.Collector.Known(h.config.Agent, u)
		if earlier, ok := h.failed.Load(u.String()); ok && refusal == nil && entry == nil {
			refusal, _ = earlier.(*recipe.Refusal)
		}
		if refusal != nil {
			h.end(found, found.begin(u, false), nil, refusal)
			found.rest = slices.Delete(found.rest, next, next+1)
			continue
		}
		var sent func()
		if entry == nil {
			var ok bool
			sent, ok = h.allowance.Candidate()
			if !ok {
				break
			}
		}
		a := found.begin(u, entry == nil)
		found.rest = slices.Delete(found.rest, next, next+1)
		go func() {
			res := result{attempt: a, host: u.Hostname()}
			res.err = panics.Contain(h.config.Log, func() (err error) {
				res.entry, err = h.examine(ctx, u, sent)
				return err
			})
			results <- res
		}()
		return u
	}
	return nil
}

// pick returns the index of the best result whose host is free, else of the one with the shortest
// wait, or -1. It looks no further down than the hunt could have gone anyway.
func (h *hunt) pick(rest []*url.URL, busyHosts map[string]bool) int {
	picked, shortest, looked := -1, time.Duration(0), 0
	for i, u := range rest {
		// A host takes one request at a time, so a second page of a slow one would only be sent in vain.
		if busyHosts[u.Hostname()] {
			continue
		}
		wait := h.config.Collector.Wait(h.config.Agent, u)
		if wait <= h.config.Agent.LeastGap {
			return i
		}
		if picked < 0 || wait < shortest {
			picked, shortest = i, wait
		}
		looked++
		if looked == budget.CandidatesPerDish {
			break
		}
	}
	return picked
}

// end records what a page gave, and counts a refusal for the operator.
func (h *hunt) end(found *progress, a *attempt, entry *cache.Entry, refusal *recipe.Refusal) {
	found.end(a, entry, refusal)
	if refusal != nil {
		h.countRefusal(a.url, refusal.Reason)
	}
}

// examine returns the copy of a page, and why it does not end the hunt. A page that does not is still kept.
func (h *hunt) examine(ctx context.Context, u *url.URL, sent func()) (*cache.Entry, error) {
	entry, err := h.config.Collector.Collect(ctx, h.config.Agent, u, sent)
	if err != nil {
		if ctx.Err() == nil {
			h.failed.Store(u.String(), recipe.AsRefusal(err))
		}
		return nil, err
	}
	if sent != nil {
		h.fetched.Store(entry.ID, true)
	}
	// Our own dishes take other titles too, which marks the dish as searched and the copy as one that we chose.
	if (h.target.shared() || h.target.onTopic(entry)) && !slices.Contains(entry.Dishes, h.attachTo) {
		if err := h.config.Copies.Attach(ctx, entry.ID, h.attachTo); err != nil {
			return entry, err
		}
	}
	if err := h.review(entry); err != nil {
		return entry, err
	}
	if !h.config.Revalidator.Ready(ctx, entry.ID) {
		return entry, cmp.Or(ctx.Err(), error(cmp.Or(h.config.Gate.Refuses(h.config.Agent, u), h.whyHeldBack(entry.ID))))
	}
	return entry, nil
}
