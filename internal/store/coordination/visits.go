package coordination

import (
	"context"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
	"larder/internal/store/usage"
)

// VisitDays is how many days of request counts are kept.
const VisitDays = 30

// Visit is a request that is about to be sent to a publisher.
type Visit struct {
	URL   string
	Agent string
	// Quota is shared by all hosts that may count together. With no Limit, nothing is spent.
	Quota Quota
}

// Visits counts one day's requests to one host, by agent.
type Visits struct {
	Host    string         `json:"host"`
	Day     time.Time      `json:"day"`
	ByAgent map[string]int `json:"by_agent"`
	// Origins says which agents went to which of the host's schemes and ports.
	Origins []cache.AgentAtOrigin `json:"origins,omitempty"`
}

// RecordVisit counts a request. It refuses one that is barred or past its quota.
func (s *Store) RecordVisit(ctx context.Context, visit Visit) error {
	host := sitekey.Host(visit.URL)
	origin, path := sitekey.Split(visit.URL)
	err := s.db.Update(ctx, kv.Apart(quotaUses.Lock(visit.Quota.Name)), func(tx *kv.Tx) error {
		if refusal := s.copies.BarredIn(tx, visit.URL); refusal != nil {
			return refusal
		}
		if visit.Quota.Limit > 0 {
			wait := spend(tx, visit.Quota)
			if wait > 0 {
				return recipe.Refuse(recipe.RateLimited, "We have made all of today's %d requests to this site.", visit.Quota.Limit).For(wait)
			}
		}
		today := tx.Now().Truncate(day)
		key := sitekey.DomainPrefix(host) + " " + today.Format(time.DateOnly)
		count, ok := visits.Get(tx, key)
		if !ok {
			count = Visits{Host: host, Day: today, ByAgent: map[string]int{}}
		}
		count.ByAgent[visit.Agent]++
		if by := (cache.AgentAtOrigin{Origin: origin, Agent: visit.Agent}); !slices.Contains(count.Origins, by) {
			count.Origins = append(count.Origins, by)
		}
		visits.Put(tx, key, count)
		return nil
	})
	if err == nil && path != "/robots.txt" {
		s.usage.Count(usage.Counts{Pages: 1})
	}
	return err
}

// VisitsTo returns the request counts of a domain and its subdomains, by host and then UTC day.
func (s *Store) VisitsTo(ctx context.Context, domain string) ([]Visits, error) {
	return visits.All(ctx, s.db, sitekey.DomainPrefix(domain))
}
