package publisher_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/store/removals"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// listsAt holds, times scale, 1,000 copies and 100 imports of one site, 100 other sites, and 110 pending requests.
// It returns a call of each page or list that could grow with them.
func listsAt(b *testing.B, scale int) map[string]func() {
	l := apptest.Start(b, testkit.NewWeb(b), func(s *app.Settings) {
		s.TrustedProxies = []app.Range{{Prefix: netip.MustParsePrefix("127.0.0.1/32")}}
	})
	ctx, store := b.Context(), l.Store
	var pages []cache.Page
	var saved []recipe.Recipe
	var err error
	for i := range 1000 * scale {
		r := recipe.Recipe{Ingredients: []recipe.Ingredient{{Text: "4 eggs"}}}
		r.Title, r.Source.URL = fmt.Sprint("Shakshuka ", i), fmt.Sprint(origin(0), "/", i)
		if pages = append(pages, cache.Page{URL: r.Source.URL, Agent: fetch.RoleBot, Content: cache.Content{Recipe: r}}); i%10 == 0 {
			saved = append(saved, r)
			err = errors.Join(err, store.Copies.SaveRobots(ctx, origin(i/10), http.StatusOK, []byte("User-agent: *\nDisallow: /private"), time.Now()))
		}
	}
	_, saveErr := storetest.SaveImports(ctx, store.Imports, "cook", saved...)
	err = errors.Join(err, saveErr, storetest.KeepAll(ctx, store, pages...))
	var requests []removals.Request
	for i := range 110 * scale {
		request := removals.Request{Domain: "site0.example", Email: "editor@site0.example", Code: "code"}
		for j := range i % 2 * 20 {
			request.URLs = append(request.URLs, pages[j].URL)
		}
		request, addErr := store.Removals.Add(ctx, "", request, false)
		requests, err = append(requests, request), errors.Join(err, addErr)
	}
	if err != nil {
		b.Fatal(err)
	}
	signedIn := l.Call(http.MethodPost, "/admin/sign-in", url.Values{"key": {apptest.AdminKey}}.Encode(), "Content-Type", formType)
	calls, visitor := map[string]func(){}, netip.MustParseAddr("192.0.2.0")
	for name, path := range map[string]string{
		"site": "/publishers/site0.example?page=30", "status": "/publishers/site0.example/removals/" + requests[1].ID,
		"queue-page": "/admin?page=2", "queue": "/admin/v1/removals?status=pending", "metrics": "/metrics", "imports": "/v1/imports?user=cook&limit=1",
	} {
		calls[name] = func() {
			// Each comes from an address of its own, which the rate limit lets through.
			visitor = visitor.Next()
			if answer := l.Call(http.MethodGet, path, "", "Cookie", signedIn.Header.Get("Set-Cookie"), "X-Forwarded-For", visitor.String()); answer.Status != http.StatusOK {
				b.Fatalf("%s: %+v", path, answer)
			}
		}
	}
	return calls
}

func BenchmarkPagesAndListsAtTenTimesTheData(b *testing.B) {
	sizes := []map[string]func(){listsAt(b, 1), listsAt(b, 10)}
	for _, name := range slices.Sorted(maps.Keys(sizes[0])) {
		const rounds = 41
		var times [2][]time.Duration
		for range rounds {
			for size, calls := range sizes {
				began := time.Now()
				calls[name]()
				times[size] = append(times[size], time.Since(began))
			}
		}
		slices.Sort(times[0])
		slices.Sort(times[1])
		small, large := times[0][rounds/2], times[1][rounds/2]
		b.ReportMetric(large.Seconds()*1000, "ms-"+name)
		if b.ReportMetric(float64(large)/float64(small), "times-"+name); large > 2*small {
			b.Errorf("%s takes %v, and %v with a tenth of the data", name, large, small)
		}
	}
}
