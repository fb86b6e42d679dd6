package revalidate_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/suggest"
)

func TestAfterDowntimeTheSweepCatchesUpWithoutPauseAndLeavesRoomForPeople(t *testing.T) {
	const sites, maxFetches = 112, 16
	withCopy(t, func(t *testing.T, l life) {
		for n := range sites - 1 {
			site := l.Web.Site(fmt.Sprintf("site%d.example", n))
			title := fmt.Sprintf("Wobble %c%c", 'b'+n/20, 'b'+n%20)
			l.Keep(title, site.Recipe("/wobble", title))
			site.Latency(time.Second)
		}
		l.site.Latency(time.Second)
		l.downFor(2 * day)
		began := time.Now()
		search := func() suggest.Results {
			return apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?ingredient=egg&fetch=false&limit=100", ""), http.StatusOK)
		}
		if results := search(); len(results.Results) != 0 || !results.Partial {
			t.Errorf("at the start: %d results, partial %v", len(results.Results), results.Partial)
		}
		l.Keep("pancakes", l.Web.Site("new.example").Recipe("/pancakes", "Pancakes"))
		time.Sleep(time.Until(began.Add(sites * time.Second / maxFetches * 5 / 4)))
		if results := search(); len(results.Results) != 100 || results.Partial {
			t.Errorf("after %v: %d results, partial %v", time.Since(began), len(results.Results), results.Partial)
		}
	}, func(s *app.Settings) { s.MaxFetches = maxFetches })
}
