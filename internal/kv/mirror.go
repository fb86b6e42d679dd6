package kv

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Follow keeps a mirror in memory true to a Mirrored table. Call it before Start. Tables are loaded in the order of these calls.
// keys returns the keys that the mirror holds. set takes a record, perhaps again, or nil for one that is gone or damaged.
// The two are never called at the same time.
func (t Table[V]) Follow(db *DB, keys func() []string, set func(key string, value *V)) {
	db.mirrors.tables = append(db.mirrors.tables, mirroredTable{string(t), keys, func(key string, stored []byte) {
		if stored != nil {
			if value, ok := t.decode(db, key, stored); ok {
				set(key, &value)
				return
			}
		}
		set(key, nil)
	}})
}

// AfterChanges has check called whenever the mirrors have changed and hold only whole transactions. Call it before Start.
func (db *DB) AfterChanges(check func()) { db.mirrors.checks = append(db.mirrors.checks, check) }

type mirroredTable struct {
	name string
	keys func() []string
	set  func(key string, stored []byte)
}

// mirrors follows the engine, and keeps a copy of the mirrored tables. Calls to it must not overlap.
type mirrors struct {
	db     *DB
	tables []mirroredTable
	checks []func()
}

// prepare comes before each load, and may write.
func (m *mirrors) prepare(ctx context.Context) error {
	if err := m.db.upgrade(ctx); err != nil {
		return err
	}
	if !m.db.isNew {
		m.db.sequenceFloor.Store(time.Now().UnixMicro())
	}
	m.db.isNew = false
	return m.db.noticeRestore(ctx)
}

// load replaces all that the mirrors have with what r holds.
func (m *mirrors) load(r rows) error {
	for _, table := range m.tables {
		vanished := map[string]bool{}
		for _, key := range table.keys() {
			vanished[key] = true
		}
		err := r.scan(table.name, "", EndOfKeys, 0, func(key string, value []byte) bool {
			delete(vanished, key)
			table.set(key, value)
			return true
		})
		if err != nil {
			return err
		}
		for key := range vanished {
			table.set(key, nil)
		}
	}
	m.check()
	return nil
}

// apply takes whole transactions.
func (m *mirrors) apply(changes []change) {
	changed := false
	for _, c := range changes {
		for _, table := range m.tables {
			if table.name == c.table {
				table.set(c.key, c.value)
				changed = true
			}
		}
	}
	if changed {
		m.check()
	}
}

func (m *mirrors) check() {
	for _, check := range m.checks {
		check()
	}
}

// Map mirrors a table whole. Its values are shared: do not modify them.
type Map[V any] struct {
	mu     sync.RWMutex
	values map[string]*V
}

// NewMap mirrors a table. Call it before Start. changed, unless nil, is called after each change.
func NewMap[V any](db *DB, t Table[V], changed func(key string)) *Map[V] {
	m := &Map[V]{values: map[string]*V{}}
	t.Follow(db, m.Keys, func(key string, value *V) {
		m.set(key, value)
		if changed != nil {
			changed(key)
		}
	})
	return m
}

func (m *Map[V]) set(key string, value *V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if value == nil {
		delete(m.values, key)
	} else {
		m.values[key] = value
	}
}

// Get returns a record, or nil.
func (m *Map[V]) Get(key string) *V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.values[key]
}

// Keys returns all keys, in no order.
func (m *Map[V]) Keys() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Keys(m.values))
}

// Len returns how many records there are.
func (m *Map[V]) Len() int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return len(m.values)
}
