package store

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// restoreForgetsNothing restores a backup from before a publisher changed its robots.txt. On PostgreSQL the replica keeps running.
func restoreForgetsNothing(t *testing.T, p place, backUp func(*Store) (restore func())) {
	s, ctx := p.open(t), t.Context()
	forbidden := keep(t, s, "https://a.test/soup", "Soup")
	later := []string{keep(t, s, "https://b.test/stew", "Stew").ID, keep(t, s, "https://b.test/pie", "Pie").ID}
	restore := backUp(s)
	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /"), time.Now()))
	cursor := got(s.Copies.Withdrawals(ctx, 0, 10))[0].Sequence

	if p.url == "" {
		check(t, s.DB.Close())
		restore()
		s = p.open(t)
	} else {
		restore()
		testkit.Eventually(t, "the replica has the restored data", func() bool { return s.Copies.Entry(forbidden.ID) != nil && s.DB.Current() == nil })
	}
	if _, readAt := s.Copies.Ruling(s.Copies.Entry(forbidden.ID)); time.Since(readAt) < day {
		t.Error("the withdrawn copy would be served again")
	}
	check(t, s.Copies.Withdraw(ctx, recipe.Gone, later...))
	if records := got(s.Copies.Withdrawals(ctx, cursor, 10)); len(records) != len(later) {
		t.Errorf("an app's cursor finds %+v", records)
	}

	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 404, nil, time.Now()))
	check(t, s.DB.Close())
	if s = p.open(t); time.Since(s.Copies.Robots("https://a.test").ReadAt) > time.Hour {
		t.Error("a mere restart counted as another restore")
	}
}

func TestARestoredFolderReusesNoNumberAndTrustsNoRobotsTxt(t *testing.T) {
	p := place{dir: t.TempDir()}
	restoreForgetsNothing(t, p, func(s *Store) func() {
		backup, _, err := s.DB.Backup()
		check(t, err)
		defer backup.Close()
		file := got(io.ReadAll(backup))
		return func() { check(t, os.WriteFile(p.file(), file, 0o600)) }
	})

	p = place{dir: t.TempDir()}
	restoreForgetsNothing(t, p, func(*Store) func() {
		snapshot := got(os.ReadFile(p.file()))
		return func() {
			check(t, os.WriteFile(p.file(), snapshot, 0o600))
			got(Check(t.Context(), CheckOptions{Dir: p.dir, Restored: true}))
		}
	})
}

func (p place) file() string { return filepath.Join(p.dir, kv.FileName) }
