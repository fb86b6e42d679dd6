package botauth

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Overlap is how long a key stays published after its successor began to sign.
const Overlap = 2 * DirectoryMaxAge

// Vault keeps a value that replicas share. A nil result of change leaves it as it is.
type Vault interface {
	UpdateSecret(ctx context.Context, name string, change func(stored []byte) ([]byte, error)) ([]byte, error)
}

// Ring is the succession of signing keys. It is safe for concurrent use.
type Ring struct {
	vault Vault
	// given is nil when the keys are generated.
	given *Key
	// updating keeps an older reading from replacing a newer one.
	updating sync.Mutex
	terms    atomic.Pointer[[]term]
}

// term is a key's time in office, which lasts until the next term begins.
type term struct {
	PEM    string    `json:"pem"`
	Begins time.Time `json:"begins"`
	key    Key
}

func newTerm(key Key, begins time.Time) term { return term{string(key.PEM()), begins.UTC(), key} }

// OpenRing loads the keys, generating the first if need be. given, unless nil, signs from now on.
func OpenRing(ctx context.Context, vault Vault, given *Key) (*Ring, error) {
	r := &Ring{vault: vault, given: given}
	return r, r.update(ctx, func(terms []term) []term {
		switch {
		case given != nil && (len(terms) == 0 || terms[len(terms)-1].key.id != given.id || hasNotBegun(terms[len(terms)-1])):
			terms = slices.DeleteFunc(terms, func(t term) bool { return hasNotBegun(t) || t.key.id == given.id })
			return append(terms, newTerm(*given, time.Now()))
		case len(terms) == 0:
			return []term{newTerm(GenerateKey(), time.Now())}
		}
		return nil
	})
}

func hasNotBegun(t term) bool { return t.Begins.After(time.Now()) }

// Reload learns of a rotation on another replica.
func (r *Ring) Reload(ctx context.Context) error {
	return r.update(ctx, func([]term) []term { return nil })
}

// Generated reports whether the keys are our own, and so can be rotated.
func (r *Ring) Generated() bool { return r.given == nil }

// Rotate publishes a new key, which signs once verifiers' cached directories have
// run out. For a key that has leaked, immediately ends all earlier ones now.
func (r *Ring) Rotate(ctx context.Context, immediately bool) (id string, signsFrom time.Time, err error) {
	next := newTerm(GenerateKey(), time.Now())
	if !immediately {
		next.Begins = next.Begins.Add(DirectoryMaxAge)
	}
	err = r.update(ctx, func(terms []term) []term {
		if immediately {
			return []term{next}
		}
		return append(slices.DeleteFunc(terms, hasNotBegun), next)
	})
	return next.key.id, next.Begins, err
}

// Renew ends all stored keys, for data from a backup, whose keys may since have leaked and been replaced.
// The given key signs from now on, or else a new one.
func (r *Ring) Renew(ctx context.Context) error {
	key := cmp.Or(r.given, new(GenerateKey()))
	return r.update(ctx, func([]term) []term { return []term{newTerm(*key, time.Now())} })
}

// Keys returns the keys to publish, with the one that signs first.
func (r *Ring) Keys() (keys []Key) {
	for i, t := range published(*r.terms.Load()) {
		if i == 0 || hasNotBegun(t) {
			keys = append(keys, t.key)
		} else {
			keys = slices.Insert(keys, 0, t.key)
		}
	}
	return keys
}

func published(terms []term) []term {
	for len(terms) > 1 && time.Since(terms[1].Begins) >= Overlap {
		terms = terms[1:]
	}
	return terms
}

// update stores what change returns, unless that is nil.
func (r *Ring) update(ctx context.Context, change func([]term) []term) error {
	r.updating.Lock()
	defer r.updating.Unlock()
	var terms []term
	_, err := r.vault.UpdateSecret(ctx, "signing keys", func(stored []byte) (_ []byte, err error) {
		terms, err = readTerms(stored)
		if err != nil {
			return nil, fmt.Errorf("the stored signing keys are damaged: %w", err)
		}
		changed := change(slices.Clone(published(terms)))
		if changed == nil {
			return nil, nil
		}
		terms = changed
		return json.Marshal(terms)
	})
	if err == nil {
		r.terms.Store(&terms)
	}
	return err
}

func readTerms(stored []byte) (terms []term, err error) {
	if stored != nil {
		err = json.Unmarshal(stored, &terms)
	}
	for i := 0; i < len(terms) && err == nil; i++ {
		terms[i].key, err = ParseKey([]byte(terms[i].PEM))
	}
	return terms, err
}
