package store_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/store"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

// keepRate returns how many copies a second these writers keep, each for a site of its own.
func keepRate(b *testing.B, s *store.Store, writers int) float64 {
	const period = 3 * time.Second
	var kept atomic.Int64
	var running sync.WaitGroup
	began := time.Now()
	for writer := range writers {
		running.Go(func() {
			for i := 0; time.Since(began) < period; i++ {
				if _, err := s.Copies.Keep(b.Context(), st.PageAt(b, s, fmt.Sprintf("https://site%d.test/%d/%d", writer, writers, i), "Soup")); err != nil {
					b.Error(err)
					return
				}
				kept.Add(1)
			}
		})
	}
	running.Wait()
	return float64(kept.Load()) / time.Since(began).Seconds()
}

func BenchmarkSixteenWritersOnADistantDatabase(b *testing.B) {
	relay := testkit.NewRelay(b, testkit.Postgres(b))
	s := st.Place{URL: relay.URL}.Open(b)
	relay.Delay(time.Millisecond)
	one, sixteen := keepRate(b, s, 1), keepRate(b, s, 16)
	b.ReportMetric(one, "copies/s-one")
	b.ReportMetric(sixteen, "copies/s-sixteen")
	if b.ReportMetric(sixteen/one, "times"); sixteen < 6*one {
		b.Errorf("16 writers keep %.0f copies a second and one %.0f, want 6 times as many", sixteen, one)
	}
}

func BenchmarkAFrozenReplica(b *testing.B) {
	server := testkit.StartPostgres(b)
	for name, title := range map[string]string{"between-statements": "Soup", "within-a-statement": strings.Repeat("Soup ", 50_000)} {
		p := st.Place{URL: server.NewDatabase(b)}
		waited := freezeInMidWrite(b, p, title)
		if b.ReportMetric(waited.Seconds(), "s-"+name); waited > 5*time.Second {
			b.Errorf("frozen %s, it held another up for %v, want 5s at most", name, waited)
		}
	}
}

func liveHeap() float64 {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func BenchmarkTheMirrorOf100000Copies(b *testing.B) {
	const sites, perSite = 400, 250
	p, options := st.Place{Dir: b.TempDir()}, st.Options("")
	options.Index = forgetfulIndex{&st.TitleIndex{}}
	s := st.Must(p.With(b, options))
	for site := range sites {
		var pages []cache.Page
		for i := range perSite {
			url := fmt.Sprintf("https://www.kitchen-number-%03d.example/recipes/roasted-tomato-soup-%03d/", site, i)
			pages = append(pages, st.PageAt(b, s, url, fmt.Sprint("Roasted Tomato and Basil Soup ", i)))
		}
		st.Check(b, st.KeepAll(b.Context(), s, pages...))
	}
	st.Check(b, s.DB.Close())
	before, began := liveHeap(), time.Now()
	s = st.Must(p.With(b, options))
	b.ReportMetric(time.Since(began).Seconds(), "s-to-open")
	entries := s.Copies.Entries()
	for _, entry := range entries {
		s.Copies.Ruling(entry)
	}
	began = time.Now()
	for i := range 1_000_000 {
		s.Copies.Ruling(s.Copies.Entry(entries[i%20].ID))
	}
	b.ReportMetric(float64(time.Since(began).Nanoseconds())/1e6, "ns/ruling")
	perCopy := (liveHeap() - before) / (sites * perSite)
	if b.ReportMetric(perCopy, "bytes/copy"); perCopy > 600 {
		b.Errorf("the mirror takes %.0f bytes a copy, want 600 at most", perCopy)
	}
	runtime.KeepAlive(s)
}

// forgetfulIndex takes no memory, so that only the mirror's is measured.
type forgetfulIndex struct{ cache.Index }

func (forgetfulIndex) Put(string, string) {}
