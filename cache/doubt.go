package cache

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// Files returns the robots.txt in Body and, while the site's answers are in doubt, the rules that the last of them held.
func (r *Robots) Files() (trusted, doubted []byte) {
	if r.DoubtedSince.IsZero() {
		return r.Body, nil
	}
	cut := min(r.Trusted, len(r.Body))
	return r.Body[:cut], r.Body[cut:]
}

// SaveDoubtfulRobots is SaveRobots for an answer that may come from something in front of the site. It can
// add to the stored rules, but replaces them only once such answers have gone on for the period.
func (s *Store) SaveDoubtfulRobots(ctx context.Context, origin string, status int, body []byte, readAt time.Time, period time.Duration) error {
	return s.db.Write(ctx, kv.Under(sitekey.Lock(origin)), func(tx *kv.Tx) {
		robots := Robots{Origin: origin, Body: body, Status: status, OddStatus: status, ReadAt: readAt.UTC()}
		stored := getRobotsOrLoss(tx, origin)
		if !stored.LostAt.IsZero() && readAt.Sub(stored.LostAt) < period {
			// The lost rules would still bind, and nobody knows what they were.
			putFailure(tx, stored, recipe.Refuse(recipe.RobotsUnreachable, "Its answer, with status %d, may not be its robots.txt.", status))
			return
		}
		trusted, doubted := stored.Files()
		// An answer without rules does not take back those of the doubtful one before it.
		if len(body) > 0 {
			doubted = body
		}
		since := cmp.Or(stored.DoubtedSince, robots.ReadAt)
		if len(trusted) > 0 && !bytes.Equal(trusted, body) && readAt.Sub(since) < period {
			robots.Body, robots.Status = slices.Concat(trusted, doubted), stored.Status
			robots.DoubtedSince, robots.Trusted = since, len(trusted)
		}
		robots.Digest = kv.Digest(string(robots.Body))
		putRobots(tx, robots)
		s.enforce(tx, &robots)
	})
}
