package collect

import (
	"context"
	"errors"
	"net/url"
	"time"

	"larder/cache"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/web/fetch"
)

// MaxFailing is how long a page or a robots.txt may fail before its copies are withdrawn.
const MaxFailing = 7 * 24 * time.Hour

// HasFailedTooLong reports whether a copy's page has been failing for MaxFailing, so that one more failure withdraws it.
func HasFailedTooLong(entry *cache.Entry) bool {
	return !entry.FailingSince.IsZero() && time.Since(entry.FailingSince) >= MaxFailing
}

// Refresh makes one conditional request for a copy's page, and then refreshes or withdraws the copy or notes the
// failure. It sends nothing when the page has been checked, here or elsewhere, since entry was read. onSend, if
// not nil, is called for each request. The error says why the page was not seen.
func (c *Collector) Refresh(ctx context.Context, entry *cache.Entry, onSend func()) error {
	ctx, release, err := c.store.DB.Claim(ctx, "refresh "+entry.ID)
	if err != nil {
		return err
	}
	defer release()
	if now := c.store.Copies.Entry(entry.ID); now == nil || !now.SeenAt.Equal(entry.SeenAt) || !now.FailedAt.Equal(entry.FailedAt) {
		return nil
	}
	content, err := c.store.Copies.Content(ctx, entry.ID)
	if err != nil {
		return err
	}
	u, err := url.Parse(entry.URL)
	if err != nil {
		return err
	}
	agent, since := c.agents.ByRole(entry.Agent), c.store.Copies.Mark()
	var page cache.Page
	var unfit error
	sent := false
	response, err := c.gate.Get(ctx, c.mindingRefusals(ctx, fetch.Request{
		Agent: agent, URL: u, Validators: content.Validators,
		OnSend: func() {
			sent = true
			if onSend != nil {
				onSend()
			}
		},
		Follows: func(next *url.URL) error { return refuseLeaving(agent, u, next) },
		Use: func(response *fetch.Response) error {
			if response.NotModified {
				page, unfit = rereadPage(entry, content, response.Directives(agent))
			} else {
				page, unfit = readPage(agent, response)
			}
			return nil
		},
	}))
	ctx = context.WithoutCancel(ctx)
	switch failure := recipe.AsRefusal(err); {
	case failure != nil && !countsAgainstPage(failure, sent):
		return err
	case failure != nil:
		return errors.Join(err, c.noteFailure(ctx, entry, u, failure))
	case unfit != nil:
		return errors.Join(unfit, c.withdraw(ctx, entry, u, recipe.AsRefusal(unfit)))
	case response.NotModified && !response.Directives(agent).Restrict():
		return c.store.Copies.NoteUnchanged(ctx, entry.ID, response.Validators)
	}
	page.Since, page.Replaces = since, entry.ID
	_, err = c.keep(ctx, page)
	if errors.Is(err, panics.ErrTripped) {
		return errors.Join(err, c.noteFailure(ctx, entry, u, panics.ErrTripped))
	}
	return err
}

// countsAgainstPage tells the failures of a page from those of our own limits and of the moment.
func countsAgainstPage(failure *recipe.Refusal, sent bool) bool {
	if failure.Reason == recipe.RateLimited {
		return sent
	}
	return !failure.Reason.Circumstantial() && !isPassingOver(failure)
}

func (c *Collector) noteFailure(ctx context.Context, entry *cache.Entry, u *url.URL, failure *recipe.Refusal) error {
	switch failure.Reason {
	case recipe.Gone, recipe.Paywalled, recipe.NotPermitted,
		// The page now redirects to one that we may not read.
		recipe.OptedOut, recipe.RobotsDisallowed, recipe.NotFollowed:
		return c.withdraw(ctx, entry, u, failure)
	case recipe.RateLimited:
		// To an app, rate_limited would say that the copy is coming back.
		failure = recipe.Refuse(recipe.Unreachable, "%s", failure.Detail)
	}
	if HasFailedTooLong(entry) {
		return c.withdraw(ctx, entry, u, failure)
	}
	return c.store.Copies.NoteFailing(ctx, entry.ID)
}

func (c *Collector) withdraw(ctx context.Context, entry *cache.Entry, u *url.URL, cause *recipe.Refusal) error {
	if err := c.store.Copies.Withdraw(ctx, cause.Reason, entry.ID); err != nil {
		return err
	}
	return c.rememberRefusal(ctx, c.agents.ByRole(entry.Agent), u, cause)
}
