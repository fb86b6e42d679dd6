package cache

import (
	"context"
	"slices"
	"strings"
	"time"

	"larder/internal/recipe"
)

// OptOut says that a domain and its subdomains want no request from any agent.
type OptOut struct {
	Domain string    `json:"domain"`
	At     time.Time `json:"at"`
	Note   string    `json:"note,omitempty"`
}

// Effect counts what an opt-out or a removal of URLs takes away.
type Effect struct {
	Copies  int `json:"copies"`
	Imports int `json:"imports"`
}

// Barred returns a refusal when url's site has opted out or had that page removed, else nil.
func (s *Store) Barred(url string) *recipe.Refusal {
	return barred(url,
		func(domain string) bool { return lookUp(s.mirror, s.mirror.optOuts, domain) != nil },
		func(loose string) bool { return lookUp(s.mirror, s.mirror.removed, loose) != nil })
}

// barredIn is Barred on the database itself, which a replica's mirror may trail.
func barredIn(tx *txn, url string) *recipe.Refusal {
	return barred(url,
		func(domain string) bool { _, ok := optOuts.get(tx, domain); return ok },
		func(loose string) bool { _, ok := removedURLs.get(tx, loose); return ok })
}

func barred(url string, optedOut, removed func(string) bool) *recipe.Refusal {
	if domain, ok := coveringDomain(hostOf(url), optedOut); ok {
		return recipe.Refuse(recipe.OptedOut, "%s has asked us not to use its pages.", domain)
	}
	if isListed(url, removed) {
		return recipe.Refuse(recipe.OptedOut, "The publisher has asked us not to use this page.")
	}
	return nil
}

func coveringDomain(host string, optedOut func(string) bool) (string, bool) {
	for more := true; more; _, host, more = strings.Cut(host, ".") {
		if optedOut(host) {
			return host, true
		}
	}
	return "", false
}

// OptOutOf returns the opt-out of a host or of a parent of it, or nil.
func (s *Store) OptOutOf(host string) (found *OptOut) {
	coveringDomain(host, func(domain string) bool {
		found = lookUp(s.mirror, s.mirror.optOuts, domain)
		return found != nil
	})
	return found
}

// OptOuts returns all opt-outs, ordered by domain.
func (s *Store) OptOuts(ctx context.Context) (all []OptOut, err error) {
	err = s.view(ctx, func(tx *txn) error {
		all = values(optOuts.under(tx, ""))
		return nil
	})
	return all, err
}

// OptOut stops all requests to a domain and its subdomains, withdraws their copies,
// cuts people's imports of them down to title and link, and starts an erasure.
func (s *Store) OptOut(ctx context.Context, domain, note string) (effect Effect, err error) {
	err = s.update(ctx, func(tx *txn) error {
		effect = remove(tx, domain, nil, note)
		recordOptOutChange(tx, OptOutChange{Domain: domain, Note: note, Removed: effect})
		return nil
	})
	return effect, err
}

// LiftOptOut ends the opt-out of exactly this domain, or returns ErrNotFound.
func (s *Store) LiftOptOut(ctx context.Context, domain string) error {
	return s.update(ctx, func(tx *txn) error {
		if _, ok := optOuts.get(tx, domain); !ok {
			return ErrNotFound
		}
		optOuts.delete(tx, domain)
		recordOptOutChange(tx, OptOutChange{Domain: domain, Lifted: true})
		// A dish may have had no result only because of this site.
		memories.deleteWhere(tx, "", func(m Memory) bool { return m.Dish })
		return nil
	})
}

// Preview counts what removing these URLs, or with none the whole domain, would take away.
func (s *Store) Preview(ctx context.Context, domain string, urls []string) (effect Effect, err error) {
	err = s.view(ctx, func(tx *txn) error {
		effect = Effect{Copies: len(covered(tx, copyURLs, domain, urls)), Imports: len(covered(tx, importURLs, domain, urls))}
		return nil
	})
	return effect, err
}

// remove bars the listed URLs of a domain or, with none, all of it.
func remove(tx *txn, domain string, urls []string, note string) Effect {
	for _, url := range urls {
		removedURLs.put(tx, looseURL(url), tx.now())
	}
	if len(urls) == 0 {
		if _, already := optOuts.get(tx, domain); !already {
			optOuts.put(tx, domain, OptOut{Domain: domain, At: tx.now(), Note: note})
		}
		deleteUnder(tx, string(feedProgress), domainPrefix(domain))
		deleteUnder(tx, string(sitemaps), domainPrefix(domain))
	}
	copies, saved := covered(tx, copyURLs, domain, urls), covered(tx, importURLs, domain, urls)
	for _, r := range copies {
		withdraw(tx, r.value.ID, recipe.Removed)
	}
	for _, r := range covered(tx, imageURLs, domain, urls) {
		withdrawThumbnail(tx, r.value.ID)
	}
	for _, r := range saved {
		cutImport(tx, r)
	}
	eraseWithin(tx, 0)
	return Effect{Copies: len(copies), Imports: len(saved)}
}

func covered[V any](tx *txn, bySite table[V], domain string, urls []string) []row[V] {
	found := bySite.under(tx, domainPrefix(domain))
	if len(urls) == 0 {
		return found
	}
	listed := map[string]bool{}
	for _, url := range urls {
		listed[looseURL(url)] = true
	}
	return slices.DeleteFunc(found, func(r row[V]) bool {
		return !isListed(urlOfSiteKey(r.key), func(loose string) bool { return listed[loose] })
	})
}
