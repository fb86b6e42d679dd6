// Package app wires Larder's parts into one program, which the commands and the tests both start.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"sync"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/metrics"
	"larder/internal/operator"
	"larder/internal/store"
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
	collector   *collect.Collector
	revalidator *revalidate.Revalidator
	signingKeys *botauth.Ring
	// generatedKeys is nil with --signing-key.
	generatedKeys *botauth.Ring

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
	options := cache.Options{Index: countedIndex{foodIndex{a.Index}, a.census}, Judge: a.rulebook.Judge, Log: a.log, Extractor: extract.Version}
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
	if a.services = around.Services; a.services == nil {
		a.services = search.NewClient(network.Proxy)
	}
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
		Copies: a.Store.Copies, Coordination: a.Store.Coordination,
		Turns: a.turns, Rulebook: a.rulebook, Network: network, Sign: signer.Sign,
		RobotsMaxAge: s.RobotsMaxAge, MaxInFlight: s.MaxFetches, Share: fetches, Log: a.log,
	})
	a.collector = collect.New(a.Store.Copies, a.Store.Coordination, a.Gate, a.Agents, s.PageMaxAge, a.log)
	a.revalidator = revalidate.New(revalidate.Config{
		Copies: a.Store.Copies, Gate: a.Gate, Collector: a.collector, Agents: a.Agents, PageMaxAge: s.PageMaxAge, Log: a.log,
	})
	a.jobs = append(a.jobs, a.Store.Run, a.revalidator.Run)
	a.addStoreGauges()

	providers, err := a.newProviders(around.Provider)
	if err != nil {
		return err
	}
	feeds, err := a.newPoller(ctx)
	if err != nil {
		return err
	}
	a.Handler, err = server.New(server.Config{
		Store: a.Store, Revalidator: a.revalidator, Importer: a.newImporter(), Feeds: feeds, Publishers: a.newPublishers(),
		Suggester: suggest.New(suggest.Config{
			Copies: a.Store.Copies, Coordination: a.Store.Coordination, Usage: a.Store.Usage,
			Index: a.Index, Gate: a.Gate, Agent: a.Agents.Bot, Collector: a.collector,
			Revalidator: a.revalidator, Providers: providers, Budget: s.Budget, Skipped: a.metrics.Skipped, Log: a.log,
			Searches: a.newShare("searches", s.UserDailySearches), Fetches: fetches,
		}),
		Operator: a.newConsole(),
		Signer:   signer, GeneratedKeys: a.generatedKeys, Metrics: a.metrics, Demo: around.Demo,
		Language: s.Language, APIKeys: s.APIKey, AdminKeys: s.AdminKey, Secret: secret, TrustedProxies: prefixes(s.TrustedProxies),
		Agents: a.Agents, PublicURL: s.PublicURL, Contact: s.Contact, CORSOrigins: s.CorsOrigins,
		Budget: s.Budget, RobotsMaxAge: s.RobotsMaxAge, PageMaxAge: s.PageMaxAge, Log: a.log,
	})
	return err
}
