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

// Refresh makes one conditional request for a copy's page, and then refreshes or
// withdraws the copy or notes the failure. It does nothing when the page is being
// checked elsewhere, or has been since entry was read. The error says why the page was not seen.
func (c *Collector) Refresh(ctx context.Context, entry *cache.Entry) error {
	ctx, release, ok, err := c.coordination.TryClaim(ctx, "refresh "+entry.ID)
	if !ok {
		return err
	}
	defer release()
	if now := c.copies.Entry(entry.ID); now == nil || !now.SeenAt.Equal(entry.SeenAt) || !now.FailedAt.Equal(entry.FailedAt) {
		return nil
	}
	content, err := c.copies.Content(ctx, entry.ID)
	if err != nil {
		return err
	}
	u, err := url.Parse(entry.URL)
	if err != nil {
		return err
	}
	agent, since := c.agents.ByRole(entry.Agent), c.copies.Mark()
	var page cache.Page
	var unfit error
	response, err := c.gate.Get(ctx, fetch.Request{
		Agent: agent, URL: u, Validators: content.Validators,
		Follows: func(next *url.URL) error { return refuseLeaving(agent, u, next) },
		Use: func(response *fetch.Response) error {
			if response.NotModified {
				page, unfit = rereadPage(entry, content, response.Directives(agent))
			} else {
				page, unfit = readPage(agent, response)
			}
			return nil
		},
	})
	switch ctx = context.WithoutCancel(ctx); {
	case err != nil:
		return errors.Join(err, c.noteFailure(ctx, entry, u, recipe.AsRefusal(err)))
	case unfit != nil:
		return errors.Join(unfit, c.withdraw(ctx, entry, u, recipe.AsRefusal(unfit)))
	case response.NotModified && !response.Directives(agent).Restrict():
		return c.copies.NoteUnchanged(ctx, entry.ID, response.Validators)
	}
	page.Since, page.Replaces = since, entry.ID
	if _, err = c.keep(ctx, page); errors.Is(err, panics.ErrTripped) {
		return errors.Join(err, c.noteFailure(ctx, entry, u, panics.ErrTripped))
	}
	return err
}

func (c *Collector) noteFailure(ctx context.Context, entry *cache.Entry, u *url.URL, failure *recipe.Refusal) error {
	switch {
	case failure.Reason.Circumstantial():
		return nil
	case failure.Reason == recipe.Gone, failure.Reason == recipe.Paywalled, failure.Reason == recipe.NotPermitted,
		// The page now redirects to one that we may not read.
		failure.Reason == recipe.OptedOut, failure.Reason == recipe.RobotsDisallowed, failure.Reason == recipe.NotFollowed,
		!entry.FailingSince.IsZero() && time.Since(entry.FailingSince) >= MaxFailing:
		return c.withdraw(ctx, entry, u, failure)
	}
	return c.copies.NoteFailing(ctx, entry.ID)
}

func (c *Collector) withdraw(ctx context.Context, entry *cache.Entry, u *url.URL, cause *recipe.Refusal) error {
	if err := c.copies.Withdraw(ctx, cause.Reason, entry.ID); err != nil {
		return err
	}
	return c.rememberRefusal(ctx, c.agents.ByRole(entry.Agent), u, cause)
}
