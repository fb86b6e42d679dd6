//go:build linux

package soak

import (
	"net/http"
	"testing"
	"time"

	"larder/internal/testkit"
)

// loseAReplicaAndTheDatabase returns the longest that a copy was still received after its withdrawal.
func loseAReplicaAndTheDatabase(tb testing.TB, people int, period time.Duration) (c *crowd, lag time.Duration) {
	database := testkit.StartPostgres(tb)
	web := newWeb(tb, 40, allFaults...)
	var replicas []*process
	for range 3 {
		replicas = append(replicas, serve(tb, web, "--postgres", database.URL))
	}
	c = newCrowd(web, replicas...)
	withdrawn := map[*publisher]time.Time{}
	var slowestOptOut time.Duration
	withdrawSome := func(on *process) {
		for range 4 {
			time.Sleep(period / 20)
			var site *publisher
			for _, other := range web.good {
				if withdrawn[other].IsZero() && (site == nil || c.servedFrom(other.host).After(c.servedFrom(site.host))) {
					site = other
				}
			}
			asked := time.Now()
			if !testkit.Soon(func() bool {
				return on.call(http.MethodPut, "/admin/v1/opt-outs/"+site.host, "{}", nil) == http.StatusOK
			}) {
				tb.Fatal("no opt-out was accepted")
			}
			withdrawn[site], slowestOptOut = time.Now(), max(slowestOptOut, time.Since(asked))
		}
	}
	c.run(people, period, func() {
		time.Sleep(period / 10)
		withdrawSome(replicas[2])
		replicas[2].kill()
		withdrawSome(replicas[0])
		database.Stop()
		for _, p := range replicas[:2] {
			p.await("/readyz", http.StatusServiceUnavailable)
		}
		time.Sleep(period / 20)
		database.Start()
		withdrawSome(replicas[1])
		time.Sleep(2 * time.Second)
	})

	for _, p := range replicas[:2] {
		p.await("/readyz", http.StatusOK)
	}
	lag = -time.Hour
	for site, at := range withdrawn {
		lag = max(lag, c.servedFrom(site.host).Sub(at))
		if log := site.visits(); len(log) > 0 && log[len(log)-1].at.After(at.Add(time.Second)) {
			tb.Errorf("%s saw a request %v after its opt-out", site.host, log[len(log)-1].at.Sub(at))
		}
	}
	if len(c.served) == 0 {
		tb.Error("nobody was served a recipe")
	}
	requests, shortest := web.checkGaps()
	tb.Logf("statuses %v, %d recipes served, %d requests to publishers, shortest gap %v", c.statuses, len(c.served), requests, shortest)
	tb.Logf("the slowest opt-out took %v, and the latest answer was %v past its budget", slowestOptOut, c.overrun)
	return c, lag
}

func TestReplicasKeepEveryGapThroughAKillAndADatabaseRestart(t *testing.T) {
	loseAReplicaAndTheDatabase(t, 24, 10*time.Second)
}

func BenchmarkThreeReplicasUnderFaults(b *testing.B) {
	people, period := fullLoad()
	c, lag := loseAReplicaAndTheDatabase(b, people, period)
	b.ReportMetric(float64(c.answers()), "answers")
	if b.ReportMetric(lag.Seconds(), "s-served-after-withdrawal"); lag > time.Second && !testkit.Racing() {
		b.Errorf("a copy was served %v after its withdrawal, want 1 s at most", lag)
	}
}
