// Package coordination stores what replicas must agree on: turns, quotas and secrets.
package coordination

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store/usage"
)

const (
	day = 24 * time.Hour
	// turnRetention outlasts any Crawl-delay that a site could mean to be kept.
	turnRetention    = 365 * day
	refusalRetention = 30 * day
)

var (
	turns     = kv.NewTable[storedTurn]("turns", kv.Busy)         // by host
	quotaUses = kv.NewTable[quotaUse]("tallies", kv.Busy)         // by name
	visits    = kv.NewTable[Visits]("visits", kv.Busy)            // by site key of the host, then day
	secrets   = kv.NewTable[json.RawMessage]("secrets", kv.Plain) // by name

	signedOut = kv.NewTable[kv.Timed[bool]]("signed_out", kv.Mirrored)
)

// Store is the part of the store by which processes take turns.
type Store struct {
	db       *kv.DB
	copies   *cache.Store
	usage    *usage.Store
	refusing *kv.Map[RefusingSite]

	// SignedOut holds the reviewers' sessions that were ended, until their cookies run out.
	SignedOut *kv.Expiring[bool]
}

// New returns the part. It asks copies which sites have opted out.
func New(db *kv.DB, copies *cache.Store, usage *usage.Store) *Store {
	return &Store{db: db, copies: copies, usage: usage, refusing: kv.NewMap(db, refusingSites, nil), SignedOut: kv.NewExpiring(db, signedOut)}
}

// Replicated reports whether other processes take turns here too.
func (s *Store) Replicated() bool { return s.db.Replicated() }

type storedTurn struct {
	State     json.RawMessage `json:"state"`
	ChangedAt time.Time       `json:"changed_at"`
}

// UpdateTurn runs change on a host's turn state, a JSON value, atomically and on
// the database's clock. It stores the result unless that is nil.
func (s *Store) UpdateTurn(ctx context.Context, host string, change func(state []byte, now time.Time) ([]byte, error)) error {
	return s.db.Update(ctx, kv.Apart(turns.Lock(host)), func(tx *kv.Tx) error {
		stored, _ := turns.Get(tx, host)
		if tx.Err() != nil {
			return tx.Err()
		}
		state, err := change(stored.State, tx.Now())
		if state != nil {
			turns.Put(tx, host, storedTurn{State: state, ChangedAt: tx.Now()})
		}
		return err
	})
}

// UpdateSecret runs change on a named JSON value that replicas share, nil at
// first, and returns the value afterwards. A nil result leaves it as it is.
func (s *Store) UpdateSecret(ctx context.Context, name string, change func(stored []byte) ([]byte, error)) (secret []byte, err error) {
	err = s.db.Update(ctx, kv.Under("secret "+name), func(tx *kv.Tx) error {
		// A new secret in place of a damaged one would silently end every token, or change the signing key.
		secret, _ = secrets.GetIntact(tx, name)
		if tx.Err() != nil {
			return tx.Err()
		}
		changed, err := change(secret)
		if changed != nil && secret != nil {
			// The one that it replaces may have leaked.
			tx.MustNotBeLost()
		}
		if changed != nil {
			secret = changed
			secrets.Put(tx, name, changed)
		}
		return err
	})
	return secret, err
}

// Prune deletes the turns, quotas, request counts and ended sessions that have run out.
func (s *Store) Prune(ctx context.Context) error {
	return errors.Join(
		s.SignedOut.Prune(ctx),
		refusingSites.Prune(ctx, s.db, func(site RefusingSite, now time.Time) bool { return now.Sub(site.LastAt) > refusalRetention }),
		turns.Prune(ctx, s.db, func(t storedTurn, now time.Time) bool { return now.Sub(t.ChangedAt) > turnRetention }),
		// A day late, since a write that spends several quotas holds the lock of only one.
		quotaUses.Prune(ctx, s.db, func(use quotaUse, now time.Time) bool { return now.Sub(use.Until) > day }),
		visits.Prune(ctx, s.db, func(v Visits, now time.Time) bool { return now.Sub(v.Day) > VisitDays*day }),
	)
}
