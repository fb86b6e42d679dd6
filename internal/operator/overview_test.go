package operator_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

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
		time.Sleep(usage.Days * 24 * time.Hour)
		if o = overviewOf(t, l); o.Copies != 1 || len(o.BySite) != 1 || len(o.ByLanguage) != 1 || o.Total != (usage.Counts{}) || o.FilledShare != nil {
			t.Errorf("a month after an opt-out: %+v", o)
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
	})
}

// fill stores ten copies for each of so many sites, and as many names for the lists.
func fill(tb testing.TB, l *apptest.Larder, sites int) {
	titles := []string{"Leek Soup", "Brownies", "Chicken Curry", "Pancakes", "Greek Salad"}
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
	cost := func(sites int) time.Duration {
		l := apptest.Start(b, testkit.NewWeb(b))
		defer l.Stop()
		fill(b, l, sites)
		times := make([]time.Duration, 301)
		for i := range times {
			began := time.Now()
			l.Call(http.MethodGet, "/admin/v1/overview", "")
			times[i] = time.Since(began)
		}
		if o := overviewOf(b, l); o.Copies != 10*sites {
			b.Fatalf("it counts %d copies", o.Copies)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	small, large := cost(500), cost(5000)
	b.ReportMetric(float64(large.Microseconds()), "µs-50000-copies")
	b.ReportMetric(float64(large)/float64(small), "times-5000-copies")
	if large > 2*small {
		b.Errorf("%v at ten times the data of %v, want twice as much at most", large, small)
	}
}
