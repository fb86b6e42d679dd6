package store_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
	"larder/internal/store/sitekey"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

// Most of these wait for a timeout, so they run side by side, on one server.
func TestPostgresInTrouble(t *testing.T) {
	server := testkit.StartPostgres(t)
	var running sync.WaitGroup
	for name, test := range map[string]func(*testing.T, *testkit.PostgresServer, st.Place){
		"writes wait only for their own site or an opt-out": writesWaitOnlyForTheirSite,
		"a write that commits late reaches every replica":   lateCommitIsFollowed,
		"withdrawals are listed in the order of commits":    withdrawalsMissNoCursor,
		"a replica frozen between statements is dropped":    frozenReplicaIsDropped("Soup"),
		"a replica frozen within a statement is dropped":    frozenReplicaIsDropped(strings.Repeat("Soup ", 50_000)),
		"a stalled database fails work and ends claims":     stalledDatabaseFailsWork,
		"a committed write reports no failure":              committedWriteSucceeds,
		"vocabularies do not undo each other":               vocabulariesCoexist,
		"a transaction pooler is refused":                   poolerIsRefused,
		"a restored dump is noticed":                        restoredDumpIsNoticed,
	} {
		running.Go(func() { t.Run(name, func(t *testing.T) { test(t, server, st.Place{URL: server.NewDatabase(t)}) }) })
	}
	running.Wait()
}

// holdWrite keeps a write open until finish is called.
func holdWrite(t *testing.T, s *store.Store, locks kv.Locks, change func(*kv.Tx)) (finish func()) {
	held, release, done := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		done <- s.DB.Write(t.Context(), locks, func(tx *kv.Tx) {
			change(tx)
			close(held)
			for {
				// Each count sends what was written, and shows that this writer is not frozen.
				kv.Counters.Keys(tx, "")
				select {
				case <-release:
					return
				case <-time.After(50 * time.Millisecond):
				}
			}
		})
	}()
	<-held
	return func() { close(release); st.Check(t, <-done) }
}

func waits(t *testing.T, write func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	return errors.Is(write(ctx), context.DeadlineExceeded)
}

func writesWaitOnlyForTheirSite(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	a, b, ctx := p.Open(t), p.Open(t), t.Context()
	busy := st.PageAt(t, b, "https://busy.test/soup", "Soup")
	keepBusy := func(ctx context.Context) error { return st.KeepAll(ctx, b, busy) }

	finish := holdWrite(t, a, kv.Under(sitekey.Lock(busy.URL)), func(*kv.Tx) {})
	st.Check(t, b.Copies.Withdraw(ctx, recipe.Gone, st.Keep(t, b, "https://other.test/stew", "Stew").ID))
	st.Must(st.SaveImports(ctx, b.Imports, "ann", st.RecipeAt(busy.URL, "Soup")))
	if !waits(t, keepBusy) || !waits(t, func(ctx context.Context) error { _, err := b.Removals.OptOut(ctx, "third.test", ""); return err }) {
		t.Error("a write for the same site, or an opt-out, did not wait")
	}
	finish()

	finish = holdWrite(t, a, kv.Everything(), func(*kv.Tx) {})
	st.Check(t, b.Coordination.RecordVisit(ctx, coordination.Visit{URL: busy.URL}))
	if !waits(t, keepBusy) || !waits(t, func(ctx context.Context) error { return b.Imports.DeleteAll(ctx, "ann") }) {
		t.Error("a write did not wait for an opt-out")
	}
	finish()

	// A thumbnail's site learns only while it writes which other site's lock it needs.
	entry := st.Must(b.Copies.Keep(ctx, busy))
	st.Check(t, b.Copies.SaveRobots(ctx, "https://images.test", 404, nil, time.Now()))
	st.Check(t, b.Copies.SetThumbnail(ctx, entry.ID, "https://images.test/soup.png", []byte("picture")))
	forbid := func(ctx context.Context) error {
		return b.Copies.SaveRobots(ctx, "https://images.test", 200, []byte("forbid /"), time.Now())
	}
	finish = holdWrite(t, a, kv.Under(sitekey.Lock(busy.URL)), func(*kv.Tx) {})
	if !waits(t, forbid) {
		t.Error("a copy was changed without its site's lock")
	}
	finish()
	if st.Check(t, forbid(ctx)); b.Copies.Entry(entry.ID).Thumbnail != "" {
		t.Error("the thumbnail stayed")
	}
}

