package app

import (
	"context"
	"math"
	"time"

	"larder/internal/publisher"
)

// gaugeTime keeps a lost database from holding up a scrape.
const gaugeTime = 2 * time.Second

func (a *App) newDesk() *publisher.Desk {
	config := publisher.Config{Store: a.Store, Gate: a.Gate, Collector: a.collector, Rulebook: a.rulebook, Agents: a.Agents, Log: a.log}
	if a.Settings.NotifyURL != "" {
		config.Webhook = publisher.NewWebhook(publisher.WebhookConfig{
			URL: a.Settings.NotifyURL, PublicURL: a.Settings.PublicURL, Store: a.Store, Client: a.services, Log: a.log,
		})
		a.jobs = append(a.jobs, config.Webhook.Run)
	}
	desk := publisher.NewDesk(config)
	a.metrics.Gauge("larder_oldest_pending_removal_age_seconds", "Age of the oldest undecided removal request.", func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), gaugeTime)
		defer cancel()
		age, err := desk.OldestPending(ctx)
		if err != nil {
			return math.NaN()
		}
		return age.Seconds()
	})
	return desk
}
