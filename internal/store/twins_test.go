package store_test

import (
	"encoding/json"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"larder/internal/kv"
	"larder/internal/store"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
	st "larder/internal/store/storetest"
)

func TestAnUpgradeTakesTheTwinsOfPagesThatWereRemovedBefore(t *testing.T) {
	const twin = "https://m.a.test/pie/amp"
	p := copyOfSample(t, 2)
	file := st.Must(bolt.Open(p.File(), 0o600, nil))
	saved := imports.Import{Recipe: st.RecipeAt(twin, "Pie"), SavedAt: time.Now()}
	saved.Recipe.ID = kv.Digest(twin)
	owner := kv.Digest("user ann") + "/"
	st.Check(t, file.Update(func(tx *bolt.Tx) error {
		put := func(table, key string, value any) {
			st.Check(t, tx.Bucket([]byte(table)).Put([]byte(key), append(st.Must(json.Marshal(value)), '\n')))
		}
		put("imports", owner+saved.Recipe.ID, saved)
		put("import_lists", owner+saved.Position(), map[string]string{"url": twin})
		put("import_pages", "test.a.m. "+kv.Digest("/pie/amp")+" "+owner+saved.Recipe.ID, twin)
		put("removals", "approved/PIE", removals.Request{
			ID: "PIE", Number: 9, Domain: "a.test", URLs: []string{"https://a.test/pie?m=5", "https://a.test/pie"}, Decision: removals.Decision{Status: removals.Approved},
		})
		return nil
	}))
	st.Check(t, file.Close())

	expectRemoved := func(when string) {
		s := open(t, p)
		if !st.Must(s.Imports.Get(t.Context(), "ann", saved.Recipe.ID)).Removed || s.Copies.Barred(twin) == nil || s.Copies.OptOutsDamaged() {
			t.Errorf("%s, the twin is still there or the opt-outs are in doubt", when)
		}
		st.Check(t, s.DB.Close())
	}
	expectRemoved("after the upgrade")
	st.Must(store.Check(t.Context(), store.CheckOptions{Dir: p.Dir, Repair: true}))
	expectRemoved("after a repair")
}
