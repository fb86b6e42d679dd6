// Package imports stores the recipes that people have saved for themselves.
package imports

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
)

// What one user may keep. Someone who has more keeps it all, and can add nothing until there is room.
const (
	MaxImports = 2000
	MaxBytes   = 50 << 20
)

var (
	imports = kv.NewTable[Import]("imports", kv.Large)      // by digest of the user, then id
	lists   = kv.NewTable[listed]("import_lists", kv.Plain) // by digest of the user, then Import.Position
	pages   = kv.NewTable[string]("import_pages", kv.Plain) // see pageKey; the value is the URL
)

// Store is the part of the store that holds imports.
type Store struct {
	db     *kv.DB
	copies *cache.Store
}

// New returns the part. It asks copies which sites have opted out.
func New(db *kv.DB, copies *cache.Store) *Store { return &Store{db: db, copies: copies} }

// Import is a recipe that one person saved. It is no copy: nothing shared refers to it.
type Import struct {
	Recipe  recipe.Recipe `json:"recipe"`
	SavedAt time.Time     `json:"saved_at"`
	// EditedAt is zero unless the person has changed it.
	EditedAt time.Time `json:"edited_at,omitzero"`
	// Own says that the person brought its words, so that its source, if it has one, is only a link.
	Own bool `json:"own,omitempty"`
	// Removed says that the publisher had it cut down to its title and link.
	Removed bool `json:"removed,omitempty"`
}

// CutDown returns what an opt-out leaves of an import.
func (i Import) CutDown() Import {
	card := i.Recipe.Card
	i.Recipe, i.Removed = recipe.Recipe{Card: recipe.Card{ID: card.ID, Title: card.Title, Source: card.Source}}, true
	return i
}

// timeDigits is the length of a position's first part. The id follows.
const timeDigits = 16

// Position sorts a user's imports newest first.
func (i Import) Position() string {
	return fmt.Sprintf("%0*x%s", timeDigits, math.MaxInt64-i.SavedAt.UnixNano(), i.Recipe.ID)
}

// listed is enough to count an import and to delete it, even if its own record is damaged.
type listed struct {
	URL   string `json:"url"`
	Bytes int    `json:"bytes"`
	// Digest tells one version of the import from another.
	Digest string `json:"digest,omitempty"`
}

// owner starts the keys of one user's records.
type owner string

func ownerOf(user string) owner { return owner(kv.Digest("user "+user) + "/") }

func splitKey(key string) (o owner, rest string) {
	slash := strings.IndexByte(key, '/') + 1
	return owner(key[:slash]), key[slash:]
}

func (o owner) key(rest string) string  { return string(o) + rest }
func (o owner) idOf(name string) string { return kv.Digest(o.key(name)) }
func (o owner) locks() kv.Locks         { return kv.Under("user " + string(o)) }

// importKey returns the key of the import that a key of lists stands for.
func importKey(listKey string) string {
	o, position := splitKey(listKey)
	return o.key(position[min(timeDigits, len(position)):])
}

// index makes an import findable in its user's list and, unless it is cut down already, by its publisher.
func index(tx *kv.Tx, o owner, record Import) kv.Row[listed] {
	// Putting the record fails the transaction if it cannot be encoded.
	encoded, _ := json.Marshal(record)
	r := kv.Row[listed]{Key: o.key(record.Position()), Value: listed{URL: record.Recipe.Source.URL, Bytes: len(encoded), Digest: kv.Digest(string(encoded))}}
	lists.Put(tx, r.Key, r.Value)
	if !record.Removed && r.Value.URL != "" {
		pages.Put(tx, pageKey(r.Value.URL, o.key(record.Recipe.ID)), r.Value.URL)
	}
	return r
}

// All returns all of a user's imports, in no order.
func (s *Store) All(ctx context.Context, user string) ([]Import, error) {
	return imports.All(ctx, s.db, string(ownerOf(user)))
}

// After returns up to limit of a user's imports, newest first, from after a Position or, with "", from the start.
func (s *Store) After(ctx context.Context, user, position string, limit int) ([]Import, error) {
	o := ownerOf(user)
	return kv.Read(ctx, s.db, func(tx *kv.Tx) (found []Import) {
		for after := o.key(position); len(found) < limit; {
			var keys []string
			for _, r := range lists.Between(tx, after+"\x00", o.key(kv.EndOfKeys), limit-len(found)) {
				keys, after = append(keys, importKey(r.Key)), r.Key
			}
			if len(keys) == 0 {
				break
			}
			found = append(found, imports.Some(tx, keys)...)
		}
		return found
	})
}

// Get returns one of a user's imports, or ErrNotFound.
func (s *Store) Get(ctx context.Context, user, id string) (Import, error) {
	return imports.Find(ctx, s.db, ownerOf(user).key(id))
}

// Delete deletes one of a user's imports, or returns ErrNotFound.
func (s *Store) Delete(ctx context.Context, user, id string) error {
	o := ownerOf(user)
	return s.db.Update(ctx, o.locks(), func(tx *kv.Tx) error {
		if !imports.Has(tx, o.key(id)) {
			return kv.ErrNotFound
		}
		deleteImport(tx, o.key(id))
		return nil
	})
}

func deleteImport(tx *kv.Tx, key string) {
	o, _ := splitKey(key)
	for _, listKey := range lists.Keys(tx, string(o)) {
		if importKey(listKey) != key {
			continue
		}
		if l, ok := lists.Get(tx, listKey); ok {
			pages.Delete(tx, pageKey(l.URL, key))
		}
		lists.Delete(tx, listKey)
	}
	imports.Delete(tx, key)
	noteChange(tx, o)
	tx.EraseSoon()
}

// DeleteAll deletes all of a user's imports.
func (s *Store) DeleteAll(ctx context.Context, user string) error {
	o := ownerOf(user)
	return s.db.Write(ctx, o.locks(), func(tx *kv.Tx) {
		for _, r := range lists.Under(tx, string(o)) {
			pages.Delete(tx, pageKey(r.Value.URL, importKey(r.Key)))
		}
		lists.DeleteUnder(tx, string(o))
		revisions.Delete(tx, string(o))
		for _, key := range imports.Keys(tx, string(o)) {
			imports.Delete(tx, key)
			tx.EraseSoon()
		}
	})
}
