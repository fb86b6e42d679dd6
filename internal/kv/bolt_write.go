package kv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
)

// mostSharedWrites bounds how long the first write of a commit waits for the others to run.
const mostSharedWrites = 64

var errWriteAbandoned = errors.New("the write was not committed")

// A boltWrite is one caller's change. Those that queue up during a commit share the next, since
// the disk's sync is most of a write's time. Unlike bbolt's own Batch, a lone write waits for nothing.
type boltWrite struct {
	change func(rows) error
	// done is closed once err or panicked is final.
	done     chan struct{}
	err      error
	panicked error
}

type boltQueue struct {
	mu     sync.Mutex
	writes []*boltWrite
}

func (q *boltQueue) add(w *boltWrite) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.writes = append(q.writes, w)
}

// cancel reports false for a write that has begun.
func (q *boltQueue) cancel(w *boltWrite) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.writes, w)
	if at >= 0 {
		q.writes = slices.Delete(q.writes, at, at+1)
	}
	return at >= 0
}

func (q *boltQueue) take() []*boltWrite {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := slices.Clone(q.writes[:min(len(q.writes), mostSharedWrites)])
	q.writes = slices.Delete(q.writes, 0, len(taken))
	return taken
}

func (e *boltEngine) update(ctx context.Context, _ Locks, change func(rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &boltWrite{change: change, done: make(chan struct{})}
	e.waiting.add(w)
	for !w.ended() {
		select {
		case e.writer <- struct{}{}:
			e.commitWaiting(w)
		case <-w.done:
		case <-ctx.Done():
			if e.waiting.cancel(w) {
				return ctx.Err()
			}
			<-w.done
		}
	}
	if w.panicked != nil {
		panic(w.panicked)
	}
	return w.err
}

func (w *boltWrite) ended() bool {
	select {
	case <-w.done:
		return true
	default:
		return false
	}
}

// commitWaiting commits the oldest writes, unless the caller's own has ended meanwhile, and gives up the writer's lock.
func (e *boltEngine) commitWaiting(own *boltWrite) {
	defer func() { <-e.writer }()
	if own.ended() {
		return
	}
	writes, err := e.waiting.take(), errWriteAbandoned
	defer func() {
		for _, w := range writes {
			w.err = cmp.Or(w.err, err)
			close(w.done)
		}
	}()
	err = e.commit(writes)
}

// commit leaves a write's own failure in it, and returns one that befalls them all.
func (e *boltEngine) commit(writes []*boltWrite) error {
	tx, err := e.db.Load().Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var written []change
	for _, w := range writes {
		r := &undoableRows{boltRows: boltRows{tx: tx}, shared: len(written) > 0 || w != writes[len(writes)-1]}
		if w.run(r) {
			written = append(written, r.written...)
		} else if err := r.undo(); err != nil {
			return err
		}
	}
	if len(written) == 0 {
		return nil
	}
	if err := guarded(tx.Commit); errors.Is(err, ErrDamaged) {
		return err
	} else if err != nil {
		return fmt.Errorf("the data folder cannot be written, and its disk may be full: %w", err)
	}
	if e.journal != nil {
		*e.journal = append(*e.journal, written...)
	}
	if e.follower != nil {
		e.follower.apply(written)
	}
	return nil
}

// run may be on another caller's goroutine, so it keeps a panic for the write's own.
func (w *boltWrite) run(r rows) (succeeded bool) {
	defer func() {
		if cause := recover(); cause != nil {
			w.panicked = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	w.err = w.change(r)
	return w.err == nil
}

// undoableRows can take one write back out of a transaction that others share.
type undoableRows struct {
	boltRows
	// shared is false when rolling back would cost no other write anything.
	shared bool
	before []change
}

func (r *undoableRows) put(table, key string, value []byte) error {
	if r.shared {
		old, err := r.get(table, key)
		if err != nil {
			return err
		}
		r.before = append(r.before, change{table, key, bytes.Clone(old)})
	}
	return r.boltRows.put(table, key, value)
}

func (r *undoableRows) undo() error {
	for _, old := range slices.Backward(r.before) {
		if err := r.boltRows.put(old.table, old.key, old.value); err != nil {
			return err
		}
	}
	return nil
}
