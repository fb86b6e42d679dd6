// Package memo keeps a bounded number of values in memory.
package memo

import "github.com/maypok86/otter/v2"

// Cache is safe for concurrent use. It is an interface because every package that can
// reach otter's generic type through a field compiles it again, which takes seconds each.
type Cache[K comparable, V any] interface {
	GetIfPresent(key K) (V, bool)
	Set(key K, value V) (V, bool)
	SetIfAbsent(key K, value V) (V, bool)
	Invalidate(key K) (V, bool)
}

// New returns a cache that drops the least useful values beyond size.
//
//go:noinline
func New[K comparable, V any](size int) Cache[K, V] {
	return otter.Must(&otter.Options[K, V]{MaximumSize: size})
}

// NewWeighed returns a cache that drops the least useful values once their sizes add up to more than limit.
//
//go:noinline
func NewWeighed[K comparable, V any](limit uint64, size func(V) int) Cache[K, V] {
	return otter.Must(&otter.Options[K, V]{MaximumWeight: limit, Weigher: func(_ K, value V) uint32 { return uint32(size(value)) }})
}
