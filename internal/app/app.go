// Package app wires Larder's parts into one program, which the commands and the tests both start.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/feed"
	"larder/internal/importer"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/metrics"
	"larder/internal/operator"
	"larder/internal/publisher"
	"larder/internal/store"
	"larder/internal/store/coordination"
	"larder/internal/suggest"
	"larder/internal/web/botauth"
	"larder/internal/web/collect"
	"larder/internal/web/extract"
	"larder/internal/web/fetch"
	"larder/internal/web/search"
	"larder/revalidate"
	"larder/server"
)

// Surroundings are what the demo and tests put in place of the outside world. Only Log is required.
type Surroundings struct {
	Log *slog.Logger
	// Route stands before the gate's guarded dialer.
	Route func(guarded fetch.DialFunc) fetch.DialFunc
	// Services is the client for the operator's own services.
	Services *http.Client
	// Provider is asked before those that the settings name.
	Provider search.Provider
	Demo     http.Handler
}

// App is a running Larder, less its listener.
type App struct {
	Handler http.Handler
	Store   *store.Store
	Gate    *fetch.Gate
	Agents  fetch.Agents
	Index   *rank.Index
	// Settings are those given, tidied and with any generated keys.
	Settings Settings

	log         *slog.Logger
	services    *http.Client
	metrics     *metrics.Metrics
	census      *operator.Census
	turns       *budget.Turns
	rulebook    *fetch.Rulebook
	signingKeys *botauth.Ring

	// jobs run in the background from the end of Start until Close.
	jobs    []func(context.Context)
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start opens the store and starts the background work. ctx bounds only the start.
func Start(ctx context.Context, settings Settings, around Surroundings) (*App, error) {
	if err := cmp.Or(settings.check(), settings.refuseKeysWithoutStore()); err != nil {
		return nil, err
	}
	agents, err := fetch.NewAgents(settings.BotName, settings.PublicURL)
	if err != nil {
		return nil, err
	}
	rank.Load()
	food.ReaderFor(settings.Language) // other languages are loaded when first asked for
	a := &App{
		Settings: settings, Agents: agents, Index: rank.NewIndex(),
		log: around.Log, metrics: metrics.New(), census: operator.NewCensus(), rulebook: fetch.NewRulebook(agents),
	}
	options := cache.Options{Index: foodIndex{a.Index, a.census}, Judge: a.rulebook.Judge, Log: a.log, Extractor: extract.Version}
	a.Store, err = store.Open(ctx, settings.Data, settings.Postgres, options)
	if err != nil {
		return nil, err
	}
	if err := a.wire(ctx, around); err != nil {
		return nil, errors.Join(err, a.Store.DB.Close())
	}
	var background context.Context
	background, a.stop = context.WithCancel(context.WithoutCancel(ctx))
	for _, job := range a.jobs {
		a.running.Go(func() { job(background) })
	}
	return a, nil
}

// Close stops the background work, breaks off the fetches under way, and closes the store.
func (a *App) Close() error {
	a.stop()
	a.Gate.Close()
	a.running.Wait()
	a.turns.Close()
	a.services.CloseIdleConnections()
	return a.Store.DB.Close()
}

func (a *App) wire(ctx context.Context, around Surroundings) error {
	s := &a.Settings
	network := fetch.Network{Allow: prefixes(s.AllowNetwork), Route: around.Route}
	if s.Proxy != "" {
		network.Proxy, _ = url.Parse(s.Proxy)
	}
	a.services = cmp.Or(around.Services, search.NewClient(network.Proxy))
	secret, err := a.loadKeys(ctx)
	if err != nil {
		return err
	}
	signer, err := a.newSigner(ctx)
	if err != nil {
		return err
	}
	a.turns = budget.NewTurns(a.Store.Coordination)
	fetches := a.newShare("fetches", s.UserDailyFetches)
	a.Gate = fetch.New(fetch.Config{
		Store: a.Store, Turns: a.turns, Rulebook: a.rulebook, Network: network, Sign: signer.Sign,
		RobotsMaxAge: s.RobotsMaxAge, MaxInFlight: s.MaxFetches, Share: fetches, Log: a.log,
	})
	collector := collect.New(a.Store, a.Gate, a.Agents, s.PageMaxAge, a.log)
	revalidator := revalidate.New(revalidate.Config{
		Store: a.Store, Gate: a.Gate, Collector: collector, Agents: a.Agents, PageMaxAge: s.PageMaxAge, Log: a.log,
	})
	providers, err := a.newProviders(around.Provider)
	if err != nil {
		return err
	}
	feeds, err := feed.New(ctx, feed.Config{
		Store: a.Store, Gate: a.Gate, Collector: collector, Agent: a.Agents.Feeds, URLs: s.Feeds, Interval: s.FeedInterval, Log: a.log,
	})
	if err != nil {
		return fmt.Errorf("--feeds: %w", err)
	}
	publishers := publisher.New(publisher.Config{
		Store: a.Store, Gate: a.Gate, Collector: collector, Rulebook: a.rulebook, Agents: a.Agents,
		NotifyURL: s.NotifyURL, PublicURL: s.PublicURL, Client: a.services, Log: a.log,
	})
	a.jobs = append(a.jobs, a.Store.Run, revalidator.Run, feeds.Run)
	if s.NotifyURL != "" {
		a.jobs = append(a.jobs, publishers.RunWebhook)
	}
	a.metrics.Watch(a.gauges)

	a.Handler, err = server.New(server.Config{
		Store: a.Store, Revalidator: revalidator, Feeds: feeds, Publishers: publishers,
		Importer: importer.New(importer.Config{
			Store: a.Store, Gate: a.Gate, Agent: a.Agents.Import, Budget: s.Budget,
			YouTube: importer.YouTube{Key: s.YoutubeKey, Client: a.services, Log: a.log},
		}),
		Suggester: suggest.New(suggest.Config{
			Store: a.Store, Index: a.Index, Gate: a.Gate, Agent: a.Agents.Bot, Collector: collector,
			Revalidator: revalidator, Providers: providers, Budget: s.Budget, Skipped: a.metrics.Skipped, Log: a.log,
			Searches: a.newShare("searches", s.UserDailySearches), Fetches: fetches,
		}),
		Operator: &operator.Console{Store: a.Store, Census: a.census, SigningKeys: a.signingKeys, Log: a.log},
		Signer:   signer, SigningKeys: a.signingKeys, Metrics: a.metrics, Demo: around.Demo,
		Language: s.Language, APIKeys: s.APIKey, AdminKeys: s.AdminKey, Secret: secret, TrustedProxies: prefixes(s.TrustedProxies),
		Agents: a.Agents, PublicURL: s.PublicURL, Contact: s.Contact, CORSOrigins: s.CorsOrigins,
		Budget: s.Budget, RobotsMaxAge: s.RobotsMaxAge, PageMaxAge: s.PageMaxAge, Log: a.log,
	})
	return err
}

// newShare returns a daily share that is counted in the store, and so across replicas.
func (a *App) newShare(what string, limit int) *budget.Share {
	return budget.NewShare(what, limit, func(ctx context.Context, name string, limit int) (time.Duration, error) {
		return a.Store.Coordination.Spend(ctx, coordination.Quota{Name: name, Limit: limit, Period: 24 * time.Hour})
	})
}
