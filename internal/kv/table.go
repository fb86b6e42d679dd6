package kv

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Class says how a table is used, and so where PostgreSQL keeps it.
type Class int

// The classes. Moving a released table to or from Busy or Large takes a migration.
const (
	Plain Class = iota
	// Mirrored tables are followed in memory by every process.
	Mirrored
	// Busy tables have small rows that every request to a publisher rewrites.
	Busy
	// Large tables have values of kilobytes or more.
	Large
)

// EndOfKeys sorts after every key, since keys are UTF-8.
const EndOfKeys = "\xff"

type declaration struct {
	class Class
	// validate says why a stored record cannot be read.
	validate func(key string, stored []byte) error
}

// tables has every table of the program. It is filled while packages are initialised.
var tables = map[string]declaration{}

// Counters are numbers that every process knows, by name.
var Counters = NewTable[int64](countersName, Mirrored)

const countersName = "counters"

// Table is the name of a table whose values are V. A damaged record is reported
// and then read as if it were absent, unless a method says otherwise.
type Table[V any] string

// NewTable declares a table. Call it only to initialise a package's variable.
func NewTable[V any](name string, class Class) Table[V] {
	tables[name] = declaration{class, func(key string, stored []byte) error { return decodeRecord(name, key, stored, new(V)) }}
	return Table[V](name)
}

// TableNames returns the names of all declared tables, sorted.
func TableNames() []string { return slices.Sorted(maps.Keys(tables)) }

// SequenceKey sorts as the number does.
func SequenceKey(number int64) string { return fmt.Sprintf("%019d", number) }

// Row is a record with its key.
type Row[V any] struct {
	Key   string
	Value V
}

// Values drops the keys.
func Values[V any](found []Row[V]) []V {
	all := make([]V, len(found))
	for i, r := range found {
		all[i] = r.Value
	}
	return all
}

func (t Table[V]) stored(tx *Tx, key string) (stored []byte) {
	tx.do(func() (err error) {
		stored, err = tx.rows.get(string(t), key)
		return err
	})
	return stored
}

func (t Table[V]) decode(db *DB, key string, stored []byte) (V, bool) {
	var value, none V
	if err := decodeRecord(string(t), key, stored, &value); err != nil {
		db.reportDamage(string(t), key, err)
		return none, false
	}
	return value, true
}

// Get returns one record.
func (t Table[V]) Get(tx *Tx, key string) (value V, found bool) {
	if stored := t.stored(tx, key); stored != nil {
		return t.decode(tx.db, key, stored)
	}
	return value, false
}

// GetIntact is Get for a record that must not be taken for absent: if it is damaged, the transaction fails.
func (t Table[V]) GetIntact(tx *Tx, key string) (value V, found bool) {
	if stored := t.stored(tx, key); stored != nil {
		value, found = t.decode(tx.db, key, stored)
		if !found {
			tx.err = damaged("the record %q in %s cannot be read", key, t)
		}
	}
	return value, found
}

// Has reports whether there is a record, even a damaged one.
func (t Table[V]) Has(tx *Tx, key string) bool { return t.stored(tx, key) != nil }

// Find reads one record in a transaction of its own, or returns ErrNotFound.
func (t Table[V]) Find(ctx context.Context, db *DB, key string) (value V, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		var found bool
		value, found = t.Get(tx, key)
		if !found {
			return ErrNotFound
		}
		return nil
	})
	return value, err
}

// Load is Find for a record whose zero value stands for none.
func (t Table[V]) Load(ctx context.Context, db *DB, key string) (V, error) {
	return Read(ctx, db, func(tx *Tx) V {
		value, _ := t.Get(tx, key)
		return value
	})
}

// Lock names the lock of a record that is written by itself.
func (t Table[V]) Lock(key string) string { return string(t) + " " + key }

// Save stores one record in a transaction of its own, under its Lock.
func (t Table[V]) Save(ctx context.Context, db *DB, key string, value V) error {
	return db.Write(ctx, Under(t.Lock(key)), func(tx *Tx) { t.Put(tx, key, value) })
}

// Preload spares the next Gets of these keys a round trip each. It replaces the table's last preload.
func (t Table[V]) Preload(tx *Tx, keys []string) {
	tx.do(func() error { return tx.rows.preload(string(t), keys) })
}

// Some returns the values of those of these keys that have a record, in the same order.
func (t Table[V]) Some(tx *Tx, keys []string) (found []V) {
	t.Preload(tx, keys)
	for _, key := range keys {
		if value, ok := t.Get(tx, key); ok {
			found = append(found, value)
		}
	}
	return found
}

// Put stores one record.
func (t Table[V]) Put(tx *Tx, key string, value V) {
	var stored []byte
	tx.do(func() (err error) {
		stored, err = encodeRecord(string(t), key, value)
		return err
	})
	tx.write(string(t), key, stored)
}

// Delete removes a record, if there is one.
func (t Table[V]) Delete(tx *Tx, key string) { tx.write(string(t), key, nil) }

// DeleteUnder removes the records whose keys have this prefix, damaged ones too.
func (t Table[V]) DeleteUnder(tx *Tx, prefix string) {
	for _, key := range t.Keys(tx, prefix) {
		t.Delete(tx, key)
	}
}

// Between returns the rows from from up to but not including to: at most limit, unless that is 0.
func (t Table[V]) Between(tx *Tx, from, to string, limit int) (found []Row[V]) {
	tx.do(func() error {
		return tx.rows.scan(string(t), from, to, limit, func(key string, stored []byte) bool {
			if value, ok := t.decode(tx.db, key, stored); ok {
				found = append(found, Row[V]{key, value})
			}
			return limit == 0 || len(found) < limit
		})
	})
	return found
}

// Under returns the rows whose keys have this prefix.
func (t Table[V]) Under(tx *Tx, prefix string) []Row[V] {
	return t.Between(tx, prefix, prefix+EndOfKeys, 0)
}

// All reads the values under a prefix in a transaction of its own.
func (t Table[V]) All(ctx context.Context, db *DB, prefix string) ([]V, error) {
	return Read(ctx, db, func(tx *Tx) []V { return Values(t.Under(tx, prefix)) })
}

// Keys returns the keys under each prefix in turn, those of damaged records too.
func (t Table[V]) Keys(tx *Tx, prefixes ...string) []string { return t.keys(tx, prefixes, math.MaxInt) }

// FirstKeys returns the first of the Keys under each prefix that has any.
func (t Table[V]) FirstKeys(tx *Tx, prefixes ...string) []string { return t.keys(tx, prefixes, 1) }

// Count returns how many Keys have the prefix, without fetching them.
func (t Table[V]) Count(tx *Tx, prefix string) (count int) {
	tx.do(func() (err error) {
		count, err = tx.rows.count(string(t), prefix)
		return err
	})
	return count
}

func (t Table[V]) keys(tx *Tx, prefixes []string, most int) (keys []string) {
	tx.do(func() (err error) {
		keys, err = tx.rows.keys(string(t), prefixes, most)
		return err
	})
	return keys
}
