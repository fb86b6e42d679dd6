package kv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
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

func (e *boltEngine) update(ctx context.Context, _ Locks, change func(rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &boltWrite{change: change, done: make(chan struct{})}
	select {
	case e.writer <- struct{}{}:
		e.commitWithWaiting(w)
	case e.waiting <- w:
		<-w.done
	case <-ctx.Done():
		return ctx.Err()
	}
	if w.panicked != nil {
		panic(w.panicked)
	}
	return w.err
}

// commitWithWaiting commits the caller's write and the oldest that wait, and gives up the writer's lock.
func (e *boltEngine) commitWithWaiting(own *boltWrite) {
	defer func() { <-e.writer }()
	writes, err := []*boltWrite{own}, errWriteAbandoned
	for more := true; more && len(writes) < mostSharedWrites; {
		select {
		case w := <-e.waiting:
			writes = append(writes, w)
		default:
			more = false
		}
	}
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
