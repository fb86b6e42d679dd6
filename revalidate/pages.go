package revalidate

import (
	"context"
	"net/url"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
)

const (
	// OldAfter is how many times the greatest age a page may go unchecked before its copy must wait for a check.
	OldAfter = 4
	// failingPagePause keeps a popular copy from turning every serving into a request to a failing page.
	failingPagePause = time.Hour
	// checkTime leaves room for a Crawl-delay of minutes, which nobody has to wait for.
	checkTime = 10 * fetch.Timeout
)

func (r *Revalidator) isDue(entry *cache.Entry) bool {
	return clock.Age(entry.SeenAt) > r.config.PageMaxAge
}

// IsOld reports whether a copy must not be served until its page has been seen again.
func (r *Revalidator) IsOld(id string) bool {
	entry := r.config.Copies.Entry(id)
	return entry != nil && r.isOld(entry)
}

func (r *Revalidator) isOld(entry *cache.Entry) bool {
	if !r.isDue(entry) {
		return false
	}
	if clock.Age(entry.SeenAt)/OldAfter > r.config.PageMaxAge || collect.HasFailedTooLong(entry) {
		return true
	}
	// It was due before a restore ended, so a check whose outcome is lost may have withdrawn it.
	if r.config.DB.LostUntil().Sub(entry.SeenAt) > r.config.PageMaxAge {
		return true
	}
	// Its check would most likely be refused too, and withdraw it. A challenge says nothing of the page.
	refusal := r.passedOver(entry)
	return refusal != nil && refusal.Reason != recipe.Challenged
}

func (r *Revalidator) passedOver(entry *cache.Entry) *recipe.Refusal {
	page, _ := url.Parse(entry.URL)
	if page == nil {
		return nil
	}
	return r.config.Collector.PassesOver(r.config.Agents.ByRole(entry.Agent), page)
}

// nextCheckIn is how much longer a copy's page is left alone.
func (r *Revalidator) nextCheckIn(entry *cache.Entry) time.Duration {
	if refusal := r.passedOver(entry); refusal != nil {
		return refusal.RetryAfter
	}
	return max(min(failingPagePause, r.config.PageMaxAge)-clock.Age(entry.FailedAt), 0)
}

// Promising reports whether a copy is Servable, or only waits for a check of its page that CheckOld can make.
func (r *Revalidator) Promising(id string) bool {
	entry := r.allowed(id)
	return entry != nil && (!r.isOld(entry) || r.nextCheckIn(entry) == 0)
}

// CheckOld checks the pages of those of these copies that are too old to be served, out of the request's pages
// and half of its remaining time. It reports whether there were any: they may now be changed, gone or still old.
func (r *Revalidator) CheckOld(ctx context.Context, spend *budget.Request, ids ...string) (metOld bool) {
	checks, metOld := r.startOldChecks(spend, ids)
	if len(checks) > 0 {
		limited, cancel := spend.Context(ctx)
		defer cancel()
		brief, stop := context.WithTimeout(limited, budget.TimeLeft(limited)/2)
		defer stop()
		awaitAll(brief, checks)
	}
	return metOld
}

// startOldChecks returns the checks that are worth waiting for. Each goes on after its request has answered.
func (r *Revalidator) startOldChecks(spend *budget.Request, ids []string) (checks []<-chan struct{}, metOld bool) {
	for _, id := range ids {
		entry := r.allowed(id)
		if entry == nil || !r.isOld(entry) {
			continue
		}
		metOld = true
		done := r.startCheck(spend, entry)
		if done != nil {
			checks = append(checks, done)
		}
	}
	return checks, metOld
}

// startCheck returns a channel that is closed once the page has been checked, or nil if it cannot be just now.
func (r *Revalidator) startCheck(spend *budget.Request, entry *cache.Entry) <-chan struct{} {
	if r.nextCheckIn(entry) > 0 {
		return nil
	}
	sent, ok := spend.Page()
	if !ok {
		return nil
	}
	return r.chores.start("check "+entry.ID, checkTime, func(ctx context.Context) error {
		return r.config.Collector.Refresh(ctx, entry, sent)
	})
}

func awaitAll(ctx context.Context, checks []<-chan struct{}) {
	for _, done := range checks {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}
