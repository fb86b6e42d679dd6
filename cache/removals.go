package cache

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"
)

// The removals table holds three kinds of record, told apart by the start of their keys.
var (
	removals      = table[Removal](removalsTable)      // by status, then id
	announcements = table[Announcement](removalsTable) // by announcementPrefix, then id
	optOutChanges = table[OptOutChange](removalsTable) // by optOutChangePrefix, then sequence number
)

// ErrDecided says that a removal request is no longer pending.
var ErrDecided = errors.New("already decided")

// RemovalStatus is where a removal request stands.
type RemovalStatus string

// A request starts as pending and is decided once.
const (
	RemovalPending  RemovalStatus = "pending"
	RemovalApproved RemovalStatus = "approved"
	RemovalRejected RemovalStatus = "rejected"
)

var removalStatuses = []RemovalStatus{RemovalPending, RemovalApproved, RemovalRejected}

func (status RemovalStatus) key(id string) string { return string(status) + "/" + id }

// Removal is a publisher's request and, for good, its decision.
type Removal struct {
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
	Status RemovalStatus `json:"status"`
	Note   string        `json:"note,omitempty"`
	// CodeFound is what the reviewer was shown.
	CodeFound bool `json:"code_found,omitempty"`
	// The store fills in the rest.
	DecidedAt time.Time `json:"decided_at,omitzero"`
	Removed   Effect    `json:"removed,omitzero"`
}

// AddRemoval records a pending request, and gives it its id, number and time.
// With announce, the same step queues its Announcement.
func (s *Store) AddRemoval(ctx context.Context, request Removal, announce bool) (Removal, error) {
	err := s.update(ctx, func(tx *txn) error {
		request.ID, request.Number, request.CreatedAt = rand.Text(), nextNumber(tx, "removals"), tx.now()
		request.Decision = Decision{Status: RemovalPending}
		removals.put(tx, RemovalPending.key(request.ID), request)
		if announce {
			announcements.put(tx, announcementPrefix+request.ID, Announcement{RemovalID: request.ID})
		}
		return nil
	})
	return request, err
}

func nextNumber(tx *txn, counter string) int64 {
	count, _ := counters.get(tx, counter)
	counters.put(tx, counter, count+1)
	return count + 1
}

// Removal returns one request, or ErrNotFound.
func (s *Store) Removal(ctx context.Context, id string) (request Removal, err error) {
	err = s.view(ctx, func(tx *txn) error { return findRemoval(tx, id, &request) })
	return request, err
}

func findRemoval(tx *txn, id string, into *Removal) error {
	for _, status := range removalStatuses {
		if find(tx, removals, status.key(id), into) == nil {
			return nil
		}
	}
	return ErrNotFound
}

// Removals returns the requests with one of these statuses, or with none given all, oldest first.
func (s *Store) Removals(ctx context.Context, statuses ...RemovalStatus) (all []Removal, err error) {
	if len(statuses) == 0 {
		statuses = removalStatuses
	}
	err = s.view(ctx, func(tx *txn) error {
		for _, status := range statuses {
			all = append(all, values(removals.under(tx, status.key("")))...)
		}
		return nil
	})
	slices.SortFunc(all, func(a, b Removal) int { return cmp.Compare(a.Number, b.Number) })
	return all, err
}

// DecideRemoval records a decision and, for an approval, removes in the same step all
// that the request names. The error is ErrNotFound or ErrDecided when there is nothing to decide.
func (s *Store) DecideRemoval(ctx context.Context, id string, decision Decision) (request Removal, err error) {
	err = s.update(ctx, func(tx *txn) error {
		if err := findRemoval(tx, id, &request); err != nil {
			return err
		}
		if request.Status != RemovalPending {
			return ErrDecided
		}
		request.Decision = decision
		request.DecidedAt = tx.now()
		if decision.Status == RemovalApproved {
			request.Removed = remove(tx, request.Domain, request.URLs, decision.Note)
		}
		removals.delete(tx, RemovalPending.key(id))
		removals.put(tx, decision.Status.key(id), request)
		return nil
	})
	return request, err
}
