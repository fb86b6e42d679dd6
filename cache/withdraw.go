package cache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// withdrawalCount names the last number that was given, and the lock under which the next is.
const withdrawalCount = "withdrawals"

// Withdrawal is the record that a withdrawn copy leaves.
type Withdrawal struct {
	// Sequence rises with each withdrawal, though not always by one.
	Sequence int64         `json:"sequence"`
	ID       string        `json:"id"`
	Reason   recipe.Reason `json:"reason"`
	At       time.Time     `json:"at"`
	Source   recipe.Source `json:"source"`
}

// Withdraw removes these copies with their index entries and thumbnails, and
// leaves a record of each. Ids that name no copy are passed over.
func (s *Store) Withdraw(ctx context.Context, reason recipe.Reason, ids ...string) error {
	return s.db.Write(ctx, kv.Under(s.siteLocks(ids...)...), func(tx *kv.Tx) { withdrawAll(tx, ids, reason) })
}

// WithdrawOrigin withdraws every copy that an origin's robots.txt governs.
func (s *Store) WithdrawOrigin(ctx context.Context, origin string, reason recipe.Reason) error {
	return s.db.Write(ctx, kv.Under(sitekey.Lock(origin)), func(tx *kv.Tx) {
		var ids []string
		for _, r := range copyURLs.Under(tx, sitekey.Of(origin+"/")) {
			ids = append(ids, r.Value.ID)
		}
		withdrawAll(tx, ids, reason)
	})
}

// WithdrawCovered withdraws the copies and thumbnails of these URLs or, with none, of a domain
// and its subdomains. It returns how many copies there were. tx holds kv.Everything.
func (s *Store) WithdrawCovered(tx *kv.Tx, domain string, urls []string) int {
	// The mirror may trail the database, but it also knows the copies whose record in copyURLs is damaged.
	return WithdrawCovered(tx, domain, urls, slices.Collect(maps.Keys(s.covered(domain, urls)))...)
}

// WithdrawCovered is Store.WithdrawCovered for an upgrade, which has no mirror. It takes the copies in also as well.
func WithdrawCovered(tx *kv.Tx, domain string, urls []string, also ...string) int {
	covered := func(bySite kv.Table[copyRef]) (ids []string) {
		listed := sitekey.ListOf(urls...)
		for _, r := range bySite.Under(tx, sitekey.DomainPrefix(sitekey.Reach(domain, urls))) {
			if len(urls) == 0 || listed.Covers(sitekey.URL(r.Key)) {
				ids = append(ids, r.Value.ID)
			}
		}
		return ids
	}
	ids := slices.Concat(covered(copyURLs), also)
	slices.Sort(ids)
	count := withdrawAll(tx, slices.Compact(ids), recipe.Removed)
	for _, id := range covered(imageURLs) {
		withdrawThumbnail(tx, id)
	}
	return count
}

// eachCopy visits ids in batches whose entries and contents have been read ahead.
func eachCopy(tx *kv.Tx, ids []string, visit func(id string)) {
	for batch := range slices.Chunk(ids, batchSize) {
		entries.Preload(tx, batch)
		contents.Preload(tx, batch)
		for _, id := range batch {
			visit(id)
		}
	}
}

func withdrawAll(tx *kv.Tx, ids []string, reason recipe.Reason) (count int) {
	eachCopy(tx, ids, func(id string) {
		if withdraw(tx, id, reason) {
			count++
		}
	})
	return count
}

// withdraw takes away whatever there is of a copy, damaged or not, and reports whether there was anything.
func withdraw(tx *kv.Tx, id string, reason recipe.Reason) bool {
	stored, content, whole := lockCopy(tx, id)
	if !whole && !entries.Has(tx, id) && !contents.Has(tx, id) {
		return false
	}
	entries.Delete(tx, id)
	contents.Delete(tx, id)
	dropThumbnail(tx, &stored.Entry)
	tx.EraseSoon()
	source := content.Recipe.Source
	source.URL = cmp.Or(stored.URL, source.URL)
	if source.URL == "" {
		tellApps(tx, id, source, reason, id)
		return true
	}
	tx.Hold(sitekey.Lock(source.URL))
	copyURLs.Delete(tx, sitekey.Of(source.URL))
	// If the copy had moved, a fetch in flight would come back under the digest of its URL.
	tellApps(tx, id, source, reason, slices.Compact([]string{id, kv.Digest(source.URL)})...)
	return true
}

// tellApps adds to the list by which apps drop what they hold on a device, and marks the ids in gone as withdrawn.
func tellApps(tx *kv.Tx, id string, source recipe.Source, reason recipe.Reason, gone ...string) {
	tx.Finally(withdrawalCount, func() {
		record := Withdrawal{Sequence: tx.NextInSequence(withdrawalCount), ID: id, Reason: reason, At: tx.Now(), Source: source}
		withdrawals.Put(tx, kv.SequenceKey(record.Sequence), record)
		for _, id := range gone {
			withdrawn.Put(tx, id, record)
		}
	})
}

// Withdrawn returns the record of a withdrawn copy, or ErrNotFound.
func (s *Store) Withdrawn(ctx context.Context, id string) (Withdrawal, error) {
	return withdrawn.Find(ctx, s.db, id)
}

// Withdrawals returns up to limit records after the given sequence number, oldest first.
// A number past the last is from before a restored backup, and starts the list again.
func (s *Store) Withdrawals(ctx context.Context, after int64, limit int) ([]Withdrawal, error) {
	return kv.Read(ctx, s.db, func(tx *kv.Tx) []Withdrawal {
		if last, _ := kv.Counters.Get(tx, withdrawalCount); after > last {
			after = 0
		}
		return kv.Values(withdrawals.Between(tx, kv.SequenceKey(after)+" ", kv.EndOfKeys, limit))
	})
}
