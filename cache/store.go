// Package cache is everything that Larder stores. Store's operations are the contract, and each is
// atomic and durable when it returns. They come from the parts under internal/store, where the rules
// are written once, over an engine (bbolt or PostgreSQL) that supplies only ordered tables and transactions.
package cache

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"sync"

	"larder/internal/store/coordination"
	"larder/internal/store/copies"
	"larder/internal/store/feeds"
	"larder/internal/store/imports"
	"larder/internal/store/kv"
	"larder/internal/store/removals"
)

// Options connects a Store to the knowledge that it does not have itself.
type Options struct {
	Index Index
	Judge Judge
	Log   *slog.Logger
	// Extractor is the version of the code that reads pages. A copy that a lower one made is read afresh at its next check.
	Extractor int
}

// Store holds copies, robots.txt policies, opt-outs and the rest. It is safe for concurrent use.
type Store struct {
	database
	*copyStore
	*importStore
	*feedStore
	*removalStore
	*coordinationStore

	db *kv.DB
}

// The parts are embedded under these names, which keeps the fields private and the methods public.
type (
	copyStore         = copies.Store
	importStore       = imports.Store
	feedStore         = feeds.Store
	removalStore      = removals.Store
	coordinationStore = coordination.Store
)

// database is what a Store shows of kv.DB, where these are documented.
type database interface {
	Close() error
	Replicated() bool
	Current() error
	CatchUp(ctx context.Context) error
	Backlogged() bool
	Erase(ctx context.Context) error
	Erasing() bool
	Backup() (io.ReadCloser, int64, error)
}

var schema = kv.Schema{
	Upgrade:      slices.Concat(copies.Upgrade(), imports.Upgrade(), removals.Upgrade()),
	AfterRestore: copies.AfterRestore,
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
	held := copies.New(db, copies.Options{Index: options.Index, Judge: options.Judge, Extractor: options.Extractor})
	return &Store{
		database: db, db: db, copyStore: held, importStore: imports.New(db, held), feedStore: feeds.New(db, held),
		removalStore: removals.New(db, held), coordinationStore: coordination.New(db, held),
	}
}

func start(ctx context.Context, db *kv.DB, options Options) (*Store, error) {
	s := assemble(db, options)
	err := db.Start(ctx, schema)
	if err == nil {
		err = s.Reprofile(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Run keeps the store in order until ctx ends: it erases what was deleted when that is
// due, prunes records that have run out, and sees to copies that are outdated or damaged.
func (s *Store) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.db.RunErasures(ctx) })
	jobs.Go(func() { s.db.RunPruning(ctx, s.prune) })
	jobs.Go(func() { copies.RunUpkeep(ctx, s.copyStore) })
	jobs.Wait()
}

func (s *Store) prune(ctx context.Context) error {
	return errors.Join(copies.Prune(ctx, s.copyStore), coordination.Prune(ctx, s.db))
}

// Migrate copies a bbolt data folder into PostgreSQL in one transaction, which it
// commits only after reading everything back. It never overwrites what servers
// have stored there, since that could bring back what a publisher had removed.
// progress is told how many records of a table have been copied.
func Migrate(ctx context.Context, dir, url string, progress func(table string, records int)) (Migration, error) {
	return kv.Migrate(ctx, dir, url, schema, progress)
}
