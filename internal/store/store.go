// Package store opens the database and gives its parts as fields. Each operation of a part is atomic, and
// durable when it returns. The rules are written once, over kv, which has bbolt and PostgreSQL beneath it.
package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/store/feeds"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
	"larder/internal/store/usage"
)

// Options connects a Store to the knowledge that it does not have itself.
type Options struct {
	Index cache.Index
	Judge cache.Judge
	Log   *slog.Logger
	// Extractor is the version of the code that reads pages. A copy that a lower one made is read afresh at its next check.
	Extractor int
}

// Store holds copies, robots.txt policies, opt-outs and the rest. It is safe for concurrent use.
type Store struct {
	DB           *kv.DB
	Copies       *cache.Store
	Imports      *imports.Store
	Feeds        *feeds.Store
	Removals     *removals.Store
	Coordination *coordination.Store
	Usage        *usage.Store
}

// OpenBolt opens the store in a data folder, which it creates if need be. Only one process can have it open.
func OpenBolt(ctx context.Context, dir string, options Options) (*Store, error) {
	db, err := kv.OpenBolt(dir, options.Log)
	if err != nil {
		return nil, err
	}
	return start(ctx, db, options)
}

// OpenPostgres opens the store in a PostgreSQL database, which any number of processes can share.
func OpenPostgres(ctx context.Context, url string, options Options) (*Store, error) {
	db, err := kv.OpenPostgres(ctx, url, options.Log)
	if err != nil {
		return nil, err
	}
	return start(ctx, db, options)
}

func assemble(db *kv.DB, options Options) *Store {
	held := cache.New(db, cache.Options{Index: options.Index, Judge: options.Judge, Extractor: options.Extractor})
	counts := usage.New(db)
	return &Store{
		DB: db, Copies: held, Imports: imports.New(db, held), Feeds: feeds.New(db, held),
		Removals: removals.New(db, held), Coordination: coordination.New(db, held, counts), Usage: counts,
	}
}

func start(ctx context.Context, db *kv.DB, options Options) (*Store, error) {
	s := assemble(db, options)
	err := db.Start(ctx, schema(options.Index.Annotate, options.Log))
	if err == nil {
		err = s.Copies.Reprofile(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Run keeps the store in order until ctx ends: it erases what was deleted when that is
// due, prunes records that have run out, sees to copies that are outdated or damaged, and saves the counts.
func (s *Store) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.DB.RunErasures(ctx) })
	jobs.Go(func() { s.DB.RunPruning(ctx, s.prune) })
	jobs.Go(func() { s.Copies.RunUpkeep(ctx) })
	jobs.Go(func() { s.Usage.Run(ctx) })
	jobs.Wait()
}

func (s *Store) prune(ctx context.Context) error {
	return errors.Join(s.Copies.Prune(ctx), s.Removals.Prune(ctx), s.Coordination.Prune(ctx), s.Usage.Prune(ctx))
}

// Migrate copies a bbolt data folder into PostgreSQL in one transaction, which it
// commits only after reading everything back. It never overwrites what servers
// have stored there, since that could bring back what a publisher had removed.
// annotate is Index.Annotate, for an upgrade. progress is told how many records of a table have been copied.
func Migrate(ctx context.Context, dir, url string, annotate func(*recipe.Recipe), progress func(table string, records int)) (kv.Migration, error) {
	return kv.Migrate(ctx, dir, url, schema(annotate, slog.Default()), progress)
}
