package cache

import (
	"context"
	"strings"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// Mark is a point in the order of withdrawals.
type Mark int64

// Mark returns the present point. Take it before a fetch and give it to Keep.
func (s *Store) Mark() Mark { return Mark(s.db.Counter(withdrawalCount)) }

// Page is a fetched page that is to be kept as a shared copy.
type Page struct {
	URL     string
	Agent   string
	Content Content
	// Since was taken before the page was requested.
	Since Mark
	// Replaces is the id of the copy that the page refreshes, if any.
	Replaces string
	// NoSteps and UnavailableAfter are what the page itself asks of a copy.
	NoSteps          bool
	UnavailableAfter time.Time
}

// Keep stores a page as a copy. A URL that already has one keeps it, unless the
// page Replaces it. The error is a refusal when, while the page was on its way,
// the site opted out, its robots.txt turned against it, or its copy was withdrawn.
func (s *Store) Keep(ctx context.Context, page Page) (*Entry, error) {
	var kept Entry
	err := s.db.Update(ctx, kv.Under(sitekey.Lock(page.URL)), func(tx *kv.Tx) (err error) {
		kept, err = s.KeepIn(tx, page)
		return err
	})
	if err != nil {
		return nil, err
	}
	if entry := s.Entry(kept.ID); entry != nil {
		return entry, nil
	}
	if s.db.Current() == nil {
		return nil, withdrawnMeanwhile(recipe.Gone)
	}
	// The copy is stored, and only the mirror, which is behind, lacks it.
	return &kept, nil
}

// KeepIn is Keep within a transaction that holds the lock of the page's site.
func (s *Store) KeepIn(tx *kv.Tx, page Page) (Entry, error) {
	ruling := s.admit(tx, page)
	if ruling.Refusal != nil {
		return Entry{}, ruling.Refusal
	}
	noSteps := ruling.NoSteps || page.NoSteps
	if noSteps {
		page.Content.Recipe.DropSteps()
	}
	now := tx.Now()
	entry := Entry{Agent: page.Agent, KeptAt: now, ServedAt: now}
	if page.Replaces != "" {
		old, ok := lockEntry(tx, page.Replaces)
		if !ok {
			return Entry{}, withdrawnMeanwhile(recipe.Gone)
		}
		entry = old.Entry
		if noSteps {
			// Apps are told, as they are when robots.txt takes the steps away.
			s.dropSteps(tx, entry.ID)
		}
	}
	if holder, taken := entryAt(tx, page.URL); taken && holder.ID != page.Replaces {
		if page.Replaces != "" {
			// The page has moved to one that we hold already.
			withdraw(tx, page.Replaces, recipe.Gone)
			editEntry(tx, holder.ID, func(e *Entry) { e.Dishes = withKeys(e.Dishes, entry.Dishes...) })
		}
		return holder, nil
	}
	if entry.ID == "" {
		entry.ID = unusedID(tx, page.URL)
		withdrawn.Delete(tx, entry.ID)
	} else {
		copyURLs.Delete(tx, sitekey.Of(entry.URL))
	}
	entry.URL, entry.UnavailableAfter = page.URL, page.UnavailableAfter
	entry.seen(now)
	if page.Content.ThumbnailSource() == "" {
		dropThumbnail(tx, &entry)
	}
	copyURLs.Put(tx, sitekey.Of(entry.URL), copyRef{entry.ID, entry.Agent})
	page.Content.Extractor = s.options.Extractor
	return s.putCopy(tx, entry, page.Content), nil
}

func entryAt(tx *kv.Tx, url string) (Entry, bool) {
	ref, ok := copyURLs.Get(tx, sitekey.Of(url))
	if !ok {
		return Entry{}, false
	}
	stored, ok := entries.Get(tx, ref.ID)
	return stored.Entry, ok
}

func (s *Store) admit(tx *kv.Tx, page Page) Ruling {
	if refusal := s.BarredIn(tx, page.URL); refusal != nil {
		return Ruling{Refusal: refusal}
	}
	if w, ok := withdrawn.Get(tx, kv.Digest(page.URL)); ok && Mark(w.Sequence) > page.Since {
		return Ruling{Refusal: withdrawnMeanwhile(w.Reason)}
	}
	return s.rulingIn(tx, page.Agent, page.URL)
}

func (s *Store) rulingIn(tx *kv.Tx, agent, url string) Ruling {
	origin, path := sitekey.Split(url)
	robots, ok := getRobots(tx, origin)
	if !ok || robots.ReadAt.IsZero() {
		return Ruling{Refusal: recipe.Refuse(recipe.RobotsUnreachable, "The site's robots.txt has not been read.")}
	}
	return s.options.Judge(&robots, agent, path)
}

func withdrawnMeanwhile(reason recipe.Reason) *recipe.Refusal {
	return recipe.Refuse(reason, "The copy was withdrawn while its page was being fetched.")
}

// unusedID is the same for a URL each time, unless a copy that has moved away still has that id.
func unusedID(tx *kv.Tx, url string) string {
	for id := kv.Digest(url); ; id = kv.Digest(id) {
		if !entries.Has(tx, id) {
			return id
		}
	}
}

// putCopy drops the profiles of other vocabularies, which are of the old content.
func (s *Store) putCopy(tx *kv.Tx, entry Entry, content Content) Entry {
	content.Recipe.ID, content.Recipe.Source.URL = entry.ID, entry.URL
	if content.NoDescription {
		content.Recipe.Description = ""
	}
	if content.MaxDescription > 0 {
		content.Recipe.Description = shortened(content.Recipe.Description, content.MaxDescription)
	}
	if content.NoImage {
		content.Recipe.ImageURL = ""
	}
	contents.Put(tx, entry.ID, content)
	entry.Title = content.Recipe.Title
	entries.Put(tx, entry.ID, storedEntry{Entry: entry, profile: s.profileOf(&content.Recipe)})
	return entry
}

// shortened returns at most limit characters of text. What it cuts ends on a whole word, if there is one, and an ellipsis.
func shortened(text string, limit int) string {
	characters := []rune(text)
	if len(characters) <= limit {
		return text
	}
	kept := string(characters[:limit-1])
	if lastSpace := strings.LastIndexByte(string(characters[:limit]), ' '); lastSpace > 0 {
		kept = kept[:lastSpace]
	}
	return kept + "…"
}
