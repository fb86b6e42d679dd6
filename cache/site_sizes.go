package cache

import (
	"cmp"

	"github.com/tidwall/btree"
)

// SiteSize counts the copies of a registrable domain.
type SiteSize struct {
	Site   string
	Copies int
}

// siteSizes keeps the sites in order of size, so that naming the largest costs the same however many there are.
type siteSizes struct {
	copies       map[string]int
	largestFirst *btree.BTreeG[SiteSize]
}

func newSiteSizes() siteSizes {
	return siteSizes{map[string]int{}, newTree(func(a, b SiteSize) int { return cmp.Or(b.Copies-a.Copies, cmp.Compare(a.Site, b.Site)) })}
}

func (z siteSizes) add(site string, change int) {
	z.largestFirst.Delete(SiteSize{site, z.copies[site]})
	z.copies[site] += change
	if z.copies[site] == 0 {
		delete(z.copies, site)
	} else {
		z.largestFirst.Set(SiteSize{site, z.copies[site]})
	}
}

// LargestSites returns up to limit sites, the largest first, and how many sites and copies there are in all.
func (s *Store) LargestSites(limit int) (largest []SiteSize, sites, copies int) {
	s.mirror.mu.RLock()
	defer s.mirror.mu.RUnlock()
	s.mirror.sizes.largestFirst.Scan(func(size SiteSize) bool {
		largest = append(largest, size)
		return len(largest) < limit
	})
	return largest, len(s.mirror.sizes.copies), len(s.mirror.byID)
}
