package cache

import (
	"context"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// bodyReadTime bounds the read of a robots.txt that is not in memory, for which no caller has a context.
const bodyReadTime = 2 * time.Second

var emptyDigest = kv.Digest("")

// Robots is what all agents know of one origin's robots.txt. The values that a
// Store returns are shared: do not modify them.
type Robots struct {
	Origin string `json:"origin"`
	// Body, Digest and Status are those of the last success, at ReadAt.
	Body   []byte    `json:"body,omitempty"`
	Digest string    `json:"digest,omitempty"`
	Status int       `json:"status,omitempty"`
	ReadAt time.Time `json:"read_at,omitzero"`
	// DoubtedSince is set while the site answers with something that may not be its robots.txt. The first
	// Trusted bytes of Body are then the file from before, and the rest is the answer. Both bind.
	DoubtedSince time.Time `json:"doubted_since,omitzero"`
	Trusted      int       `json:"trusted,omitempty"`
	// OddStatus is the status of the last answer if that was no robots.txt, such as a 403 or a web page.
	OddStatus int `json:"odd_status,omitempty"`
	// LostAt is set from when the stored file was found damaged until it has been read again.
	LostAt time.Time `json:"lost_at,omitzero"`
	// The rest is set only while the last try is a failure.
	Failure       recipe.Reason `json:"failure,omitempty"`
	FailureDetail string        `json:"failure_detail,omitempty"`
	FailedAt      time.Time     `json:"failed_at,omitzero"`
	FailingSince  time.Time     `json:"failing_since,omitzero"`
}

func (r *Robots) hasBody() bool { return r.Digest != "" && r.Digest != emptyDigest }

// getRobots reads a record with its body. Without that it counts as absent: an empty body would allow everything.
func getRobots(tx *kv.Tx, origin string) (Robots, bool) {
	robots, ok := robotsFiles.Get(tx, origin)
	if ok && robots.hasBody() {
		robots.Body, ok = robotsBodies.Get(tx, origin)
		if !ok || kv.Digest(string(robots.Body)) != robots.Digest {
			return Robots{}, false
		}
	}
	return robots, ok
}

// getRobotsOrLoss is getRobots for a record that is to be replaced. For a damaged one it gives only the time of the loss.
func getRobotsOrLoss(tx *kv.Tx, origin string) Robots {
	robots, whole := getRobots(tx, origin)
	if !whole && robotsFiles.Has(tx, origin) {
		robots.LostAt = tx.Now()
	}
	robots.Origin = origin
	return robots
}

// putRobots stores a record and its body apart, so that the body stays out of the mirror.
func putRobots(tx *kv.Tx, robots Robots) {
	if robots.hasBody() {
		robotsBodies.Put(tx, robots.Origin, robots.Body)
	} else {
		robotsBodies.Delete(tx, robots.Origin)
	}
	robots.Body = nil
	robotsFiles.Put(tx, robots.Origin, robots)
}

// RobotsSummary is Robots without the Body, and never reads the database. Do not give it to a Judge.
func (s *Store) RobotsSummary(origin string) *Robots {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	if o := s.mirror.origins[origin]; o != nil {
		return o.robots
	}
	return nil
}

// RobotsSummariesOf returns the summaries of a domain and its subdomains, ordered by host.
func (s *Store) RobotsSummariesOf(domain string) (found []*Robots) {
	s.mirror.eachOrigin(domain, func(o *origin) {
		if o.robots != nil {
			found = append(found, o.robots)
		}
	})
	return found
}

// Robots returns what is known of an origin's robots.txt, or nil. A body that has
// not been used lately is read from the database; if that fails, nothing is known.
func (s *Store) Robots(origin string) *Robots { return s.withBody(s.RobotsSummary(origin)) }

// withBody may return a newer record than the summary's, when the mirror trails the database.
func (s *Store) withBody(summary *Robots) *Robots {
	if summary == nil || !summary.hasBody() {
		return summary
	}
	robots := *summary
	var found bool
	robots.Body, found = s.bodies.GetIfPresent(summary.Digest)
	if found {
		return &robots
	}
	ctx, cancel := context.WithTimeout(context.Background(), bodyReadTime)
	defer cancel()
	err := s.db.View(ctx, func(tx *kv.Tx) error {
		robots, found = getRobots(tx, summary.Origin)
		return nil
	})
	if err == nil && !found {
		s.lostBodies.add(summary.Origin)
	}
	if err != nil || !found {
		return nil
	}
	s.bodies.Set(robots.Digest, robots.Body)
	return &robots
}

// Ruling returns what the stored robots.txt says of a copy, and when it was read: the zero time if never.
// After the first call for a copy and a record, it allocates nothing and reads only memory.
func (s *Store) Ruling(entry *Entry) (Ruling, time.Time) {
	m := s.mirror
	m.mu.RLock()
	h := m.byID[entry.ID]
	if h == nil || &h.Entry != entry {
		m.mu.RUnlock()
		return s.judge(entry, s.Robots(entry.Origin()))
	}
	summary, allowed := h.origin.robots, h.origin.allowed
	m.mu.RUnlock()
	if known := h.ruled.Load(); known != nil && known.under == summary {
		return known.Ruling, summary.ReadAt
	}
	robots := s.withBody(summary)
	ruling, readAt := s.judge(entry, robots)
	switch {
	case robots == nil || robots.Digest != summary.Digest:
	case ruling == Ruling{}:
		h.ruled.Store(allowed)
	default:
		h.ruled.Store(&ruled{ruling, summary})
	}
	return ruling, readAt
}

func (s *Store) judge(entry *Entry, robots *Robots) (Ruling, time.Time) {
	if robots == nil {
		return Ruling{}, time.Time{}
	}
	_, path := sitekey.Split(entry.URL)
	return s.options.Judge(robots, entry.Agent, path), robots.ReadAt
}

// SaveRobots stores a robots.txt that was requested at readAt and, in the same
// step, withdraws the copies and thumbnails that it forbids and drops the steps that it does.
func (s *Store) SaveRobots(ctx context.Context, origin string, status int, body []byte, readAt time.Time) error {
	robots := Robots{Origin: origin, Body: body, Digest: kv.Digest(string(body)), Status: status, ReadAt: readAt.UTC()}
	return s.db.Write(ctx, kv.Under(sitekey.Lock(origin)), func(tx *kv.Tx) {
		putRobots(tx, robots)
		s.enforce(tx, &robots)
	})
}

// enforce takes away what a robots.txt forbids.
func (s *Store) enforce(tx *kv.Tx, robots *Robots) {
	judge := func(r kv.Row[copyRef]) Ruling {
		_, path := sitekey.Split(sitekey.URL(r.Key))
		return s.options.Judge(robots, r.Value.Agent, path)
	}
	var limited []string
	rulings := map[string]Ruling{}
	for _, r := range copyURLs.Under(tx, sitekey.Of(robots.Origin+"/")) {
		if ruling := judge(r); ruling != (Ruling{}) {
			limited, rulings[r.Value.ID] = append(limited, r.Value.ID), ruling
		}
	}
	eachCopy(tx, limited, func(id string) {
		switch ruling := rulings[id]; {
		case ruling.Refusal != nil:
			withdraw(tx, id, ruling.Refusal.Reason)
		case ruling.NoSteps:
			s.dropSteps(tx, id)
		}
	})
	for _, r := range imageURLs.Under(tx, sitekey.Of(robots.Origin+"/")) {
		if judge(r).Refusal != nil {
			withdrawThumbnail(tx, r.Value.ID)
		}
	}
}

func (s *Store) dropSteps(tx *kv.Tx, id string) {
	if stored, content, ok := lockCopy(tx, id); ok && content.Recipe.HasSteps {
		content.Recipe.DropSteps()
		// Without validators the next check reads the page whole, should the steps be allowed again.
		content.Validators = Validators{}
		s.putCopy(tx, stored.Entry, content)
		tellApps(tx, id, content.Recipe.Source, recipe.StepsRemoved)
		tx.EraseSoon()
	}
}

// SaveRobotsFailure records that a robots.txt could not be read. The last success stays.
func (s *Store) SaveRobotsFailure(ctx context.Context, origin string, failure *recipe.Refusal) error {
	return s.db.Write(ctx, kv.Under(sitekey.Lock(origin)), func(tx *kv.Tx) { putFailure(tx, getRobotsOrLoss(tx, origin), failure) })
}

func putFailure(tx *kv.Tx, robots Robots, failure *recipe.Refusal) {
	robots.Body, robots.Failure, robots.FailureDetail = nil, failure.Reason, failure.Detail
	robots.FailedAt = tx.Now()
	if robots.FailingSince.IsZero() {
		robots.FailingSince = robots.FailedAt
	}
	robotsFiles.Put(tx, robots.Origin, robots)
}
