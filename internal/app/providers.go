package app

import (
	"context"
	"fmt"
	"time"

	"larder/internal/store/coordination"
	"larder/internal/store/usage"
	"larder/internal/web/search"
	"larder/internal/web/sites"
)

// newProviders chains the providers, the free ones first. It returns nil when there are none.
func (a *App) newProviders(first search.Provider) (*search.Chain, error) {
	var providers []search.Provider
	if first != nil {
		providers = append(providers, first)
	}
	if len(a.Settings.Sites) > 0 {
		listed, err := sites.New(sites.Config{Store: a.Store, Gate: a.Gate, Agent: a.Agents.Bot, Log: a.log}, a.Settings.Sites)
		if err != nil {
			return nil, fmt.Errorf("--sites: %w", err)
		}
		providers = append(providers, listed)
	}
	if base := a.Settings.SearxngURL; base != "" {
		searxng, err := search.NewSearXNG(base, a.services)
		if err != nil {
			return nil, fmt.Errorf("--searxng-url: %w", err)
		}
		providers = append(providers, searxng)
	}
	if key := a.Settings.BraveKey; key != "" {
		providers = append(providers, search.NewBrave(key, a.services, a.takePaidSearch))
	}
	if len(providers) == 0 {
		a.log.Warn("no search provider is set, so only stored copies are served: give --sites, --searxng-url or --brave-key")
		return nil, nil
	}
	return search.NewChain(a.log, a.Settings.Country, a.countSearch, providers...), nil
}

func (a *App) takePaidSearch(ctx context.Context) (bool, error) {
	wait, err := a.Store.Coordination.Spend(ctx, coordination.Quota{
		Name: "paid searches on " + time.Now().UTC().Format(time.DateOnly), Limit: a.Settings.DailyPaidSearches, Period: 24 * time.Hour,
	})
	if wait == 0 && err == nil {
		a.Store.Usage.Count(usage.Counts{PaidCalls: 1})
	}
	return wait == 0, err
}

func (a *App) countSearch(provider string, err error) {
	a.metrics.Searched(provider, err)
	a.Store.Usage.Count(usage.Counts{Searches: 1})
}
