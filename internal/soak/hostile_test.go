//go:build linux

package soak

import (
	"testing"
	"time"

	"larder/internal/testkit"
)

// meetHostilePublishers holds all that does not depend on the machine's speed.
func meetHostilePublishers(tb testing.TB, people int, period time.Duration) (*crowd, *process) {
	web := newWeb(tb, 40, allFaults...)
	p := serve(tb, web)
	idle := p.goroutines()
	c := newCrowd(web, p)
	c.run(people, period, func() {})
	for status, times := range c.statuses {
		if status == 0 || status >= 500 {
			tb.Errorf("%d answers had status %d", times, status)
		}
	}
	if len(c.served) == 0 {
		tb.Error("nobody was served a recipe")
	}
	// A request that hangs is waited for even after its people have left, so end those here.
	for _, site := range web.hostile {
		_ = site.server.Close()
	}
	// The connections kept open to the search service have two goroutines each.
	if !testkit.Soon(func() bool { web.searching.CloseClientConnections(); return p.goroutines() <= idle }) {
		tb.Errorf("%d goroutines are left, of %d at the start", p.goroutines(), idle)
	}
	requests, shortest := web.checkGaps()
	tb.Logf("statuses %v, %d recipes served, %d requests to publishers, shortest gap %v", c.statuses, len(c.served), requests, shortest)
	tb.Logf("the latest answer was %v past its budget: %s", c.overrun, c.latest)
	return c, p
}

func TestHostilePublishersCauseNoErrorShortGapOrLeak(t *testing.T) {
	meetHostilePublishers(t, 40, 6*time.Second)
}

func BenchmarkHostilePublishers(b *testing.B) {
	people, period := fullLoad()
	c, p := meetHostilePublishers(b, people, period)
	b.ReportMetric(float64(c.answers()), "answers")
	b.ReportMetric(c.overrun.Seconds(), "s-past-budget")
	b.ReportMetric(p.peakMemory(), "peak-MB")
	// The race detector multiplies both.
	if !testkit.Racing() && (c.overrun > 300*time.Millisecond || p.peakMemory() >= 400) {
		b.Errorf("an answer came %v past its budget and memory reached %.0f MB, want 0.3 s and 400 MB at most", c.overrun, p.peakMemory())
	}
}
