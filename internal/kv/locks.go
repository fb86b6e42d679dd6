package kv

import "slices"

// MaxLocks is how many names one write may hold. PostgreSQL has room for 64 locks a connection.
const MaxLocks = 48

// Locks says which other writes a write excludes. bbolt has one writer, so they matter only on PostgreSQL.
type Locks struct {
	names             []string
	everything, apart bool
}

// Under excludes the writes that share one of these names, and Everything. With more than MaxLocks it is Everything.
func Under(names ...string) Locks {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > MaxLocks {
		return Everything()
	}
	return Locks{names: names}
}

// Everything excludes all writes but those Apart.
func Everything() Locks { return Locks{everything: true} }

// Apart excludes only the writes that share this name. It is for records that no Everything
// touches, such as turns, which must keep moving while a large site is removed.
func Apart(name string) Locks { return Locks{names: []string{name}, apart: true} }

func (l Locks) cover(name string) bool { return l.everything || slices.Contains(l.names, name) }
