package operator_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

func onFakeClock(t *testing.T, test func(*testing.T, *apptest.Larder), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, apptest.Start(t, testkit.NewPipeWeb(t), adjust...)) })
}

func expect(t *testing.T, l *apptest.Larder, status int, method, path, body string) string {
	t.Helper()
	answer := l.Call(method, path, body)
	if answer.Status != status {
		t.Errorf("%s %s gave %d, want %d: %s", method, path, answer.Status, status, answer.Body)
	}
	return answer.Body
}

const pantry = `"pantry":["eggs","tomatoes","onion","chickpeas","lemon","garlic","rice"]`

// shownBy returns the calls whose answers hold a copy.
func shownBy(l *apptest.Larder, id, dish string) (calls []string) {
	for _, call := range [][3]string{
		{http.MethodPost, "/v1/suggestions", `{"dishes":["` + dish + `"]}`}, {http.MethodPost, "/v1/suggestions", "{" + pantry + "}"},
		{http.MethodGet, "/v1/search?q=" + dish}, {http.MethodGet, "/v1/search?ingredient=eggs"}, {http.MethodGet, "/v1/recipes/" + id},
	} {
		if strings.Contains(l.Call(call[0], call[1], call[2]).Body, `"id":"`+id) {
			calls = append(calls, call[1]+call[2])
		}
	}
	return calls
}

const allCalls = 5

var shakshuka = []string{"4 eggs", "4 tomatoes", "1 onion", "2 cloves garlic"}

func TestAHiddenSiteIsNeitherShownNorVisitedAndImportsStayWhole(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		poor := l.Web.Site("blog.poor.example")
		page := poor.Recipe("/shakshuka", "Shakshuka", shakshuka...)
		id := l.Keep("shakshuka", page)
		expect(t, l, http.StatusCreated, http.MethodPost, "/v1/imports", `{"user":"ana","url":"`+page+`"}`)
		saved := expect(t, l, http.StatusOK, http.MethodGet, "/v1/imports?user=ana", "")

		expect(t, l, http.StatusOK, http.MethodPut, "/admin/v1/hidden/WWW.Poor.example", `{"note":"They do not work."}`)
		visits := len(poor.Requests())
		l.Restart()
		l.Search.Set("hummus", poor.Recipe("/hummus", "Hummus"))
		expect(t, l, http.StatusCreated, http.MethodPost, "/admin/v1/feeds", `{"url":"`+poor.URL("/feed")+`"}`)
		for range 2 {
			if calls := shownBy(l, id, "shakshuka"); len(calls) > 0 {
				t.Errorf("it is shown by %q", calls)
			}
			time.Sleep(25 * time.Hour)
		}
		if unfilled := l.Suggest(`{"dishes":["hummus"]}`).Unfilled; len(unfilled) != 1 || unfilled[0].Reason != recipe.Hidden || len(poor.Requests()) != visits {
			t.Errorf("its other page gave %+v, after the requests %q", unfilled, poor.Paths()[visits:])
		}
		if gone := apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, "/v1/recipes/"+id, ""), http.StatusGone); gone.Reason != "hidden" || gone.Source.URL != page {
			t.Errorf("by its id: %+v", gone)
		}
		if metrics := expect(t, l, http.StatusOK, http.MethodGet, "/metrics", ""); !strings.Contains(metrics, "larder_robots_files_overdue 0") {
			t.Error("its robots.txt counts as overdue")
		}
		if l.Call(http.MethodGet, "/v1/imports?user=ana", "").Body != saved || strings.Contains(l.Call(http.MethodGet, "/v1/withdrawals", "").Body, id) {
			t.Error("the import has changed, or apps are told of a withdrawal")
		}
		expect(t, l, http.StatusCreated, http.MethodPost, "/v1/imports", `{"user":"ana","url":"`+poor.URL("/hummus")+`"}`)

		expect(t, l, http.StatusNoContent, http.MethodDelete, "/admin/v1/hidden/poor.example", "")
		if calls := shownBy(l, id, "shakshuka"); len(calls) != allCalls || len(l.Suggest(`{"dishes":["hummus"]}`).Suggestions) != 1 {
			t.Errorf("after undoing it, it is shown only by %q, or its other page is not fetched", calls)
		}
	})
}

func TestAHiddenRecipeGivesWayToAnotherAndIsNotFetchedAgain(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("kitchen.example")
		bad := site.Recipe("/shakshuka", "Shakshuka", shakshuka...)
		id := l.Keep("shakshuka", bad)
		expect(t, l, http.StatusOK, http.MethodPut, "/admin/v1/hidden/"+id, "")
		l.Search.Set("shakshuka", bad, site.Recipe("/better", "Green Shakshuka", shakshuka...))
		if found := l.Suggest(`{"dishes":["shakshuka"]}`).Suggestions; len(found) != 1 || found[0].Recipe.Title != "Green Shakshuka" || len(shownBy(l, id, "shakshuka")) > 0 {
			t.Errorf("got %+v", found)
		}
		st.Check(t, l.Store.Copies.WithdrawOrigin(t.Context(), site.URL(""), recipe.Expired))
		l.Search.Set("shakshuka", bad+"/")
		if found := l.Suggest(`{"dishes":["shakshuka"]}`); l.Store.Copies.Entry(id) != nil || len(found.Suggestions) > 0 || slices.Contains(site.Paths(), "/shakshuka/") {
			t.Errorf("once its copy has gone: %+v", found)
		}
		expect(t, l, http.StatusNoContent, http.MethodDelete, "/admin/v1/hidden/"+id, "")
	})
}

func TestOnlyADomainOrACopyCanBeHidden(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for name, status := range map[string]int{
			"co.uk": http.StatusUnprocessableEntity, "soup": http.StatusUnprocessableEntity, "a.example%3Fp=1": http.StatusUnprocessableEntity,
			strings.Repeat("a", 24): http.StatusNotFound,
		} {
			expect(t, l, status, http.MethodPut, "/admin/v1/hidden/"+name, "")
		}
		expect(t, l, http.StatusNotFound, http.MethodDelete, "/admin/v1/hidden/never.example", "")
		if list := expect(t, l, http.StatusOK, http.MethodGet, "/admin/v1/hidden", ""); !strings.Contains(list, `"hidden":[]`) {
			t.Errorf("the list is %s", list)
		}
	})
}

func TestHidingAndCountsHoldOnAllReplicas(t *testing.T) {
	t.Parallel()
	database := testkit.Postgres(t)
	first := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = database })
	second := first.Replica("second.test")
	id := first.Keep("shakshuka", first.Web.Site("kitchen.example").Recipe("/shakshuka", "Shakshuka", shakshuka...))
	first.Restart()
	if o := overviewOf(t, second); o.Total.Pages != 1 || o.Total.Searches != 1 {
		t.Errorf("another replica counts %+v", o.Total)
	}
	for _, step := range []struct {
		method string
		want   int
	}{{http.MethodPut, http.StatusGone}, {http.MethodDelete, http.StatusOK}} {
		second.Call(step.method, "/admin/v1/hidden/"+id, "")
		testkit.Eventually(t, "the choice has reached the other replica", func() bool { return first.Call(http.MethodGet, "/v1/recipes/"+id, "").Status == step.want })
	}
}
