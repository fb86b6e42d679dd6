package app

import "larder/internal/publisher"

func (a *App) newPublishers() *publisher.Service {
	config := publisher.Config{
		Copies: a.Store.Copies, Removals: a.Store.Removals, Coordination: a.Store.Coordination,
		Gate: a.Gate, Collector: a.collector, Rulebook: a.rulebook, Agents: a.Agents, Log: a.log,
	}
	if a.Settings.NotifyURL != "" {
		config.Webhook = publisher.NewWebhook(publisher.WebhookConfig{
			URL: a.Settings.NotifyURL, PublicURL: a.Settings.PublicURL,
			Copies: a.Store.Copies, Removals: a.Store.Removals, Coordination: a.Store.Coordination, Client: a.services, Log: a.log,
		})
		a.jobs = append(a.jobs, config.Webhook.Run)
	}
	publishers := publisher.New(config)
	a.metrics.Gauge("larder_oldest_pending_removal_age_seconds", "Age of the oldest undecided removal request.",
		func() float64 { return publishers.OldestPending().Seconds() })
	return publishers
}
