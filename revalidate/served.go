package revalidate

import (
	"context"
	"strings"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/web/fetch"
)

const (
	// servedResolution spares a write for each time that a copy is served.
	servedResolution = time.Hour
	// failingPagePause keeps a popular copy from turning every serving into a request to a failing page.
	failingPagePause = time.Hour
	// checkTime leaves room for a Crawl-delay of minutes, which nobody has to wait for.
	checkTime = 10 * fetch.Timeout
)

// Served is told of the copies in an answer, once it has been sent. Those whose
// page has grown old are checked in the background, out of the request's page count.
func (r *Revalidator) Served(spend *budget.Request, ids ...string) {
	var unnoted []string
	for _, id := range ids {
		entry := r.config.Copies.Entry(id)
		if entry == nil {
			continue
		}
		if time.Since(entry.ServedAt) >= servedResolution {
			unnoted = append(unnoted, id)
		}
		if r.pageIsDue(entry) && spend.Recheck() {
			r.chores.start("check "+id, checkTime, func(ctx context.Context) error {
				return r.config.Collector.Refresh(ctx, entry)
			})
		}
	}
	if len(unnoted) > 0 {
		r.chores.start("note "+strings.Join(unnoted, " "), time.Minute, func(ctx context.Context) error {
			return r.config.Copies.NoteServed(ctx, unnoted...)
		})
	}
}

func (r *Revalidator) pageIsDue(entry *cache.Entry) bool {
	maxAge := r.config.PageMaxAge
	return time.Since(entry.SeenAt) > maxAge && time.Since(entry.FailedAt) >= min(failingPagePause, maxAge)
}
