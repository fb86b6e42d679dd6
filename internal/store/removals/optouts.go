package removals

import (
	"context"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store/feeds"
	"larder/internal/store/imports"
)

const optOutChangePrefix = "opt-out change/"

// Effect counts what an opt-out or a removal of URLs takes away.
type Effect struct {
	Copies  int `json:"copies" doc:"Shared copies, which are erased."`
	Imports int `json:"imports" doc:"People's saved recipes, which are cut down to a title and a link."`
}

// OptOutChange is the permanent record of an opt-out that was made without a request, or lifted.
type OptOutChange struct {
	Domain  string    `json:"domain" doc:"The site, in its one spelling: lower case, ASCII and without www."`
	Lifted  bool      `json:"lifted" doc:"Whether the opt-out was lifted, and not made."`
	Again   bool      `json:"again,omitempty" doc:"The site had opted out already, so only the note is new."`
	At      time.Time `json:"at" doc:"When the change was made."`
	Note    string    `json:"note,omitempty" doc:"The reviewer's note."`
	Removed Effect    `json:"removed" doc:"What was taken away."`
}

// OptOut stops all requests to a domain and its subdomains, withdraws their copies,
// cuts people's imports of them down to title and link, and starts an erasure.
func (s *Store) OptOut(ctx context.Context, domain, note string) (effect Effect, err error) {
	err = s.db.Write(ctx, kv.Everything(), func(tx *kv.Tx) {
		again := cache.HasOptOut(tx, domain)
		effect = s.remove(tx, domain, nil, note)
		recordChange(tx, OptOutChange{Domain: domain, Again: again, Note: note, Removed: effect})
	})
	return effect, err
}

// LiftOptOut ends the opt-out of exactly this domain, or returns ErrNotFound.
func (s *Store) LiftOptOut(ctx context.Context, domain string) error {
	return s.db.Update(ctx, kv.Everything(), func(tx *kv.Tx) error {
		if !cache.Unblock(tx, domain) {
			return kv.ErrNotFound
		}
		recordChange(tx, OptOutChange{Domain: domain, Lifted: true})
		return nil
	})
}

// remove bars the listed URLs of a domain or, with none, all of it.
func (s *Store) remove(tx *kv.Tx, domain string, urls []string, note string) Effect {
	cache.Block(tx, cache.OptOut{Domain: domain, At: tx.Now(), Note: note}, urls)
	if len(urls) == 0 {
		feeds.ForgetSite(tx, domain)
	}
	tx.EraseAtOnce()
	return Effect{Copies: s.copies.WithdrawCovered(tx, domain, urls), Imports: imports.CutCovered(tx, domain, urls)}
}

// Preview is what a removal would take away.
type Preview struct {
	Effect
	// Pages are those of its copies, if it lists URLs.
	Pages []string
}

// Preview returns that of removing these URLs, or with none the whole domain.
func (s *Store) Preview(ctx context.Context, domain string, urls []string) (p Preview, err error) {
	if len(urls) == 0 {
		p.Copies = s.copies.CountCopies(domain, nil)
	} else {
		p.Pages = s.copies.CoveredPages(domain, urls)
		p.Copies = len(p.Pages)
	}
	p.Imports, err = kv.Read(ctx, s.db, func(tx *kv.Tx) int { return imports.CountCovered(tx, domain, urls) })
	return p, err
}

func recordChange(tx *kv.Tx, change OptOutChange) {
	change.At = tx.Now()
	optOutChanges.Put(tx, optOutChangePrefix+kv.SequenceKey(tx.NextInSequence("opt_out_changes")), change)
}

// OptOutChanges returns the whole record, oldest first.
func (s *Store) OptOutChanges(ctx context.Context) ([]OptOutChange, error) {
	return optOutChanges.All(ctx, s.db, optOutChangePrefix)
}

// UpgradeTo3 carries out each approved list of pages again, since a listed page now covers more of its twins.
// What earlier formats barred stays barred.
func UpgradeTo3() []kv.Step {
	return []kv.Step{requests.Each(Approved.key(""), func(tx *kv.Tx, r kv.Row[Request]) {
		if request := r.Value; len(request.URLs) > 0 {
			cache.Block(tx, cache.OptOut{Domain: request.Domain, At: request.DecidedAt}, request.URLs)
			removed := cache.WithdrawCovered(tx, request.Domain, request.URLs) + imports.CutCovered(tx, request.Domain, request.URLs)
			if removed > 0 {
				tx.EraseAtOnce()
			}
		}
	})}
}
