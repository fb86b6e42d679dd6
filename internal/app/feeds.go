package app

import (
	"context"

	"larder/internal/feed"
)

func (a *App) newPoller(context.Context) (*feed.Poller, error) { return &feed.Poller{}, nil }
