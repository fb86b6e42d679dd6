package importer

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

const (
	// refusalMemory is how long a person who asks again gets the same refusal with no new request.
	refusalMemory = time.Minute
	// lateMemory is how long an answer that came after its people had left waits for them to ask again.
	lateMemory = 5 * time.Minute
	// lateBytes bounds those answers, by the size of their pages.
	lateBytes = 32 << 20
)

// hop is what stands at one URL: a page, or a redirect by status or by refresh.
type hop struct {
	page page
	next *url.URL
}

// lateHop is the outcome of a request that nobody waited for.
type lateHop struct {
	hop
	err   error
	size  int
	until time.Time
}

func newLateHops() memo.Cache[string, lateHop] {
	return memo.NewWeighed[string](lateBytes, func(late lateHop) int { return late.size + 4<<10 })
}

// fetch reads one page, unless the person was refused it a moment ago.
// objection, unless nil, can stop it before any hop.
func (i *Importer) fetch(ctx context.Context, start *url.URL, objection func(*url.URL) error) (p page, err error) {
	subject := fmt.Sprintf("import %q %s", budget.PersonOf(ctx).ID, start)
	if memory := i.config.Copies.Recall(subject); memory != nil {
		return p, memory.Refusal()
	}
	err = fetch.Follow(start, func(u *url.URL) (*url.URL, error) {
		p.url = unwrap(u)
		if objection != nil {
			if err := objection(p.url); err != nil {
				return nil, err
			}
		}
		if isYouTube(p.url) {
			return nil, errIsYouTube
		}
		u = p.url
		found, err := i.hops.Do(ctx, u.String(), func(ctx context.Context) (hop, error) { return i.visit(ctx, u) })
		if err == nil && found.next == nil {
			p = found.page
		}
		return found.next, err
	})
	refusal := recipe.AsRefusal(err)
	if err == nil && len(readLeads(p.video(), p.url)) == 0 {
		_, lack := p.recipe()
		refusal = recipe.AsRefusal(lack)
	}
	// A link that was not followed, as to YouTube, says nothing of its page.
	aboutPage := refusal != nil && !refusal.Reason.Circumstantial() && refusal.Reason != recipe.NotFollowed
	// What robots.txt or an opt-out says costs no request, and must end when they change.
	if !aboutPage || i.config.Gate.Refuses(i.config.Agent, p.url) != nil {
		return p, err
	}
	// The refusal stands whether or not this is stored.
	_ = i.config.Copies.Remember(ctx, subject, cache.Outcome{
		Reason: refusal.Reason, Detail: refusal.Detail, Until: time.Now().Add(refusalMemory),
		Passing: refusal.RetryAfter > 0 || refusal.Reason == recipe.Unreachable,
	})
	return p, err
}

func (i *Importer) visit(ctx context.Context, u *url.URL) (found hop, err error) {
	// The claim is held by an earlier visit whose people have left, until its answer has come.
	ctx, release, err := i.config.DB.Claim(ctx, "import "+u.String())
	if err != nil {
		return found, err
	}
	defer release()
	if late, ok := i.late.Invalidate(u.String()); ok && time.Now().Before(late.until) && i.config.Gate.Refuses(i.config.Agent, u) == nil {
		return late.hop, late.err
	}
	sent, size := false, 0
	response, err := i.config.Gate.Hop(ctx, fetch.Request{
		Agent: i.config.Agent, URL: u, OnSend: func() { sent = true },
		Use: func(response *fetch.Response) (err error) {
			size = len(response.Body)
			found, err = readHop(response)
			return err
		},
	})
	if err == nil && response.Redirect != nil {
		found = hop{next: response.Redirect}
	}
	if sent && ctx.Err() != nil && (err == nil || !recipe.AsRefusal(err).Reason.Circumstantial()) {
		i.late.Set(u.String(), lateHop{found, err, size, time.Now().Add(lateMemory)})
	}
	return found, err
}

func readHop(response *fetch.Response) (hop, error) {
	p, err := readPage(weburl.Unshared(response.URL), response.Header.Get("Content-Type"), response.Body)
	meta := ""
	if err == nil {
		if p.document.Recipe != nil || p.document.Paywalled {
			return hop{page: p}, nil
		}
		meta = p.document.Refresh
	}
	if next, refusal := refreshTarget(response, meta); next != nil || refusal != nil {
		return hop{next: next}, refusal
	}
	return hop{page: p}, err
}
