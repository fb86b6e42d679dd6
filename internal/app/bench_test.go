package app_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

const (
	sixDishes  = `{"dishes":["shakshuka","pancakes","guacamole","lasagne","pad thai","hummus"]}`
	pantryOnly = `{"pantry":["eggs","tomatoes","onion","garlic","rice","chicken thighs","feta","potatoes","cumin","smoked paprika","red peppers"]}`
)

var everydayLines = []string{
	"2 tbsp olive oil", "1 large onion, chopped", "3 cloves garlic, crushed", "1 red pepper, sliced", "2 tsp ground cumin",
	"1 tsp smoked paprika", "2 x 400g tins chopped tomatoes", "4 large eggs", "100g feta, crumbled", "salt and pepper",
}

// publishEverything gives each query a page on a host of its own, with a card of the usual size.
func publishEverything(l *apptest.Larder, latency time.Duration) {
	var hosts atomic.Int32
	details := fmt.Sprintf(`"description":%q,"author":"Sample Kitchen","publisher":{"name":"Sample Kitchen"},"datePublished":"2026-01-02",
"image":"https://images.example/uploads/2026/01/a-finished-dish-1200x800.jpg","aggregateRating":{"ratingValue":4.6,"ratingCount":120},"name"`,
		strings.Repeat("A quick supper from the store cupboard. ", 4))
	l.Search.Latency(latency)
	l.Search.Otherwise(func(query string) []string {
		site := l.Web.Site(fmt.Sprintf("s%d.example", hosts.Add(1)))
		site.Latency(latency)
		return []string{site.Handle("/recipe", testkit.HTML(strings.Replace(testkit.RecipePage(query, everydayLines...), `"name"`, details, 1)))}
	})
}

func BenchmarkColdSuggestions(b *testing.B) {
	const roundTrip = 400 * time.Millisecond
	var ratios []float64
	for range 5 {
		l := apptest.Start(b, testkit.NewWeb(b))
		publishEverything(l, roundTrip)
		began := time.Now()
		if answer := l.Suggest(sixDishes); len(answer.Suggestions) != 6 {
			b.Fatalf("%+v", answer)
		}
		ratios = append(ratios, float64(time.Since(began))/float64(3*roundTrip))
	}
	worst := slices.Max(ratios)
	if b.ReportMetric(worst, "x-round-trips"); worst > 1.1 {
		b.Errorf("a cold request took %.2f times its three round trips, want 1.1 at most", worst)
	}
}

// load sends one request over and over, on kept-alive loopback connections.
type load struct {
	url, body string
}

func (l load) rate(b *testing.B, client *http.Client, period time.Duration) float64 {
	method := http.MethodGet
	if l.body != "" {
		method = http.MethodPost
	}
	var answered atomic.Int64
	var clients sync.WaitGroup
	began := time.Now()
	for range 8 {
		clients.Go(func() {
			for time.Since(began) < period {
				request, _ := http.NewRequest(method, l.url, strings.NewReader(l.body))
				request.Header.Set("Authorization", "Bearer "+apptest.APIKey)
				response, err := client.Do(request)
				if err != nil || response.StatusCode != http.StatusOK {
					b.Errorf("%v, %v", response, err)
					return
				}
				_, _ = io.Copy(io.Discard, response.Body)
				response.Body.Close()
				answered.Add(1)
			}
		})
	}
	clients.Wait()
	return float64(answered.Load()) / time.Since(began).Seconds()
}

// medianRates takes the loads in turn, so that a busy moment of the machine falls on all alike.
func medianRates(b *testing.B, loads ...load) []float64 {
	transport := &http.Transport{MaxIdleConnsPerHost: 8, DisableCompression: true}
	defer transport.CloseIdleConnections()
	rounds := make([][]float64, len(loads))
	for range 7 {
		for i, l := range loads {
			rounds[i] = append(rounds[i], l.rate(b, &http.Client{Transport: transport}, 400*time.Millisecond))
		}
	}
	medians := make([]float64, len(loads))
	for i, rates := range rounds {
		slices.Sort(rates)
		medians[i] = rates[len(rates)/2]
	}
	return medians
}

// warmServer returns the URL of a server that holds all that both requests need. It logs no requests,
// which would slow /healthz the most and so flatter the ratio.
func warmServer(b *testing.B, adjust ...func(*app.Settings)) string {
	l := apptest.Start(b, testkit.NewWeb(b), adjust...)
	l.Log = slog.New(slog.DiscardHandler)
	l.Restart()
	publishEverything(l, 0)
	for _, body := range []string{sixDishes, pantryOnly} {
		l.Suggest(body)
		if answer := l.Suggest(body); len(answer.Suggestions) != 6 || answer.Spent.Searches != 0 {
			b.Fatalf("not warm: %+v", answer)
		}
	}
	server := httptest.NewServer(l.Handler)
	b.Cleanup(server.Close)
	return server.URL
}

func BenchmarkWarmSuggestions(b *testing.B) {
	url := warmServer(b)
	rates := medianRates(b, load{url: url + "/healthz"}, load{url + "/v1/suggestions", sixDishes}, load{url + "/v1/suggestions", pantryOnly})
	b.ReportMetric(rates[0], "healthz/s")
	for i, name := range []string{"dishes", "pantry"} {
		ratio, want := rates[i+1]/rates[0], []float64{0.25, 0.125}[i]
		b.ReportMetric(rates[i+1], name+"/s")
		if b.ReportMetric(ratio, name+"/healthz"); ratio < want {
			b.Errorf("warm requests by %s run at %.2f of the rate of /healthz, want %.3g or more", name, ratio, want)
		}
	}
}

func BenchmarkWarmSuggestionsOnPostgreSQL(b *testing.B) {
	database := testkit.Postgres(b)
	onPostgres := warmServer(b, func(s *app.Settings) { s.Postgres = database })
	rates := medianRates(b, load{warmServer(b) + "/v1/suggestions", sixDishes}, load{onPostgres + "/v1/suggestions", sixDishes})
	ratio := rates[1] / rates[0]
	if b.ReportMetric(ratio, "postgres/bbolt"); ratio < 0.5 {
		b.Errorf("PostgreSQL reaches %.2f of the bbolt rate, want 0.5 or more", ratio)
	}
}
