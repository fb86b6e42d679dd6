package collect

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"larder/internal/recipe"
	"larder/internal/web/fetch"
)

// Only requests for shared copies count towards passing a site over. An import does
// not, or one person could close a site to all by asking for three forbidden pages.

func siteOf(u *url.URL) string { return strings.TrimPrefix(u.Host, "www.") }

// PassesOver returns a refusal while u's site is left alone for having turned the agent away again and again, else nil.
func (c *Collector) PassesOver(agent *fetch.Agent, u *url.URL) *recipe.Refusal {
	site := c.store.Coordination.RefusingSite(agent.Role, siteOf(u))
	if site == nil {
		return nil
	}
	return recipe.Refuse(site.Reason, "The site turned away our last %d requests, so we leave it alone for a while.", site.Count).
		For(max(time.Until(site.Until()), time.Second))
}

// isPassingOver tells a refusal of PassesOver, which says nothing of the page, from the site's own, which does not pass.
func isPassingOver(refusal *recipe.Refusal) bool {
	return refusal.RetryAfter > 0 && slices.Contains([]recipe.Reason{recipe.NotPermitted, recipe.Paywalled, recipe.Challenged}, refusal.Reason)
}

// mindingRefusals has a request for a page count the site's refusals, and stop if they have become too many while it waited.
func (c *Collector) mindingRefusals(ctx context.Context, request fetch.Request) fetch.Request {
	agent := request.Agent
	request.Objection = func(u *url.URL) *recipe.Refusal { return c.PassesOver(agent, u) }
	request.OnAnswer = func(u *url.URL, turnedAway *recipe.Refusal) error {
		ctx := context.WithoutCancel(ctx)
		if turnedAway == nil {
			return c.store.Coordination.ForgetRefusals(ctx, agent.Role, siteOf(u))
		}
		return c.store.Coordination.NoteRefusal(ctx, agent.Role, siteOf(u), turnedAway.Reason)
	}
	return request
}
