package store_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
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
		if report := st.Must(store.Check(t.Context(), store.CheckOptions{Dir: p.Dir, Repair: true})); report.Upgraded ||
			format < kv.Format && !bytes.Equal(before, st.Must(os.ReadFile(p.File()))) {
			t.Errorf("format %d: a repair changed a sound file", format)
		}
		// The checksums are added, and no record is rewritten from a type.
		db := st.Must(kv.OpenBolt(p.Dir, slog.Default()))
		st.Check(t, db.Start(t.Context(), kv.Schema{Upgrades: make([][]kv.Step, kv.Format-1)}))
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
			hasEveryField[feeds.Feed](t, tx, "feeds", "", "pending", "copies") // now counted from the progress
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
		open(t, p)
		time.Sleep(time.Minute)
	}
	t.Parallel()
	const added = 700
	newDatabase := st.Databases(t)
	var places []st.Place
	for format := 1; format < kv.Format; format++ {
		folder, database := copyOfSample(t, format), newDatabase(t)
		testkit.RunSQL(t, database.URL, string(st.Must(os.ReadFile(testkit.Root("testdata", "formats", fmt.Sprint(format), "postgres.sql")))))
		addBlockeRecords(t, format, folder, database, added)
		places = append(places, folder, database)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range places {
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
		s := open(t, p)
		for i := range added {
			if file := s.Copies.Robots(fmt.Sprintf("https://site%d.test", i)); file == nil || string(file.Body) != fmt.Sprint("forbid /", i) {
				t.Fatalf("robots.txt %d is %+v", i, file)
			}
		}
		for i := range added {
			if content := st.Must(s.Copies.Content(t.Context(), fmt.Sprint("old ", i))); !slices.Equal(content.Recipe.StepFoods, []string{"walnut"}) || content.Recipe.Ingredients[0].Name != "" {
				t.Fatalf("copy %d is %+v", i, content)
			}
			if _, ended := s.Coordination.SignedOut.Get(fmt.Sprint("session ", i)); !ended || s.Copies.Recall(fmt.Sprint("session ", i)) != nil {
				t.Fatalf("session %d has not moved", i)
			}
		}
		if id, _ := s.Removals.SentForms.Get("form"); id != "REQUEST" || s.Copies.Recall("page") == nil || s.Copies.Recall("trust") != nil {
			t.Error("the remembered refusals were sorted wrongly")
		}
		if listed := len(st.Must(s.Imports.After(t.Context(), "ann", "", 2*added))); listed != added || st.Must(s.Removals.Preview(t.Context(), "a.test", nil)).Imports != added {
			t.Errorf("%d of %d imports are listed", listed, added)
		}
		if len(st.Must(s.Removals.After(t.Context(), 0, 1000, ""))) != 3 || len(st.Must(s.Copies.OptOuts(t.Context()))) != 1 || s.Copies.OptOutsDamaged() {
			t.Error("the requests or opt-outs are not whole")
		}
		st.Check(t, s.DB.Close())
		if report := st.Must(store.Check(t.Context(), store.CheckOptions{Dir: p.Dir, Postgres: p.URL})); len(report.Faults) > 0 || report.Format != kv.Format {
			t.Errorf("after the upgrade: %+v", report)
		}
	}
}

// walnutIndex finds walnuts in the steps of every recipe, and names its first line.
type walnutIndex struct{ cache.Index }

func (walnutIndex) Annotate(r *recipe.Recipe) {
	r.StepFoods, r.Ingredients[0].Name = []string{"walnut"}, "derived"
}

func open(t *testing.T, p st.Place) *store.Store {
	options := st.Options("v1")
	options.Index = walnutIndex{options.Index}
	return st.Must(p.With(t, options))
}

// addBlockeRecords gives an upgrade enough to take many transactions. They have no
// checksums: format 2 still holds the records of format 1 that it has not written since.
func addBlockeRecords(t *testing.T, format int, folder, database st.Place, count int) {
	file := st.Must(bolt.Open(folder.File(), 0o600, nil))
	defer file.Close()
	var inserts bytes.Buffer
	st.Check(t, file.Update(func(tx *bolt.Tx) error {
		put := func(sqlTable, table, key string, value any) {
			if format == 1 {
				sqlTable = "larder_records"
			}
			line := append(st.Must(json.Marshal(value)), '\n')
			st.Check(t, tx.Bucket([]byte(table)).Put([]byte(key), line))
			fmt.Fprintf(&inserts, `INSERT INTO %s VALUES ('%s', '\x%x', '\x%x');`, sqlTable, table, key, line)
		}
		const small, large = "larder_state", "larder_documents"
		soon := time.Now().Add(time.Hour)
		put(small, "memories", kv.Digest("form"), cache.Outcome{Detail: "REQUEST", Until: soon})
		put(small, "memories", kv.Digest("page"), cache.Outcome{Reason: recipe.Gone, Until: soon})
		put(small, "memories", kv.Digest("trust"), cache.Outcome{Until: soon.Add(60 * day)})
		for i := range count {
			put(small, "memories", kv.Digest(fmt.Sprint("session ", i)), cache.Outcome{Until: soon})
			origin, body := fmt.Sprintf("https://site%d.test", i), fmt.Sprint("forbid /", i)
			robots := cache.Robots{Origin: origin, Digest: kv.Digest(body), ReadAt: time.Now()}
			saved := imports.Import{Recipe: st.RecipeAt(fmt.Sprint("https://a.test/", i), "Soup"), SavedAt: time.Now()}
			saved.Recipe.ID = kv.Digest(saved.Recipe.Source.URL)
			owner, url := kv.Digest("user ann")+"/", saved.Recipe.Source.URL
			key := owner + saved.Recipe.ID
			if format == 1 {
				robots.Body = []byte(body)
				put(small, "import_urls", "test.a. "+url+" "+key, key)
			} else {
				put(large, "robots_bodies", origin, []byte(body))
				put(small, "import_lists", owner+saved.Position(), map[string]string{"url": url})
				put(small, "import_pages", "test.a. "+kv.Digest(fmt.Sprint("/", i))+" "+key, url)
			}
			put(small, "robots", origin, robots)
			put(large, "imports", key, saved)
			put(large, "contents", fmt.Sprint("old ", i), cache.Content{Recipe: saved.Recipe})
		}
		return nil
	}))
	testkit.RunSQL(t, database.URL, inserts.String())
}
