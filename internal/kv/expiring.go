package kv

import (
	"context"
	"time"
)

// Timed is a record that counts for nothing from Until on.
type Timed[V any] struct {
	Value V         `json:"value"`
	Until time.Time `json:"until"`
}

// Expiring mirrors a table of records that run out. Each is kept under a digest of its subject.
type Expiring[V any] struct {
	db     *DB
	table  Table[Timed[V]]
	mirror *Map[Timed[V]]
}

// NewExpiring follows a Mirrored table. Call it before Start.
func NewExpiring[V any](db *DB, table Table[Timed[V]]) *Expiring[V] {
	return &Expiring[V]{db: db, table: table, mirror: NewMap(db, table, nil)}
}

// Put stores a subject's value, for a period.
func (e *Expiring[V]) Put(ctx context.Context, subject string, value V, period time.Duration) error {
	return e.table.Save(ctx, e.db, Digest(subject), Timed[V]{value, time.Now().Add(period).UTC()})
}

// Get returns a subject's value, unless it has run out. It is shared: do not modify it.
func (e *Expiring[V]) Get(subject string) (value V, found bool) {
	if record := e.mirror.Get(Digest(subject)); record != nil && time.Now().Before(record.Until) {
		return record.Value, true
	}
	return value, false
}

// Prune deletes the records that have run out.
func (e *Expiring[V]) Prune(ctx context.Context) error {
	return e.table.Prune(ctx, e.db, func(record Timed[V], now time.Time) bool { return record.Until.Before(now) })
}
