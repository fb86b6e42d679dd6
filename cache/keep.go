package cache

import (
	"context"
	"slices"
	"time"

	"larder/internal/recipe"
)

// Mark is a point in the order of withdrawals.
type Mark int64

// Mark returns the present point. Take it before a fetch and give it to Keep.
func (s *Store) Mark() Mark { return Mark(s.mirror.counter(withdrawalCount)) }

// Page is a fetched page that is to be kept as a shared copy.
type Page struct {
	URL     string
	Agent   string
	Content Content
	// Since was taken before the page was requested.
	Since Mark
	// Replaces is the id of the copy that the page refreshes, if any.
	Replaces string
}

// Keep stores a page as a copy. A URL that already has one keeps it, unless the
// page Replaces it. The error is a refusal when, while the page was on its way,
// the site opted out, its robots.txt turned against it, or its copy was withdrawn.
func (s *Store) Keep(ctx context.Context, page Page) (*Entry, error) {
	var id string
	err := s.update(ctx, func(tx *txn) (err error) {
		id, err = s.keep(tx, page)
		return err
	})
	if err != nil {
		return nil, err
	}
	if entry := s.Entry(id); entry != nil {
		return entry, nil
	}
	return nil, withdrawnMeanwhile(recipe.Gone)
}

// KeepAll is Keep for many pages in one step: all of them or none.
func (s *Store) KeepAll(ctx context.Context, pages ...Page) error {
	return s.update(ctx, func(tx *txn) error {
		for _, page := range pages {
			if _, err := s.keep(tx, page); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) keep(tx *txn, page Page) (id string, err error) {
	ruling := s.admit(tx, page)
	if ruling.Refusal != nil {
		return "", ruling.Refusal
	}
	if ruling.NoSteps {
		page.Content.Recipe.DropSteps()
	}
	now := tx.now()
	entry := Entry{Agent: page.Agent, KeptAt: now, ServedAt: now}
	if page.Replaces != "" {
		old, ok := entries.get(tx, page.Replaces)
		if !ok {
			return "", withdrawnMeanwhile(recipe.Gone)
		}
		entry = old.Entry
	}
	if holder, taken := copyURLs.get(tx, siteKey(page.URL)); taken && holder.ID != page.Replaces {
		if page.Replaces != "" {
			// The page has moved to one that we hold already.
			withdraw(tx, page.Replaces, recipe.Gone)
			editEntry(tx, holder.ID, func(e *Entry) { e.Dishes = union(e.Dishes, entry.Dishes...) })
		}
		return holder.ID, nil
	}
	if entry.ID == "" {
		entry.ID = unusedID(tx, page.URL)
		withdrawn.delete(tx, entry.ID)
	} else {
		copyURLs.delete(tx, siteKey(entry.URL))
	}
	entry.URL = page.URL
	entry.seen(now)
	if page.Content.ThumbnailSource() == "" {
		dropThumbnail(tx, &entry)
	}
	copyURLs.put(tx, siteKey(entry.URL), copyRef{entry.ID, entry.Agent})
	s.putCopy(tx, entry, page.Content)
	return entry.ID, nil
}

func (s *Store) admit(tx *txn, page Page) Ruling {
	if refusal := barredIn(tx, page.URL); refusal != nil {
		return Ruling{Refusal: refusal}
	}
	if w, ok := withdrawn.get(tx, digest(page.URL)); ok && Mark(w.Sequence) > page.Since {
		return Ruling{Refusal: withdrawnMeanwhile(w.Reason)}
	}
	return s.rulingIn(tx, page.Agent, page.URL)
}

func (s *Store) rulingIn(tx *txn, agent, url string) Ruling {
	origin, path := splitURL(url)
	robots, ok := robotsFiles.get(tx, origin)
	if !ok || robots.ReadAt.IsZero() {
		return Ruling{Refusal: recipe.Refuse(recipe.RobotsUnreachable, "The site's robots.txt has not been read.")}
	}
	return s.judge(&robots, agent, path)
}

func withdrawnMeanwhile(reason recipe.Reason) *recipe.Refusal {
	return recipe.Refuse(reason, "The copy was withdrawn while its page was being fetched.")
}

// unusedID is the same for a URL each time, unless a copy that has moved away still has that id.
func unusedID(tx *txn, url string) string {
	for id := digest(url); ; id = digest(id) {
		if _, taken := entries.get(tx, id); !taken {
			return id
		}
	}
}

func (s *Store) putCopy(tx *txn, entry Entry, content Content) {
	content.Recipe.ID, content.Recipe.Source.URL = entry.ID, entry.URL
	contents.put(tx, entry.ID, content)
	s.putEntry(tx, entry, &content.Recipe)
}

func (s *Store) putEntry(tx *txn, entry Entry, r *recipe.Recipe) {
	entry.Title = r.Title
	entries.put(tx, entry.ID, storedEntry{Entry: entry, Profile: s.index.Profile(r), Vocabulary: s.index.Version()})
}

func (e *Entry) seen(now time.Time) {
	e.SeenAt, e.FailedAt, e.FailingSince = now, time.Time{}, time.Time{}
}

// editEntry does nothing for a copy that is gone, so that no edit brings one back.
func editEntry(tx *txn, id string, edit func(*Entry)) {
	if stored, ok := entries.get(tx, id); ok {
		edit(&stored.Entry)
		entries.put(tx, id, stored)
	}
}

func union(set []string, more ...string) []string {
	all := slices.Concat(set, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// Attach records that a copy answers the search with this key.
func (s *Store) Attach(ctx context.Context, id, dish string) error {
	return s.update(ctx, func(tx *txn) error {
		editEntry(tx, id, func(e *Entry) { e.Dishes = union(e.Dishes, dish) })
		return nil
	})
}

// NoteServed records that these copies were served just now.
func (s *Store) NoteServed(ctx context.Context, ids ...string) error {
	return s.update(ctx, func(tx *txn) error {
		for _, id := range ids {
			editEntry(tx, id, func(e *Entry) { e.ServedAt = tx.now() })
		}
		return nil
	})
}

// NoteUnchanged records that a copy's page was seen unchanged, with these validators.
func (s *Store) NoteUnchanged(ctx context.Context, id string, validators Validators) error {
	return s.update(ctx, func(tx *txn) error {
		if content, ok := contents.get(tx, id); ok && content.Validators != validators {
			content.Validators = validators
			contents.put(tx, id, content)
		}
		editEntry(tx, id, func(e *Entry) { e.seen(tx.now()) })
		return nil
	})
}

// NoteFailing records that a copy's page could not be read just now.
func (s *Store) NoteFailing(ctx context.Context, id string) error {
	return s.update(ctx, func(tx *txn) error {
		editEntry(tx, id, func(e *Entry) {
			if e.FailedAt = tx.now(); e.FailingSince.IsZero() {
				e.FailingSince = e.FailedAt
			}
		})
		return nil
	})
}

// Rebuild replaces a copy's recipe with what build makes of its stored content.
// It returns ErrNotFound for a copy that is gone.
func (s *Store) Rebuild(ctx context.Context, id string, build func(Content) (*recipe.Recipe, error)) error {
	return s.update(ctx, func(tx *txn) error {
		stored, content, ok := getCopy(tx, id)
		if !ok {
			return ErrNotFound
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
