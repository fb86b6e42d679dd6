//go:build linux

package soak

import (
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/budget"
	"larder/internal/store"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// BenchmarkACrowdAtSlowSites asks three sites, whose pages take a second, for three times what they can give.
func BenchmarkACrowdAtSlowSites(b *testing.B) {
	const sites, pageTime, period, overload = 3, time.Second, time.Minute, 3
	web := newWeb(b, 0)
	for range sites {
		var inHandlers atomic.Int32
		// A site goes on with its work when its client has left, as PHP does.
		web.good = append(web.good, web.publish(0, nil, func(w http.ResponseWriter, r *http.Request) {
			if inHandlers.Add(1) > 1 {
				b.Errorf("%s had two of our requests in its handlers", r.Host)
			}
			time.Sleep(pageTime)
			inHandlers.Add(-1)
			recipePage(w, r)
		}))
	}
	p := serve(b, web)

	// Each cook wants six dishes that nobody else does.
	interval := pageTime * budget.MaxDishes / (sites * overload)
	var cooks sync.WaitGroup
	var served atomic.Int64
	began := time.Now()
	for cook := range int(period / interval) {
		time.Sleep(time.Until(began.Add(time.Duration(cook) * interval)))
		cooks.Go(func() {
			dishes := make([]string, budget.MaxDishes)
			for i := range dishes {
				dishes[i] = dish(cook*budget.MaxDishes + i)
			}
			body, _ := json.Marshal(map[string][]string{"dishes": dishes})
			var answer suggest.Answer
			p.call(http.MethodPost, "/v1/suggestions", string(body), &answer)
			served.Add(int64(len(answer.Suggestions)))
		})
	}
	cooks.Wait()
	time.Sleep(2 * pageTime)
	p.stop()

	var requested, kept, keptInPeriod float64
	p.withStore(func(store *store.Store) {
		for _, site := range web.good {
			for _, v := range site.visits() {
				if v.path == "/robots.txt" {
					continue
				}
				if requested++; store.Copies.EntryAt(site.url+v.path) == nil {
					continue
				}
				if kept++; v.at.Before(began.Add(period)) {
					keptInPeriod++
				}
			}
		}
	})
	web.checkGaps()
	rate := keptInPeriod / float64(sites*period/pageTime)
	b.ReportMetric(requested, "pages")
	b.ReportMetric(kept/requested, "kept/requested")
	b.ReportMetric(float64(served.Load())/requested, "served/requested")
	if b.ReportMetric(rate, "kept/allowed"); kept < 0.95*requested || rate < 0.9 && !testkit.Racing() {
		b.Errorf("%.0f of %.0f pages were kept, at %.2f of the rate that the sites allow; want 95%% and 0.9", kept, requested, rate)
	}
}
