// Package collect turns publishers' pages into shared copies, and remembers the
// pages that gave none, so that nobody is visited twice.
package collect

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"sync"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

// How long a page's refusal is remembered, unless the page's greatest age is shorter.
const (
	lastingMemory = 7 * 24 * time.Hour
	passingMemory = 10 * time.Minute
	// lateMemory is for a temporary redirect that came after everyone had left, so that asking again gets further.
	lateMemory = time.Minute
)

// Collector makes and refreshes shared copies. It is safe for concurrent use.
type Collector struct {
	store      *store.Store
	gate       *fetch.Gate
	agents     fetch.Agents
	pageMaxAge time.Duration
	log        *slog.Logger
	hops       budget.Shared[finding]
	// visiting holds the subjects of the pages that this process is fetching.
	visiting sync.Map
}

// New returns a collector. Nothing about a page is remembered for longer than pageMaxAge.
func New(store *store.Store, gate *fetch.Gate, agents fetch.Agents, pageMaxAge time.Duration, log *slog.Logger) *Collector {
	return &Collector{store: store, gate: gate, agents: agents, pageMaxAge: pageMaxAge, log: log}
}

// finding is what stands at one URL: a copy, a redirect, or as yet nothing.
type finding struct {
	entry *cache.Entry
	next  *url.URL
}

// Known returns the copy or the refusal that Collect would, if that takes no request. Else both are nil.
func (c *Collector) Known(agent *fetch.Agent, start *url.URL) (entry *cache.Entry, refusal *recipe.Refusal) {
	err := fetch.Follow(start, func(u *url.URL) (*url.URL, error) {
		found, err := c.recall(agent, u)
		entry = found.entry
		return found.next, err
	})
	return entry, recipe.AsRefusal(err)
}

// Wait estimates how long Collect would wait for the host's turn: not at all for a page that is known or on its way.
func (c *Collector) Wait(agent *fetch.Agent, u *url.URL) time.Duration {
	wait := c.gate.Wait(u)
	if _, visiting := c.visiting.Load(subject(agent, u)); visiting || wait == 0 {
		return 0
	}
	if entry, refusal := c.Known(agent, u); entry != nil || refusal != nil {
		return 0
	}
	return wait
}

// Forget drops what is remembered of a page that is known to have changed.
func (c *Collector) Forget(ctx context.Context, agent *fetch.Agent, u *url.URL) error {
	if c.store.Copies.Recall(subject(agent, u)) == nil {
		return nil
	}
	return c.remember(ctx, agent, u, cache.Outcome{}, 0)
}

// Destination returns where remembered permanent redirects lead from an address. It sends nothing.
func (c *Collector) Destination(agent *fetch.Agent, address string) string {
	if start, err := url.Parse(address); err == nil {
		_ = fetch.Follow(start, func(u *url.URL) (*url.URL, error) {
			address = weburl.Untracked(u).String()
			found, err := c.recall(agent, u)
			return found.next, err
		})
	}
	return address
}

// Collect returns the copy of the page at start, fetching it only if nothing is
// known of it. onSend, if not nil, is called for each request that this call causes.
func (c *Collector) Collect(ctx context.Context, agent *fetch.Agent, start *url.URL, onSend func()) (entry *cache.Entry, err error) {
	redirected := false
	// Each hop is shared on its own, so two URLs that lead to one page fetch it once.
	err = fetch.Follow(start, func(u *url.URL) (*url.URL, error) {
		if err := refuseLeaving(agent, start, u); err != nil {
			return nil, err
		}
		found, err := c.hops.Do(ctx, subject(agent, u), func(ctx context.Context) (finding, error) {
			return c.visit(ctx, fetch.Request{Agent: agent, URL: u, OnSend: onSend})
		})
		entry, redirected = found.entry, redirected || found.next != nil
		return found.next, err
	})
	if err != nil && redirected {
		err = c.rememberRefusal(ctx, agent, start, err)
	}
	return entry, err
}

func refuseLeaving(agent *fetch.Agent, start, next *url.URL) error {
	if agent.StaysOnSite && !weburl.SameSite(start, next) {
		return recipe.Refuse(recipe.NotFollowed, "The page redirects to another site.")
	}
	return nil
}

func subject(agent *fetch.Agent, u *url.URL) string { return agent.Role + " " + u.String() }

