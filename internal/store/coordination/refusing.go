package coordination

import (
	"context"
	"time"

	"larder/internal/clock"
	"larder/internal/kv"
	"larder/internal/recipe"
)

// A site is passed over once it has refused RefusalsInARow pages. Each further refusal doubles the pause.
const (
	RefusalsInARow = 3
	FirstPause     = 6 * time.Hour
	LongestPause   = 7 * day
)

var refusingSites = kv.NewTable[RefusingSite]("refusing_sites", kv.Mirrored) // by agent, then host

// RefusingSite is a site whose last answers to one agent were all refusals, such as a 403 or a challenge.
type RefusingSite struct {
	// Agent is a role.
	Agent string `json:"agent"`
	Host  string `json:"host"`
	// Reason is that of the last refusal, which came at LastAt.
	Reason recipe.Reason `json:"reason"`
	LastAt time.Time     `json:"last_at"`
	Count  int           `json:"count"`
}

func (r RefusingSite) pause() time.Duration {
	if r.Count < RefusalsInARow {
		return 0
	}
	const mostDoublings = 8 // keeps the shift from overflowing
	return min(FirstPause<<min(r.Count-RefusalsInARow, mostDoublings), LongestPause)
}

// Until returns when the site may be asked again.
func (r RefusingSite) Until() time.Time { return r.LastAt.Add(r.pause()) }

func (r *RefusingSite) isPassedOver() bool {
	return r != nil && r.Count >= RefusalsInARow && clock.Age(r.LastAt) < r.pause()
}

func refusingKey(agent, host string) string { return agent + " " + host }

// NoteRefusal counts one more page that a host has refused an agent.
func (s *Store) NoteRefusal(ctx context.Context, agent, host string, reason recipe.Reason) error {
	key := refusingKey(agent, host)
	return s.db.Write(ctx, kv.Under(refusingSites.Lock(key)), func(tx *kv.Tx) {
		before, _ := refusingSites.Get(tx, key)
		refusingSites.Put(tx, key, RefusingSite{Agent: agent, Host: host, Reason: reason, LastAt: tx.Now(), Count: before.Count + 1})
	})
}

// ForgetRefusals ends a host's run of refusals. It writes nothing when there is none.
func (s *Store) ForgetRefusals(ctx context.Context, agent, host string) error {
	key := refusingKey(agent, host)
	if s.refusing.Get(key) == nil {
		return nil
	}
	return s.db.Write(ctx, kv.Under(refusingSites.Lock(key)), func(tx *kv.Tx) { refusingSites.Delete(tx, key) })
}

// RefusingSite returns a host's record while an agent must pass it over, else nil.
func (s *Store) RefusingSite(agent, host string) *RefusingSite {
	if site := s.refusing.Get(refusingKey(agent, host)); site.isPassedOver() {
		return site
	}
	return nil
}
