package cache

import (
	"context"
	"fmt"
	"time"

	"larder/internal/recipe"
)

const withdrawalCount = "withdrawals"

// Withdrawal is the record that a withdrawn copy leaves.
type Withdrawal struct {
	Sequence int64         `json:"sequence"`
	ID       string        `json:"id"`
	Reason   recipe.Reason `json:"reason"`
	At       time.Time     `json:"at"`
	Source   recipe.Source `json:"source"`
}

// Withdraw removes these copies with their index entries and thumbnails, and
// leaves a record of each. Ids that name no copy are passed over.
func (s *Store) Withdraw(ctx context.Context, reason recipe.Reason, ids ...string) error {
	return s.update(ctx, func(tx *txn) error {
		for _, id := range ids {
			withdraw(tx, id, reason)
		}
		return nil
	})
}

func withdraw(tx *txn, id string, reason recipe.Reason) {
	stored, content, ok := getCopy(tx, id)
	if !ok {
		return
	}
	entries.delete(tx, id)
	contents.delete(tx, id)
	copyURLs.delete(tx, siteKey(stored.URL))
	dropThumbnail(tx, &stored.Entry)
	record := tellApps(tx, id, content.Recipe.Source, reason)
	withdrawn.put(tx, id, record)
	if fence := digest(stored.URL); fence != id {
		// The copy had moved: a fetch in flight would come back under this id.
		withdrawn.put(tx, fence, record)
	}
	eraseWithin(tx, ordinaryErasure)
}

// tellApps adds to the list by which apps drop what they hold on a device.
func tellApps(tx *txn, id string, source recipe.Source, reason recipe.Reason) Withdrawal {
	count, _ := counters.get(tx, withdrawalCount)
	record := Withdrawal{Sequence: count + 1, ID: id, Reason: reason, At: tx.now(), Source: source}
	counters.put(tx, withdrawalCount, record.Sequence)
	withdrawals.put(tx, sequenceKey(record.Sequence), record)
	return record
}

func sequenceKey(sequence int64) string { return fmt.Sprintf("%019d", sequence) }

// Withdrawn returns the record of a withdrawn copy, or ErrNotFound.
func (s *Store) Withdrawn(ctx context.Context, id string) (record Withdrawal, err error) {
	err = s.view(ctx, func(tx *txn) error { return find(tx, withdrawn, id, &record) })
	return record, err
}

// Withdrawals returns up to limit records after the given sequence number, oldest first.
// A number past the last is from before a restored backup, and starts the list again.
func (s *Store) Withdrawals(ctx context.Context, after int64, limit int) (records []Withdrawal, err error) {
	err = s.view(ctx, func(tx *txn) error {
		if count, _ := counters.get(tx, withdrawalCount); after > count {
			after = 0
		}
		records = values(withdrawals.between(tx, sequenceKey(after)+" ", endOfKeys, limit))
		return nil
	})
	return records, err
}
