// Package removals stores publishers' requests and their decisions, and carries out opt-outs across the other parts.
package removals

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"larder/cache"
	"larder/internal/kv"
)

// The removals table holds three kinds of record, told apart by the start of their keys.
var (
	requests      = kv.NewTable[Request]("removals", kv.Large) // by status, then id
	announcements = kv.Table[Announcement](requests)           // by announcementPrefix, then id
	optOutChanges = kv.Table[OptOutChange](requests)           // by optOutChangePrefix, then sequence number

	summaries = kv.NewTable[summary]("removal_summaries", kv.Mirrored) // by id
	sentForms = kv.NewTable[kv.Timed[string]]("sent_forms", kv.Mirrored)
	rechecks  = kv.NewTable[kv.Timed[json.RawMessage]]("rechecks", kv.Mirrored)
)

const requestCount = "removals"

// Store is the part of the store that holds removal requests.
type Store struct {
	db     *kv.DB
	copies *cache.Store
	queue  *queue

	// SentForms holds the id of the request that a form made, so that sending it again makes no other.
	SentForms *kv.Expiring[string]
	// Rechecks holds the outcome of each site's last recheck of robots.txt.
	Rechecks *kv.Expiring[json.RawMessage]
}

// New returns the part. Call it before the database is started.
func New(db *kv.DB, copies *cache.Store) *Store {
	return &Store{db: db, copies: copies, queue: newQueue(db), SentForms: kv.NewExpiring(db, sentForms), Rechecks: kv.NewExpiring(db, rechecks)}
}

// Prune deletes the sent forms and rechecks that have run out.
func (s *Store) Prune(ctx context.Context) error {
	return errors.Join(s.SentForms.Prune(ctx), s.Rechecks.Prune(ctx))
}

// ErrDecided says that a removal request is no longer pending.
var ErrDecided = errors.New("already decided")

// Status is where a removal request stands.
type Status string

// A request starts as pending and is decided once.
const (
	Pending  Status = "pending"
	Approved Status = "approved"
	Rejected Status = "rejected"
)

var allStatuses = []Status{Pending, Approved, Rejected}

func (status Status) key(id string) string { return string(status) + "/" + id }

// Request is a publisher's request and, for good, its decision.
type Request struct {
	// ID cannot be guessed. Whoever has it may see the request's status.
	ID string `json:"id"`
	// Number counts the requests in the order in which they came.
	Number int64  `json:"number"`
	Domain string `json:"domain"`
	// URLs is empty for the whole site.
	URLs    []string `json:"urls,omitempty"`
	Email   string   `json:"email"`
	Message string   `json:"message,omitempty"`
	// Code is for the sender to publish, so it says nothing of ID.
	Code      string    `json:"code"`
	CreatedAt time.Time `json:"created_at"`
	Decision
}

// Decision is a reviewer's answer to a request.
type Decision struct {
	Status Status `json:"status"`
	Note   string `json:"note,omitempty"`
	// CodeFound is what the reviewer was shown.
	CodeFound bool `json:"code_found,omitempty"`
	// CodeUnsought says that nobody had read the robots.txt since the request came.
	CodeUnsought bool `json:"code_unsought,omitempty"`
	// Covered are the pages of the copies that the listed URLs covered then.
	Covered []string `json:"covered,omitempty"`
	// Unmatched are the listed URLs that matched no copy then.
	Unmatched []string `json:"unmatched,omitempty"`
	// The store fills in the rest.
	DecidedAt time.Time `json:"decided_at,omitzero"`
	Removed   Effect    `json:"removed,omitzero"`
}

// Add records a pending request, and gives it its id, number and time. It counts towards
// PendingFrom(sender) until it is decided. With announce, the same step queues its Announcement.
func (s *Store) Add(ctx context.Context, sender string, request Request, announce bool) (Request, error) {
	err := s.db.Write(ctx, kv.Under(requestCount), func(tx *kv.Tx) {
		count, _ := kv.Counters.Get(tx, requestCount)
		// The queue knows the last number too, should the counter be damaged.
		request.Number = max(count, s.queue.lastNumber()) + 1
		kv.Counters.Put(tx, requestCount, request.Number)
		request.ID, request.CreatedAt, request.Decision = rand.Text(), tx.Now(), Decision{Status: Pending}
		putRequest(tx, request, sender)
		if announce {
			announcements.Put(tx, announcementPrefix+request.ID, Announcement{RemovalID: request.ID})
		}
	})
	return request, err
}

func putRequest(tx *kv.Tx, request Request, sender string) {
	requests.Put(tx, request.Status.key(request.ID), request)
	summaries.Put(tx, request.ID, summarise(request, sender))
}

// Get returns one request, or ErrNotFound.
func (s *Store) Get(ctx context.Context, id string) (request Request, err error) {
	err = s.db.View(ctx, func(tx *kv.Tx) error {
		request, err = findRequest(tx, id)
		return err
	})
	return request, err
}

func findRequest(tx *kv.Tx, id string) (Request, error) {
	for _, status := range allStatuses {
		if request, ok := requests.Get(tx, status.key(id)); ok {
			return request, nil
		}
	}
	return Request{}, kv.ErrNotFound
}

// Decide records a decision and, for an approval, removes in the same step all
// that the request names. The error is ErrNotFound or ErrDecided when there is nothing to decide.
func (s *Store) Decide(ctx context.Context, id string, decision Decision) (request Request, err error) {
	locks := kv.Under("removal " + id)
	if decision.Status == Approved {
		locks = kv.Everything()
	}
	err = s.db.Update(ctx, locks, func(tx *kv.Tx) (err error) {
		request, err = findRequest(tx, id)
		if err != nil {
			return err
		}
		if request.Status != Pending {
			return ErrDecided
		}
		request.Decision = decision
		request.DecidedAt = tx.Now()
		if decision.Status == Approved {
			request.Removed = s.remove(tx, request.Domain, request.URLs, decision.Note)
		}
		requests.Delete(tx, Pending.key(id))
		putRequest(tx, request, "")
		return nil
	})
	return request, err
}

// UpgradeTo2 gives a summary to each request that has none, as in format 1.
func UpgradeTo2() (steps []kv.Step) {
	for _, status := range allStatuses {
		steps = append(steps, requests.Each(status.key(""), func(tx *kv.Tx, r kv.Row[Request]) {
			if !summaries.Has(tx, r.Value.ID) {
				putRequest(tx, r.Value, "")
			}
		}))
	}
	return steps
}
