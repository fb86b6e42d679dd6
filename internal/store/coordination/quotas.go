package coordination

import (
	"context"
	"time"

	"larder/internal/kv"
)

// Quota allows Limit uses of a name in each Period, counted from its first use.
type Quota struct {
	Name   string
	Limit  int
	Period time.Duration
}

type quotaUse struct {
	Used  int       `json:"used"`
	Until time.Time `json:"until"`
}

// Spend uses a quota once. When none is left it returns how long until there is.
func (s *Store) Spend(ctx context.Context, quota Quota) (wait time.Duration, err error) {
	err = s.db.Write(ctx, kv.Apart(quotaUses.Lock(quota.Name)), func(tx *kv.Tx) { wait = spend(tx, quota) })
	return wait, err
}

func spend(tx *kv.Tx, quota Quota) (wait time.Duration) {
	now := tx.Now()
	count, _ := quotaUses.Get(tx, quota.Name)
	switch latestEnd := now.Add(quota.Period); {
	case !now.Before(count.Until):
		count = quotaUse{Until: latestEnd}
	case count.Until.After(latestEnd):
		// The clock has been set back.
		count.Until = latestEnd
		quotaUses.Put(tx, quota.Name, count)
	}
	if count.Used >= quota.Limit {
		return count.Until.Sub(now)
	}
	count.Used++
	quotaUses.Put(tx, quota.Name, count)
	return 0
}
