package kv

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

var errLocksMissing = errors.New("the write needs more locks")

// Tx keeps the first error that it meets and fails the transaction with it, so
// that the operations read as rules. After an error, reads find nothing.
type Tx struct {
	db    *DB
	rows  rows
	locks Locks
	err   error

	// missing names the locks that Hold found wanting.
	missing    []string
	finalSteps []finalStep
	eraseBy    time.Time
	// deletion is the number that MustNotBeLost has given the transaction, if any.
	deletion int64
}

type finalStep struct {
	lock string
	run  func()
}

func (tx *Tx) run(operation func(*Tx) error) error {
	err := operation(tx)
	if len(tx.missing) > 0 && tx.err == nil {
		return errLocksMissing
	}
	if err == nil {
		tx.finish()
	}
	return cmp.Or(tx.err, err)
}

func (tx *Tx) finish() {
	if !tx.eraseBy.IsZero() {
		tx.MustNotBeLost()
	}
	slices.SortStableFunc(tx.finalSteps, func(a, b finalStep) int { return cmp.Compare(a.lock, b.lock) })
	for i, step := range tx.finalSteps {
		if !tx.locks.everything && (i == 0 || step.lock != tx.finalSteps[i-1].lock) {
			tx.do(func() error { return tx.rows.lock(step.lock) })
		}
		step.run()
	}
	tx.scheduleErasure()
}

func (tx *Tx) do(step func() error) {
	if tx.err == nil {
		tx.err = step()
	}
}

// scanStored visits a table's rows as they are stored, from the key from on, while each returns true. each must not use this transaction.
func (tx *Tx) scanStored(table, from string, each func(key string, stored []byte) bool) {
	tx.do(func() error { return tx.rows.scan(table, from, EndOfKeys+EndOfKeys, 0, each) })
}

func (tx *Tx) write(table, key string, value []byte) {
	// Without its locks the transaction is only finding out which others it lacks.
	if len(tx.missing) == 0 {
		tx.do(func() error { return tx.rows.put(table, key, value) })
	}
}

// Err returns the error that will fail the transaction, if any.
func (tx *Tx) Err() error { return tx.err }

// Now is the database's clock, read after the locks were taken.
func (tx *Tx) Now() time.Time { return tx.rows.now().UTC() }

// Hold is for a lock whose name was learned only by reading. If it is not held already,
// the change is rolled back and run again with it: taking it now could deadlock.
func (tx *Tx) Hold(name string) {
	if tx.db.Replicated() && !tx.locks.cover(name) {
		tx.missing = append(tx.missing, name)
	}
}

// Finally runs step just before the commit, under one more lock. It is for numbering a list that
// all writers share: they wait for each other only that long, and commit in the order of their numbers.
func (tx *Tx) Finally(lock string, step func()) {
	tx.finalSteps = append(tx.finalSteps, finalStep{lock, step})
}

// NextInSequence raises a counter and returns it. The caller holds a lock on the counter.
// A number is never given twice, even after an older backup has been restored: each time
// that existing data is loaded, the numbers skip ahead to the clock, in microseconds.
func (tx *Tx) NextInSequence(counter string) int64 {
	last, _ := Counters.Get(tx, counter)
	next := max(last, tx.db.sequenceFloor.Load()) + 1
	Counters.Put(tx, counter, next)
	return next
}
