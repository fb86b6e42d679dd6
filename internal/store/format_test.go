package store_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store"
	"larder/internal/store/coordination"
	"larder/internal/store/feeds"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

func copyOfSample(t *testing.T, format int) st.Place {
	p := st.Place{Dir: t.TempDir()}
	st.Check(t, os.CopyFS(p.Dir, os.DirFS(testkit.Root("testdata", "formats", fmt.Sprint(format)))))
	return p
}

func TestEverySampleIsSoundAndLosesNoField(t *testing.T) {
	for format := 1; format <= kv.Format; format++ {
		p := copyOfSample(t, format)
		before := st.Must(os.ReadFile(p.File()))
		if report := st.Must(store.Check(t.Context(), store.CheckOptions{Dir: p.Dir})); len(report.Faults) > 0 || !bytes.Equal(before, st.Must(os.ReadFile(p.File()))) {
			t.Errorf("format %d: the check found %q, or changed the file", format, report.Faults)
		}
		db := st.Must(kv.OpenBolt(p.Dir, slog.Default()))
		st.Check(t, db.View(t.Context(), func(tx *kv.Tx) error {
			for _, name := range kv.TableNames() {
				rows := kv.Table[json.RawMessage](name).Under(tx, "")
				// The one is of format 1, and the other only in PostgreSQL.
				if len(rows) == 0 && format == kv.Format && name != "import_urls" && name != "last_migration" {
					t.Errorf("the sample of format %d has nothing in %s", format, name)
				}
			}
			hasEveryField[cache.Content](t, tx, "contents", "")
			hasEveryField[cache.Entry](t, tx, "entries", "", "profile", "vocabulary")
			hasEveryField[cache.Robots](t, tx, "robots", "")
			hasEveryField[cache.Outcome](t, tx, "memories", "")
			hasEveryField[cache.Withdrawal](t, tx, "withdrawals", "")
			hasEveryField[cache.OptOut](t, tx, "opt_outs", "")
			hasEveryField[coordination.Visits](t, tx, "visits", "")
			hasEveryField[imports.Import](t, tx, "imports", "")
			hasEveryField[feeds.Feed](t, tx, "feeds", "")
			hasEveryField[feeds.Progress](t, tx, "feed_progress", "")
			hasEveryField[feeds.Reprocessing](t, tx, "reprocessing", "")
			hasEveryField[feeds.Sitemap](t, tx, "sitemaps", "")
			hasEveryField[removals.Announcement](t, tx, "removals", "unannounced/")
			hasEveryField[removals.OptOutChange](t, tx, "removals", "opt-out change/")
			for _, status := range []removals.Status{removals.Pending, removals.Approved, removals.Rejected} {
				hasEveryField[removals.Request](t, tx, "removals", string(status))
			}
			return nil
		}))
		st.Check(t, db.Close())
	}
}

// hasEveryField checks that a type has a place for every stored field, but for those named.
func hasEveryField[V any](t *testing.T, tx *kv.Tx, table, prefix string, except ...string) {
	t.Helper()
	rows := kv.Table[map[string]json.RawMessage](table).Under(tx, prefix)
	if len(rows) == 0 {
		t.Errorf("the sample has nothing in %s under %q", table, prefix)
	}
	for _, r := range rows {
		for _, name := range except {
			delete(r.Value, name)
		}
		decoder := json.NewDecoder(bytes.NewReader(st.Must(json.Marshal(r.Value))))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(new(V)); err != nil {
			t.Errorf("%s %q: %v", table, r.Key, err)
		}
	}
}

// upgradeIn makes the test binary open a store and wait to be killed.
const upgradeIn = "TEST_UPGRADE_IN"

func TestAnUpgradeSurvivesBeingKilled(t *testing.T) {
	if where := os.Getenv(upgradeIn); where != "" {
		p := st.Place{Dir: where}
		if _, err := os.Stat(where); err != nil {
			p = st.Place{URL: where}
		}
		fmt.Println("opening")
		p.Open(t)
		time.Sleep(time.Minute)
	}
	t.Parallel()
	const added = 1500
	folder, database := copyOfSample(t, 1), st.Databases(t)(t)
	testkit.RunSQL(t, database.URL, string(st.Must(os.ReadFile(testkit.Root("testdata", "formats", "1", "postgres.sql")))))
	addFormat1Records(t, folder, database, added)
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range []st.Place{folder, database} {
		for kill := range 6 {
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), upgradeIn+"="+p.Dir+p.URL)
			output := st.Must(child.StdoutPipe())
			st.Check(t, child.Start())
			st.Must(output.Read(make([]byte, 1)))
			time.Sleep(time.Duration(random.IntN(15*(kill+1))) * time.Millisecond)
			st.Check(t, child.Process.Kill())
			_ = child.Wait()
		}
		s := p.Open(t)
		for i := range added {
			if file := s.Copies.Robots(fmt.Sprintf("https://site%d.test", i)); file == nil || string(file.Body) != fmt.Sprint("forbid /", i) {
				t.Fatalf("robots.txt %d is %+v", i, file)
			}
		}
		if listed := len(st.Must(s.Imports.After(t.Context(), "ann", "", 2*added))); listed != added || st.Must(s.Removals.Preview(t.Context(), "a.test", nil)).Imports != added {
			t.Errorf("%d of %d imports are listed", listed, added)
		}
		if len(st.Must(s.Removals.After(t.Context(), 0, 1000))) != 3 || len(st.Must(s.Copies.OptOuts(t.Context()))) != 1 || s.Copies.OptOutsDamaged() {
			t.Error("the requests or opt-outs are not whole")
		}
	}
}

// addFormat1Records gives the upgrade enough robots.txt files and imports to take many transactions.
func addFormat1Records(t *testing.T, folder, database st.Place, count int) {
	file := st.Must(bolt.Open(folder.File(), 0o600, nil))
	defer file.Close()
	var inserts bytes.Buffer
	st.Check(t, file.Update(func(tx *bolt.Tx) error {
		put := func(table, key string, value any) {
			line := append(st.Must(json.Marshal(value)), '\n')
			st.Check(t, tx.Bucket([]byte(table)).Put([]byte(key), line))
			fmt.Fprintf(&inserts, `INSERT INTO larder_records VALUES ('%s', '\x%x', '\x%x');`, table, key, line)
		}
		for i := range count {
			origin, body := fmt.Sprintf("https://site%d.test", i), fmt.Sprint("forbid /", i)
			put("robots", origin, cache.Robots{Origin: origin, Body: []byte(body), Digest: kv.Digest(body), ReadAt: time.Now()})
			saved := imports.Import{Recipe: st.RecipeAt(fmt.Sprint("https://a.test/", i), "Soup"), SavedAt: time.Now()}
			saved.Recipe.ID = kv.Digest(saved.Recipe.Source.URL)
			key := kv.Digest("user ann") + "/" + saved.Recipe.ID
			put("imports", key, saved)
			put("import_urls", "test.a. "+saved.Recipe.Source.URL+" "+key, key)
		}
		return nil
	}))
	testkit.RunSQL(t, database.URL, inserts.String())
}