func lateCommitIsFollowed(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	a, b := p.Open(t), p.Open(t)
	finish := holdWrite(t, a, kv.Under("early"), func(tx *kv.Tx) { kv.Counters.Put(tx, "early", 1) })
	for i := range 3 {
		st.Keep(t, b, fmt.Sprint("https://a.test/", i), "Soup")
	}
	finish()
	if st.Check(t, b.DB.CatchUp(t.Context())); b.DB.Counter("early") != 1 {
		t.Error("the write that began first and ended last was missed")
	}
}

func withdrawalsMissNoCursor(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	const sites = 24
	replicas := []*store.Store{p.Open(t), p.Open(t)}
	var writers sync.WaitGroup
	defer writers.Wait()
	for i := range sites {
		s := replicas[i%2]
		entry := st.Keep(t, s, fmt.Sprintf("https://site%d.test/soup", i), "Soup")
		writers.Go(func() {
			time.Sleep(time.Duration(sites-i) * 5 * time.Millisecond)
			if err := s.Copies.Withdraw(t.Context(), recipe.Gone, entry.ID); err != nil {
				t.Error(err)
			}
		})
	}
	var cursor int64
	seen := 0
	testkit.Eventually(t, "an app that follows the list has seen each withdrawal once", func() bool {
		for _, record := range st.Must(replicas[0].Copies.Withdrawals(t.Context(), cursor, 100)) {
			cursor, seen = record.Sequence, seen+1
		}
		return seen == sites
	})
}

func frozenReplicaIsDropped(title string) func(*testing.T, *testkit.PostgresServer, st.Place) {
	return func(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
		// BenchmarkAFrozenReplica holds this to the promised 5 s. A loaded machine gets more here.
		if waited := freezeInMidWrite(t, p, title); waited > 15*time.Second {
			t.Errorf("the other replica waited %v", waited)
		}
	}
}

// freezeInMidWrite freezes a replica as it sends a copy, and returns how long another waits for its
// locks and its claim. A long title keeps it from sending the whole statement.
func freezeInMidWrite(t testing.TB, p st.Place, title string) time.Duration {
	relay := testkit.NewRelay(t, p.URL)
	frozen, other := st.Place{URL: relay.URL}.Open(t), p.Open(t)
	page := st.PageAt(t, frozen, "https://a.test/soup", title)
	defer st.Claimed(frozen.DB.Claim(t.Context(), "page"))()
	hasFrozen, failed := relay.FreezeAt("Soup"), make(chan error, 1)
	go func() { failed <- st.KeepAll(t.Context(), frozen, page) }()
	<-hasFrozen
	began := time.Now()
	st.Must(other.Removals.OptOut(t.Context(), "a.test", ""))
	st.Claimed(other.DB.Claim(t.Context(), "page"))()
	waited := time.Since(began)
	relay.Thaw()
	testkit.Eventually(t, "the replica is back", func() bool { return frozen.DB.Current() == nil && frozen.Copies.Barred(page.URL) != nil })
	if err := <-failed; err == nil || len(frozen.Copies.Entries()) != 0 {
		t.Errorf("the frozen write gave %v, and left %d copies", err, len(frozen.Copies.Entries()))
	}
	return waited
}

func stalledDatabaseFailsWork(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	relay := testkit.NewRelay(t, p.URL)
	s := st.Place{URL: relay.URL}.Open(t)
	held, release, err := s.DB.Claim(t.Context(), "page")
	st.Check(t, err)
	defer release()
	relay.Freeze()
	began := time.Now()
	_, writeErr := s.Removals.Add(t.Context(), "", removals.Request{Domain: "a.test"}, false)
	_, readErr := s.Imports.All(t.Context(), "ann")
	for _, err := range []error{writeErr, readErr} {
		if refusal := recipe.AsRefusal(err); refusal == nil || refusal.Reason != recipe.Unavailable || !strings.Contains(refusal.Error(), "has not answered") {
			t.Errorf("got %v", refusal)
		}
	}
	<-held.Done()
	if st.Check(t, s.DB.Close()); time.Since(began) > 8*time.Second {
		t.Errorf("failing and closing took %v", time.Since(began))
	}
}

