package store_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/coordination"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

func TestReplicasStartTogetherAndShareEverything(t *testing.T) {
	p, ctx := st.Databases(t)(t), t.Context()
	replicas, failures := make([]*store.Store, 4), make([]error, 4)
	var starting sync.WaitGroup
	for i := range replicas {
		starting.Go(func() { replicas[i], failures[i] = p.With(t, st.Options("v1")) })
	}
	starting.Wait()
	st.Check(t, errors.Join(failures...))
	for _, s := range replicas {
		defer s.DB.Close()
	}
	a, b := replicas[0], replicas[1]

	release := st.Claimed(a.DB.Claim(ctx, "page"))
	if _, _, ok, _ := b.DB.TryClaim(ctx, "page"); ok {
		t.Error("two replicas hold one claim")
	}
	entry := st.Keep(t, a, "https://a.test/soup", "Soup")
	release()
	st.Claimed(b.DB.Claim(ctx, "page"))
	if b.Copies.EntryAt(entry.URL) == nil {
		t.Error("the claim's next holder does not see what the last one stored")
	}
	st.Check(t, b.DB.Close())
	st.Claimed(a.DB.Claim(ctx, "page"))()

	st.Must(a.Removals.OptOut(ctx, "a.test", ""))
	if err := replicas[2].Coordination.RecordVisit(ctx, coordination.Visit{URL: entry.URL}); st.ReasonOf(err) != recipe.OptedOut {
		t.Errorf("a visit just after another replica's opt-out: %v", err)
	}
	testkit.Eventually(t, "the withdrawal reached another replica", func() bool {
		return replicas[3].Copies.Entry(entry.ID) == nil && replicas[3].Copies.Barred(entry.URL) != nil
	})
}

func TestAReplicaThatLosesTheDatabaseSaysSoAndCatchesUpLater(t *testing.T) {
	server := testkit.StartPostgres(t)
	p := st.Place{URL: server.URL}
	s := p.Open(t)
	stays, goes := st.Keep(t, s, "https://a.test/soup", "Soup"), st.Keep(t, s, "https://a.test/stew", "Stew")
	server.Stop()
	testkit.Eventually(t, "the loss was noticed", func() bool { return st.ReasonOf(s.DB.Current()) == recipe.Unavailable })
	if _, _, _, err := s.DB.TryClaim(t.Context(), "page"); err == nil {
		t.Error("a claim was granted without a database")
	}
	server.Start()
	st.Check(t, p.Open(t).Copies.Withdraw(t.Context(), recipe.Gone, goes.ID))
	testkit.Eventually(t, "it caught up", func() bool { return s.DB.Current() == nil && s.Copies.Entry(goes.ID) == nil })
	if st.Must(s.Copies.Recipe(t.Context(), s.Copies.Entry(stays.ID))).Title != "Soup" {
		t.Error("the other copy changed")
	}
}

func TestMigrateIsSafeToRepeatAndOverwritesNothing(t *testing.T) {
	from, to, ctx := st.Place{Dir: t.TempDir()}, st.Databases(t)(t), t.Context()
	progress := map[string]int{}
	migrate := func() (kv.Migration, error) {
		return store.Migrate(ctx, from.Dir, to.URL, nil, func(table string, records int) { progress[table] = records })
	}
	mustFail := func(cause string) {
		t.Helper()
		if _, err := migrate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	addCopy := func(url string) *cache.Entry {
		s := from.Open(t)
		entry := st.Keep(t, s, url, "Soup")
		mustFail("in use")
		st.Check(t, s.DB.Close())
		return entry
	}
	mustFail("not a Larder data folder")
	st.Check(t, to.Open(t).DB.Close())

	first := addCopy("https://a.test/1")
	st.Must(migrate())
	second := addCopy("https://a.test/2")
	if done := st.Must(migrate()); done.AlreadyDone || progress["contents"] != 2 {
		t.Errorf("after a rehearsal: %+v, progress %v", done, progress)
	}
	replica := to.Open(t)
	st.Check(t, replica.Copies.Withdraw(ctx, recipe.Removed, first.ID))
	if done := st.Must(migrate()); !done.AlreadyDone {
		t.Errorf("repeating gave %+v", done)
	}
	addCopy("https://a.test/3")
	mustFail("already holds other Larder data")
	if held := to.Open(t).Copies.Entries(); len(held) != 1 || held[0].ID != second.ID {
		t.Errorf("the database holds %+v", held)
	}
}
