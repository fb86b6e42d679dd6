package cache

import (
	"context"
	"errors"
	"slices"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// Entry returns the copy with this id, or nil. Like every lookup here, it does
// not say that the copy may be served: package revalidate does.
func (s *Store) Entry(id string) *Entry {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	if h := s.mirror.byID[id]; h != nil {
		return &h.Entry
	}
	return nil
}

// EntryAt returns the copy of the page at url, or nil.
func (s *Store) EntryAt(url string) *Entry {
	id := kv.Digest(url)
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	for _, h := range []*heldCopy{s.mirror.byID[id], s.mirror.moved[url]} {
		if h != nil && h.URL == url {
			return &h.Entry
		}
	}
	return nil
}

// EntriesFor returns the copies that answer the search with this key, less the hidden ones.
func (s *Store) EntriesFor(dish string) []*Entry {
	s.mirror.mu.RLock()
	found := s.mirror.byDish[dish]
	s.mirror.mu.RUnlock()
	if slices.ContainsFunc(found, s.IsHidden) {
		return slices.DeleteFunc(slices.Clone(found), s.IsHidden)
	}
	return found[:len(found):len(found)]
}

// Entries returns every copy, in no order.
func (s *Store) Entries() []*Entry {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	all := make([]*Entry, 0, len(s.mirror.byID))
	for _, h := range s.mirror.byID {
		all = append(all, &h.Entry)
	}
	return all
}

// Content reads the stored body of a copy, or returns ErrNotFound. One that an older
// extractor made comes without validators, so that its next check reads the page whole.
func (s *Store) Content(ctx context.Context, id string) (Content, error) {
	content, err := contents.Find(ctx, s.db, id)
	if content.Extractor < s.options.Extractor {
		content.Validators = Validators{}
	}
	if errors.Is(err, kv.ErrNotFound) && s.Entry(id) != nil {
		s.damaged.add(id)
	}
	return content, err
}

// Recipe returns a copy's recipe, annotated, or ErrNotFound. It is shared: do not modify it.
func (s *Store) Recipe(ctx context.Context, entry *Entry) (*recipe.Recipe, error) {
	// Every write makes a new Entry, so a recipe cached under an old one is never found again.
	if r, ok := s.recipes.GetIfPresent(entry); ok {
		return r, nil
	}
	content, err := s.Content(ctx, entry.ID)
	if err != nil {
		return nil, err
	}
	r := content.Recipe
	r.CheckedAt = entry.SeenAt.UTC().Truncate(time.Second)
	s.options.Index.Annotate(&r)
	s.recipes.Set(entry, &r)
	return &r, nil
}

// siteLocks names the locks that these copies are written under, as far as the mirror knows.
func (s *Store) siteLocks(ids ...string) (locks []string) {
	for _, id := range ids {
		if entry := s.Entry(id); entry != nil {
			locks = append(locks, sitekey.Lock(entry.URL))
		}
	}
	return locks
}

// lockEntry reads an entry that is to be changed.
func lockEntry(tx *kv.Tx, id string) (storedEntry, bool) {
	stored, ok := entries.Get(tx, id)
	if ok {
		tx.Hold(sitekey.Lock(stored.URL))
	}
	return stored, ok
}

// lockCopy reads a copy that is to be changed.
func lockCopy(tx *kv.Tx, id string) (storedEntry, Content, bool) {
	stored, hasEntry := lockEntry(tx, id)
	content, hasContent := contents.Get(tx, id)
	return stored, content, hasEntry && hasContent
}
