package publisher

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/store/removals"
	"larder/internal/store/sitekey"
	"larder/internal/weburl"
)

// speaksFor leaves out subdomains: whoever has one on a shared platform does not own the platform.
func speaksFor(file *cache.Robots, domain string) bool {
	host := sitekey.Host(file.Origin)
	return host == domain || host == "www."+domain
}

// codeIsIn reports whether a request's code is in one of these robots.txt files, given as summaries, that speaks for its domain.
func (s *Service) codeIsIn(summaries []*cache.Robots, request removals.Request) bool {
	return slices.ContainsFunc(summaries, func(summary *cache.Robots) bool {
		if !speaksFor(summary, request.Domain) {
			return false
		}
		file := s.config.Copies.Robots(summary.Origin)
		return file != nil && bytes.Contains(bytes.ToLower(file.Body), []byte(request.Code))
	})
}

// lastRead returns when the latest of these robots.txt files that speak for a domain was
// read, or the zero time. An answer that was no robots.txt cannot show that a code is absent.
func lastRead(summaries []*cache.Robots, domain string) (at time.Time) {
	for _, file := range summaries {
		if speaksFor(file, domain) && file.OddStatus == 0 && file.ReadAt.After(at) {
			at = file.ReadAt
		}
	}
	return at
}

// ownRobots returns the summaries of the robots.txt files in which a request's code would count.
func (s *Service) ownRobots(domain string) []*cache.Robots {
	files := slices.DeleteFunc(s.config.Copies.RobotsSummariesOf(domain), func(file *cache.Robots) bool { return !speaksFor(file, domain) })
	slices.SortFunc(files, byOrigin)
	return files
}

func byOrigin(a, b *cache.Robots) int { return strings.Compare(a.Origin, b.Origin) }

// emailIsOnDomain accepts the domain, a subdomain, or a parent under the same registration.
func emailIsOnDomain(email, domain string) bool {
	host := mailHost(email)
	return weburl.Within(host, domain) || weburl.Within(domain, host) && weburl.Within(host, weburl.Registrable(domain))
}

// LookForCode reads a site's robots.txt for the reviewer of a pending request. Unlike
// the public Recheck, it also goes to a site that we hold nothing from.
func (s *Service) LookForCode(ctx context.Context, id string) (Review, []Reread, error) {
	request, err := s.config.Removals.Get(ctx, id)
	if err != nil {
		return Review{}, nil, err
	}
	if request.Status != removals.Pending {
		return Review{}, nil, removals.ErrDecided
	}
	rereads := s.rereadAll(ctx, s.ownOrigins(request.Domain))
	review, err := s.review(ctx, request)
	return review, rereads, err
}

// ownOrigins returns where the site is known to answer or, failing that, likely to.
func (s *Service) ownOrigins(domain string) (origins []cache.AgentAtOrigin) {
	add := func(origin string) {
		origins = append(origins, cache.AgentAtOrigin{Origin: origin, Agent: s.config.Agents.Bot.Role})
	}
	for _, file := range s.ownRobots(domain) {
		add(file.Origin)
	}
	if len(origins) == 0 {
		add(originOf(domain))
		if !weburl.IsAddress(domain) && domain == weburl.Registrable(domain) {
			add(originOf("www." + domain))
		}
	}
	return origins
}
