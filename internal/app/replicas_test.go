package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/botauth"
)

func twoReplicas(t *testing.T, adjust ...func(*app.Settings)) (database *testkit.PostgresServer, first, second *apptest.Larder) {
	t.Helper()
	database = testkit.StartPostgres(t)
	first = apptest.Start(t, testkit.NewWeb(t), append(adjust, func(s *app.Settings) { s.Postgres = database.URL })...)
	return database, first, first.Replica("second.test")
}

func requestsFor(site *testkit.Site, path string) (times []time.Time) {
	for _, r := range site.Requests() {
		if r.Path == path {
			times = append(times, r.At)
		}
	}
	return times
}

func TestADishOrPageWantedOnTwoReplicasIsFetchedOnce(t *testing.T) {
	t.Parallel()
	_, first, second := twoReplicas(t)
	for i, dishes := range [][2]string{{"shakshuka", "shakshuka"}, {"leek soup", "potato soup"}} {
		site := first.Web.Site(fmt.Sprintf("site%d.example", i))
		site.Latency(300 * time.Millisecond)
		page := site.Recipe("/page", []string{"Shakshuka", "Leek Soup, or Potato Soup"}[i])
		var ids [2]string
		var asking sync.WaitGroup
		for n, replica := range []*apptest.Larder{first, second} {
			first.Search.Set(dishes[n], page)
			asking.Go(func() {
				for _, found := range replica.Suggest(`{"dishes":["` + dishes[n] + `"]}`).Suggestions {
					ids[n] = found.Recipe.ID
				}
			})
		}
		asking.Wait()
		if paths := site.Paths(); ids[0] == "" || ids[0] != ids[1] || !slices.Equal(paths, []string{"/robots.txt", "/page"}) {
			t.Errorf("%q gave the copies %q for the requests %q", dishes, ids, paths)
		}
	}
	if queries := first.Search.Queries(); len(queries) != 3 {
		t.Errorf("three dishes cost the searches %q", queries)
	}
}

func TestACopyThatOneReplicaServedIsOnTheOtherAtOnce(t *testing.T) {
	t.Parallel()
	_, first, second := twoReplicas(t)
	for i, dish := range []string{"Shakshuka", "Hummus", "Pancakes"} {
		id := first.Keep(dish, first.Web.Site(fmt.Sprintf("site%d.example", i)).Recipe("/page", dish))
		if answer := second.Call(http.MethodGet, "/v1/recipes/"+id, ""); answer.Status != http.StatusOK {
			t.Errorf("%+v", answer)
		}
	}
}

func TestAReplicasCardIsTheVersionThatWasFilteredWhilePagesChange(t *testing.T) {
	t.Parallel()
	_, first, second := twoReplicas(t)
	page := first.Web.Site("a.example").Recipe("/page", "Shakshuka")
	id := first.Keep("shakshuka", page)
	var changing sync.WaitGroup
	var done atomic.Bool
	changing.Go(func() {
		defer done.Store(true)
		for i := range 101 {
			nuts := []string{"Chickpeas", "Walnuts"}[i%2]
			version := storetest.PageAt(t, first.Store, page, "Shakshuka with "+nuts)
			version.Replaces, version.Agent = id, first.Agents.Bot.Role
			version.Content.Recipe.Ingredients = []recipe.Ingredient{{Text: "4 eggs"}, {Text: "400g tomatoes"}, {Text: "50g " + nuts}}
			if err := storetest.KeepAll(t.Context(), first.Store, version); err != nil {
				t.Error(err)
			}
		}
	})
	defer changing.Wait()
	served := func() bool {
		answer := second.Call(http.MethodGet, "/v1/search?q=shakshuka&allergens=tree_nut&fetch=false", "")
		found := apptest.JSON[suggest.Results](t, answer, http.StatusOK).Results
		if len(found) > 0 && strings.Contains(found[0].Recipe.Title, "Walnuts") {
			t.Fatalf("a search without tree nuts gives %q", found[0].Recipe.Title)
		}
		return len(found) > 0 && strings.Contains(found[0].Recipe.Title, "Chickpeas")
	}
	for !done.Load() {
		served()
	}
	if !testkit.Soon(served) {
		t.Error("the last version, which has no nuts, is not served")
	}
}