func committedWriteSucceeds(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	relay := testkit.NewRelay(t, p.URL)
	s := st.Place{URL: relay.URL}.Open(t)
	page := st.PageAt(t, s, "https://a.test/soup", "Soup")
	// A statement ends in a zero byte. The bare word is also in BEGIN's "READ COMMITTED".
	wasCut := relay.CutAt("COMMIT\x00")
	if entry, err := s.Copies.Keep(t.Context(), page); err != nil || entry.Title != "Soup" || !wasCut() {
		t.Errorf("with the answer to its commit lost: %v, and cut: %v", err, wasCut())
	}

	page = st.PageAt(t, s, "https://a.test/stew", "Stew")
	// Writers do not name this column, so only the reading of changes fails.
	testkit.RunSQL(t, p.URL, "ALTER TABLE larder_log RENAME COLUMN position TO broken")
	if entry, err := s.Copies.Keep(t.Context(), page); err != nil || entry.Title != "Stew" || s.DB.Current() == nil {
		t.Errorf("with the changes unreadable: %v, and current: %v", err, s.DB.Current())
	}
}

// countingIndex counts the profiles that it makes.
type countingIndex struct {
	st.TitleIndex
	made chan string
}

func (x *countingIndex) Profile(r *recipe.Recipe) string {
	x.made <- r.Title
	return x.TitleIndex.Profile(r)
}

func vocabulariesCoexist(t *testing.T, _ *testkit.PostgresServer, p st.Place) {
	ctx, made := t.Context(), make(chan string, 100)
	var replicas []*store.Store
	var indexes []*countingIndex
	for _, vocabulary := range []string{"old", "new"} {
		options, index := st.Options(""), &countingIndex{st.TitleIndex{Vocabulary: vocabulary}, made}
		options.Index = index
		replicas, indexes = append(replicas, st.Must(p.With(t, options))), append(indexes, index)
	}
	settle := func(id, title string) {
		t.Helper()
		for range 4 {
			for _, s := range replicas {
				st.Check(t, errors.Join(s.DB.CatchUp(ctx), s.Copies.Reprofile(ctx), s.Copies.NoteServed(ctx, id)))
			}
		}
		for _, index := range indexes {
			if profile, _ := index.Profiles.Load(id); profile != index.Vocabulary+" "+title {
				t.Errorf("%s has the profile %v", index.Vocabulary, profile)
			}
		}
	}
	entry := st.Keep(t, replicas[0], "https://a.test/soup", "Soup")
	settle(entry.ID, "Soup")
	changed := st.PageAt(t, replicas[1], entry.URL, "Stew")
	changed.Replaces = entry.ID
	st.Must(replicas[1].Copies.Keep(ctx, changed))
	if settle(entry.ID, "Stew"); len(made) != 4 {
		t.Errorf("two contents in two vocabularies were profiled %d times", len(made))
	}
}

func poolerIsRefused(t *testing.T, server *testkit.PostgresServer, p st.Place) {
	if _, err := (st.Place{URL: server.Pooler(t, p.URL, "transaction")}).With(t, st.Options("v1")); err == nil || !strings.Contains(err.Error(), "transaction pooler") {
		t.Errorf("in transaction mode: %v", err)
	}
	st.Keep(t, st.Place{URL: server.Pooler(t, p.URL, "session")}.Open(t), "https://a.test/soup", "Soup")
}

func restoredDumpIsNoticed(t *testing.T, server *testkit.PostgresServer, p st.Place) {
	restoreForgetsNothing(t, p, func(*store.Store) func() { return server.Dump(p.URL) })
}

func TestAStandbyIsRefusedUntilItIsPromoted(t *testing.T) {
	t.Parallel()
	server := testkit.StartPostgres(t)
	p := st.Place{URL: server.URL}
	s := p.Open(t)
	entry := st.Keep(t, s, "https://a.test/soup", "Soup")
	server.BecomeStandby()
	if _, err := p.With(t, st.Options("v1")); err == nil || !strings.Contains(err.Error(), "needs the primary") {
		t.Errorf("starting on a standby: %v", err)
	}
	if time.Sleep(time.Second); s.DB.Current() == nil {
		t.Error("a running replica took the standby for its database")
	}
	server.Promote()
	testkit.Eventually(t, "the replica is back", func() bool { return s.DB.Current() == nil })
	if _, readAt := s.Copies.Ruling(s.Copies.Entry(entry.ID)); time.Since(readAt) < day {
		t.Error("the standby may have missed a withdrawal, yet its robots.txt counts as fresh")
	}
}
