package operator_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/operator"
	"larder/internal/recipe"
	st "larder/internal/store/storetest"
	"larder/internal/store/usage"
	"larder/internal/testkit"
)

func overviewOf(tb testing.TB, l *apptest.Larder) operator.Overview {
	return apptest.JSON[operator.Overview](tb, l.Call(http.MethodGet, "/admin/v1/overview", ""), http.StatusOK)
}

func TestTheOverviewCountsCopiesAsTheyComeAndGo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("shakshuka", l.Web.Site("www.big.example").Recipe("/shakshuka", "Shakshuka", shakshuka...))
		l.Keep("brownies", l.Web.Site("blog.big.example").Recipe("/brownies", "Brownies", "200 g chocolate", "200 g sugar", "3 eggs"))
		l.Keep("apfelkuchen", l.Web.Site("klein.example").Recipe("/kuchen", "Apfelkuchen", "4 Äpfel", "200 g Mehl", "100 g Zucker", "2 Eier"))
		expect(t, l, http.StatusOK, http.MethodPut, "/admin/v1/hidden/klein.example", "")
		time.Sleep(24 * time.Hour)
		l.Restart()
		o := overviewOf(t, l)
		if o.Copies != 3 || o.Sites != 2 || !slices.Equal(o.BySite, []operator.Group{{Name: "big.example", Copies: 2}, {Name: "klein.example", Copies: 1, Hidden: true}}) ||
			!slices.Equal(o.ByLanguage, []operator.Group{{Name: "en", Copies: 2}, {Name: "de", Copies: 1}}) || !slices.Contains(o.ByCourse, operator.Group{Name: "dessert", Copies: 2}) {
			t.Errorf("got %+v", o)
		}
		if yesterday, today := o.Days[usage.Days-2], o.Days[usage.Days-1]; yesterday.Searches != 3 || yesterday.Pages != 3 || today.Counts != (usage.Counts{}) {
			t.Errorf("yesterday %+v, today %+v", yesterday, today)
		}
		expect(t, l, http.StatusOK, http.MethodPut, "/admin/v1/opt-outs/big.example", "")
		l.Stop()
		time.Sleep(usage.Days * 24 * time.Hour)
		l.Restart()
		if o = overviewOf(t, l); o.Copies != 1 || len(o.BySite) != 1 || len(o.ByLanguage) != 1 || o.Total != (usage.Counts{}) || o.FilledShare != nil {
			t.Errorf("a month after an opt-out: %+v", o)
		}
	})
}

func TestTheOverviewShowsWhatFailsAndNothingThatAPersonTyped(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("shakshuka", l.Web.Site("kitchen.example").Recipe("/shakshuka", "Shakshuka", shakshuka...))
		l.Suggest(`{"dishes":["shakshuka"],"pantry":["eggs","tomatoes","onion","garlic"]}`)
		l.Suggest(`{"dishes":["shakshuka"],"pantry":["eggs","secret sauce"]}`)
		closed, forbidding, diary := l.Web.Site("www.closed.example"), l.Web.Site("forbidding.example"), l.Web.Site("secret.example")
		closed.Robots("User-agent: *\nDisallow: /")
		diary.Robots("User-agent: *\nDisallow: /")
		forbidding.Handle("*", testkit.Status(http.StatusForbidden))
		forbidding.Robots("")
		l.Search.Set("moussaka", closed.URL("/moussaka"))
		l.Search.Set("goulash", forbidding.URL("/1"), forbidding.URL("/2"), forbidding.URL("/3"))
		l.Suggest(`{"dishes":["mOuSsaka","goulash","secret pie of my aunt"],"exclude":["secret spice"]}`)
		l.Suggest(`{"dishes":["moussaka"]}`)
		l.Call(http.MethodGet, "/v1/search?q=secret+stew&ingredient=secret+root", "")
		l.Call(http.MethodPost, "/v1/imports", `{"user":"secret person","url":"`+diary.URL("/cake")+`"}`)

		o := overviewOf(t, l)
		if c := o.Total; c.Places != 7 || c.PlacesFilled != 3 || c.Cards != 2 || c.NothingToBuy != 1 || *o.NothingToBuyShare != 0.5 {
			t.Errorf("the counts are %+v", c)
		}
		if sites := o.TurnedAway; len(sites) != 2 || sites[0].Site != "forbidding.example" || sites[0].PassedOverUntil.IsZero() ||
			sites[1] != (operator.TurnedAway{Site: "closed.example", Reason: recipe.RobotsDisallowed, Times: 1}) {
			t.Errorf("we were turned away by %+v", sites)
		}
		answer := l.Call(http.MethodGet, "/admin/v1/overview", "").Body
		if len(o.EmptyQueries) != 2 || strings.Contains(answer, "secret") || strings.Contains(answer, "mOuSsaka") {
			t.Errorf("the queries are %+v, in %s", o.EmptyQueries, answer)
		}
	})
}