func (c *Collector) recall(agent *fetch.Agent, u *url.URL) (finding, error) {
	if entry := c.store.Copies.EntryAt(weburl.Untracked(u).String()); entry != nil && !c.store.Copies.IsHidden(entry) {
		return finding{entry: entry}, nil
	}
	if refusal := c.gate.Refuses(agent, u); refusal != nil {
		return finding{}, refusal
	}
	switch memory := c.store.Copies.Recall(subject(agent, u)); {
	case memory == nil:
		if refusal := c.PassesOver(agent, u); refusal != nil {
			return finding{}, refusal
		}
		return finding{}, nil
	case memory.MovedTo != "":
		next, err := url.Parse(memory.MovedTo)
		return finding{next: next}, err
	default:
		return finding{}, memory.Refusal()
	}
}

func (c *Collector) visit(ctx context.Context, request fetch.Request) (finding, error) {
	agent, u := request.Agent, request.URL
	ctx, release, err := c.store.DB.Claim(ctx, subject(agent, u))
	if err != nil {
		return finding{}, err
	}
	defer release()
	if found, err := c.recall(agent, u); err != nil || found != (finding{}) {
		return found, err
	}
	c.visiting.Store(subject(agent, u), nil)
	defer c.visiting.Delete(subject(agent, u))
	since := c.store.Copies.Mark()
	var page cache.Page
	request.Use = func(response *fetch.Response) (err error) {
		page, err = readPage(agent, response)
		return err
	}
	response, err := c.gate.Hop(ctx, c.mindingRefusals(ctx, request))
	// The visit has been made: keep what it gave even if nobody waits any more.
	awaited := ctx.Err() == nil
	ctx = context.WithoutCancel(ctx)
	switch {
	case err != nil:
		return finding{}, c.rememberRefusal(ctx, agent, u, err)
	case response.Redirect == nil:
		page.Since = since
		entry, err := c.keep(ctx, page)
		if errors.Is(err, panics.ErrTripped) {
			err = c.rememberRefusal(ctx, agent, u, err)
		}
		return finding{entry: entry}, err
	case response.Permanent:
		err = c.remember(ctx, agent, u, cache.Outcome{MovedTo: response.Redirect.String()}, lastingMemory)
	case !awaited:
		err = c.remember(ctx, agent, u, cache.Outcome{MovedTo: response.Redirect.String()}, lateMemory)
	}
	return finding{next: response.Redirect}, err
}

// keep contains a panic, since storing a recipe reads its ingredient lines.
func (c *Collector) keep(ctx context.Context, page cache.Page) (entry *cache.Entry, err error) {
	err = panics.Contain(c.log, func() (err error) {
		entry, err = c.store.Copies.Keep(ctx, page)
		return err
	})
	return entry, err
}

// rememberRefusal remembers what err says about the page itself, and returns the error to report.
func (c *Collector) rememberRefusal(ctx context.Context, agent *fetch.Agent, u *url.URL, err error) error {
	refusal := recipe.AsRefusal(err)
	period := lastingMemory
	switch refusal.Reason {
	case recipe.Unreachable, recipe.AddressRefused:
		period = min(passingMemory, c.pageMaxAge)
		if refusal.RetryAfter > 0 {
			period = refusal.RetryAfter
		}
	case recipe.Gone, recipe.Paywalled, recipe.Challenged, recipe.NotPermitted, recipe.TooLarge, recipe.NoRecipe, recipe.Incomplete, recipe.Unreadable:
		if isPassingOver(refusal) {
			return err
		}
	default:
		return err
	}
	// What robots.txt says is known from the file, and must end when the file changes.
	if c.gate.Refuses(agent, u) != nil {
		return err
	}
	memory := cache.Outcome{Reason: refusal.Reason, Detail: refusal.Detail, Passing: refusal.Reason == recipe.Unreachable}
	if err := c.remember(context.WithoutCancel(ctx), agent, u, memory, period); err != nil {
		return err
	}
	if memory.Passing {
		return refusal.For(period)
	}
	return refusal
}

func (c *Collector) remember(ctx context.Context, agent *fetch.Agent, u *url.URL, memory cache.Outcome, period time.Duration) error {
	memory.Until = time.Now().Add(min(period, c.pageMaxAge))
	return c.store.Copies.Remember(ctx, subject(agent, u), memory)
}
