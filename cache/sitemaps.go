package cache

import (
	"context"
	"time"
)

// Sitemap is a sitemap or index of a site in which dishes are looked up.
type Sitemap struct {
	URL string `json:"url"`
	// RequestedAt is that of the last request, whether or not it succeeded.
	RequestedAt time.Time  `json:"requested_at"`
	Failure     string     `json:"failure,omitempty"`
	Validators  Validators `json:"validators,omitzero"`
	Children    []string   `json:"children,omitempty"`
	Pages       []string   `json:"pages,omitempty"`
}

// sitemapKey sorts a sitemap with its site, wherever it is hosted, so that an opt-out finds it.
func sitemapKey(site, url string) string { return siteKey(site) + " " + digest(url) }

// Sitemap returns what is stored of one of a site's sitemaps: at first, only its URL.
func (s *Store) Sitemap(ctx context.Context, site, url string) (sitemap Sitemap, err error) {
	err = s.view(ctx, func(tx *txn) error {
		sitemap, _ = sitemaps.get(tx, sitemapKey(site, url))
		return nil
	})
	sitemap.URL = url
	return sitemap, err
}

// SaveSitemap stores one of a site's sitemaps. It refuses when the site has opted out.
func (s *Store) SaveSitemap(ctx context.Context, site string, sitemap Sitemap) error {
	return s.update(ctx, func(tx *txn) error {
		if refusal := barredIn(tx, site); refusal != nil {
			return refusal
		}
		sitemaps.put(tx, sitemapKey(site, sitemap.URL), sitemap)
		return nil
	})
}
