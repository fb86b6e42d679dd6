package feeds

import (
	"context"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store/sitekey"
)

// Sitemap is a sitemap or index of a site in which dishes are looked up.
type Sitemap struct {
	URL string `json:"url"`
	// RequestedAt is that of the last request, whether or not it succeeded.
	RequestedAt time.Time        `json:"requested_at"`
	Failure     string           `json:"failure,omitempty"`
	Validators  cache.Validators `json:"validators,omitzero"`
	Children    []string         `json:"children,omitempty"`
	Pages       []string         `json:"pages,omitempty"`
}

// sitemapKey sorts a sitemap with its site, wherever it is hosted, so that an opt-out finds it.
func sitemapKey(site, url string) string { return sitekey.Of(site) + " " + kv.Digest(url) }

// Sitemap returns what is stored of one of a site's sitemaps: at first, only its URL.
func (s *Store) Sitemap(ctx context.Context, site, url string) (Sitemap, error) {
	sitemap, err := sitemaps.Load(ctx, s.db, sitemapKey(site, url))
	sitemap.URL = url
	return sitemap, err
}

// SaveSitemap stores one of a site's sitemaps. It refuses when the site has opted out.
func (s *Store) SaveSitemap(ctx context.Context, site string, sitemap Sitemap) error {
	return s.db.Update(ctx, kv.Under("sitemap "+sitemap.URL), func(tx *kv.Tx) error {
		if refusal := s.copies.BarredIn(tx, site); refusal != nil {
			return refusal
		}
		sitemaps.Put(tx, sitemapKey(site, sitemap.URL), sitemap)
		return nil
	})
}
