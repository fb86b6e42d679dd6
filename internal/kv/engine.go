package kv

import (
	"context"
	"errors"
	"time"
)

// errLockBusy says that a write gave up its locks after waiting for one, and is to be tried again.
var errLockBusy = errors.New("the database is busy: another write has held a lock for too long")

// engine is a database, reduced to what the operations need.
type engine interface {
	// view runs read on one consistent snapshot.
	view(ctx context.Context, read func(rows) error) error
	// update runs change once, atomically, under the locks. When it returns nil the
	// writes are durable, and either the follower has them or current is false.
	update(ctx context.Context, locks Locks, change func(rows) error) error
	// follow gives f every mirrored row, and from then on each committed change.
	follow(ctx context.Context, f *mirrors) error
	// catchUp returns once the follower has every change that was committed before the call.
	catchUp(ctx context.Context) error
	// current reports whether the follower has every change older than a second.
	current() bool
	replicated() bool
	// tryClaim takes a name until release is called or alive ends. release is nil when
	// another holds it. On success the follower has all that the name's last holder wrote.
	tryClaim(ctx context.Context, name string) (alive context.Context, release func(), err error)
	// lineage names this incarnation of the data. It differs after a restore, where the engine can tell.
	lineage(ctx context.Context) (string, error)
	// erase makes what was deleted unreadable in the database's files. It returns
	// those that it had to leave as they are, each by a table's name and a number that a rewrite changes.
	erase(ctx context.Context) (left map[string]int64, err error)
	close() error
}

// rows is a transaction on tables that are ordered by the bytes of their keys.
// The values that it gives are valid only until it ends.
type rows interface {
	// get returns nil when there is no such row.
	get(table, key string) ([]byte, error)
	// preload says which rows of a table get is about to be asked for.
	preload(table string, keys []string) error
	// put deletes the row when value is nil.
	put(table, key string, value []byte) error
	// scan visits the keys from from up to but not including to, while each returns true.
	// expected, unless 0, is how many the caller will probably want. each must not use the transaction.
	scan(table, from, to string, expected int, each func(key string, value []byte) bool) error
	// keys returns the keys under each prefix in turn, up to so many of each, reading no value.
	keys(table string, prefixes []string, most int) ([]string, error)
	// count is how many keys have the prefix.
	count(table, prefix string) (int, error)
	// lock takes one more lock.
	lock(name string) error
	// now is the database's clock, read after the first locks were taken.
	now() time.Time
}

// change is one written row. A nil value is a deletion.
type change struct {
	table, key string
	value      []byte
}
