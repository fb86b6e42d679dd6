package publisher

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"larder/cache"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

const (
	// recheckInterval is the least time between two public rechecks of one site.
	recheckInterval = time.Minute
	rechecksPerHour = 60
	// maxRereads bounds what one click sends to a domain with many subdomains.
	maxRereads = 20
	// rereadTime lets a robots.txt that hangs run into the gate's own timeout.
	rereadTime = fetch.Timeout + 5*time.Second
)

// Reread is the outcome of reading one robots.txt.
type Reread struct {
	URL        string        `json:"url"`
	Read       bool          `json:"read"`
	Reason     recipe.Reason `json:"reason,omitempty" doc:"Why it was not read."`
	Detail     string        `json:"detail,omitempty"`
	RetryAfter int           `json:"retry_after,omitempty" doc:"Seconds until the site may be asked again."`
}

// Rechecked is what a recheck did.
type Rechecked struct {
	Domain    string   `json:"domain"`
	Robots    []Reread `json:"robots" doc:"Empty when no copy of the site is held: nothing is then sent to it."`
	Unchecked int      `json:"unchecked" doc:"Further hosts, which the next recheck takes first."`
	Withdrawn int      `json:"withdrawn" doc:"Copies that were withdrawn."`
	Copies    int      `json:"copies" doc:"Copies that are still held."`
}

// Recheck rereads the robots.txt files behind a site's copies, which withdraws
// those that they now forbid. The error is Faults, TooOften or the store's.
func (d *Desk) Recheck(ctx context.Context, client, site string) (Rechecked, error) {
	domain, err := Domain(site)
	if err != nil {
		return Rechecked{}, err
	}
	perClient := cache.Quota{Name: "rechecks by " + client, Limit: rechecksPerHour, Period: time.Hour}
	if err := d.spend(ctx, perClient, "Too many checks have come from your address."); err != nil {
		return Rechecked{}, err
	}
	origins, before := d.heldOrigins(domain), d.store.CountCopies(domain, nil)
	if len(origins) == 0 {
		return Rechecked{Domain: domain, Robots: []Reread{}}, nil
	}
	// By registration, so that naming a parent domain gives no second turn.
	perSite := cache.Quota{Name: "rechecks of " + weburl.Registrable(domain), Limit: 1, Period: recheckInterval}
	if err := d.spend(ctx, perSite, "This site's robots.txt was checked less than a minute ago."); err != nil {
		return Rechecked{}, err
	}
	slices.SortStableFunc(origins, func(a, b cache.Holding) int {
		return fetch.LastTry(d.store.RobotsSummary(a.Origin)).Compare(fetch.LastTry(d.store.RobotsSummary(b.Origin)))
	})
	// The turn is spent, so the answer must count even if the publisher closes the page.
	rereads := d.rereadAll(context.WithoutCancel(ctx), origins)
	after := d.store.CountCopies(domain, nil)
	return Rechecked{
		Domain: domain, Robots: rereads, Unchecked: len(origins) - len(rereads), Withdrawn: max(before-after, 0), Copies: after,
	}, nil
}

// heldOrigins returns each origin with copies once, with an agent that the site knows from its log.
func (d *Desk) heldOrigins(domain string) (origins []cache.Holding) {
	agents := map[string]string{}
	for holding := range d.store.HoldingsOf(domain) {
		if agents[holding.Origin] != d.agents.Bot.Role {
			agents[holding.Origin] = holding.Agent
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(agents)) {
		origins = append(origins, cache.Holding{Origin: origin, Agent: agents[origin]})
	}
	return origins
}

// rereadAll reads the first maxRereads of these origins' robots.txt files, side by side.
func (d *Desk) rereadAll(ctx context.Context, origins []cache.Holding) []Reread {
	ctx, cancel := context.WithTimeout(ctx, rereadTime)
	defer cancel()
	rereads := make([]Reread, min(len(origins), maxRereads))
	var running sync.WaitGroup
	for i := range rereads {
		running.Go(func() { rereads[i] = d.reread(ctx, origins[i]) })
	}
	running.Wait()
	return rereads
}

func (d *Desk) reread(ctx context.Context, at cache.Holding) Reread {
	outcome := Reread{URL: at.Origin + "/robots.txt"}
	refusal := recipe.AsRefusal(d.gate.Recheck(ctx, d.agents.ByRole(at.Agent), at.Origin))
	switch file := d.store.RobotsSummary(at.Origin); {
	case refusal != nil && refusal.Reason == recipe.Unavailable:
		d.log.Error("a robots.txt could not be rechecked", "error", refusal)
		outcome.Reason, outcome.Detail = refusal.Reason, "Something went wrong on our side."
	case refusal != nil && refusal.Reason == recipe.CrawlDelay:
		outcome.Reason, outcome.RetryAfter = refusal.Reason, refusal.RetrySeconds()
		outcome.Detail = "Your server asked us to wait, with Retry-After. Check again after " +
			time.Now().Add(refusal.RetryAfter+time.Minute).UTC().Format("15:04 MST on 2 Jan") + "."
	case refusal != nil:
		outcome.Reason, outcome.Detail = refusal.Reason, refusal.Detail
	case file != nil && file.Failure != "":
		outcome.Reason, outcome.Detail = file.Failure, file.FailureDetail
	default:
		outcome.Read = true
	}
	return outcome
}
