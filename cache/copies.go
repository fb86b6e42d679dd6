package cache

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"larder/internal/recipe"
)

// Entry is what is known about a shared copy without reading it. The entries
// that a Store returns are shared: do not modify them.
type Entry struct {
	ID    string `json:"id"`
	URL   string `json:"url"`
	Agent string `json:"agent"`
	Title string `json:"title"`
	// Dishes are the keys of the searches that this copy answers.
	Dishes    []string `json:"dishes,omitempty"`
	Thumbnail string   `json:"thumbnail,omitempty"`
	// ThumbnailOf is the address of the image that the thumbnail was made of.
	ThumbnailOf string    `json:"thumbnail_of,omitempty"`
	KeptAt      time.Time `json:"kept_at"`
	// SeenAt is when the page last answered with this content.
	SeenAt       time.Time `json:"seen_at"`
	ServedAt     time.Time `json:"served_at"`
	FailedAt     time.Time `json:"failed_at,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
}

// Origin returns the scheme, host and port of the copy's page.
func (e *Entry) Origin() string {
	origin, _ := splitURL(e.URL)
	return origin
}

// Host returns the host name of the copy's page.
func (e *Entry) Host() string { return hostOf(e.URL) }

// Holding is an origin from which an agent has made copies.
type Holding struct {
	Origin string `json:"origin"`
	Agent  string `json:"agent"`
}

func (e *Entry) holding() Holding { return Holding{e.Origin(), e.Agent} }

// Content is the stored body of a copy.
type Content struct {
	Recipe     recipe.Recipe   `json:"recipe"`
	Markup     json.RawMessage `json:"markup,omitempty"`
	Validators Validators      `json:"validators,omitzero"`
	// NoThumbnail says that the page asks for its images not to be kept.
	NoThumbnail bool `json:"no_thumbnail,omitempty"`
}

// Validators are a response's headers for a later conditional request, unchanged.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
}

type storedEntry struct {
	Entry
	Profile    string `json:"profile"`
	Vocabulary string `json:"vocabulary"`
}

type copyRef struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
}

// Entry returns the copy with this id, or nil. Like every lookup here, it does
// not say that the copy may be served: package revalidate does.
func (s *Store) Entry(id string) *Entry { return lookUp(s.mirror, s.mirror.entries, id) }

// EntryAt returns the copy of the page at url, or nil.
func (s *Store) EntryAt(url string) *Entry { return lookUp(s.mirror, s.mirror.byURL, url) }

// EntriesFor returns the copies that answer the search with this key.
func (s *Store) EntriesFor(dish string) []*Entry {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	return slices.Clip(s.mirror.byDish[dish])
}

// Entries returns every copy, in no order.
func (s *Store) Entries() []*Entry {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	return slices.Collect(maps.Values(s.mirror.entries))
}

// Holdings returns how many copies each agent has made at each origin.
func (s *Store) Holdings() map[Holding]int {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	return maps.Clone(s.mirror.holdings)
}

// EntriesOf returns the copies from a domain and its subdomains, ordered by host and URL.
func (s *Store) EntriesOf(ctx context.Context, domain string) (found []*Entry, err error) {
	err = s.view(ctx, func(tx *txn) error {
		for _, r := range copyURLs.under(tx, domainPrefix(domain)) {
			if entry := s.Entry(r.value.ID); entry != nil {
				found = append(found, entry)
			}
		}
		return nil
	})
	return found, err
}

// Ruling returns what the stored robots.txt says of a copy, and when it was read: the zero time if never.
func (s *Store) Ruling(entry *Entry) (Ruling, time.Time) {
	origin, path := splitURL(entry.URL)
	robots := s.Robots(origin)
	if robots == nil {
		return Ruling{}, time.Time{}
	}
	return s.judge(robots, entry.Agent, path), robots.ReadAt
}

// Content reads the stored body of a copy, or returns ErrNotFound.
func (s *Store) Content(ctx context.Context, id string) (content Content, err error) {
	err = s.view(ctx, func(tx *txn) error { return find(tx, contents, id, &content) })
	return content, err
}

// Recipe returns a copy's recipe, annotated, or ErrNotFound. It is shared: do not modify it.
func (s *Store) Recipe(ctx context.Context, entry *Entry) (*recipe.Recipe, error) {
	// Every write makes a new Entry, so a recipe cached under an old one is never found again.
	if r, ok := s.mirror.recipes.GetIfPresent(entry); ok {
		return r, nil
	}
	content, err := s.Content(ctx, entry.ID)
	if err != nil {
		return nil, err
	}
	r := content.Recipe
	s.index.Annotate(&r)
	s.mirror.recipes.Set(entry, &r)
	return &r, nil
}

func getCopy(tx *txn, id string) (storedEntry, Content, bool) {
	stored, hasEntry := entries.get(tx, id)
	content, hasContent := contents.get(tx, id)
	return stored, content, hasEntry && hasContent
}
