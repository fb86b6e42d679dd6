package suggest

import (
	"context"
	"net/url"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/web/fetch"
	"larder/revalidate"
)

// No person may choose what others are served. Anyone can type words that lead
// to a page of their own, so such a copy is suggested to others only if the
// operator, or a query in our own words, has led to it or to its site.

// chosenByUs reports whether a copy comes from a feed, or was found for a dish that Larder named.
func chosenByUs(entry *cache.Entry) bool {
	return entry.Agent == fetch.RoleFeeds || slices.ContainsFunc(entry.Dishes, func(key string) bool { return !isTyped(key) })
}

func vouchSubject(origin string) string { return "found by our own words " + origin }

// offered says whether a copy may be suggested to anyone now, and names its publisher.
func (s *Suggester) offered(id string) (publisher string, ok bool) {
	entry := s.config.Copies.Entry(id)
	if entry == nil || !chosenByUs(entry) && s.config.Copies.Recall(vouchSubject(entry.Origin())) == nil {
		return "", false
	}
	return siteOf(entry), s.config.Revalidator.Servable(id)
}

// vouchFor records that our own words led to a page's site.
func (s *Suggester) vouchFor(ctx context.Context, page *url.URL) {
	subject := vouchSubject(page.Scheme + "://" + page.Host)
	if known := s.config.Copies.Recall(subject); known != nil && time.Until(known.Until) > revalidate.MaxIdle/2 {
		return
	}
	s.remember(ctx, subject, cache.Outcome{Until: time.Now().Add(revalidate.MaxIdle)})
}

// remember stores what only spares work later, so a failure is logged and no more.
func (s *Suggester) remember(ctx context.Context, subject string, memory cache.Outcome) {
	if err := s.config.Copies.Remember(ctx, subject, memory); err != nil && ctx.Err() == nil {
		s.config.Log.Error("the outcome of a search could not be remembered", "error", err)
	}
}
