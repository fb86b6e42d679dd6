package operator

import (
	"context"
	"errors"
	"maps"
	"slices"

	"larder/internal/publisher"
	"larder/internal/store/removals"
	"larder/internal/weburl"
)

const reenteredNote = "Entered again after a restore."

// ErrNotRestored says that there is no restore to confirm.
var ErrNotRestored = errors.New("no restore is waiting")

// LaterRemovals is what was removed or deleted after a backup was made.
type LaterRemovals struct {
	Sites []string `json:"sites,omitempty" maxItems:"1000" doc:"The sites that have opted out since the backup."`
	Pages []string `json:"pages,omitempty" maxItems:"1000" doc:"The addresses of the single pages that were removed since."`
	Users []string `json:"users,omitempty" maxItems:"1000" doc:"The people who have deleted all their imports since, by the app's ids. To delete single ones, call DELETE /v1/imports/{id} first."`
}

// ConfirmRestore carries out the later removals, replaces the signing key, and lets a restored store serve again. If one of them
// cannot be read it does nothing. The error is publisher.Faults, ErrNotRestored or the store's.
func (c *Console) ConfirmRestore(ctx context.Context, later LaterRemovals) (removed removals.Effect, err error) {
	s := c.Store
	if err := s.DB.CatchUp(ctx); err != nil {
		return removed, err
	}
	if s.DB.Restored() == nil {
		return removed, ErrNotRestored
	}
	requests, err := later.requests()
	if err != nil {
		return removed, err
	}
	for _, request := range requests {
		effect, err := c.remove(ctx, request)
		if err != nil {
			return removed, err
		}
		removed.Copies += effect.Copies
		removed.Imports += effect.Imports
	}
	for _, user := range later.Users {
		if err := s.Imports.DeleteAll(ctx, user); err != nil {
			return removed, err
		}
	}
	if err := c.SigningKeys.Renew(ctx); err != nil {
		return removed, err
	}
	if err := s.DB.ConfirmRestore(ctx); err != nil {
		return removed, err
	}
	c.Log.Info("the restore is confirmed, so serving and fetching go on", "sites", len(later.Sites), "pages", len(later.Pages), "users", len(later.Users))
	return removed, nil
}

// requests gives one for each site, and one for the pages of each site.
func (l LaterRemovals) requests() (all []removals.Request, err error) {
	for _, typed := range l.Sites {
		domain, err := publisher.Domain(typed)
		if err != nil {
			return nil, publisher.FaultIn("sites", "“%.80s” is not a site's domain.", typed)
		}
		all = append(all, removals.Request{Domain: domain})
	}
	pages := map[string][]string{}
	for _, typed := range l.Pages {
		page, domain, ok := readPage(typed)
		if !ok {
			return nil, publisher.FaultIn("pages", "“%.80s” is not the address of a page.", typed)
		}
		pages[domain] = append(pages[domain], page)
	}
	for _, domain := range slices.Sorted(maps.Keys(pages)) {
		all = append(all, removals.Request{Domain: domain, URLs: pages[domain]})
	}
	return all, nil
}

func readPage(typed string) (page, domain string, ok bool) {
	u, err := weburl.Typed(typed)
	if err != nil {
		return "", "", false
	}
	domain, err = publisher.Domain(u.String())
	return u.String(), weburl.MainSite(domain), err == nil
}

// remove leaves the same record as the first time, from which a repair could bar it once more.
func (c *Console) remove(ctx context.Context, request removals.Request) (removals.Effect, error) {
	record := c.Store.Removals
	if len(request.URLs) == 0 {
		return record.OptOut(ctx, request.Domain, reenteredNote)
	}
	request, err := record.Add(ctx, "", request, false)
	if err == nil {
		request, err = record.Decide(ctx, request.ID, removals.Decision{Status: removals.Approved, Note: reenteredNote})
	}
	return request.Removed, err
}
