package kv

import (
	"container/list"
	"sync"
	"time"
)

// longestQueueing is how long the oldest write may have waited before the store counts as backlogged.
const longestQueueing = time.Second

// backlog holds when each write that is under way was asked for, oldest first.
type backlog struct {
	mu    sync.Mutex
	asked list.List
}

func (b *backlog) join() (leave func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	place := b.asked.PushBack(time.Now())
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.asked.Remove(place)
	}
}

// Backlogged reports whether writes come faster than the database takes them. What a fetch
// gave is stored even if nobody waits for it, so more fetches would delay every write, opt-outs too.
func (db *DB) Backlogged() bool {
	b := &db.backlog
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.asked.Len() < 2 {
		return false
	}
	oldest, _ := b.asked.Front().Value.(time.Time)
	return time.Since(oldest) > longestQueueing
}
