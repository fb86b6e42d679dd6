package collect_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/testkit"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
)

// touchyIndex stands for a reader of ingredients that one recipe trips.
type touchyIndex struct{ trippedBy string }

func (x touchyIndex) Version() string       { return x.trippedBy }
func (touchyIndex) Annotate(*recipe.Recipe) {}
func (touchyIndex) Put(_, _ string)         {}
func (touchyIndex) Remove(...string)        {}

func (x touchyIndex) Profile(r *recipe.Recipe) string {
	if r.Title == x.trippedBy {
		panic("index out of range")
	}
	return ""
}

func TestAParsersPanicCostsOnePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		web, dir := testkit.NewPipeWeb(t), t.TempDir()
		site := web.Site("a.example")
		var logged bytes.Buffer
		log := slog.New(slog.NewTextHandler(&logged, nil))
		agents, _ := fetch.NewAgents("Larder", "")
		rulebook := fetch.NewRulebook(agents)
		open := func(trippedBy string) *store.Store {
			store, err := store.Open(t.Context(), dir, "", cache.Options{Index: touchyIndex{trippedBy}, Judge: rulebook.Judge, Log: log})
			if err != nil {
				t.Fatal(err)
			}
			return store
		}
		store := open("Trap")
		gate := fetch.New(fetch.Config{
			Store: store,
			Turns: budget.NewTurns(store.Coordination), Rulebook: rulebook, Sign: func(*http.Request) {}, RobotsMaxAge: time.Hour, MaxInFlight: 1, Log: log,
			Network: fetch.Network{Route: func(guarded fetch.DialFunc) fetch.DialFunc { return web.Route(guarded) }},
		})
		collector := collect.New(store, gate, agents, time.Hour, log)
		expectTripped := func(what string, err error) {
			t.Helper()
			if err == nil || recipe.AsRefusal(err).Reason != recipe.Unreadable || !strings.Contains(logged.String(), "index out of range") {
				t.Errorf("%s: %v, with the log %q", what, err, &logged)
			}
		}
		trap, _ := url.Parse(site.Recipe("/trap", "Trap"))
		soup, _ := url.Parse(site.Recipe("/soup", "Soup"))
		for range 2 {
			_, err := collector.Collect(t.Context(), agents.Bot, trap, nil)
			expectTripped("collecting", err)
		}
		entry, err := collector.Collect(t.Context(), agents.Bot, soup, nil)
		if want := []string{"/robots.txt", "/trap", "/soup"}; err != nil || !slices.Equal(site.Paths(), want) {
			t.Fatalf("%v, and the site saw %q", err, site.Paths())
		}
		site.Recipe("/soup", "Trap")
		expectTripped("checking", collector.Refresh(t.Context(), entry, nil))
		_, err = gate.Get(t.Context(), fetch.Request{Agent: agents.Feeds, URL: soup, Stream: func(*fetch.Response, io.Reader) error { panic("index out of range") }})
		expectTripped("reading a feed", err)

		if err := store.DB.Close(); err != nil {
			t.Fatal(err)
		}
		store = open("Soup")
		defer store.DB.Close()
		if store.Copies.Entry(entry.ID) == nil {
			t.Error("the copy is lost")
		}
	})
}
