package cache

import (
	"maps"
	"slices"
	"strings"

	"larder/internal/store/sitekey"
)

func (o *origin) addHoldings(to map[AgentAtOrigin]int) {
	for agent, count := range o.byAgent {
		to[AgentAtOrigin{o.name, agent}] = count
	}
}

// Holdings returns how many copies each agent has made at each origin whose robots.txt must be kept fresh: that is, not hidden.
func (s *Store) Holdings() map[AgentAtOrigin]int {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	holdings := map[AgentAtOrigin]int{}
	for _, o := range s.mirror.origins {
		if s.HiddenSite(sitekey.Host(o.name)) == nil {
			o.addHoldings(holdings)
		}
	}
	return holdings
}

// HoldingsOf is Holdings for a domain and its subdomains, hidden or not.
func (s *Store) HoldingsOf(domain string) map[AgentAtOrigin]int {
	holdings := map[AgentAtOrigin]int{}
	s.mirror.eachOrigin(domain, func(o *origin) { o.addHoldings(holdings) })
	return holdings
}

// PageOfEntries returns a page of the copies from a domain and its subdomains, ordered by host and path.
func (s *Store) PageOfEntries(domain string, offset, limit int) (page []*Entry) {
	s.mirror.eachOrigin(domain, func(o *origin) {
		for i := max(offset, 0); i < o.copies.Len() && len(page) < limit; i++ {
			h, _ := o.copies.GetAt(i)
			page = append(page, &h.Entry)
		}
		offset -= o.copies.Len()
	})
	return page
}

// CountCopies returns how many copies a removal of these URLs, or with none of a domain and its subdomains, would withdraw.
func (s *Store) CountCopies(domain string, urls []string) (count int) {
	if len(urls) > 0 {
		return len(s.covered(domain, urls))
	}
	s.mirror.eachOrigin(domain, func(o *origin) { count += o.copies.Len() })
	return count
}

// CoveredPages returns, in order, the pages of the copies that a removal of these URLs would withdraw.
func (s *Store) CoveredPages(domain string, urls []string) []string {
	return slices.Sorted(maps.Values(s.covered(domain, urls)))
}

// covered returns the URLs of the copies that CountCopies counts, by their ids.
func (s *Store) covered(domain string, urls []string) map[string]string {
	found, listed := map[string]string{}, sitekey.ListOf(urls...)
	places := listed.Places()
	s.mirror.eachOrigin(sitekey.Reach(domain, urls), func(o *origin) {
		if len(urls) == 0 {
			o.copies.Scan(func(h *heldCopy) bool { found[h.ID] = h.URL; return true })
		}
		_, host, _ := strings.Cut(o.name, "://")
		first := &heldCopy{}
		for _, first.path = range places[sitekey.MainHost(host)] {
			o.copies.Ascend(first, func(h *heldCopy) bool {
				if h.path == first.path && listed.Covers(h.URL) {
					found[h.ID] = h.URL
				}
				return h.path == first.path
			})
		}
	})
	return found
}
