// Package cache is everything that Larder stores. Store's operations are the
// contract, and each is atomic and durable when it returns. The rules are written
// once, over an engine (bbolt or PostgreSQL) that supplies only ordered tables
// and transactions. What the read paths need is mirrored in memory.
package cache

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"larder/internal/recipe"
)

// formatVersion changes when stored data needs a migration to be read.
const formatVersion = 1

// ErrNotFound says that there is no such record.
var ErrNotFound = errors.New("not found")

// Options connects a Store to the knowledge that it does not have itself.
type Options struct {
	Index Index
	Judge Judge
	Log   *slog.Logger
}

// Index knows food. The store keeps each copy's profile beside it, makes it
// anew when Version changes, and tells the index of every copy that comes or goes.
type Index interface {
	Version() string
	Profile(*recipe.Recipe) string
	// Annotate adds what is derived from the vocabulary, and therefore never stored.
	Annotate(*recipe.Recipe)
	Put(id, profile string)
	Remove(id string)
}

// Judge says what a robots.txt allows an agent to keep of the page at a path.
type Judge func(robots *Robots, agent, path string) Ruling

// Ruling is a Judge's answer. The zero value allows everything.
type Ruling struct {
	Refusal *recipe.Refusal
	NoSteps bool
}

// Store holds copies, robots.txt policies, opt-outs and the rest. It is safe for concurrent use.
type Store struct {
	engine engine
	mirror *mirror
	index  Index
	judge  Judge
	log    *slog.Logger

	backlog backlog
}

func open(ctx context.Context, e engine, options Options) (*Store, error) {
	s := &Store{engine: e, index: options.Index, judge: options.Judge, log: options.Log}
	s.mirror = newMirror(s)
	err := s.checkFormat(ctx)
	if err == nil {
		err = e.follow(ctx, s.mirror)
	}
	if err == nil {
		err = s.Reprofile(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, e.close())
	}
	return s, nil
}

func (s *Store) checkFormat(ctx context.Context) error {
	return s.update(ctx, func(tx *txn) error {
		if _, ok := counters.get(tx, "format"); !ok {
			counters.put(tx, "format", formatVersion)
		}
		return refuseNewerFormat(tx)
	})
}

func refuseNewerFormat(tx *txn) error {
	if found, _ := counters.get(tx, "format"); found > formatVersion {
		return fmt.Errorf("the stored data has format %d, but this Larder reads formats up to %d: run a newer Larder", found, formatVersion)
	}
	return nil
}

// Close releases the store. Operations after it fail.
func (s *Store) Close() error { return s.engine.close() }

// Replicated reports whether other processes may use the same data.
func (s *Store) Replicated() bool { return s.engine.replicated() }

// Current returns a refusal when this process may have missed a change by
// another, such as a withdrawal. Nothing may be served or fetched meanwhile.
func (s *Store) Current() error {
	if !s.engine.current() {
		return recipe.Refuse(recipe.Unavailable, "This server has lost its database.").For(time.Second)
	}
	return nil
}

// CatchUp returns once this process knows all that the others have written so far.
func (s *Store) CatchUp(ctx context.Context) error { return s.engine.catchUp(ctx) }

// update runs change under the lock that orders all writes to copies and the rules on them.
func (s *Store) update(ctx context.Context, change func(*txn) error) error {
	defer s.backlog.join()()
	return s.updateUnder(ctx, orderedLock, change)
}

// updateUnder runs change under a lock of its own. It must write no mirrored table.
func (s *Store) updateUnder(ctx context.Context, lock string, change func(*txn) error) error {
	return s.engine.update(ctx, lock, func(r rows) error { return run(r, change) })
}

func (s *Store) view(ctx context.Context, read func(*txn) error) error {
	return s.engine.view(ctx, func(r rows) error { return run(r, read) })
}
