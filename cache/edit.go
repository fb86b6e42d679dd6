package cache

import (
	"context"
	"regexp"
	"slices"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
)

// How many search keys a copy keeps. The two kinds are bounded apart, so that nothing
// that people type can push out a dish of the catalogue, which would be searched again.
const (
	maxTypedKeys     = 16
	maxCatalogueKeys = 64
)

// typedKey matches the key of a search that a person typed, which holds a digest in place of the words.
var typedKey = regexp.MustCompile(`[0-9a-f]{24}`)

// withKeys adds to a copy's keys, which are in the order in which they came, and drops the oldest of too many.
func withKeys(keys []string, more ...string) (kept []string) {
	room := map[bool]int{true: maxTypedKeys, false: maxCatalogueKeys}
	for _, key := range slices.Backward(slices.Concat(keys, more)) {
		if typed := typedKey.MatchString(key); room[typed] > 0 && !slices.Contains(kept, key) {
			room[typed]--
			kept = append(kept, key)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (e *Entry) seen(now time.Time) {
	e.SeenAt, e.FailedAt, e.FailingSince = now, time.Time{}, time.Time{}
}

// editEntry does nothing for a copy that is gone, so that no edit brings one back.
func editEntry(tx *kv.Tx, id string, edit func(*Entry)) {
	if stored, ok := lockEntry(tx, id); ok {
		edit(&stored.Entry)
		entries.Put(tx, id, stored)
	}
}

// editEntries edits copies in a transaction of their own.
func (s *Store) editEntries(ctx context.Context, ids []string, edit func(*kv.Tx, *Entry)) error {
	return s.db.Write(ctx, kv.Under(s.siteLocks(ids...)...), func(tx *kv.Tx) {
		entries.Preload(tx, ids)
		for _, id := range ids {
			editEntry(tx, id, func(e *Entry) { edit(tx, e) })
		}
	})
}

// Attach records that a copy answers the search with this key. Of the keys
// that hold a digest, as those of typed searches do, a copy keeps the last 16.
func (s *Store) Attach(ctx context.Context, id, dish string) error {
	return s.editEntries(ctx, []string{id}, func(_ *kv.Tx, e *Entry) { e.Dishes = withKeys(e.Dishes, dish) })
}

// NoteServed records that these copies were served just now.
func (s *Store) NoteServed(ctx context.Context, ids ...string) error {
	// In batches, since the locks of more sites at once would exclude every other write.
	for batch := range slices.Chunk(ids, kv.MaxLocks) {
		if err := s.editEntries(ctx, batch, func(tx *kv.Tx, e *Entry) { e.ServedAt = tx.Now() }); err != nil {
			return err
		}
	}
	return nil
}

// NoteUnchanged records that a copy's page was seen unchanged, with these validators.
func (s *Store) NoteUnchanged(ctx context.Context, id string, validators Validators) error {
	return s.editEntries(ctx, []string{id}, func(tx *kv.Tx, e *Entry) {
		if content, ok := contents.Get(tx, id); ok && content.Validators != validators {
			content.Validators = validators
			contents.Put(tx, id, content)
		}
		e.seen(tx.Now())
	})
}

// NoteFailing records that a copy's page could not be read just now.
func (s *Store) NoteFailing(ctx context.Context, id string) error {
	return s.editEntries(ctx, []string{id}, func(tx *kv.Tx, e *Entry) {
		e.FailedAt = tx.Now()
		if e.FailingSince.IsZero() {
			e.FailingSince = e.FailedAt
		}
	})
}

// Rebuild replaces a copy's recipe with what build makes of its stored content.
// It returns ErrNotFound for a copy that is gone.
func (s *Store) Rebuild(ctx context.Context, id string, build func(Content) (*recipe.Recipe, error)) error {
	return s.db.Update(ctx, kv.Under(s.siteLocks(id)...), func(tx *kv.Tx) error {
		stored, content, ok := lockCopy(tx, id)
		if !ok {
			return kv.ErrNotFound
		}
		rebuilt, err := build(content)
		if err != nil {
			return err
		}
		content.Recipe = *rebuilt
		s.putCopy(tx, stored.Entry, content)
		return nil
	})
}
