package cache

import (
	"context"
	"hash/fnv"
	"strings"
	"sync/atomic"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

var (
	optOuts     = kv.NewTable[OptOut]("opt_outs", kv.Mirrored)        // by domain
	removedURLs = kv.NewTable[time.Time]("removed_urls", kv.Mirrored) // by loose URL
)

// blocklistChecksum is the counter that sums up the keys of both tables. A record that is lost or
// unreadable could be any site's, so while the sum is wrong nothing at all is fetched.
const blocklistChecksum = "bars_checksum"

var errBlocklistDamaged = recipe.Refuse(recipe.Unavailable,
	"The record of who has opted out is damaged, so nothing is fetched. The operator must %s.", kv.Remedy).For(time.Minute)

// OptOut says that a domain and its subdomains want no request from any agent.
type OptOut struct {
	Domain string    `json:"domain" doc:"The site, in its one spelling: lower case, ASCII and without www."`
	At     time.Time `json:"at" doc:"When the site was opted out."`
	Note   string    `json:"note,omitempty" doc:"The reviewer's note."`
}

// blocklist mirrors what publishers have barred us from.
type blocklist struct {
	optOuts     *kv.Map[OptOut]
	removedURLs *kv.Map[time.Time]
	// removedPages is made anew from removedURLs after each change.
	removedPages atomic.Pointer[sitekey.Listed]
	damaged      atomic.Bool
}

func newBlocklist(db *kv.DB) *blocklist {
	b, changed, checked := &blocklist{}, true, int64(0)
	note := func(string) { changed = true }
	b.optOuts, b.removedURLs = kv.NewMap(db, optOuts, note), kv.NewMap(db, removedURLs, note)
	b.removedPages.Store(&sitekey.Listed{})
	db.AfterChanges(func() {
		if stored := db.Counter(blocklistChecksum); changed || stored != checked {
			changed, checked = false, stored
			b.removedPages.Store(new(sitekey.NewListed(b.removedURLs.Keys())))
			damaged := stored != checksumOf(b.optOuts.Keys(), b.removedURLs.Keys())
			b.damaged.Store(damaged)
			if damaged {
				db.Log().Error("an opt-out is damaged or lost, so nothing is fetched: " + kv.Remedy)
			}
		}
	})
	return b
}

func checksumOf(domains, pages []string) int64 {
	return sumOf(optOuts, domains...) ^ sumOf(removedURLs, pages...)
}

// sumOf combines keys by exclusive or, so that one can be added or taken away without reading the others.
func sumOf[V any](t kv.Table[V], keys ...string) (sum int64) {
	for _, key := range keys {
		hash := fnv.New64a()
		hash.Write([]byte(string(t) + " " + key))
		sum ^= int64(hash.Sum64())
	}
	return sum
}

func toggleInChecksum[V any](tx *kv.Tx, t kv.Table[V], key string) {
	sum, _ := kv.Counters.Get(tx, blocklistChecksum)
	kv.Counters.Put(tx, blocklistChecksum, sum^sumOf(t, key))
}

// addBlock leaves an earlier record as it is, unless that is damaged.
func addBlock[V any](tx *kv.Tx, t kv.Table[V], key string, value V) {
	if !t.Has(tx, key) {
		toggleInChecksum(tx, t, key)
	} else if _, intact := t.Get(tx, key); intact {
		return
	}
	t.Put(tx, key, value)
}

// Block stops all requests for these URLs or, with none, to the opt-out's domain and its subdomains. tx holds kv.Everything.
func Block(tx *kv.Tx, optOut OptOut, urls []string) {
	for _, url := range urls {
		addBlock(tx, removedURLs, sitekey.Loose(url), optOut.At)
	}
	if len(urls) == 0 {
		addBlock(tx, optOuts, optOut.Domain, optOut)
	}
}

// Unblock ends the opt-out of exactly this domain, and reports whether there was one. tx holds kv.Everything.
func Unblock(tx *kv.Tx, domain string) bool {
	if !optOuts.Has(tx, domain) {
		return false
	}
	optOuts.Delete(tx, domain)
	toggleInChecksum(tx, optOuts, domain)
	// A dish may have had no result only because of this site.
	forgetEmptySearches(tx)
	return true
}

// Barred returns a refusal when url's site has opted out or had that page removed, else nil.
// While an opt-out is damaged, it refuses every URL as unavailable.
func (s *Store) Barred(url string) *recipe.Refusal {
	return s.blocklist.refusal(url, func(domain string) bool { return s.blocklist.optOuts.Get(domain) != nil }, *s.blocklist.removedPages.Load())
}

// BarredIn is Barred on the database itself, which a replica's mirror may trail.
func (s *Store) BarredIn(tx *kv.Tx, url string) *recipe.Refusal {
	removed := sitekey.NewListed(removedURLs.Keys(tx, sitekey.CoveringPrefixes(url)...))
	return s.blocklist.refusal(url, func(domain string) bool { return optOuts.Has(tx, domain) }, removed)
}

func (b *blocklist) refusal(url string, optedOut func(string) bool, removed sitekey.Listed) *recipe.Refusal {
	if domain, ok := coveringDomain(sitekey.Host(url), optedOut); ok {
		return recipe.Refuse(recipe.OptedOut, "%s has asked us not to use its pages.", domain)
	}
	if removed.Covers(url) {
		return recipe.Refuse(recipe.OptedOut, "The publisher has asked us not to use this page.")
	}
	if b.damaged.Load() {
		return errBlocklistDamaged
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

// covering returns the record of a host or of its nearest parent, or nil.
func covering[V any](byDomain *kv.Map[V], host string) *V {
	domain, _ := coveringDomain(host, func(domain string) bool { return byDomain.Get(domain) != nil })
	return byDomain.Get(domain)
}

// OptOutOf returns the opt-out of a host or of a parent of it, or nil.
func (s *Store) OptOutOf(host string) *OptOut { return covering(s.blocklist.optOuts, host) }

// OptOuts returns all opt-outs, ordered by domain.
func (s *Store) OptOuts(ctx context.Context) ([]OptOut, error) { return optOuts.All(ctx, s.db, "") }

// OptOutsDamaged reports whether an opt-out is unreadable or lost, which stops all fetching.
func (s *Store) OptOutsDamaged() bool { return s.blocklist.damaged.Load() }
