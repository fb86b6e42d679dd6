package store

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
)

func folderHolds(t *testing.T, dir, text string) bool {
	t.Helper()
	for _, file := range got(os.ReadDir(dir)) {
		if bytes.Contains(got(os.ReadFile(filepath.Join(dir, file.Name()))), []byte(text)) {
			return true
		}
	}
	return false
}

func TestASecondProcessIsToldAtOnce(t *testing.T) {
	p := place{dir: t.TempDir()}
	check(t, p.open(t).DB.Erase(t.Context()))
	if _, err := p.try(t, "v1"); err == nil || !strings.Contains(err.Error(), "in use by another Larder process") {
		t.Errorf("got %v", err)
	}
}

func TestTheStoreIsBackloggedWhileWritesQueueForOverASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := place{dir: t.TempDir()}.open(t)
		for range 3 {
			go func() {
				check(t, s.DB.Write(t.Context(), kv.Under(), func(*kv.Tx) { time.Sleep(time.Second) }))
			}()
		}
		for _, step := range []struct {
			after time.Duration
			want  bool
		}{{900 * time.Millisecond, false}, {200 * time.Millisecond, true}, {2 * time.Second, false}} {
			if time.Sleep(step.after); s.DB.Backlogged() != step.want {
				t.Errorf("%+v", step)
			}
		}
	})
}

func TestAFileThatIsCutShortIsRefusedByName(t *testing.T) {
	p := place{dir: t.TempDir()}
	s := p.open(t)
	keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.DB.Close())
	check(t, os.Truncate(filepath.Join(p.dir, kv.FileName), 4*int64(os.Getpagesize())))
	if _, err := p.try(t, "v1"); err == nil || !strings.Contains(err.Error(), "larder.db is cut short") {
		t.Errorf("got %v", err)
	}
}

func TestAnOptOutIsErasedAtOnceAndOtherWithdrawalsWithinADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := place{dir: t.TempDir()}
		s := p.open(t)
		keep(t, s, "https://a.test/soup", "Soup")
		stew := keep(t, s, "https://b.test/stew", "Stew")
		keep(t, s, "https://b.test/pie", "Pie")
		go s.Run(t.Context())

		got(s.Removals.OptOut(t.Context(), "a.test", ""))
		if synctest.Wait(); folderHolds(t, p.dir, "Stir the Soup") || !folderHolds(t, p.dir, "Stir the Stew") {
			t.Error("after the opt-out, grep must find only the other site")
		}
		check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, stew.ID))
		time.Sleep(day)
		if synctest.Wait(); folderHolds(t, p.dir, "Stir the Stew") || !folderHolds(t, p.dir, "Stir the Pie") {
			t.Error("a day after the withdrawal, grep must find only the other copy")
		}
	})
}

func TestAnErasureThatACrashCutShortIsFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := place{dir: t.TempDir()}
		s := p.open(t)
		keep(t, s, "https://a.test/soup", "Soup")
		check(t, os.WriteFile(filepath.Join(p.dir, kv.FileName+".half.compacting"), got(os.ReadFile(filepath.Join(p.dir, kv.FileName))), 0o600))
		got(s.Removals.OptOut(t.Context(), "a.test", ""))
		check(t, s.DB.Close())

		s = p.open(t)
		go s.Run(t.Context())
		if synctest.Wait(); folderHolds(t, p.dir, "Stir the Soup") {
			t.Error("the steps are still in the folder")
		}
	})
}

func TestCompactionLosesNoWriteAndFailsNoRead(t *testing.T) {
	p := place{dir: t.TempDir()}
	s := p.open(t)
	first := keep(t, s, "https://a.test/first", "First")
	busy, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	workers.Go(func() {
		for busy.Err() == nil {
			if err := s.DB.Erase(t.Context()); err != nil {
				t.Error(err)
			}
		}
	})
	workers.Go(func() {
		for busy.Err() == nil {
			if _, err := s.Copies.Content(t.Context(), first.ID); err != nil {
				t.Error(err)
			}
		}
	})
	const writes = 600
	for i := range writes {
		if entry := keep(t, s, fmt.Sprint("https://a.test/", i), fmt.Sprint("Soup ", i, strings.Repeat(" and more", 300))); i%2 == 0 {
			check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, entry.ID))
		}
	}
	stop()
	workers.Wait()
	check(t, s.DB.Close())
	s = p.open(t)
	if held := len(s.Copies.Entries()); held != 1+writes/2 {
		t.Errorf("%d copies are left", held)
	}
	for _, entry := range s.Copies.Entries() {
		if content, err := s.Copies.Content(t.Context(), entry.ID); err != nil || content.Recipe.Source.URL != entry.URL {
			t.Fatalf("the copy of %s holds %q: %v", entry.URL, content.Recipe.Source.URL, err)
		}
	}
}

func TestABackupRestoresAndHoldsNothingWithdrawn(t *testing.T) {
	p, restored := place{dir: t.TempDir()}, place{dir: t.TempDir()}
	s := p.open(t)
	kept := keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, keep(t, s, "https://a.test/stew", "Stew").ID))
	backup, size, err := s.DB.Backup()
	check(t, err)
	defer backup.Close()
	keep(t, s, "https://a.test/later", "Later")
	file := got(io.ReadAll(backup))
	check(t, os.WriteFile(filepath.Join(restored.dir, kv.FileName), file, 0o600))
	if int64(len(file)) != size || folderHolds(t, restored.dir, "Stir the Stew") || len(got(os.ReadDir(p.dir))) != 2 {
		t.Errorf("%d of %d bytes; it must hold nothing withdrawn and leave no file behind", len(file), size)
	}
	s = restored.open(t)
	if keep(t, s, "https://a.test/new", "New"); len(s.Copies.Entries()) != 2 || got(s.Copies.Content(t.Context(), kept.ID)).Recipe.Title != "Soup" {
		t.Errorf("restored: %+v", s.Copies.Entries())
	}
}
