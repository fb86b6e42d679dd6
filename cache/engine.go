package cache

import (
	"context"
	"time"
)

// orderedLock is held by every write to a mirrored table, so that all processes see those in one order.
const orderedLock = "ordered"

// engine is a database, reduced to what the operations need.
type engine interface {
	// view runs read on one consistent snapshot.
	view(ctx context.Context, read func(rows) error) error
	// update runs change once, atomically, excluding all others that name the same
	// lock. When it returns nil the writes are durable and the follower has them.
	update(ctx context.Context, lock string, change func(rows) error) error
	// follow gives f every mirrored row, and from then on each committed change, in order.
	follow(ctx context.Context, f follower) error
	// catchUp returns once the follower has every change that was committed before the call.
	catchUp(ctx context.Context) error
	// current reports whether the follower has every change older than a second.
	current() bool
	replicated() bool
	// tryClaim takes a name until release is called or this process dies. On
	// success the follower has all that the name's last holder wrote.
	tryClaim(ctx context.Context, name string) (release func(), ok bool, err error)
	// erase makes what was deleted unreadable in the database's files.
	erase(ctx context.Context) error
	close() error
}

// rows is a transaction on tables that are ordered by the bytes of their keys.
// The values that it gives are valid only until it ends.
type rows interface {
	// get returns nil when there is no such row.
	get(table, key string) ([]byte, error)
	put(table, key string, value []byte) error
	delete(table, key string) error
	// scan visits the keys from from up to but not including to, while each
	// returns true. each must not use the transaction.
	scan(table, from, to string, each func(key string, value []byte) bool) error
	// now is the database's clock, read after the lock was taken.
	now() time.Time
}

// change is one written row. A nil value is a deletion.
type change struct {
	table, key string
	value      []byte
}

// follower keeps a copy of the mirrored tables. Calls to it must not overlap.
type follower interface {
	// load replaces all that the follower has with what r holds.
	load(r rows) error
	apply(changes []change)
}
