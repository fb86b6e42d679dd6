package revalidate

import (
	"context"
	"strings"
	"time"

	"larder/budget"
)

// servedResolution spares a write for each time that a copy is served.
const servedResolution = time.Hour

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
		if r.isDue(entry) {
			r.startCheck(spend, entry)
		}
	}
	if len(unnoted) > 0 {
		r.chores.start("note "+strings.Join(unnoted, " "), time.Minute, func(ctx context.Context) error {
			return r.config.Copies.NoteServed(ctx, unnoted...)
		})
	}
}
