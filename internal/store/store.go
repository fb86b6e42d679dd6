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

// Open opens the store in a PostgreSQL database, which any number of processes can share or, without
// that URL, in a data folder, which it creates if need be and which only one process can have open.
func Open(ctx context.Context, dir, postgres string, options cache.Options) (*Store, error) {
	var db *kv.DB
	var err error
	if postgres != "" {
		db, err = kv.OpenPostgres(ctx, postgres, options.Log)
	} else {
		db, err = kv.OpenBolt(dir, options.Log)
	}
	if err != nil {
		return nil, err
	}
	s := assemble(db, options)
	err = db.Start(ctx, schema(options.Index.Annotate, options.Log))
	if err == nil {
		err = s.Copies.Reprofile(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func assemble(db *kv.DB, options cache.Options) *Store {
	held := cache.New(db, options)
	counts := usage.New(db)
	return &Store{
		DB: db, Copies: held, Imports: imports.New(db, held), Feeds: feeds.New(db, held),
		Removals: removals.New(db, held), Coordination: coordination.New(db, held, counts), Usage: counts,
	}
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
