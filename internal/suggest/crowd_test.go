package suggest_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestACandidateWhoseHostIsFreeGoesFirst(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		busy, free := l.Web.Site("busy.example"), l.Web.Site("free.example")
		l.Search.Set("pancakes", busy.Handle("/pancakes", testkit.Slow(5*time.Second, testkit.HTML(testkit.RecipePage("Pancakes")))))
		for _, dish := range []string{"Hummus", "Guacamole"} {
			l.Search.Set(dish, busy.Recipe("/"+dish, dish), free.Recipe("/"+dish, dish))
		}
		l.Suggest(`{"dishes":["pancakes"],"budget_ms":1000}`)
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 || answer.Spent.MS != 250 {
			t.Errorf("%+v", answer)
		}
		time.Sleep(5 * time.Second)
		l.Suggest(`{"dishes":["guacamole"]}`)
		if !slices.Equal(busy.Paths(), []string{"/robots.txt", "/pancakes", "/Guacamole"}) || !slices.Equal(free.Paths(), []string{"/robots.txt", "/Hummus"}) {
			t.Errorf("the busy site saw %q and the free one %q", busy.Paths(), free.Paths())
		}
	})
}

func TestAMissWhileAnEngineIsSuspendedIsRememberedForMinutesOnly(t *testing.T) {
	for _, results := range []string{`{"url":"http://a.example/junk"}`, ""} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			site := l.Web.Site("a.example")
			site.Handle("/junk", testkit.HTML("<p>Hummus, the band</p>"))
			answerWith := func(results string) {
				l.Search.Handle("/search", testkit.Text("application/json", fmt.Sprintf(`{"results":[%s],"unresponsive_engines":[["one","Suspended: CAPTCHA"]]}`, results)))
			}
			answerWith(results)
			for range 3 {
				if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 0 || len(l.Search.Requests()) != 1 {
					t.Errorf("after %d searches: %+v", len(l.Search.Requests()), answer)
				}
			}
			answerWith(fmt.Sprintf(`{"url":%q}`, site.Recipe("/hummus", "Hummus")))
			time.Sleep(5 * time.Minute)
			if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 {
				t.Errorf("%+v, and the site saw %q", answer, site.Paths())
			}
		})
	}
}
