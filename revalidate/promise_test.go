package revalidate_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/testkit"
)

// Whatever the order of sweeps, failures, downtime and restarts, a copy is
// served only within 24 hours of a request that robots.txt answered with "allow".
func TestACopyIsNeverServedADayAfterRobotsTxtForbidsIt(t *testing.T) {
	var served, withheld int
	for seed := range uint64(testkit.Rounds(25)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, w := liveAtRandom(t, rand.New(rand.NewPCG(seed, 0)))
				served, withheld = served+s, withheld+w
			})
		})
	}
	if least := testkit.Rounds(100); served < least || withheld < least {
		t.Errorf("served %d times and withheld %d: the histories do not try both sides", served, withheld)
	}
}

func liveAtRandom(t *testing.T, random *rand.Rand) (served, withheld int) {
	l := newLife(t)
	var mu sync.Mutex
	lastAllowed := l.site.Requests()[0].At
	allow := func(http.ResponseWriter, *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		lastAllowed = time.Now()
	}
	forbid := testkit.Text("text/plain", disallow)
	files := []http.HandlerFunc{
		allow, allow, forbid, testkit.Slow(20*time.Second, forbid), testkit.Status(500), testkit.Slow(time.Hour, forbid),
		testkit.Status(429, "Retry-After", "90000"), testkit.Status(202, "x-amzn-waf-action", "challenge"),
	}
	l.site.Handle("/robots.txt", allow)
	reads := [][3]string{
		{http.MethodGet, "/v1/recipes/" + l.id},
		{http.MethodGet, "/v1/search?q=hummus&fetch=false"},
		{http.MethodGet, "/v1/search?ingredient=egg"},
		{http.MethodPost, "/v1/suggestions", `{"dishes":["hummus"]}`},
	}
	for range 30 {
		pause := time.Duration(random.Int64N(int64(14 * time.Hour)))
		switch random.IntN(6) {
		case 0, 1:
			l.site.Handle("/robots.txt", files[random.IntN(len(files))])
		case 2:
			l.downFor(3 * pause)
		case 3:
			l.Restart()
		case 4:
			time.Sleep(pause)
		case 5:
			// Straight to the edge of the promise.
			mu.Lock()
			edge := time.Until(lastAllowed.Add(day))
			mu.Unlock()
			time.Sleep(edge)
		}
		read := reads[random.IntN(len(reads))]
		if !strings.Contains(l.Call(read[0], read[1], read[2]).Body, `"title":"Hummus"`) {
			withheld++
			continue
		}
		served++
		mu.Lock()
		if age := time.Since(lastAllowed); age >= day {
			t.Errorf("%s served a copy that was last allowed %v ago", read[1], age)
		}
		mu.Unlock()
	}
	return served, withheld
}
