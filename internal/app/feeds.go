package app

import (
	"context"
	"fmt"

	"larder/internal/feed"
)

func (a *App) newPoller(ctx context.Context) (*feed.Poller, error) {
	poller, err := feed.New(ctx, feed.Config{
		Copies: a.Store.Copies, Feeds: a.Store.Feeds, Coordination: a.Store.Coordination,
		Gate: a.Gate, Collector: a.collector, Agent: a.Agents.Feeds,
		URLs: a.Settings.Feeds, Interval: a.Settings.FeedInterval, Log: a.log,
	})
	if err != nil {
		return nil, fmt.Errorf("--feeds: %w", err)
	}
	a.jobs = append(a.jobs, poller.Run)
	return poller, nil
}
