package app_test

import (
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/kv"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

func statusOf(l *apptest.Larder, method, path, body string) int {
	return l.Call(method, path, body).Status
}

func isReady(l *apptest.Larder) bool {
	return statusOf(l, http.MethodGet, "/readyz", "") == http.StatusOK
}

func importPage(t *testing.T, l *apptest.Larder, user, page string) (id string) {
	t.Helper()
	apptest.JSON[struct{}](t, l.Call(http.MethodPost, "/v1/imports", `{"user":"`+user+`","url":"`+page+`"}`), http.StatusCreated)
	return st.Must(l.Store.Imports.After(t.Context(), user, "", 1))[0].Recipe.ID
}

func TestARestoredStoreSendsAndServesNothingUntilTheLaterRemovalsAreEntered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		hook, leaving, trimming, followed := web.Site("hook.example"), web.Site("leaving.example"), web.Site("trimming.example"), web.Site("followed.example")
		hook.Handle("/", testkit.Status(http.StatusServiceUnavailable))
		feed := followed.Handle("/feed", testkit.Text("application/rss+xml", `<rss version="2.0"><channel></channel></rss>`))
		l := apptest.Start(t, web, func(s *app.Settings) { s.NotifyURL, s.Feeds = hook.URL("/"), []string{feed} })
		left, trimmed := l.Keep("frittata", leaving.Recipe("/frittata", "Frittata")), l.Keep("omelette", trimming.Recipe("/omelette", "Omelette"))
		stays := l.Keep("hummus", trimming.Recipe("/hummus", "Hummus"))
		importPage(t, l, "gone", trimming.URL("/hummus"))
		importPage(t, l, "cook", trimming.URL("/hummus"))
		regretted := importPage(t, l, "cook", trimming.Recipe("/stew", "Stew"))
		l.Call(http.MethodPost, "/publishers/other.example/removals", `{"email":"a@other.example"}`)
		backupAt, backup := time.Now(), l.Call(http.MethodGet, "/admin/v1/backup", "").Body
		l.Stop()
		time.Sleep(48 * time.Hour)

		var log strings.Builder
		l.Log, l.Config.Data = slog.New(slog.NewTextHandler(&log, nil)), t.TempDir()
		st.Check(t, os.WriteFile(filepath.Join(l.Config.Data, kv.FileName), []byte(backup), 0o600))
		sent := func() int {
			return len(hook.Requests()) + len(leaving.Requests()) + len(trimming.Requests()) + len(followed.Requests()) + len(l.Search.Queries())
		}
		before, date := sent(), backupAt.UTC().Format("2 Jan 2006, 15:04")
		for range 2 {
			l.Restart()
			for _, call := range [][3]string{
				{http.MethodGet, "/readyz"}, {http.MethodGet, "/v1/recipes/" + left}, {http.MethodGet, "/v1/search?q=hummus"},
				{http.MethodGet, "/v1/imports?user=gone"}, {http.MethodPost, "/v1/suggestions", `{"dishes":["pizza"]}`},
				{http.MethodPost, "/v1/imports", `{"user":"cook","url":"` + leaving.URL("/frittata") + `"}`},
			} {
				if answer := l.Call(call[0], call[1], call[2]); answer.Status != http.StatusServiceUnavailable || !strings.Contains(answer.Body, date) {
					t.Errorf("%s: %+v", call[1], answer)
				}
			}
			l.Call(http.MethodPost, "/publishers/leaving.example/recheck", "")
			time.Sleep(2 * time.Hour)
		}
		if synctest.Wait(); sent() != before || !strings.Contains(log.String(), "restored from a backup of "+date) {
			t.Fatalf("%d requests were sent, and the log says:\n%s", sent()-before, &log)
		}

		if status := statusOf(l, http.MethodPost, "/admin/v1/restore", `{"sites":["leaving.example","co.uk"]}`); status != http.StatusUnprocessableEntity || isReady(l) || l.Store.Copies.Entry(left) == nil {
			t.Errorf("a list with a fault in it gave %d", status)
		}
		if status := statusOf(l, http.MethodDelete, "/v1/imports/"+regretted+"?user=cook", ""); status != http.StatusNoContent {
			t.Errorf("repeating a deletion gave %d", status)
		}
		visits := len(leaving.Requests())
		const later = `{"sites":["https://www.Leaving.example/"],"pages":["trimming.example/omelette"],"users":["gone"]}`
		if first, second := statusOf(l, http.MethodPost, "/admin/v1/restore", later), statusOf(l, http.MethodPost, "/admin/v1/restore", ""); first != http.StatusOK || second != http.StatusConflict {
			t.Fatalf("confirming gave %d, and then %d", first, second)
		}
		l.Restart()
		time.Sleep(time.Hour)
		for id, want := range map[string]int{left: http.StatusGone, trimmed: http.StatusGone, stays: http.StatusOK} {
			if status := statusOf(l, http.MethodGet, "/v1/recipes/"+id, ""); status != want {
				t.Errorf("a copy gives %d, want %d", status, want)
			}
		}
		kept := func(user string) int { return len(st.Must(l.Store.Imports.After(t.Context(), user, "", 10))) }
		if len(leaving.Requests()) != visits || kept("gone") != 0 || kept("cook") != 1 || sent() == before {
			t.Errorf("afterwards: the requests %q, and %d and %d imports", leaving.Paths(), kept("gone"), kept("cook"))
		}
	})
}

