package cache

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"larder/internal/recipe"
)

const (
	day = 24 * time.Hour
	// VisitDays is how many days of request counts are kept.
	VisitDays = 30
	// A claim that another holds is tried again this often: less so the longer the wait has been.
	claimPoll        = 25 * time.Millisecond
	slowestClaimPoll = 250 * time.Millisecond
)

type storedTurn struct {
	State     json.RawMessage `json:"state"`
	ChangedAt time.Time       `json:"changed_at"`
}

// UpdateTurn runs change on a host's turn state, a JSON value, atomically and on
// the database's clock. It stores the result unless that is nil.
func (s *Store) UpdateTurn(ctx context.Context, host string, change func(state []byte, now time.Time) ([]byte, error)) error {
	return s.updateUnder(ctx, "turn "+host, func(tx *txn) error {
		stored, _ := turns.get(tx, host)
		if tx.err != nil {
			return tx.err
		}
		state, err := change(stored.State, tx.now())
		if state != nil {
			turns.put(tx, host, storedTurn{State: state, ChangedAt: tx.now()})
		}
		return err
	})
}

// Quota allows Limit uses of a name in each Period, counted from its first use.
type Quota struct {
	Name   string
	Limit  int
	Period time.Duration
}

type tally struct {
	Used  int       `json:"used"`
	Until time.Time `json:"until"`
}

// Spend uses a quota once. When none is left it returns how long until there is.
func (s *Store) Spend(ctx context.Context, quota Quota) (wait time.Duration, err error) {
	err = s.updateUnder(ctx, "tally "+quota.Name, func(tx *txn) error {
		wait = spend(tx, quota)
		return nil
	})
	return wait, err
}

func spend(tx *txn, quota Quota) (wait time.Duration) {
	now := tx.now()
	count, _ := tallies.get(tx, quota.Name)
	if !now.Before(count.Until) {
		count = tally{Until: now.Add(quota.Period)}
	}
	if count.Used >= quota.Limit {
		return count.Until.Sub(now)
	}
	count.Used++
	tallies.put(tx, quota.Name, count)
	return 0
}

// Visit is a request that is about to be sent to a publisher.
type Visit struct {
	URL   string
	Agent string
	// Quota is shared by all hosts that may count together. With no Limit, nothing is spent.
	Quota Quota
}

// Visits counts one day's requests to one host, by agent.
type Visits struct {
	Host    string         `json:"host"`
	Day     time.Time      `json:"day"`
	ByAgent map[string]int `json:"by_agent"`
	// Origins says which agents went to which of the host's schemes and ports.
	Origins []Holding `json:"origins,omitempty"`
}

// RecordVisit counts a request. It refuses one that is barred or past its quota.
func (s *Store) RecordVisit(ctx context.Context, visit Visit) error {
	host := hostOf(visit.URL)
	return s.updateUnder(ctx, "tally "+visit.Quota.Name, func(tx *txn) error {
		if refusal := barredIn(tx, visit.URL); refusal != nil {
			return refusal
		}
		if visit.Quota.Limit > 0 {
			if wait := spend(tx, visit.Quota); wait > 0 {
				return recipe.Refuse(recipe.RateLimited, "We have made all of today's %d requests to this site.", visit.Quota.Limit).For(wait)
			}
		}
		today := tx.now().Truncate(day)
		key := domainPrefix(host) + " " + today.Format(time.DateOnly)
		count, ok := visits.get(tx, key)
		if !ok {
			count = Visits{Host: host, Day: today, ByAgent: map[string]int{}}
		}
		count.ByAgent[visit.Agent]++
		if origin, _ := splitURL(visit.URL); !slices.Contains(count.Origins, Holding{origin, visit.Agent}) {
			count.Origins = append(count.Origins, Holding{origin, visit.Agent})
		}
		visits.put(tx, key, count)
		return nil
	})
}

// VisitsTo returns the request counts of a domain and its subdomains, by host and then UTC day.
func (s *Store) VisitsTo(ctx context.Context, domain string) (all []Visits, err error) {
	err = s.view(ctx, func(tx *txn) error {
		all = values(visits.under(tx, domainPrefix(domain)))
		return nil
	})
	return all, err
}

// TryClaim takes a name for this process, unless some process holds it. It is
// held until release is called or the process dies. On success, whatever the
// last holder stored is visible here.
func (s *Store) TryClaim(ctx context.Context, name string) (release func(), ok bool, err error) {
	return s.engine.tryClaim(ctx, digest(name))
}

// Claim waits until TryClaim succeeds.
func (s *Store) Claim(ctx context.Context, name string) (release func(), err error) {
	for began := time.Now(); ; {
		release, ok, err := s.TryClaim(ctx, name)
		if ok || err != nil {
			return release, err
		}
		select {
		case <-time.After(max(claimPoll, min(time.Since(began)/8, slowestClaimPoll))):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// UpdateSecret runs change on a named JSON value that replicas share, nil at
// first, and returns the value afterwards. A nil result leaves it as it is.
func (s *Store) UpdateSecret(ctx context.Context, name string, change func(stored []byte) ([]byte, error)) (secret []byte, err error) {
	err = s.updateUnder(ctx, "secret "+name, func(tx *txn) error {
		secret, _ = secrets.get(tx, name)
		changed, err := change(secret)
		if changed != nil {
			secret = changed
			secrets.put(tx, name, changed)
		}
		return err
	})
	return secret, err
}
