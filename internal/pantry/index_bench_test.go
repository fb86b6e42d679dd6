package pantry

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"larder/internal/food"
)

// BenchmarkIndex fills an index with copies made from the catalogue's foods.
func BenchmarkIndex(b *testing.B) {
	const copies, searches, mostMB = 100_000, 10, 120
	var described []string
	for _, d := range food.Dishes() {
		lines := []string{"salt", "olive oil"}
		for _, f := range append(d.Core[:len(d.Core):len(d.Core)], d.Optional...) {
			lines = append(lines, f.Name)
		}
		described = append(described, Describe(recipeOf(d.Name, lines...)))
	}
	x, random, start := NewIndex(), rand.New(rand.NewPCG(1, 2)), time.Now()
	for i := range copies {
		x.Put(fmt.Sprintf("%016x", i), strings.Clone(described[random.IntN(len(described))]))
	}
	b.ReportMetric(time.Since(start).Seconds(), "load-s")
	c := cookOf(b, append(strings.Fields("flour sugar carrots potatoes lemons bacon spinach ginger yogurt beans"), tenFoods...), nil, Filters{})
	start = time.Now()
	for range searches {
		if hits, _, err := x.Search(Query{Cook: c}, nil); len(hits) != DefaultLimit {
			b.Fatal(len(hits), err)
		}
	}
	b.ReportMetric(time.Since(start).Seconds()*1000/searches, "search-ms")
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MB")
	if memory.HeapAlloc>>20 > mostMB {
		b.Errorf("%d copies take over %d MB", x.Len(), mostMB)
	}
}
