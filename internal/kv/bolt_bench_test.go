package kv

import (
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// writesPerSecond has each writer store 4 KB records, one after another, for a second.
func writesPerSecond(b *testing.B, writers int, write func(e *boltEngine, change func(rows) error) error) float64 {
	db, err := OpenBolt(b.TempDir(), slog.Default())
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	var written atomic.Int64
	var running sync.WaitGroup
	began, value := time.Now(), make([]byte, 4<<10)
	for writer := range writers {
		running.Go(func() {
			for i := 0; time.Since(began) < time.Second; i++ {
				key := Digest(fmt.Sprint(writer, " ", i))
				if err := write(db.engine.(*boltEngine), func(r rows) error { return r.put("t", key, value) }); err != nil {
					b.Error(err)
					return
				}
				written.Add(1)
			}
		})
	}
	running.Wait()
	return float64(written.Load()) / time.Since(began).Seconds()
}

// This compares, and has no target: the outcome depends on how long the disk takes to sync.
func BenchmarkSharedCommitsAgainstBatch(b *testing.B) {
	loads := []int{1, 8, 64}
	var ours []float64
	for _, writers := range loads {
		ours = append(ours, writesPerSecond(b, writers, func(e *boltEngine, change func(rows) error) error { return e.update(b.Context(), Locks{}, change) }))
		b.ReportMetric(ours[len(ours)-1], fmt.Sprintf("writes/s-%d-writers", writers))
	}
	for _, delay := range []time.Duration{time.Microsecond, time.Millisecond, 10 * time.Millisecond} {
		for i, writers := range loads {
			var setDelay sync.Once
			batched := writesPerSecond(b, writers, func(e *boltEngine, change func(rows) error) error {
				setDelay.Do(func() { e.db.Load().MaxBatchDelay = delay })
				return e.db.Load().Batch(func(tx *bolt.Tx) error { return change(&boltRows{tx: tx}) })
			})
			b.ReportMetric(ours[i]/batched, fmt.Sprintf("times-Batch-%v-%d-writers", delay, writers))
		}
	}
}
