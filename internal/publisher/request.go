package publisher

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

const (
	// RequestsPerHour is how many removal requests one client may send.
	RequestsPerHour = 20
	// One client may have this many requests, or bytes of them, waiting for review.
	MaxPending      = 60
	maxPendingBytes = 1 << 20
	codePrefix      = "removal-code-"
)

// Request records a removal request, which changes nothing until a person approves it.
// client stands for the sender in the rate limit. The error is Faults, TooOften or the store's.
func (d *Desk) Request(ctx context.Context, client, site string, form Form) (cache.Removal, error) {
	domain, err := Domain(site)
	if err != nil {
		return cache.Removal{}, err
	}
	request, faults := form.read(domain, d.holdsPage)
	if len(faults) > 0 {
		return cache.Removal{}, faults
	}
	if requests, bytes := d.store.PendingFrom(client); requests >= MaxPending || bytes >= maxPendingBytes {
		return cache.Removal{}, TooOften{recipe.Refuse(recipe.RateLimited,
			"%d requests from your address are still waiting for review. Send more when some have been decided, or write to the operator.", requests).For(time.Hour)}
	}
	quota := cache.Quota{Name: "removals by " + client, Limit: RequestsPerHour, Period: time.Hour}
	if err := d.spend(ctx, quota, "Too many requests have come from your address."); err != nil {
		return cache.Removal{}, err
	}
	request.URLs = d.withDestinations(domain, request.URLs)
	request.Code = codePrefix + strings.ToLower(rand.Text())
	if request, err = d.store.AddRemovalFrom(ctx, client, request, d.webhook != nil); err != nil {
		return cache.Removal{}, err
	}
	d.log.Info("a removal request is waiting for review", "number", request.Number)
	if d.webhook != nil {
		d.webhook.wake()
	}
	return request, nil
}

func (d *Desk) holdsPage(url string) bool { return d.store.EntryAt(url) != nil }

// withDestinations adds the pages of the domain to which listed URLs are known to have moved, since the copies are there.
func (d *Desk) withDestinations(domain string, listed []string) []string {
	all := slices.Clone(listed)
	for _, address := range listed {
		for _, agent := range []*fetch.Agent{d.agents.Bot, d.agents.Feeds} {
			if moved := d.collector.Destination(agent, address); weburl.Within(hostOf(moved), domain) && !slices.Contains(all, moved) {
				all = append(all, moved)
			}
		}
	}
	return all
}

// Progress is what the sender of a request may see. Like Overview, it has nothing of people's imports.
type Progress struct {
	ID, Domain string
	URLs       []string
	Status     cache.RemovalStatus
	CreatedAt  time.Time
	Code       string
	CodeFound  bool
	// Copies is how many approval would withdraw.
	Copies int
	// CanRecheck says that Recheck would read the site's robots.txt.
	CanRecheck bool

	DecidedAt time.Time
	Note      string
	Withdrawn int
	// Lifted says that the opt-out which the approval made has since been lifted.
	Lifted bool
}

// Progress returns where a site's request stands, or cache.ErrNotFound.
func (d *Desk) Progress(ctx context.Context, site, id string) (Progress, error) {
	domain, err := Domain(site)
	if err != nil {
		return Progress{}, err
	}
	request, err := d.removal(ctx, id)
	if err != nil {
		return Progress{}, err
	}
	if request.Domain != domain {
		return Progress{}, cache.ErrNotFound
	}
	visits, err := d.store.VisitsTo(ctx, domain)
	return Progress{
		ID: request.ID, Domain: domain, URLs: request.URLs, Status: request.Status, CreatedAt: request.CreatedAt,
		Code: request.Code, CodeFound: d.codeIsIn(d.publicRobots(domain, visits), request),
		CanRecheck: len(d.heldOrigins(domain)) > 0, Copies: d.store.CountCopies(domain, request.URLs),
		DecidedAt: request.DecidedAt, Note: request.Note, Withdrawn: request.Removed.Copies,
		Lifted: request.Status == cache.RemovalApproved && len(request.URLs) == 0 && d.store.OptOutOf(domain) == nil,
	}, err
}

// removal finds a request by an id from a URL, which may be any bytes.
func (d *Desk) removal(ctx context.Context, id string) (cache.Removal, error) {
	if strings.ContainsFunc(id, func(r rune) bool { return r < '0' || r > 'z' }) {
		return cache.Removal{}, cache.ErrNotFound
	}
	return d.store.Removal(ctx, id)
}
