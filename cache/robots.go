package cache

import (
	"context"
	"time"

	"larder/internal/recipe"
)

// Robots is what all agents know of one origin's robots.txt. The values that a
// Store returns are shared: do not modify them.
type Robots struct {
	Origin string `json:"origin"`
	// Body, Digest and Status are those of the last success, at ReadAt.
	Body   []byte    `json:"body,omitempty"`
	Digest string    `json:"digest,omitempty"`
	Status int       `json:"status,omitempty"`
	ReadAt time.Time `json:"read_at,omitzero"`
	// The rest is set only while the last try is a failure.
	Failure       recipe.Reason `json:"failure,omitempty"`
	FailureDetail string        `json:"failure_detail,omitempty"`
	FailedAt      time.Time     `json:"failed_at,omitzero"`
	FailingSince  time.Time     `json:"failing_since,omitzero"`
}

// Robots returns what is known of an origin's robots.txt, or nil.
func (s *Store) Robots(origin string) *Robots { return lookUp(s.mirror, s.mirror.robots, origin) }

// RobotsOf returns the robots.txt records of a domain and its subdomains, in no order.
func (s *Store) RobotsOf(domain string) (found []*Robots) {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	for origin, robots := range s.mirror.robots {
		if within(hostOf(origin), domain) {
			found = append(found, robots)
		}
	}
	return found
}

// SaveRobots stores a robots.txt that was requested at readAt and, in the same
// step, withdraws the copies and thumbnails that it forbids and drops the steps that it does.
func (s *Store) SaveRobots(ctx context.Context, origin string, status int, body []byte, readAt time.Time) error {
	robots := Robots{Origin: origin, Body: body, Digest: digest(string(body)), Status: status, ReadAt: readAt.UTC()}
	return s.update(ctx, func(tx *txn) error {
		robotsFiles.put(tx, origin, robots)
		for _, r := range copyURLs.under(tx, siteKey(origin+"/")) {
			_, path := splitURL(urlOfSiteKey(r.key))
			switch ruling := s.judge(&robots, r.value.Agent, path); {
			case ruling.Refusal != nil:
				withdraw(tx, r.value.ID, ruling.Refusal.Reason)
			case ruling.NoSteps:
				s.dropSteps(tx, r.value.ID)
			}
		}
		for _, r := range imageURLs.under(tx, siteKey(origin+"/")) {
			if _, path := splitURL(urlOfSiteKey(r.key)); s.judge(&robots, r.value.Agent, path).Refusal != nil {
				withdrawThumbnail(tx, r.value.ID)
			}
		}
		return nil
	})
}

func (s *Store) dropSteps(tx *txn, id string) {
	if stored, content, ok := getCopy(tx, id); ok && content.Recipe.HasSteps {
		content.Recipe.DropSteps()
		// Without validators the next check reads the page whole, should the steps be allowed again.
		content.Validators = Validators{}
		s.putCopy(tx, stored.Entry, content)
		tellApps(tx, id, content.Recipe.Source, recipe.StepsRemoved)
		eraseWithin(tx, ordinaryErasure)
	}
}

// SaveRobotsFailure records that a robots.txt could not be read. The last success stays.
func (s *Store) SaveRobotsFailure(ctx context.Context, origin string, failure *recipe.Refusal) error {
	return s.update(ctx, func(tx *txn) error {
		robots, _ := robotsFiles.get(tx, origin)
		robots.Origin, robots.Failure, robots.FailureDetail = origin, failure.Reason, failure.Detail
		if robots.FailedAt = tx.now(); robots.FailingSince.IsZero() {
			robots.FailingSince = robots.FailedAt
		}
		robotsFiles.put(tx, origin, robots)
		return nil
	})
}

// WithdrawOrigin withdraws every copy that an origin's robots.txt governs.
func (s *Store) WithdrawOrigin(ctx context.Context, origin string, reason recipe.Reason) error {
	return s.update(ctx, func(tx *txn) error {
		for _, r := range copyURLs.under(tx, siteKey(origin+"/")) {
			withdraw(tx, r.value.ID, reason)
		}
		return nil
	})
}
