package store_test

import (
	"io"
	"os"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/store"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

// restoreForgetsNothing restores a backup from before a publisher changed its robots.txt. On PostgreSQL the replica keeps running.
func restoreForgetsNothing(t *testing.T, p st.Place, backUp func(*store.Store) (restore func())) {
	s, ctx := p.Open(t), t.Context()
	forbidden := st.Keep(t, s, "https://a.test/soup", "Soup")
	later := []string{st.Keep(t, s, "https://b.test/stew", "Stew").ID, st.Keep(t, s, "https://b.test/pie", "Pie").ID}
	restore := backUp(s)
	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /"), time.Now()))
	cursor := st.Must(s.Copies.Withdrawals(ctx, 0, 10))[0].Sequence

	if p.URL == "" {
		st.Check(t, s.DB.Close())
		restore()
		s = p.Open(t)
	} else {
		restore()
		testkit.Eventually(t, "the replica has the restored data", func() bool { return s.Copies.Entry(forbidden.ID) != nil && s.DB.Restored() != nil })
	}
	if restore := s.DB.Restored(); restore == nil || s.DB.Current() == nil {
		t.Fatal("the restore waits for nobody")
	}
	testkit.Eventually(t, "the restore is confirmed", func() bool { return s.DB.ConfirmRestore(ctx) == nil && s.DB.Current() == nil })
	if _, readAt := s.Copies.Ruling(s.Copies.Entry(forbidden.ID)); time.Since(readAt) < day {
		t.Error("the withdrawn copy would be served again")
	}
	st.Check(t, s.Copies.Withdraw(ctx, recipe.Gone, later...))
	if records := st.Must(s.Copies.Withdrawals(ctx, cursor, 10)); len(records) != len(later) {
		t.Errorf("an app's cursor finds %+v", records)
	}

	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 404, nil, time.Now()))
	st.Check(t, s.DB.Close())
	if s = p.Open(t); time.Since(s.Copies.Robots("https://a.test").ReadAt) > time.Hour || s.DB.Current() != nil {
		t.Error("a mere restart counted as another restore")
	}
}

func TestARestoredFolderReusesNoNumberAndTrustsNoRobotsTxt(t *testing.T) {
	p := st.Place{Dir: t.TempDir()}
	restoreForgetsNothing(t, p, func(s *store.Store) func() {
		backup, _, err := s.DB.Backup()
		st.Check(t, err)
		defer backup.Close()
		file := st.Must(io.ReadAll(backup))
		return func() { st.Check(t, os.WriteFile(p.File(), file, 0o600)) }
	})

	p = st.Place{Dir: t.TempDir()}
	restoreForgetsNothing(t, p, func(*store.Store) func() {
		snapshot := st.Must(os.ReadFile(p.File()))
		return func() {
			st.Check(t, os.WriteFile(p.File(), snapshot, 0o600))
			st.Must(store.Check(t.Context(), store.CheckOptions{Dir: p.Dir, Restored: true}))
		}
	})
}
