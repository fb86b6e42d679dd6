package suggest

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"larder/budget"
	"larder/cache"
	"larder/internal/weburl"
)

// shown holds what one answer has used so far.
type shown struct {
	mu      sync.Mutex
	entries []*cache.Entry
	// publishers also has those that a dish is trying first.
	publishers []string
}

func (t *shown) has(entry *cache.Entry) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.hasLocked(entry)
}

// hasLocked also knows one recipe that a site serves under two URLs.
func (t *shown) hasLocked(entry *cache.Entry) bool {
	return slices.ContainsFunc(t.entries, func(other *cache.Entry) bool {
		return other.ID == entry.ID || other.Title == entry.Title && siteOf(other) == siteOf(entry)
	})
}

func siteOf(entry *cache.Entry) string { return strings.TrimPrefix(entry.Host(), "www.") }

func (t *shown) add(entry *cache.Entry) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hasLocked(entry) {
		return false
	}
	t.entries, t.publishers = append(t.entries, entry), append(t.publishers, publisherOf(entry))
	return true
}

// placesOf counts the places that a publisher has.
func (t *shown) placesOf(publisher string) (n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, entry := range t.entries {
		if weburl.Within(entry.Host(), publisher) {
			n++
		}
	}
	return n
}

// vary moves to the front the first of a dish's candidates whose publisher the
// answer does not have yet. That also spreads the fetches over hosts.
func (t *shown) vary(urls []*url.URL) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, u := range urls[:min(len(urls), budget.CandidatesPerDish)] {
		if publisher := weburl.Registrable(u.Hostname()); !slices.Contains(t.publishers, publisher) {
			t.publishers = append(t.publishers, publisher)
			copy(urls[1:], urls[:i])
			urls[0] = u
			return
		}
	}
}
