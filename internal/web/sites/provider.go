// Package sites finds dishes without a search service, by the addresses in the
// sitemaps of the sites that the operator listed.
package sites

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/budget"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/web/fetch"
	"larder/internal/web/search"
	"larder/internal/weburl"
)

// Config is what a Provider is made of.
type Config struct {
	*store.Store
	Gate  *fetch.Gate
	Agent *fetch.Agent
	Log   *slog.Logger
}

// Provider is a search.Provider. It is safe for concurrent use.
type Provider struct {
	sites []*site
	steps budget.Shared[struct{}]
}

// New returns a provider for these domains or site URLs. It sends nothing until it is asked.
func New(config Config, typed []string) (*Provider, error) {
	p := &Provider{}
	for _, text := range typed {
		u, err := weburl.Typed(text)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", text, err)
		}
		home := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}
		if !slices.ContainsFunc(p.sites, func(s *site) bool { return *s.url == *home }) {
			p.sites = append(p.sites, &site{Config: config, url: home, sitemaps: map[string]*sitemap{}})
		}
	}
	return p, nil
}

// Name is the provider's label.
func (p *Provider) Name() string { return "sites" }

func (p *Provider) willing() []*site {
	return slices.DeleteFunc(slices.Clone(p.sites), func(s *site) bool {
		return s.Copies.OptOutOf(s.url.Hostname()) != nil || s.Copies.HiddenSite(s.url.Hostname()) != nil
	})
}

// Covers reports whether an address names the dish, or one in an unread sitemap might.
func (p *Provider) Covers(q search.Query) bool {
	q.Text = q.Names[0]
	key := fmt.Sprint(q.Text, q.OfFoods)
	return p.Unsurveyed() || slices.ContainsFunc(p.willing(), func(s *site) bool {
		v := s.look()
		covered, known := v.covered.Load(key)
		if !known {
			covered = len(lookUp(q, slices.Concat(v.fresh, v.stale))) > 0
			v.covered.Store(key, covered)
		}
		return covered == true
	})
}

// Unsurveyed reports whether a sitemap is unread that could be read now.
func (p *Provider) Unsurveyed() bool {
	return slices.ContainsFunc(p.willing(), func(s *site) bool { return s.look().next != "" && s.obstructed() == nil })
}

// Survey reads sitemaps until one names the dish or all are read.
func (p *Provider) Survey(ctx context.Context, q search.Query) { p.survey(ctx, p.willing(), q) }

var errFound = errors.New("found")

// survey reads nothing when a sitemap read today names the dish. It returns what stopped each site.
func (p *Provider) survey(ctx context.Context, sites []*site, q search.Query) (obstacles []error) {
	obstacles = make([]error, len(sites))
	if slices.ContainsFunc(sites, func(s *site) bool { return len(lookUp(q, s.look().fresh)) > 0 }) {
		return obstacles
	}
	group, searching := errgroup.WithContext(ctx)
	for i, s := range sites {
		group.Go(func() error {
			obstacles[i] = p.readUntilFound(searching, s, q)
			if errors.Is(obstacles[i], errFound) {
				return errFound
			}
			return nil
		})
	}
	_ = group.Wait()
	return obstacles
}

// Search reads sitemaps for half of the time left, since the pages need the rest.
func (p *Provider) Search(ctx context.Context, q search.Query) ([]search.Hit, error) {
	sites := p.willing()
	limited, cancel := context.WithTimeout(ctx, budget.TimeLeft(ctx)/2)
	defer cancel()
	obstacles := p.survey(limited, sites, q)
	var indexes []*index
	for _, s := range sites {
		v := s.look()
		indexes = slices.Concat(indexes, v.fresh, v.stale)
	}
	if pages := lookUp(q, indexes); len(pages) > 0 {
		return search.Untitled(pages), nil
	}
	return nil, whyNothing(sites, obstacles)
}

func (p *Provider) readUntilFound(ctx context.Context, s *site, q search.Query) error {
	for v := s.look(); v.next != ""; {
		if refusal := s.obstructed(); refusal != nil {
			return refusal
		}
		step := v.next
		_, err := p.steps.Do(ctx, s.url.String()+step, func(ctx context.Context) (struct{}, error) { return struct{}{}, s.read(ctx, step) })
		if err != nil {
			return err
		}
		v = s.look()
		if len(lookUp(q, v.fresh)) > 0 {
			return errFound
		}
	}
	return nil
}

// whyNothing is nil when the sites truly lack the dish, which is then remembered.
func whyNothing(sites []*site, obstacles []error) error {
	var causes []string
	pages, wait := 0, MaxAge
	for i, s := range sites {
		refusal := recipe.AsRefusal(obstacles[i])
		if refusal != nil && refusal.Reason.Circumstantial() {
			return recipe.Refuse(recipe.SearchFailed, "The sitemaps of %s are not all read yet. Ask again in a moment.", s.url.Host).For(max(refusal.RetryAfter, time.Second))
		}
		v := s.look()
		pages += v.pages
		if refusal != nil {
			causes = append(causes, s.url.Host+": "+refusal.Detail)
			wait = min(wait, s.Gate.RobotsRetry())
		} else if len(v.faults) > 0 {
			causes = append(causes, s.url.Host+": "+v.faults[0])
			wait = min(wait, time.Until(v.until))
		}
	}
	if pages > 0 || len(causes) == 0 {
		return nil
	}
	return recipe.Refuse(recipe.SearchFailed, "No sitemap could be read. %s", strings.Join(causes, " ")).For(wait)
}
