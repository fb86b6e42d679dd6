package suggest

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/web/search"
	"larder/internal/weburl"
)

const (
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
	// judge says why a copy does not end the hunt. It is called from any goroutine.
	judge func(*cache.Entry, *rank.Profile) *recipe.Refusal
	// needless reports whether another request has done the work by now.
	needless func() bool
	// titleCost, unless nil, is lower for a search result whose title promises more.
	titleCost func(title string) int
}

// newHunt searches for a variant where the dish itself, or every copy of it, fails the filters.
func (r *run) newHunt(t *target, copyFiltered bool) *hunt {
	h := &hunt{run: r, target: t, query: t.query, attachTo: t.key}
	if variant := r.cook.Variant(); variant != "" && (copyFiltered || r.needsVariant(t)) {
		h.query.Text, h.attachTo = variant+" "+t.query.Text, r.variantKey(t)
	}
	return h
}

// subject names the query in the store's memory.
func (h *hunt) subject() string { return "dish " + h.attachTo + " " + spelling(h.query.Text) }

// ownSubject names the query as sent for this cook, since what fails one cook's filters may pass another's.
func (h *hunt) ownSubject() string { return h.subject() + " for " + h.cook.Key() }

// searched reports whether the query has been sent before, and gave a copy or is remembered.
func (h *hunt) searched() bool {
	return len(h.config.Copies.EntriesFor(h.attachTo)) > 0 || h.config.Copies.Recall(h.subject()) != nil
}

// pursue hunts until accept takes a copy that the judge has passed. The progress is never nil.
func (h *hunt) pursue(ctx context.Context, accept func(*cache.Entry) error) (*progress, error) {
	found, err := h.start(ctx)
	for h.noteFetched(found); err == nil && found.winner != nil; h.noteFetched(found) {
		err = h.review(found.winner)
		if err == nil {
			err = accept(found.winner)
		}
		if err == nil {
			break
		}
		// The shared result is of no use to this answer, so go on alone with the other results.
		found = found.without(recipe.AsRefusal(err))
		err = h.try(ctx, found)
	}
	return found, err
}

func (h *hunt) noteFetched(found *progress) {
	for _, id := range found.fetchedCopies() {
		h.fetched.Store(id, true)
	}
}

// review is the judge's verdict on a copy.
func (h *hunt) review(entry *cache.Entry) error {
	profile := h.config.Index.Profile(entry.ID)
	if profile == nil {
		return errNotIndexed
	}
	if refusal := h.judge(entry, profile); refusal != nil {
		return refusal
	}
	return nil
}

// start runs the hunt, or joins the same one of another request.
func (h *hunt) start(ctx context.Context) (*progress, error) {
	switch memory := h.config.Copies.Recall(h.subject()); {
	case memory != nil:
		return &progress{}, memory.Refusal()
	case h.config.Providers == nil:
		return &progress{}, errNoSearch
	case h.target.query.Text == "":
		return &progress{}, errNoResults
	}
	return h.share(ctx, h.subject(), h.lead)
}

// share does the work under a key that no replica has meanwhile, or joins the request that is doing it. The progress is never nil.
func (s *Suggester) share(ctx context.Context, key string, work func(context.Context, *progress) error) (*progress, error) {
	own := &progress{}
	shared, err := s.hunts.Do(ctx, key, func(ctx context.Context) (*progress, error) {
		ctx, release, err := s.config.DB.Claim(ctx, key)
		if err != nil {
			return own, err
		}
		defer release()
		return own, work(ctx, own)
	})
	return cmp.Or(shared, own), err
}

func (h *hunt) lead(ctx context.Context, found *progress) error {
	// Another request, here or on a replica, may have finished this hunt just now.
	if h.needless() {
		return nil
	}
	if memory := h.config.Copies.Recall(h.subject()); memory != nil {
		return memory.Refusal()
	}
	if err := h.ask(ctx, found); err != nil {
		return err
	}
	err := h.try(ctx, found)
	if err != nil && ctx.Err() == nil {
		h.rememberNoResult(ctx, found, recipe.AsRefusal(err))
	}
	return err
}

// ask sends the query, and leaves its results in the progress, the most promising first.
func (h *hunt) ask(ctx context.Context, found *progress) error {
	if refusal := h.config.Gate.Saturated(); refusal != nil {
		return refusal
	}
	// A search is no use to someone who may not fetch what it finds.
	if err := h.config.Fetches.Check(ctx); err != nil {
		return err
	}
	if err := h.config.Searches.Spend(ctx); err != nil {
		return err
	}
	if !h.allowance.Search() {
		return errNoResults
	}
	results, err := h.config.Providers.Find(ctx, h.query)
	if err != nil {
		if results.Incomplete {
			h.rememberMiss(ctx, recipe.AsRefusal(err), search.IncompleteMemory)
		}
		return err
	}
	if h.titleCost != nil {
		results.Hits = byPromise(results.Hits, h.titleCost)
	}
	found.rest, found.incomplete = distinctURLs(results.Hits), results.Incomplete
	h.shown.vary(found.rest)
	return nil
}

// byPromise lets a title move a hit past a few of the provider's better ones, and drops those that are not worth a visit.
func byPromise(hits []search.Hit, titleCost func(string) int) []search.Hit {
	costs := make(map[string]int, len(hits))
	for place, hit := range hits {
		costs[hit.URL] = place + titleCost(hit.Title)
	}
	hits = slices.DeleteFunc(slices.Clone(hits), func(hit search.Hit) bool { return costs[hit.URL] >= rank.Hopeless })
	return slices.SortedStableFunc(slices.Values(hits), func(a, b search.Hit) int { return costs[a.URL] - costs[b.URL] })
}

func distinctURLs(results []search.Hit) (urls []*url.URL) {
	for _, result := range results[:min(len(results), maxResults)] {
		if u, err := weburl.Parse(result.URL); err == nil && !slices.ContainsFunc(urls, func(other *url.URL) bool { return *other == *u }) {
			urls = append(urls, u)
		}
	}
	return urls
}

func (h *hunt) rememberNoResult(ctx context.Context, found *progress, cause *recipe.Refusal) {
	if cause.Reason.Circumstantial() {
		return
	}
	h.countEmptyQuery()
	period := h.searchMemory()
	if cause.RetryAfter > 0 {
		period = min(period, cause.RetryAfter)
	}
	if len(found.rest) > 0 {
		period = min(period, untriedMemory)
	}
	if found.incomplete {
		period = min(period, search.IncompleteMemory)
	}
	h.rememberMiss(ctx, cause, period)
}

func (h *hunt) rememberMiss(ctx context.Context, cause *recipe.Refusal, period time.Duration) {
	h.remember(ctx, h.subject(), cache.Outcome{
		Dish: true, Reason: cause.Reason, Detail: cause.Detail, Passing: cause.RetryAfter > 0, Until: time.Now().Add(period),
	})
}

// remember stores what only spares work later, so a failure is logged and no more.
func (s *Suggester) remember(ctx context.Context, subject string, memory cache.Outcome) {
	if err := s.config.Copies.Remember(ctx, subject, memory); err != nil && ctx.Err() == nil {
		s.config.Log.Error("the outcome of a search could not be remembered", "error", err)
	}
}

// searchMemory is how long a search that gave nothing is left alone. Robots.txt may
// be the cause, so it is short beside that file's greatest age.
func (s *Suggester) searchMemory() time.Duration { return s.config.Gate.RobotsMaxAge() / 4 }
