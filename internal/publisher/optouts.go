package publisher

import (
	"context"
	"errors"
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store/removals"
	"larder/internal/weburl"
)

// OptedOut is an opt-out, with what making it took away.
type OptedOut struct {
	cache.OptOut
	Removed removals.Effect `json:"removed" doc:"What was taken away."`
	Again   bool            `json:"again,omitempty" doc:"The site had opted out already. That opt-out keeps its time and note, and the new note is in the record of changes."`
}

// NotOptedOut is the error of lifting an opt-out that is not there.
type NotOptedOut struct {
	Domain string
	// Parent is the domain whose opt-out covers this one, if any.
	Parent string
}

func (e NotOptedOut) Error() string {
	if e.Parent != "" {
		return e.Domain + " is covered by the opt-out of " + e.Parent + ", which can only be lifted whole."
	}
	return e.Domain + " has not opted out."
}

// OptOut does for a site what approving its request would. The error is Faults or the store's.
func (s *Service) OptOut(ctx context.Context, site, note string) (done OptedOut, err error) {
	done.Domain, err = Domain(site)
	if err != nil {
		return done, err
	}
	note, err = Note(note)
	if err != nil {
		return done, err
	}
	done.Again = s.ownOptOut(done.Domain) != nil
	done.Removed, err = s.config.Removals.OptOut(ctx, done.Domain, note)
	if err != nil {
		return done, err
	}
	// An earlier opt-out keeps its time and note.
	if stored := s.config.Copies.OptOutOf(done.Domain); stored != nil {
		done.OptOut = *stored
	}
	return done, nil
}

// Note returns an operator's note as it is stored. The error is Faults.
func Note(typed string) (string, error) {
	note, faults := readText("note", typed, MaxNote)
	if len(faults) > 0 {
		return "", faults
	}
	return note, nil
}

func isNote(stored, typed string) bool {
	note, err := Note(typed)
	return err == nil && note == stored
}

// OptOutOnce is OptOut for a browser, which sends a form again at a second tap: that must not enter the record twice.
func (s *Service) OptOutOnce(ctx context.Context, site, note string) (OptedOut, error) {
	changes, err := s.config.Removals.OptOutChanges(ctx)
	if err != nil {
		return OptedOut{}, err
	}
	// OptOut names the fault of a site that is no domain.
	domain, _ := Domain(site)
	changes = slices.DeleteFunc(changes, func(change removals.OptOutChange) bool { return change.Domain != domain })
	if len(changes) > 0 {
		if last := changes[len(changes)-1]; !last.Lifted && isNote(last.Note, note) {
			return OptedOut{OptOut: cache.OptOut{Domain: domain}, Again: last.Again}, nil
		}
	}
	return s.OptOut(ctx, site, note)
}

// Lift lets the agents visit a site again. Nothing that was withdrawn comes back.
// The error is Faults, NotOptedOut or the store's.
func (s *Service) Lift(ctx context.Context, site string) error {
	domain, err := Domain(site)
	if err != nil {
		return err
	}
	if err := s.config.Removals.LiftOptOut(ctx, domain); !errors.Is(err, kv.ErrNotFound) {
		return err
	}
	return NotOptedOut{Domain: domain, Parent: s.CoveringParent(domain)}
}

// ownOptOut returns the opt-out of exactly this domain, or nil.
func (s *Service) ownOptOut(domain string) *cache.OptOut {
	if optOut := s.config.Copies.OptOutOf(domain); optOut != nil && optOut.Domain == domain {
		return optOut
	}
	return nil
}

// CoveringParent returns the parent domain whose opt-out covers a domain with or without one of its own, or "".
func (s *Service) CoveringParent(domain string) string {
	if _, parent, ok := strings.Cut(domain, "."); ok && !weburl.IsAddress(domain) {
		if optOut := s.config.Copies.OptOutOf(parent); optOut != nil {
			return optOut.Domain
		}
	}
	return ""
}

// PreviewOptOut returns what OptOut would do, and changes nothing. The error is Faults or the store's.
func (s *Service) PreviewOptOut(ctx context.Context, site string) (*OptedOut, error) {
	domain, err := Domain(site)
	if err != nil {
		return nil, err
	}
	preview, err := s.config.Removals.Preview(ctx, domain, nil)
	if err != nil {
		return nil, err
	}
	if earlier := s.ownOptOut(domain); earlier != nil {
		return &OptedOut{OptOut: *earlier, Removed: preview.Effect, Again: true}, nil
	}
	return &OptedOut{OptOut: cache.OptOut{Domain: domain}, Removed: preview.Effect}, nil
}
