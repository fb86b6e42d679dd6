package imports

import (
	"context"
	"crypto/rand"
	"strconv"

	"larder/internal/kv"
)

// revisions has a value that changes with every change to a user's imports. It is keyed by the owner.
var revisions = kv.NewTable[string]("import_revisions", kv.Plain)

func noteChange(tx *kv.Tx, o owner) { revisions.Put(tx, string(o), rand.Text()) }

// Revision returns a value that changes whenever the user's imports do, on any replica.
// It is "" where the store has none, and then only Contents can tell.
func (s *Store) Revision(ctx context.Context, user string) (string, error) {
	return revisions.Load(ctx, s.db, string(ownerOf(user)))
}

// Listing is what a user's list says of one import.
type Listing struct {
	ID string
	// Position is Import.Position.
	Position string
	// Version changes whenever the import does. No two imports have the same.
	Version string
	// Bytes is its stored size.
	Bytes int
}

// Contents lists a user's imports, newest first, without reading them.
func (s *Store) Contents(ctx context.Context, user string) ([]Listing, error) {
	return kv.Read(ctx, s.db, func(tx *kv.Tx) (all []Listing) {
		for _, r := range lists.Under(tx, string(ownerOf(user))) {
			_, position := splitKey(r.Key)
			_, id := splitKey(importKey(r.Key))
			all = append(all, Listing{id, position, r.Key + r.Value.Digest + strconv.Itoa(r.Value.Bytes), r.Value.Bytes})
		}
		return all
	})
}

// Some returns those of these imports that the user has, in the same order.
func (s *Store) Some(ctx context.Context, user string, ids []string) ([]Import, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = ownerOf(user).key(id)
	}
	return kv.Read(ctx, s.db, func(tx *kv.Tx) []Import { return imports.Some(tx, keys) })
}