func TestAnOlderCopyOfTheFileIsNoticedAndUndoesNoPageCheck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		site, path := l.Web.Site("kitchen.example"), filepath.Join(l.Config.Data, kv.FileName)
		copyPath := "/v1/recipes/" + l.Keep("hummus", site.Recipe("/hummus", "Hummus"))
		older := st.Must(os.ReadFile(path))
		site.Handle("/hummus", testkit.Status(http.StatusGone))
		time.Sleep(l.Settings.PageMaxAge + time.Hour)
		l.Call(http.MethodGet, copyPath, "")
		time.Sleep(time.Minute)
		l.Stop()

		st.Check(t, os.WriteFile(path, older, 0o600))
		l.Restart()
		if isReady(l) || statusOf(l, http.MethodPost, "/admin/v1/restore", "") != http.StatusOK {
			t.Fatal("the older file was taken for the original")
		}
		l.Restart()
		if status := statusOf(l, http.MethodGet, copyPath, ""); status != http.StatusGone {
			t.Errorf("the copy that a check had withdrawn gives %d", status)
		}
	})
}

func TestAFailoverWaitsForAPersonOnlyIfItLostSomething(t *testing.T) {
	t.Parallel()
	database, first, second := twoReplicas(t)
	site := first.Web.Site("kitchen.example")
	id := first.Keep("hummus", site.Recipe("/hummus", "Hummus"))
	importPage(t, first, "cook", site.URL("/hummus"))
	first.Call(http.MethodPut, "/admin/v1/opt-outs/early.example", "")

	database.Standby()()
	// One that starts now knows nothing of what there was, and relies on the others.
	third := first.Replica("third.test")
	for _, l := range []*apptest.Larder{first, second, third} {
		testkit.Eventually(t, "a replica serves again by itself", func() bool {
			return statusOf(l, http.MethodGet, "/v1/recipes/"+id, "") == http.StatusOK
		})
	}

	failOver := database.Standby()
	if status := statusOf(second, http.MethodDelete, "/v1/imports?user=cook", ""); status != http.StatusNoContent {
		t.Fatalf("deleting gave %d", status)
	}
	testkit.Eventually(t, "all have heard of it", func() bool {
		return errors.Join(first.Store.DB.CatchUp(t.Context()), third.Store.DB.CatchUp(t.Context())) == nil
	})
	failOver()
	for _, l := range []*apptest.Larder{first, second, third} {
		testkit.Eventually(t, "a replica waits for the operator", func() bool {
			return strings.Contains(l.Call(http.MethodGet, "/v1/imports?user=cook", "").Body, "restored from a backup")
		})
	}
	apptest.JSON[struct{}](t, first.Call(http.MethodPost, "/admin/v1/restore", `{"users":["cook"]}`), http.StatusOK)
	testkit.Eventually(t, "the confirmation holds on another replica", func() bool { return isReady(third) })
}

func TestAnAccountWithoutTheWALFunctionsStartsAndStillNoticesALoss(t *testing.T) {
	t.Parallel()
	database := testkit.StartPostgres(t)
	testkit.RunSQL(t, database.URL, `CREATE ROLE modest LOGIN; GRANT CREATE ON SCHEMA public TO modest;
		REVOKE EXECUTE ON FUNCTION pg_current_wal_lsn(), pg_walfile_name(pg_lsn) FROM PUBLIC`)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = strings.Replace(database.URL, "larder@", "modest@", 1) })
	l.Keep("hummus", l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus"))
	testkit.RunSQL(t, database.URL, "GRANT EXECUTE ON FUNCTION pg_current_wal_lsn(), pg_walfile_name(pg_lsn) TO modest")
	l.Restart()
	testkit.RunSQL(t, database.URL, "REVOKE EXECUTE ON FUNCTION pg_current_wal_lsn() FROM modest")
	if l.Restart(); !isReady(l) {
		t.Fatal("a change of rights counted as a restore")
	}
	failOver := database.Standby()
	l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
	failOver()
	testkit.Eventually(t, "it waits for the operator", func() bool { return l.Store.DB.Restored() != nil })
}

func TestAClockSetFarAheadDropsNoCopy(t *testing.T) {
	var id string
	data := t.TempDir()
	// Each bubble's clock starts at the same time, so the last is one that has been set right again.
	for _, ahead := range []time.Duration{0, 10 * 365 * 24 * time.Hour, 0} {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(ahead)
			l := apptest.Start(t, testkit.NewPipeWeb(t), func(s *app.Settings) { s.Data = data })
			page := l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus")
			if id == "" {
				id = l.Keep("hummus", page)
			}
			if time.Sleep(3 * 24 * time.Hour); l.Store.Copies.Entry(id) == nil {
				t.Fatalf("with the clock %v ahead, the copy was dropped", ahead)
			}
		})
	}
}
