package cache

import (
	"slices"
	"strings"
	"time"

	"larder/internal/store/sitekey"
	"larder/internal/weburl"
)

// BarredPage is a page that an approved request has closed to every agent, for good.
type BarredPage struct {
	Page string    `json:"page" doc:"The address without its scheme or www., since every spelling of it is barred."`
	At   time.Time `json:"at" doc:"When the request was approved."`
}

// BarredPages returns the barred pages of a domain and its subdomains or, with "", of all, ordered by address.
func (s *Store) BarredPages(domain string) []BarredPage {
	pages := []BarredPage{}
	for _, page := range s.blocklist.removedURLs.Keys() {
		address, _, _ := strings.Cut(page, "?")
		if domain != "" && !weburl.Within(sitekey.Host("https://"+address), domain) {
			continue
		}
		if at := s.blocklist.removedURLs.Get(page); at != nil {
			pages = append(pages, BarredPage{page, *at})
		}
	}
	slices.SortFunc(pages, func(a, b BarredPage) int { return strings.Compare(a.Page, b.Page) })
	return pages
}
