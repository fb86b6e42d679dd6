package importer

import (
	"context"
	"slices"
	"sync"

	"larder/internal/kitchen/rank"
	"larder/internal/kv"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/store/imports"
)

// What is held in memory of people's imports, in bytes.
const (
	shelfBytes  = 64 << 20
	openedBytes = 16 << 20
)

// Shelf is one person's imports at one moment, ready to be ranked and searched. It never changes.
type Shelf struct {
	// Index holds those that have ingredients. It is this person's alone.
	Index *rank.Index

	importer       *Importer
	user, revision string
	// entries is newest first.
	entries []*shelved
	byID    map[string]*shelved
}

// shelved is what a Shelf knows of one import.
type shelved struct {
	imports.Listing
	// profile is what rank.Describe gave, or "" for an import without ingredients.
	profile string
	words
}

// opened is an annotated import, kept so that a card costs no reading.
type opened struct {
	recipe *recipe.Recipe
	bytes  int
}

func newShelves() memo.Cache[string, *Shelf] {
	// An index has rows for all foods and dishes, however few recipes it holds.
	const emptyIndex, perImport = 96 << 10, 1 << 10
	return memo.NewWeighed[string](shelfBytes, func(s *Shelf) int {
		size := emptyIndex
		for _, e := range s.entries {
			size += perImport + 2*len(e.profile) + e.size()
		}
		return size
	})
}

func newOpened() memo.Cache[string, opened] {
	// A recipe's reading is several times the size of its record.
	const growth = 6
	return memo.NewWeighed[string](openedBytes, func(o opened) int { return growth * o.bytes })
}

// noImports is shared by all who have none.
var noImports = sync.OnceValue(rank.NewIndex)

// Shelf returns a user's imports as the store has them now. Only those that are new or changed are read.
func (i *Importer) Shelf(ctx context.Context, user string) (*Shelf, error) {
	revision, err := i.config.Imports.Revision(ctx, user)
	if err != nil {
		return nil, err
	}
	last, known := i.shelves.GetIfPresent(user)
	if known && revision != "" && revision == last.revision {
		return last, nil
	}
	// The revision was read first, so a change in between only makes the next request look again.
	contents, err := i.config.Imports.Contents(ctx, user)
	switch {
	case err != nil:
		return nil, err
	case len(contents) == 0:
		i.shelves.Invalidate(user)
		return &Shelf{Index: noImports()}, nil
	case !known:
		last = &Shelf{}
	case revision == last.revision && slices.EqualFunc(contents, last.entries, func(l imports.Listing, e *shelved) bool { return l == e.Listing }):
		return last, nil
	}
	return i.shelving.Do(ctx, revision+" "+user, func(ctx context.Context) (*Shelf, error) {
		s := &Shelf{Index: rank.NewIndex(), importer: i, user: user, revision: revision, byID: map[string]*shelved{}}
		if err := s.fill(ctx, contents, last); err != nil {
			return nil, err
		}
		i.shelves.Set(user, s)
		return s, nil
	})
}

func (s *Shelf) fill(ctx context.Context, contents []imports.Listing, last *Shelf) error {
	var unread []string
	for _, listing := range contents {
		e := last.byID[listing.ID]
		if e == nil || e.Listing != listing {
			e, unread = &shelved{Listing: listing}, append(unread, listing.ID)
		}
		s.entries, s.byID[listing.ID] = append(s.entries, e), e
	}
	const batch = 50
	for ids := range slices.Chunk(unread, batch) {
		records, err := s.importer.config.Imports.Some(ctx, s.user, ids)
		if err != nil {
			return err
		}
		for _, record := range records {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.byID[record.Recipe.ID].describe(new(present(record).Recipe), &record.Recipe)
		}
	}
	for _, e := range s.entries {
		if e.profile != "" {
			s.Index.Put(e.ID, e.profile)
		}
	}
	return nil
}

func (e *shelved) describe(annotated, stored *recipe.Recipe) {
	e.words = wordsOf(annotated)
	if len(stored.Ingredients) > 0 {
		e.profile = rank.Describe(stored)
	}
}

// Recipe returns one of the recipes in Index, annotated. It must not be changed.
func (s *Shelf) Recipe(ctx context.Context, id string) (*recipe.Recipe, error) {
	e := s.byID[id]
	if e == nil {
		return nil, kv.ErrNotFound
	}
	if held, found := s.importer.opened.GetIfPresent(e.Version); found {
		return held.recipe, nil
	}
	saved, err := s.importer.Get(ctx, s.user, id)
	switch {
	case err != nil:
		return nil, err
	case saved.Removed:
		return nil, kv.ErrNotFound
	}
	s.importer.opened.Set(e.Version, opened{&saved.Recipe, e.Bytes})
	return &saved.Recipe, nil
}
