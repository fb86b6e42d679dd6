package cache

import (
	"context"
	"strings"
	"time"

	"larder/internal/recipe"
	"larder/internal/weburl"
)

// Import is a recipe that one person saved. It is no copy: nothing shared refers to it.
type Import struct {
	Recipe  recipe.Recipe `json:"recipe"`
	SavedAt time.Time     `json:"saved_at"`
	// Removed says that the publisher had it cut down to its title and link.
	Removed bool `json:"removed,omitempty"`
}

func userPrefix(user string) string { return digest("user "+user) + "/" }

func importURLKey(url, key string) string { return siteKey(url) + " " + key }

// SaveImports stores all of these recipes for a user, or none. One whose source
// URL the user has saved before replaces that import and keeps its id.
func (s *Store) SaveImports(ctx context.Context, user string, recipes ...recipe.Recipe) (saved []Import, err error) {
	err = s.update(ctx, func(tx *txn) error {
		for _, r := range recipes {
			if refusal := barredIn(tx, r.Source.URL); refusal != nil {
				return refusal
			}
			r.Source.URL = savedUnder(tx, user, r.Source.URL)
			r.ID = digest(userPrefix(user) + r.Source.URL)
			key, record := userPrefix(user)+r.ID, Import{Recipe: r, SavedAt: tx.now()}
			imports.put(tx, key, record)
			importURLs.put(tx, importURLKey(r.Source.URL, key), key)
			saved = append(saved, record)
		}
		return nil
	})
	return saved, err
}

// savedUnder returns the URL under which a user has this page already, else address.
// A stored import's URL may still hold a share button's parameters, and its id depends on them.
func savedUnder(tx *txn, user, address string) string {
	page, _, _ := strings.Cut(address, "?")
	for _, r := range importURLs.under(tx, siteKey(page)+"?") {
		if !strings.HasPrefix(r.value, userPrefix(user)) {
			continue
		}
		stored := urlOfSiteKey(r.key)
		if u, err := weburl.Parse(stored); err == nil && weburl.Unshared(u).String() == address {
			return stored
		}
	}
	return address
}

// Imports returns all of a user's imports, in no order.
func (s *Store) Imports(ctx context.Context, user string) (all []Import, err error) {
	err = s.view(ctx, func(tx *txn) error {
		all = values(imports.under(tx, userPrefix(user)))
		return nil
	})
	return all, err
}

// Import returns one of a user's imports, or ErrNotFound.
func (s *Store) Import(ctx context.Context, user, id string) (record Import, err error) {
	err = s.view(ctx, func(tx *txn) error { return find(tx, imports, userPrefix(user)+id, &record) })
	return record, err
}

// DeleteImport deletes one of a user's imports, or returns ErrNotFound.
func (s *Store) DeleteImport(ctx context.Context, user, id string) error {
	return s.update(ctx, func(tx *txn) error {
		r := row[Import]{key: userPrefix(user) + id}
		if err := find(tx, imports, r.key, &r.value); err != nil {
			return err
		}
		deleteImport(tx, r)
		return nil
	})
}

// DeleteImports deletes all of a user's imports.
func (s *Store) DeleteImports(ctx context.Context, user string) error {
	return s.update(ctx, func(tx *txn) error {
		for _, r := range imports.under(tx, userPrefix(user)) {
			deleteImport(tx, r)
		}
		return nil
	})
}

func deleteImport(tx *txn, r row[Import]) {
	imports.delete(tx, r.key)
	importURLs.delete(tx, importURLKey(r.value.Recipe.Source.URL, r.key))
	eraseWithin(tx, ordinaryErasure)
}

func cutImport(tx *txn, bySite row[string]) {
	importURLs.delete(tx, bySite.key)
	if record, ok := imports.get(tx, bySite.value); ok {
		card := record.Recipe.Card
		record.Recipe = recipe.Recipe{Card: recipe.Card{ID: card.ID, Title: card.Title, Source: card.Source}}
		record.Removed = true
		imports.put(tx, bySite.value, record)
	}
}
