package cache

import (
	"cmp"
	"context"
	"slices"
	"time"

	"larder/internal/kv"
	"larder/internal/store/sitekey"
)

var hiddenTable = kv.NewTable[Hidden]("hidden", kv.Mirrored) // by domain, or by hiddenPageKey

// Hidden is a domain or one recipe that the operator has chosen not to show or fetch.
// Unlike an opt-out it deletes nothing, and leaves people's imports alone.
type Hidden struct {
	Domain   string    `json:"domain,omitempty" doc:"The hidden domain, with its subdomains."`
	RecipeID string    `json:"recipe_id,omitempty" doc:"The hidden recipe."`
	URL      string    `json:"url,omitempty" doc:"That recipe's page, which stays hidden when its copy has gone."`
	At       time.Time `json:"at" doc:"When it was hidden."`
	Note     string    `json:"note,omitempty" doc:"The operator's reason."`
}

// Name returns the domain or the recipe's id.
func (h Hidden) Name() string { return cmp.Or(h.Domain, h.RecipeID) }

// hiddenPageKey is the same for every spelling of an address, and is no domain.
func hiddenPageKey(url string) string { return "/" + sitekey.Loose(url) }

func (h Hidden) key() string {
	if h.Domain != "" {
		return h.Domain
	}
	return hiddenPageKey(h.URL)
}

// Hide stores the choice, and returns it. Made again, it keeps its time, and its note unless there is a new one.
func (s *Store) Hide(ctx context.Context, choice Hidden) (stored Hidden, err error) {
	err = s.db.Write(ctx, kv.Under("hidden"), func(tx *kv.Tx) {
		earlier, _ := hiddenTable.Get(tx, choice.key())
		stored = choice
		stored.At, stored.Note = cmp.Or(earlier.At, tx.Now()), cmp.Or(choice.Note, earlier.Note)
		hiddenTable.Put(tx, choice.key(), stored)
		tx.MustNotBeLost()
	})
	return stored, err
}

// Unhide undoes the choice with this Name, or returns ErrNotFound.
func (s *Store) Unhide(ctx context.Context, name string) error {
	return s.db.Update(ctx, kv.Everything(), func(tx *kv.Tx) error {
		all := hiddenTable.Under(tx, "")
		at := slices.IndexFunc(all, func(r kv.Row[Hidden]) bool { return r.Value.Name() == name })
		if at < 0 {
			return kv.ErrNotFound
		}
		hiddenTable.Delete(tx, all[at].Key)
		// A dish may have had no result only because of it.
		forgetEmptySearches(tx)
		return nil
	})
}

// AllHidden returns the choices, the latest first.
func (s *Store) AllHidden(ctx context.Context) ([]Hidden, error) {
	all, err := hiddenTable.All(ctx, s.db, "")
	slices.SortStableFunc(all, func(a, b Hidden) int { return b.At.Compare(a.At) })
	return all, err
}

// HiddenSite returns the choice that hides a host or a parent of it, or nil.
func (s *Store) HiddenSite(host string) *Hidden { return covering(s.hidden, host) }

// HiddenBy returns the choice that hides a page, or nil.
func (s *Store) HiddenBy(url string) *Hidden {
	if s.hidden.Len() == 0 {
		return nil
	}
	return cmp.Or(s.HiddenSite(sitekey.Host(url)), s.hidden.Get(hiddenPageKey(url)))
}

// IsHidden reports whether a copy is hidden, by itself or with its site.
func (s *Store) IsHidden(entry *Entry) bool { return s.HiddenBy(entry.URL) != nil }
