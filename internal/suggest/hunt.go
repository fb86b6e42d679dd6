package suggest

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/search"
	"larder/internal/weburl"
)

const (
	// slowCandidate is the longest that a candidate runs alone before the next one starts.
	slowCandidate = 2 * time.Second
	// maxResults bounds the search results that are looked at, known ones included.
	maxResults = 20
	// untriedMemory is how long a dish is left alone when its search had more results than it could try.
	untriedMemory = 10 * time.Minute
)

// hunt is one dish's search and the fetches that follow.
type hunt struct {
	*run
	target    *target
	allowance *budget.Dish
	query     search.Query
	// attachTo is the key under which what this query finds is kept.
	attachTo string
}

func (r *run) newHunt(t *target, allowance *budget.Dish, copyFiltered bool) *hunt {
	h := &hunt{run: r, target: t, allowance: allowance, query: t.query, attachTo: t.key}
	if variant := r.cook.Variant(); variant != "" && (copyFiltered || t.dish != nil && r.cook.Conflicts(t.dish)) {
		h.query.Text, h.attachTo = variant+" "+t.query.Text, t.variantKey
	}
	return h
}

// subject names the query in the store's memory.
func (h *hunt) subject() string { return "dish " + h.attachTo + " " + spelling(h.query.Text) }

// start runs the hunt, or joins the same one of another request. The trail is never nil.
func (h *hunt) start(ctx context.Context) (*trail, error) {
	own := &trail{}
	switch memory := h.config.Store.Recall(h.subject()); {
	case memory != nil:
		return own, memory.Refusal()
	case h.config.Providers == nil:
		return own, errNoSearch
	case h.target.query.Text == "":
		return own, errNoResults
	}
	key := h.subject() + " " + h.cook.FilterKey()
	shared, err := h.hunts.Do(ctx, key, func(ctx context.Context) (*trail, error) {
		release, err := h.config.Store.Claim(ctx, key)
		if err != nil {
			return own, err
		}
		defer release()
		return own, h.lead(ctx, own)
	})
	return cmp.Or(shared, own), err
}

func (h *hunt) lead(ctx context.Context, found *trail) error {
	// Another request, here or on a replica, may have finished this hunt just now.
	if best := h.shelf(h.target).best; best != nil {
		found.win(best, FromCopy)
		return nil
	}
	if memory := h.config.Store.Recall(h.subject()); memory != nil {
		return memory.Refusal()
	}
	if refusal := h.config.Gate.Saturated(); refusal != nil {
		return refusal
	}
	if !h.allowance.Search() {
		return errNoResults
	}
	results, err := h.config.Providers.Search(ctx, h.query)
	if err != nil {
		return err
	}
	found.rest = distinctURLs(results)
	h.taken.vary(found.rest)
	if err = h.try(ctx, found); err != nil && ctx.Err() == nil {
		h.rememberNoResult(ctx, found, recipe.AsRefusal(err))
	}
	return err
}

func distinctURLs(results []string) (urls []*url.URL) {
	for _, result := range results[:min(len(results), maxResults)] {
		if u, err := weburl.Parse(result); err == nil && !slices.ContainsFunc(urls, func(other *url.URL) bool { return *other == *u }) {
			urls = append(urls, u)
		}
	}
	return urls
}

func (h *hunt) rememberNoResult(ctx context.Context, found *trail, cause *recipe.Refusal) {
	if cause.Reason.Circumstantial() {
		return
	}
	// Robots.txt may be the cause, so the memory is short beside its greatest age.
	period := h.config.Gate.RobotsMaxAge() / 4
	if cause.RetryAfter > 0 {
		period = min(period, cause.RetryAfter)
	}
	if len(found.rest) > 0 {
		period = min(period, untriedMemory)
	}
	err := h.config.Store.Remember(ctx, h.subject(), cache.Memory{
		Dish: true, Reason: cause.Reason, Detail: cause.Detail, Passing: cause.RetryAfter > 0, Until: time.Now().Add(period),
	})
	if err != nil && ctx.Err() == nil {
		h.config.Log.Error("a dish without a result could not be remembered", "error", err)
	}
}

type result struct {
	attempt *attempt
	host    string
	entry   *cache.Entry
	err     error
}

// try takes the trail's remaining results in order, starts the next when one
// fails or is slow, and stops at the first good one.
func (h *hunt) try(ctx context.Context, found *trail) error {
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
			if res.err == nil {
				found.winWith(res.attempt, res.entry)
				return nil
			}
			h.refuse(found, res.attempt, recipe.AsRefusal(res.err))
		case <-slow:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// startNext starts on the next result that is not known to be refused, and returns it or nil.
// Only a page that has to be fetched takes a slot.
func (h *hunt) startNext(ctx context.Context, found *trail, busyHosts map[string]bool, results chan<- result) *url.URL {
	for ctx.Err() == nil {
		// A host takes one request at a time, so a second page of a slow one would only be sent in vain.
		next := slices.IndexFunc(found.rest, func(u *url.URL) bool { return !busyHosts[u.Hostname()] })
		if next < 0 {
			break
		}
		u := found.rest[next]
		entry, refusal := h.config.Collector.Known(h.config.Agent, u)
		if earlier, ok := h.failed.Load(u.String()); ok && refusal == nil && entry == nil {
			refusal, _ = earlier.(*recipe.Refusal)
		}
		if refusal != nil {
			h.refuse(found, found.begin(u, false), refusal)
			found.rest = slices.Delete(found.rest, next, next+1)
			continue
		}
		var sent func()
		if entry == nil {
			var ok bool
			if sent, ok = h.allowance.Candidate(); !ok {
				break
			}
		}
		a := found.begin(u, entry == nil)
		found.rest = slices.Delete(found.rest, next, next+1)
		go func() {
			entry, err := h.examine(ctx, u, sent)
			results <- result{a, u.Hostname(), entry, err}
		}()
		return u
	}
	return nil
}

func (h *hunt) refuse(found *trail, a *attempt, refusal *recipe.Refusal) {
	found.refuse(a, refusal)
	h.config.Skipped(refusal.Reason)
}

// examine returns the copy of a page if it is the dish and passes the filters. A page that does not is still kept.
func (h *hunt) examine(ctx context.Context, u *url.URL, sent func()) (*cache.Entry, error) {
	entry, err := h.config.Collector.Collect(ctx, h.config.Agent, u, sent)
	if err != nil {
		if ctx.Err() == nil {
			h.failed.Store(u.String(), recipe.AsRefusal(err))
		}
		return nil, err
	}
	if !h.target.onTopic(entry) {
		return nil, errOffTopic
	}
	if !slices.Contains(entry.Dishes, h.attachTo) {
		if err := h.config.Store.Attach(ctx, entry.ID, h.attachTo); err != nil {
			return nil, err
		}
	}
	if profile := h.config.Index.Profile(entry.ID); profile != nil {
		if _, passes := h.cook.Fit(profile); !passes {
			return nil, errFiltered
		}
	}
	if !h.config.Revalidator.Ready(ctx, entry.ID) {
		return nil, cmp.Or(ctx.Err(), error(cmp.Or(h.config.Gate.Refuses(h.config.Agent, u), errHeldBack)))
	}
	return entry, nil
}
