package sites

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/web/fetch"
	"larder/internal/web/listing"
	"larder/internal/web/source"
	"larder/internal/weburl"
)

const (
	// MaxAge is how long a sitemap is left alone after it was requested.
	MaxAge = 24 * time.Hour
	// maxPages bounds the memory for one site, at about 150 MB.
	maxPages = 1_000_000
)

// site is what is known of one site's sitemaps.
type site struct {
	Config
	url *url.URL

	mu       sync.Mutex
	roots    []string
	rootsAt  time.Time
	sitemaps map[string]*sitemap
	// obstacle is why the last reading could not be made at all.
	obstacle   *recipe.Refusal
	obstacleAt time.Time
	view       *view
}

type sitemap struct {
	requestedAt time.Time
	failure     string
	children    []string
	index       *index
}

// view is a site's state at one moment. It is never modified.
type view struct {
	fresh, stale []*index
	pages        int
	// next is what to read next: a sitemap, rootsStep, or "" when all is fresh.
	next   string
	faults []string
	until  time.Time
	// covered caches, by a dish's first name, whether an address names it.
	covered sync.Map
}

// rootsStep stands for reading robots.txt to learn the sitemaps.
const rootsStep = "robots.txt"

func (s *site) look() *view {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.view != nil && time.Now().Before(s.view.until) {
		return s.view
	}
	v := &view{until: time.Now().Add(MaxAge)}
	if !v.isFresh(s.rootsAt) {
		v.next = rootsStep
	}
	reached := map[string]bool{}
	for _, root := range s.roots {
		s.walk(v, reached, root, nil)
	}
	s.view = v
	return v
}

// isFresh also ends the view when what it was asked about grows old.
func (v *view) isFresh(at time.Time) bool {
	fresh := clock.Age(at) < MaxAge
	if ends := at.Add(MaxAge); fresh && ends.Before(v.until) {
		v.until = ends
	}
	return fresh
}

func (s *site) walk(v *view, reached map[string]bool, address string, indexes []string) {
	if refusal := source.RefuseNesting(indexes, address); refusal != nil {
		v.faults = append(v.faults, refusal.Detail)
		return
	}
	if reached[address] || len(reached) >= source.MaxSitemaps || v.pages >= maxPages {
		return
	}
	reached[address] = true
	known := s.sitemaps[address]
	if known != nil && v.isFresh(known.requestedAt) {
		v.fresh = append(v.fresh, known.index)
	} else {
		v.next = cmp.Or(v.next, address)
		if known == nil {
			return
		}
		v.stale = append(v.stale, known.index)
	}
	v.pages += len(known.index.pages)
	if known.failure != "" {
		v.faults = append(v.faults, known.failure)
	}
	for _, child := range known.children {
		s.walk(v, reached, child, append(slices.Clip(indexes), address))
	}
}

func (s *site) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	s.view = nil
}

// obstructed returns why the site is left alone for now, or nil.
func (s *site) obstructed() *recipe.Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.obstacle == nil || time.Since(s.obstacleAt) >= s.Gate.RobotsRetry() {
		return nil
	}
	return s.obstacle
}

// read takes one step that a view asked for.
func (s *site) read(ctx context.Context, step string) (err error) {
	if s.look().next != step {
		return nil
	}
	if step == rootsStep {
		err = s.readRoots(ctx)
	} else {
		err = s.readSitemap(ctx, step)
	}
	if refusal := recipe.AsRefusal(err); refusal != nil && !refusal.Reason.Circumstantial() {
		s.change(func() { s.obstacle, s.obstacleAt = refusal, time.Now() })
	}
	return err
}

func (s *site) readRoots(ctx context.Context) error {
	roots, err := source.Sitemaps(ctx, s.Gate, s.Agent, s.url)
	if err == nil {
		s.change(func() { s.roots, s.rootsAt = likeliestFirst(roots), time.Now() })
	}
	return err
}

func (s *site) readSitemap(ctx context.Context, address string) error {
	ctx, release, err := s.DB.Claim(ctx, "sitemap "+address)
	if err != nil {
		return err
	}
	defer release()
	// An earlier run or another replica may have read it.
	stored, err := s.Feeds.Sitemap(ctx, s.url.String(), address)
	if err != nil {
		return err
	}
	if clock.Age(stored.RequestedAt) >= MaxAge {
		stored, err = s.fetch(ctx, stored)
		if err != nil {
			return err
		}
	}
	known := &sitemap{stored.RequestedAt, stored.Failure, stored.Children, newIndex(stored.Pages)}
	s.change(func() { s.sitemaps[address] = known })
	return nil
}

// fetch keeps what was known when the request fails. Whatever was sent counts as that day's request.
func (s *site) fetch(ctx context.Context, stored feeds.Sitemap) (feeds.Sitemap, error) {
	u, err := url.Parse(stored.URL)
	if err != nil {
		return stored, err
	}
	var listed []string
	sent := false
	request := fetch.Request{Agent: s.Agent, URL: u, Validators: stored.Validators, OnSend: func() { sent = true }}
	// A sitemap is read once for everyone, so it comes out of nobody's share.
	document, err := source.Read(budget.WithPerson(ctx, budget.Person{}), s.Gate.Hop, request, func(e source.Entry) {
		if weburl.SameSite(e.URL, s.url) || weburl.SameSite(e.URL, u) {
			listed = append(listed, e.URL.String())
		}
	})
	fault := cmp.Or(recipe.AsRefusal(err), document.Fault)
	// A request that our own shutdown broke off must not leave the site without its sitemap for a day.
	if fault != nil && (fault.Reason.Circumstantial() && !sent || fault.Reason == recipe.Unavailable) {
		return stored, err
	}
	stored.RequestedAt, stored.Failure = time.Now().UTC(), ""
	if fault != nil {
		stored.Failure = fault.Detail
		s.Log.Warn("a sitemap has a fault", "sitemap", stored.URL, "reason", fault.Reason, "detail", fault.Detail)
	}
	switch {
	case err != nil || fault != nil && len(listed) == 0:
	case document.Redirect != nil:
		// A step of its own, since under a Crawl-delay the next hop may have to wait for another request.
		stored.Validators, stored.Children, stored.Pages = cache.Validators{}, []string{document.Redirect.String()}, nil
	case document.NotModified:
		stored.Validators = document.Validators
	case document.Kind == listing.SitemapIndex:
		stored.Validators, stored.Children, stored.Pages = document.Validators, likeliestFirst(listed), nil
	default:
		stored.Validators, stored.Children, stored.Pages = document.Validators, nil, listed
	}
	if !sent {
		// Forbidden by robots.txt, say: ask the gate again when that may have changed.
		stored.RequestedAt = stored.RequestedAt.Add(s.Gate.RobotsRetry() - MaxAge)
		return stored, nil
	}
	return stored, s.Feeds.SaveSitemap(context.WithoutCancel(ctx), s.url.String(), stored)
}

// likeliestFirst orders sitemaps by how likely their names say that they list recipes.
func likeliestFirst(sitemaps []string) []string {
	rank := func(address string) int {
		name := strings.ToLower(address[strings.LastIndexByte(address, '/')+1:])
		has := func(part string) bool { return strings.Contains(name, part) }
		switch {
		case slices.ContainsFunc(listSections, has):
			return 3
		case has("recipe"):
			return 0
		case has("post"):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(sitemaps, func(a, b string) int { return rank(a) - rank(b) })
	return sitemaps[:min(len(sitemaps), source.MaxSitemaps)]
}