func TestCopiesAreLookedUpByWhateverTheOperatorHas(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("www.kitchen.example")
		id := l.Keep("leek soup", site.Recipe("/leek", "Leek Soup"))
		l.Keep("pea soup", site.Recipe("/pea", "Pea Soup"))
		l.Keep("pizza", l.Web.Site("other.example").Recipe("/pizza", "Pizza"))
		for typed, want := range map[string]int{
			id: 1, " SOUP ": 2, "soup leek": 1, "pizza": 1, "kitchen.example": 2, "https://Kitchen.example/": 2, "kitchen.example/pea/": 1, "nowhere.example": 0, "<b>": 0,
		} {
			found := apptest.JSON[operator.Copies](t, l.Call(http.MethodGet, "/admin/v1/copies?q="+url.QueryEscape(typed), ""), http.StatusOK)
			if found.Total != want || len(found.Copies) != want {
				t.Errorf("%q finds %+v", typed, found)
			}
		}
		var pies []cache.Page
		for i := range operator.CopiesPerPage + 1 {
			pies = append(pies, st.PageAt(t, l.Store, fmt.Sprintf("http://pies.example/%02d", i), fmt.Sprintf("Pie %02d", i)))
		}
		st.Check(t, st.KeepAll(t.Context(), l.Store, pies...))
		for _, typed := range []string{"pie", "pies.example"} {
			last := apptest.JSON[operator.Copies](t, l.Call(http.MethodGet, "/admin/v1/copies?page=2&q="+typed, ""), http.StatusOK)
			if last.Total != len(pies) || len(last.Copies) != 1 || last.Copies[0].Title != "Pie 50" {
				t.Errorf("the second page for %q is %+v", typed, last)
			}
		}
	})
}

// fill stores ten copies for each of so many sites, and as many names for the lists.
func fill(tb testing.TB, l *apptest.Larder, sites int) {
	titles := []string{"Leek Soup", "Brownies", "Chicken Curry", "Pancakes", "Greek Salad"}
	var reading errgroup.Group
	for site := range sites {
		reading.Go(func() error {
			return l.Store.Copies.SaveRobots(tb.Context(), fmt.Sprintf("http://kitchen-%d.example", site), http.StatusNotFound, nil, time.Now())
		})
	}
	st.Check(tb, reading.Wait())
	var pages []cache.Page
	for site := range sites {
		host := fmt.Sprintf("kitchen-%d.example", site)
		for i := range 10 {
			pages = append(pages, st.PageAt(tb, l.Store, fmt.Sprintf("http://%s/%d", host, i), titles[i%len(titles)]))
		}
	}
	st.Check(tb, st.KeepAll(tb.Context(), l.Store, pages...))
	for site := range sites {
		l.Store.Usage.TurnedAway(fmt.Sprintf("closed-%d.example", site), recipe.RobotsDisallowed)
		l.Store.Usage.FoundNothing(fmt.Sprint("dish ", site))
	}
}

func BenchmarkTheOverviewAtTenTimesTheData(b *testing.B) {
	const sites, rounds = 200, 301
	var servers [2]*apptest.Larder
	for i, factor := range []int{1, 10} {
		servers[i] = apptest.Start(b, testkit.NewWeb(b))
		fill(b, servers[i], factor*sites)
		if o := overviewOf(b, servers[i]); o.Copies != 10*factor*sites {
			b.Fatalf("it counts %d copies", o.Copies)
		}
	}
	// In turn, so that a busy machine slows both alike.
	var times [2][]time.Duration
	for range rounds {
		for i, l := range servers {
			began := time.Now()
			l.Call(http.MethodGet, "/admin/v1/overview", "")
			times[i] = append(times[i], time.Since(began))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	small, large := times[0][rounds/2], times[1][rounds/2]
	b.ReportMetric(float64(large.Microseconds()), "µs-20000-copies")
	b.ReportMetric(float64(large)/float64(small), "times-2000-copies")
	if large > 2*small {
		b.Errorf("%v at ten times the data of %v, want twice as much at most", large, small)
	}
}