func TestReplicasShareImportsTokensOptOutsAndTheSigningKey(t *testing.T) {
	t.Parallel()
	_, first, second := twoReplicas(t)
	signer, _ := keysInUse(t, first)
	if directory := second.Call(http.MethodGet, botauth.DirectoryPath, ""); signer == "" || !strings.Contains(directory.Body, signer) {
		t.Errorf("%q signs on one replica, and the other publishes %s", signer, directory.Body)
	}
	token := apptest.JSON[map[string]string](t, first.Call(http.MethodPost, "/v1/tokens", `{"user":"u"}`), http.StatusOK)["token"]
	if list := second.Call(http.MethodGet, "/v1/imports", "", "Authorization", "Bearer "+token); !strings.Contains(list.Body, `"Soup"`) {
		t.Errorf("the other replica lists %+v", list)
	}

	site := first.Web.Site("b.example")
	id := first.Keep("shakshuka", site.Recipe("/shakshuka", "Shakshuka"))
	second.Call(http.MethodPut, "/admin/v1/opt-outs/b.example", "{}")
	testkit.Eventually(t, "the copy is gone on the other replica", func() bool {
		return first.Call(http.MethodGet, "/v1/recipes/"+id, "").Status == http.StatusGone
	})
	refused := first.Call(http.MethodPost, "/v1/imports", `{"user":"u","url":"`+site.Recipe("/more", "More")+`"}`)
	if problem := apptest.JSON[apptest.Problem](t, refused, http.StatusUnprocessableEntity); problem.Reason != string(recipe.OptedOut) || len(site.Paths()) != 2 {
		t.Errorf("%+v after the requests %q", problem, site.Paths())
	}
}

func TestOneReplicaAtATimeSweepsAndPollsAndAnotherTakesOver(t *testing.T) {
	t.Parallel()
	for path, period := range map[string]time.Duration{"/robots.txt": 2 * time.Second, "/feed": 6 * time.Second} {
		t.Run(path[1:], func(t *testing.T) {
			t.Parallel()
			_, first, second := twoReplicas(t, func(s *app.Settings) {
				if s.FeedInterval = period; path == "/robots.txt" {
					s.RobotsMaxAge = 2 * period
				}
			})
			site := first.Web.Site("a.example")
			first.Keep("shakshuka", site.Recipe("/shakshuka", "Shakshuka"))
			if path == "/feed" {
				entry := "<item><link>" + site.URL("/shakshuka") + "</link></item>"
				site.Handle(path, testkit.Text("application/rss+xml", `<rss version="2.0"><channel>`+entry+`</channel></rss>`))
				first.Call(http.MethodPost, "/admin/v1/feeds", `{"url":"`+site.URL(path)+`"}`)
			}
			awaitRounds := func(when string, rounds int) {
				want := len(requestsFor(site, path)) + rounds
				testkit.Eventually(t, "the work goes on "+when, func() bool { return len(requestsFor(site, path)) >= want })
			}
			awaitRounds("with both", 3)
			// Two replicas that each did the work would come at the host's gap, which is shorter.
			times := requestsFor(site, path)
			for i := 1; i < len(times); i++ {
				if apart := times[i].Sub(times[i-1]); apart < period/2 {
					t.Errorf("request %d came %v after the one before", i, apart)
				}
			}

			// A round that a stop cuts short is made again at once, so these have no least gap.
			first.Stop()
			awaitRounds("without the first", 1)
			first.Restart()
			second.Stop()
			awaitRounds("without the second", 1)
		})
	}
}

func TestAReplicaWithoutItsDatabaseIsNotReadyAndServesAndFetchesNothing(t *testing.T) {
	t.Parallel()
	database := testkit.StartPostgres(t)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = database.URL })
	site, unvisited := l.Web.Site("a.example"), l.Web.Site("b.example")
	id := l.Keep("shakshuka", site.Recipe("/shakshuka", "Shakshuka"))
	l.Search.Set("frittata", unvisited.Recipe("/frittata", "Frittata"))
	readiness := func(status int) func() bool {
		return func() bool { return l.Call(http.MethodGet, "/readyz", "").Status == status }
	}

	database.Stop()
	testkit.Eventually(t, "it is not ready", readiness(http.StatusServiceUnavailable))
	for _, response := range []apptest.Response{
		l.Call(http.MethodGet, "/v1/recipes/"+id, ""),
		l.Call(http.MethodGet, "/v1/search?q=shakshuka", ""),
		l.Call(http.MethodPost, "/v1/suggestions", `{"dishes":["shakshuka","frittata"]}`),
		l.Call(http.MethodPost, "/v1/imports", `{"user":"u","url":"`+unvisited.URL("/frittata")+`"}`),
	} {
		if response.Status != http.StatusServiceUnavailable || strings.Contains(response.Body, "Shakshuka") {
			t.Errorf("without the database: %+v", response)
		}
	}
	if alive := l.Call(http.MethodGet, "/healthz", ""); alive.Status != http.StatusOK || len(unvisited.Paths()) > 0 {
		t.Errorf("health is %d, and the site saw %q", alive.Status, unvisited.Paths())
	}

	database.Start()
	testkit.Eventually(t, "it is ready again", readiness(http.StatusOK))
	testkit.Eventually(t, "it serves and fetches again", func() bool {
		return len(l.Suggest(`{"dishes":["shakshuka","frittata"]}`).Suggestions) == 2
	})
}
