package app

import (
	"context"
	"time"

	"larder/budget"
	"larder/internal/store/coordination"
)

// newShare returns a daily share that is counted in the store, and so across replicas.
func (a *App) newShare(what string, limit int) *budget.Share {
	return budget.NewShare(what, limit, func(ctx context.Context, name string, limit int) (time.Duration, error) {
		return a.Store.Coordination.Spend(ctx, coordination.Quota{Name: name, Limit: limit, Period: 24 * time.Hour})
	})
}
