package suggest

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/web/search"
)

// dig is the fetching of one search. Where a hunt stops at the first good page, a dig keeps all
// three candidates of each query. A provider's results are never stored, so going deeper means
// sending a query again and passing over the pages that are known by then.
type dig struct {
	*run
	search Search

	// mu guards begun, which holds the pages that one of the queries has taken.
	mu    sync.Mutex
	begun map[url.URL]bool
}

// drainedMemory is how long a query is left alone once all its results are known.
const drainedMemory = 7 * 24 * time.Hour

// depthSubject names in the store's memory how far a query has been followed. An outcome
// that is Passing has results left. Which are worth a visit depends on the foods excluded.
func (d *dig) depthSubject(l lead) string {
	return d.inLanguage("depth "+spelling(l.query.Text)) + " " + d.cook.ExcludeKey()
}

// isUntried reports whether sending a query could give a page that was not tried.
func (d *dig) isUntried(l lead) bool {
	if depth := d.config.Copies.Recall(d.depthSubject(l)); depth != nil {
		return depth.Passing
	}
	miss := d.config.Copies.Recall(d.huntFor(l).subject())
	return miss == nil || miss.Reason != recipe.NoCandidates
}

// isNew reports whether a search may send a query without being asked for more.
func (d *dig) isNew(l lead) bool {
	return d.config.Copies.Recall(d.depthSubject(l)) == nil && d.config.Copies.Recall(d.huntFor(l).subject()) == nil &&
		(!l.sideways || d.held(l.target).best == nil)
}

func (d *dig) isDue(l lead) bool {
	if d.search.FetchMore {
		return d.isUntried(l)
	}
	return d.isNew(l)
}

func (d *dig) hasUntried() bool {
	for l := range d.leads(true) {
		if d.isUntried(l) {
			return true
		}
	}
	return false
}

// pick returns the queries of this request: the first six, or for more, the first six that are not drained.
func (d *dig) pick() (leads []lead) {
	for l := range d.leads(d.search.FetchMore) {
		if !d.search.FetchMore || d.isUntried(l) {
			leads = append(leads, l)
		}
		if len(leads) == budget.MaxDishes {
			break
		}
	}
	return leads
}

func (d *dig) fetch(ctx context.Context) {
	ctx, cancel := d.spend.Context(ctx)
	defer cancel()
	leads := surveyed(ctx, d.run, d.pick, func(l lead) *target { return l.target })
	d.begun = map[url.URL]bool{}
	d.sideBySide(ctx, len(leads), func(ctx context.Context, i int, allowance *budget.Dish) outcome {
		return d.follow(ctx, leads[i], allowance)
	}, d.add)
}

func (d *dig) huntFor(l lead) *hunt {
	h := &hunt{run: d.run, target: l.target, query: l.query, attachTo: l.key}
	if d.search.FetchMore && l.shared() {
		// Anyone can have a page far down a dish's results, and ask for more until it is reached.
		h.attachTo = typedName + " " + l.key
	}
	return h
}

// follow sends one query, or joins the request that is sending it. The outcome only says why that failed, if it did.
func (d *dig) follow(ctx context.Context, l lead, allowance *budget.Dish) outcome {
	if heldBack := d.held(l.target).heldBack; heldBack != nil {
		d.awaitHeldBack(ctx, heldBack)
	}
	if !d.isDue(l) {
		return outcome{}
	}
	h, words := d.huntFor(l), d.words()
	h.allowance, h.judge = allowance, h.judgeByTarget
	h.titleCost = func(title string) int { return d.cook.ResultCost(words, title) }
	found, err := d.share(ctx, d.depthSubject(l), func(ctx context.Context, own *progress) error {
		// Another request, here or on a replica, may have done this just now.
		if !d.isDue(l) {
			return nil
		}
		if err := h.ask(ctx, own); err != nil {
			return err
		}
		d.gather(ctx, h, own)
		return d.rememberDepth(ctx, l, own)
	})
	h.noteFetched(found)
	if err != nil {
		return d.failure(l.target, recipe.AsRefusal(err), found)
	}
	return outcome{}
}

// gather fetches a query's candidates side by side. Once one has given a copy, it waits only briefly for the others.
func (d *dig) gather(ctx context.Context, h *hunt, found *progress) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, busyHosts := make(chan result, maxResults), map[string]bool{}
	var tired <-chan time.Time
	for {
		d.startAll(ctx, h, found, busyHosts, results)
		if len(busyHosts) == 0 {
			return
		}
		select {
		case res := <-results:
			delete(busyHosts, res.host)
			h.end(found, res.attempt, res.entry, recipe.AsRefusal(res.err))
			if found.winner != nil {
				tired = time.After(slowCandidate)
			}
		case <-tired:
			return
		case <-ctx.Done():
			return
		}
	}
}

// startAll starts on as many results as the allowance has room for, less those that need no visit from this query.
func (d *dig) startAll(ctx context.Context, h *hunt, found *progress, busyHosts map[string]bool, results chan<- result) {
	d.mu.Lock()
	defer d.mu.Unlock()
	found.rest = slices.DeleteFunc(found.rest, func(u *url.URL) bool {
		entry, _ := d.config.Collector.Known(d.config.Agent, u)
		// A dish's own query gives its key to the copies that it finds, whoever fetched them.
		needsNothing := entry != nil && d.config.Revalidator.Servable(entry.ID) && (isTyped(h.attachTo) || slices.Contains(entry.Dishes, h.attachTo))
		return needsNothing || d.begun[*u]
	})
	for u := h.startNext(ctx, found, busyHosts, results); u != nil; u = h.startNext(ctx, found, busyHosts, results) {
		busyHosts[u.Hostname()], d.begun[*u] = true, true
	}
}

// rememberDepth notes whether a query has results left, and returns the refusal that cut it short, if one did.
func (d *dig) rememberDepth(ctx context.Context, l lead, found *progress) error {
	depth, period := cache.Outcome{Dish: true}, d.searchMemory()
	depth.Passing = slices.ContainsFunc(found.rest, func(u *url.URL) bool {
		entry, refusal := d.config.Collector.Known(d.config.Agent, u)
		return entry == nil && refusal == nil
	})
	var cause error
	for _, a := range found.attempts {
		switch {
		case a.copyID != "":
		case a.refusal == nil:
			depth.Passing = true
		case cutShort(a.refusal.Reason):
			depth.Passing, cause = true, a.refusal
		case a.refusal.RetryAfter > 0:
			period = min(period, a.refusal.RetryAfter)
		}
	}
	cause = cmp.Or(ctx.Err(), cause)
	if cause != nil && found.winner == nil {
		// Asking again may find what this request could not.
		return cause
	}
	if found.winner != nil && !depth.Passing && period == d.searchMemory() {
		period = drainedMemory
	}
	if found.incomplete {
		period = min(period, search.IncompleteMemory)
	}
	depth.Until = time.Now().Add(period)
	d.remember(context.WithoutCancel(ctx), d.depthSubject(l), depth)
	return cause
}
