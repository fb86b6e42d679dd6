package server_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

var update = flag.Bool("update", false, "write docs/openapi.json anew")

func onFakeClock(t *testing.T, test func(*testing.T, *apptest.Larder), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, apptest.Start(t, testkit.NewPipeWeb(t), adjust...)) })
}

func TestEachRouteNeedsItsOwnKey(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for path, good := range map[string][]string{
			"/v1/foods?prefix=a": {"Bearer old", "bearer  new"},
			"/admin/v1/opt-outs": {"Bearer " + apptest.AdminKey},
			"/metrics":           {"Bearer " + apptest.AdminKey},
		} {
			for _, key := range []string{"", "Bearer ", "old", "Basic old", "Bearer ol", "Bearer old", "bearer  new", "Bearer " + apptest.AdminKey} {
				want := http.StatusUnauthorized
				if slices.Contains(good, key) {
					want = http.StatusOK
				}
				if got := l.Call(http.MethodGet, path, "", "Authorization", key); got.Status != want {
					t.Errorf("%s with %q: %d %s", path, key, got.Status, got.Body)
				}
			}
		}
		for _, path := range []string{"/healthz", "/readyz", "/openapi.json"} {
			if got := l.Call(http.MethodGet, path, ""); got.Status != http.StatusOK {
				t.Errorf("%s: %d", path, got.Status)
			}
		}
	}, func(s *app.Settings) { s.APIKey = []string{"old", " new "} })
}

func TestBadInputNamesTheFieldAndTheLimit(t *testing.T) {
	list := func(n int) string { return `["a"` + strings.Repeat(`,"a"`, n-1) + `]` }
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for _, c := range []struct {
			path, body string
			status     int
			words      []string
		}{
			{"/v1/suggestions", `{"pantry":`, 400, []string{"body", "JSON"}},
			{"/v1/suggestions", ``, 400, []string{"body"}},
			{"/v1/suggestions", `{"pantry":"eggs"}`, 422, []string{"pantry", "array"}},
			{"/v1/suggestions", `{"dishes":` + list(7) + `}`, 422, []string{"dishes", "6"}},
			{"/v1/suggestions", `{"pantry":` + list(501) + `}`, 422, []string{"pantry", "500"}},
			{"/v1/suggestions", `{"pantry":["` + strings.Repeat("a", 201) + `"]}`, 422, []string{"pantry[0]", "200"}},
			{"/v1/suggestions", `{"pantry":` + list(70_000) + `}`, 413, []string{"body", "262144"}},
			{"/v1/suggestions", `{"budget_ms":-1}`, 422, []string{"budget_ms"}},
			{"/v1/suggestions", `{"allergen":["egg"]}`, 422, []string{"allergen"}},
			{"/v1/suggestions", `{"diets":["keto"]}`, 422, []string{"diets", "keto", "vegetarian", "pescatarian"}},
			{"/v1/search?q=soup&allergens=kiwi", "", 422, []string{"allergens", "kiwi", "tree_nut"}},
			{"/v1/search?q=soup&allergen=egg", "", 422, []string{"allergen"}},
			{"/v1/search?q=soup&cursor=nonsense", "", 422, []string{"cursor"}},
			{"/v1/search?q=+", "", 422, []string{"q", "ingredient"}},
			{"/v1/search?q=soup&limit=101", "", 422, []string{"limit", "100"}},
			{"/v1/withdrawals?cursor=nonsense", "", 422, []string{"cursor"}},
			{"/v1/recipes/unknown", "", 404, []string{"id"}},
			{"/v1/recipes/%00%ff", "", 404, []string{"id"}},
			{"/v1/nothing", "", 404, []string{"route"}},
			{"/v1/tokens", "", 405, []string{"POST"}},
		} {
			method := http.MethodGet
			if c.path == "/v1/suggestions" {
				method = http.MethodPost
			}
			response := l.Call(method, c.path, c.body)
			detail := apptest.JSON[apptest.Problem](t, response, c.status).Detail
			for _, word := range c.words {
				if !strings.Contains(detail, word) || response.Header.Get("Content-Type") != "application/problem+json" {
					t.Errorf("%s %.40s: %q as %s does not name %q", c.path, c.body, detail, response.Header.Get("Content-Type"), word)
				}
			}
		}
		if searches := l.Search.Queries(); len(searches) != 0 {
			t.Errorf("bad requests searched for %q", searches)
		}
	})
}

func TestAStreamSendsEachSuggestionWhenItIsReady(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hummus := l.Keep("hummus", l.Web.Site("a.example").Recipe("/", "Hummus"))
		slow := l.Web.Site("slow.example")
		slow.Latency(time.Second)
		l.Search.Set("pancakes", slow.Recipe("/", "Pancakes\nevent: done"))
		request, _ := http.NewRequest(http.MethodPost, "http://larder.test/v1/suggestions", strings.NewReader(`{"dishes":["pancakes","hummus","goulash"]}`))
		request.Header = http.Header{"Authorization": {"Bearer " + apptest.APIKey}, "Accept": {"text/event-stream"}}
		began := time.Now()
		response, err := l.Web.Client(t).Do(request)
		if err != nil || response.Header.Get("Content-Type") != "text/event-stream" {
			t.Fatal(response, err)
		}
		defer response.Body.Close()
		var events []string
		var last string
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if name, ok := strings.CutPrefix(lines.Text(), "event: "); ok {
				events = append(events, name+" at "+time.Since(began).String())
			} else if lines.Text() != "" {
				last = lines.Text()
			}
		}
		if want := []string{"suggestion at 0s", "suggestion at 2s", "done at 2s"}; !slices.Equal(events, want) ||
			!strings.Contains(last, `"unfilled":[{"dish":"goulash"`) || !strings.Contains(last, `"spent":{"searches":2,"pages":1`) {
			t.Errorf("events %q, ending in %s", events, last)
		}
		if order := `"order":["` + l.Store.Copies.EntryAt(slow.URL("/")).ID + `","` + hummus + `"]`; !strings.Contains(last, order) {
			t.Errorf("want %s in %s", order, last)
		}
	})
}

