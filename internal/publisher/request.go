package publisher

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
	"larder/internal/store/sitekey"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

const (
	// RequestsPerHour is how many removal requests one client may send.
	RequestsPerHour = 20
	// MaxPending is how many requests of one client may wait for review.
	MaxPending      = 60
	maxPendingBytes = 1 << 20
	codePrefix      = "removal-code-"
)

// Request records a removal request, which changes nothing until a person approves it.
// client stands for the sender in the rate limit. The error is Faults, TooOften or the store's.
func (s *Service) Request(ctx context.Context, client, site string, form Form) (removals.Request, error) {
	request, err := s.admit(ctx, client, site, form)
	if err != nil {
		return request, err
	}
	return s.record(ctx, client, request)
}

// admit reads a form and counts it against the client's limits.
func (s *Service) admit(ctx context.Context, client, site string, form Form) (removals.Request, error) {
	domain, err := Domain(site)
	if err != nil {
		return removals.Request{}, err
	}
	request, faults := form.read(domain, s.holdsPage)
	if len(faults) > 0 {
		return removals.Request{}, faults
	}
	if requests, bytes := s.config.Removals.PendingFrom(client); requests >= MaxPending || bytes >= maxPendingBytes {
		return removals.Request{}, TooOften{recipe.Refuse(recipe.RateLimited,
			"%d requests from your address are still waiting for review. Send more when some have been decided, or write to the operator.", requests).For(time.Hour)}
	}
	quota := coordination.Quota{Name: "removals by " + client, Limit: RequestsPerHour, Period: time.Hour}
	return request, s.spend(ctx, quota, "Too many requests have come from your address.")
}

func (s *Service) record(ctx context.Context, client string, request removals.Request) (removals.Request, error) {
	request.URLs = s.withDestinations(request.Domain, request.URLs)
	request.Code = codePrefix + strings.ToLower(rand.Text())
	request, err := s.config.Removals.Add(ctx, client, request, s.config.NotifyURL != "")
	if err != nil {
		return removals.Request{}, err
	}
	s.config.Log.Info("a removal request is waiting for review", "number", request.Number)
	s.announced.Raise()
	return request, nil
}

func (s *Service) holdsPage(url string) bool { return s.config.Copies.EntryAt(url) != nil }

// withDestinations adds the pages of the domain to which listed URLs are known to have moved, since the copies are there.
func (s *Service) withDestinations(domain string, listed []string) []string {
	all := slices.Clone(listed)
	for _, address := range listed {
		for _, agent := range []*fetch.Agent{s.config.Agents.Bot, s.config.Agents.Feeds} {
			if moved := s.config.Collector.Destination(agent, address); weburl.Within(sitekey.Host(moved), domain) && !slices.Contains(all, moved) {
				all = append(all, moved)
			}
		}
	}
	return all
}

// Progress is what the sender of a request may see. Like Overview, it has nothing of people's imports.
type Progress struct {
	ID, Domain string
	URLs       []ListedPage
	HeldPages  []string
	Status     removals.Status
	CreatedAt  time.Time
	Code       string
	CodeFound  bool
	// SoughtAt is when the robots.txt was last read, if that was since the request came.
	SoughtAt time.Time
	// Copies is how many approval would withdraw.
	Copies int
	// Rechecked is the site's last recheck, if that was within a day, and since the request came.
	Rechecked *Rechecked

	DecidedAt time.Time
	Note      string
	Withdrawn int
	// Lifted says that the opt-out which the approval made has since been lifted.
	Lifted bool
	// CoveredBy is the parent domain whose opt-out covers the site, if any.
	CoveredBy string
}

// Progress returns where a site's request stands, or kv.ErrNotFound.
func (s *Service) Progress(ctx context.Context, site, id string) (Progress, error) {
	domain, err := Domain(site)
	if err != nil {
		return Progress{}, err
	}
	request, err := s.config.Removals.Get(ctx, id)
	if err != nil {
		return Progress{}, err
	}
	if request.Domain != domain {
		return Progress{}, kv.ErrNotFound
	}
	visits, err := s.config.Coordination.VisitsTo(ctx, domain)
	files, rechecked := s.publicRobots(domain, visits), s.LastRecheck(domain)
	soughtAt := lastRead(files, domain)
	if soughtAt.Before(request.CreatedAt) {
		soughtAt = time.Time{}
	}
	if rechecked != nil {
		// Only the site's owner can have put the code there, and their log shows the import anyway.
		files = s.ownRobots(domain)
	}
	if rechecked != nil && rechecked.At.Before(request.CreatedAt) {
		rechecked = nil
	}
	return Progress{
		ID: request.ID, Domain: domain, URLs: s.listedPages(request), Status: request.Status, CreatedAt: request.CreatedAt,
		Code: request.Code, CodeFound: s.codeIsIn(files, request), SoughtAt: soughtAt, HeldPages: s.HeldPages(request),
		Rechecked: rechecked, Copies: s.config.Copies.CountCopies(domain, request.URLs),
		DecidedAt: request.DecidedAt, Note: request.Note, Withdrawn: request.Removed.Copies,
		Lifted: s.isLifted(request), CoveredBy: s.CoveringParent(domain),
	}, err
}

func (s *Service) isLifted(request removals.Request) bool {
	return request.Status == removals.Approved && len(request.URLs) == 0 && s.ownOptOut(request.Domain) == nil
}
