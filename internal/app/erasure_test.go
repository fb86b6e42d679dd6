package app_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/jackc/pgx/v5"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/kv"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

const hummusLine = "400g Kalamata chickpeas"

func isErasing(t *testing.T, l *apptest.Larder) bool {
	return apptest.JSON[struct{ Erasing bool }](t, l.Call(http.MethodGet, "/admin/v1/opt-outs", ""), http.StatusOK).Erasing
}

func TestAnErasureTakesTheFileThatARepairLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		l.Keep("hummus", l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus", hummusLine, "1 lemon"))
		l.Stop()
		path := filepath.Join(l.Config.Data, kv.FileName)
		st.Check(t, os.WriteFile(path+kv.DamagedSuffix, st.Must(os.ReadFile(path)), 0o600))
		if l.Restart(); !isErasing(t, l) {
			t.Error("the old file is there, and no erasure is due")
		}
		l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
		synctest.Wait()
		for _, file := range st.Must(filepath.Glob(filepath.Join(l.Config.Data, "*"))) {
			if bytes.Contains(st.Must(os.ReadFile(file)), []byte(hummusLine)) || isErasing(t, l) {
				t.Errorf("%s keeps the text, or the erasure goes on", file)
			}
		}
		if page := l.Call(http.MethodGet, "/bot", "").Body; !strings.Contains(page, "erased from our data file") {
			t.Error("/bot does not say so")
		}
	})
}

func TestAnOptOutIsErasedFromPostgresTableFiles(t *testing.T) {
	t.Parallel()
	database, l, _ := twoReplicas(t)
	page := l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus", hummusLine, "1 lemon")
	l.Keep("hummus", page)
	importPage(t, l, "cook", page)
	other := l.Keep("pancakes", l.Web.Site("other.example").Recipe("/pancakes", "Pancakes"))
	testkit.RunSQL(t, database.URL, "ANALYZE")
	// A reader from before the opt-out, such as a backup, keeps the rows alive.
	reader := st.Must(pgx.Connect(t.Context(), database.URL))
	st.Must(reader.Exec(t.Context(), "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1"))
	l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
	if !database.TableFilesHold(hummusLine) || !isErasing(t, l) {
		t.Error("the text is gone, or counts as erased, while a reader can see it")
	}
	st.Check(t, reader.Close(t.Context()))
	testkit.Eventually(t, "the erasure is done", func() bool { return !isErasing(t, l) })
	if database.TableFilesHold(hummusLine) || statusOf(l, http.MethodGet, "/v1/recipes/"+other, "") != http.StatusOK {
		t.Error("the text is still in the table files, or another copy has gone")
	}
	if page := l.Call(http.MethodGet, "/bot", "").Body; strings.Contains(page, "erased") || !strings.Contains(page, "Traces of it can stay") {
		t.Error("/bot promises more than we can do on PostgreSQL")
	}
}

func TestATableTooLargeToRewriteCountsAsErasedOnlyOnceTheOperatorHasRewrittenIt(t *testing.T) {
	t.Parallel()
	database := testkit.StartPostgres(t)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = database.URL })
	l.Keep("hummus", l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus of Kalamata"))
	testkit.RunSQL(t, database.URL, "INSERT INTO larder_state SELECT 'padding', int4send(n), repeat('x', 1000)::bytea FROM generate_series(1, 9000) n")
	l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
	l.Restart()
	for range 2 {
		st.Check(t, l.Store.DB.EraseIfDue(t.Context()))
	}
	if !isErasing(t, l) || !strings.Contains(l.Call(http.MethodGet, "/bot", "").Body, "Traces of it can stay in our database server’s files") {
		t.Error("a table that was only vacuumed counts as erased")
	}
	testkit.RunSQL(t, database.URL, "VACUUM FULL larder_state")
	l.Restart()
	testkit.Eventually(t, "the rewrite is noticed", func() bool { return !isErasing(t, l) })
	if database.TableFilesHold("Hummus of Kalamata") {
		t.Error("the title is still in the table files")
	}
}