func TestServingsScaleQuantitiesAndNothingElse(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		path := "/v1/recipes/" + l.Keep("hummus", site.Recipe("/1", "Hummus", "2 x 400g tins chickpeas"))
		for query, want := range map[string]float64{"?servings=6": 3, "": 2} {
			r := apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, path+query, ""), http.StatusOK)
			line := r.Ingredients[0]
			if line.Quantity != want || line.Text != "2 x 400g tins chickpeas" || len(line.Foods) != 1 || r.Steps[1].Timers[0].Seconds != 600 {
				t.Errorf("%s gives %+v", query, r)
			}
		}
		id := l.Keep("pancakes", site.Handle("/2", testkit.HTML(strings.Replace(testkit.RecipePage("Pancakes"), "recipeYield", "keywords", 1))))
		if p := apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, "/v1/recipes/"+id+"?servings=2", ""), 422); !strings.Contains(p.Detail, "cannot be scaled") {
			t.Errorf("without servings: %q", p.Detail)
		}
	})
}

func TestFoodsCompletesRegionalNames(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		first := func(prefix string) string {
			return apptest.JSON[struct{ Foods []struct{ ID string } }](t, l.Call(http.MethodGet, "/v1/foods?prefix="+prefix, ""), 200).Foods[0].ID
		}
		if first("Courg") != first("zucch") {
			t.Errorf("%s is not %s", first("Courg"), first("zucch"))
		}
	})
}

func TestLogsAndMetricsHoldNoKeyHostOrTypedText(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		var log bytes.Buffer
		l.Log = slog.New(slog.NewTextHandler(&log, nil))
		l.Restart()
		site := l.Web.Site("publisher.example")
		l.Search.Set("hummus", site.URL("/gone"), site.Recipe("/", "Hummus"))
		l.Suggest(`{"dishes":["hummus"]}`)
		l.Suggest(`{"dishes":["hummus"]}`)
		l.Search.Handle("/search", testkit.Status(500))
		l.Call(http.MethodGet, "/v1/search?q=privateword", "")
		l.Call(http.MethodGet, "/publishers/publisher.example", "")
		time.Sleep(time.Hour)
		metrics := l.Call(http.MethodGet, "/metrics", "").Body
		l.Stop()
		for _, secret := range []string{apptest.APIKey, apptest.AdminKey, "privateword", "publisher.example"} {
			if strings.Contains(log.String()+metrics, secret) {
				t.Errorf("%s is in the log or the metrics", secret)
			}
		}
		for _, line := range []string{
			`larder_http_requests_total{route="/v1/suggestions",status="200"} 2`, `larder_http_request_duration_seconds_count{route="/v1/search"} 1`,
			`larder_suggestions_total{from="copy"} 1`, `larder_skips_total{reason="gone"} 1`, `larder_provider_calls_total{provider="searxng"} 2`,
			`larder_provider_errors_total{provider="searxng"} 1`, `larder_oldest_robots_age_seconds 3600`, `larder_oldest_pending_removal_age_seconds 0`,
		} {
			if !strings.Contains(metrics, line) {
				t.Errorf("the metrics lack %s", line)
			}
		}
		if !strings.Contains(log.String(), "route=/v1/suggestions status=200") {
			t.Errorf("the log is %s", &log)
		}
	})
}

func TestABackupRestoresWhole(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		path := "/v1/recipes/" + l.Keep("hummus", l.Web.Site("a.example").Recipe("/", "Hummus"))
		before, backup := l.Call(http.MethodGet, path, ""), l.Call(http.MethodGet, "/admin/v1/backup", "")
		l.Config.Data = t.TempDir()
		if err := os.WriteFile(l.Config.Data+"/larder.db", []byte(backup.Body), 0o600); err != nil {
			t.Fatal(err)
		}
		l.Restart()
		l.Call(http.MethodPost, "/admin/v1/restore", "")
		if after := l.Call(http.MethodGet, path, ""); after.Status != http.StatusOK || after.Body != before.Body {
			t.Errorf("after restoring: %d %s", after.Status, after.Body)
		}
	})
}

func TestTheOpenAPIDocumentIsCurrent(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		var served bytes.Buffer
		if err := json.Indent(&served, []byte(l.Call(http.MethodGet, "/openapi.json", "").Body+"\n"), "", "  "); err != nil {
			t.Fatal(err)
		}
		path := testkit.Root("docs", "openapi.json")
		if *update {
			if err := os.WriteFile(path, served.Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if checkedIn, err := os.ReadFile(path); err != nil || !bytes.Equal(checkedIn, served.Bytes()) {
			t.Errorf("docs/openapi.json is not what the server gives: run make openapi (%v)", err)
		}
	})
}
