package store_test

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
	st "larder/internal/store/storetest"
)

func folderHolds(t *testing.T, dir, text string) bool {
	t.Helper()
	for _, file := range st.Must(os.ReadDir(dir)) {
		if bytes.Contains(st.Must(os.ReadFile(filepath.Join(dir, file.Name()))), []byte(text)) {
			return true
		}
	}
	return false
}

func TestASecondProcessIsToldAtOnce(t *testing.T) {
	p := st.Place{Dir: t.TempDir()}
	st.Check(t, st.Erase(t.Context(), p.Open(t)))
	if _, err := p.With(t, st.Options("v1")); err == nil || !strings.Contains(err.Error(), "in use by another Larder process") {
		t.Errorf("got %v", err)
	}
}

func TestTheStoreIsBackloggedWhileWritesQueueForOverASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := st.Place{Dir: t.TempDir()}.Open(t)
		for range 3 {
			go func() {
				st.Check(t, s.DB.Write(t.Context(), kv.Under(), func(*kv.Tx) { time.Sleep(time.Second) }))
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
	p := st.Place{Dir: t.TempDir()}
	s := p.Open(t)
	st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Check(t, s.DB.Close())
	st.Check(t, os.Truncate(filepath.Join(p.Dir, kv.FileName), 4*int64(os.Getpagesize())))
	if _, err := p.With(t, st.Options("v1")); err == nil || !strings.Contains(err.Error(), "larder.db is cut short") {
		t.Errorf("got %v", err)
	}
}

func TestAnOptOutIsErasedAtOnceAndOtherWithdrawalsWithinADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := st.Place{Dir: t.TempDir()}
		s := p.Open(t)
		st.Keep(t, s, "https://a.test/soup", "Soup")
		stew := st.Keep(t, s, "https://b.test/stew", "Stew")
		st.Keep(t, s, "https://b.test/pie", "Pie")
		go s.Run(t.Context())

		st.Must(s.Removals.OptOut(t.Context(), "a.test", ""))
		if synctest.Wait(); folderHolds(t, p.Dir, "Stir the Soup") || !folderHolds(t, p.Dir, "Stir the Stew") {
			t.Error("after the opt-out, grep must find only the other site")
		}
		st.Check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, stew.ID))
		time.Sleep(day)
		if synctest.Wait(); folderHolds(t, p.Dir, "Stir the Stew") || !folderHolds(t, p.Dir, "Stir the Pie") {
			t.Error("a day after the withdrawal, grep must find only the other copy")
		}
	})
}

func TestAnErasureThatACrashCutShortIsFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := st.Place{Dir: t.TempDir()}
		s := p.Open(t)
		st.Keep(t, s, "https://a.test/soup", "Soup")
		st.Check(t, os.WriteFile(filepath.Join(p.Dir, kv.FileName+".half.compacting"), st.Must(os.ReadFile(filepath.Join(p.Dir, kv.FileName))), 0o600))
		st.Must(s.Removals.OptOut(t.Context(), "a.test", ""))
		st.Check(t, s.DB.Close())

		s = p.Open(t)
		go s.Run(t.Context())
		if synctest.Wait(); folderHolds(t, p.Dir, "Stir the Soup") {
			t.Error("the steps are still in the folder")
		}
	})
}

func TestCompactionLosesNoWriteAndFailsNoRead(t *testing.T) {
	p := st.Place{Dir: t.TempDir()}
	s := p.Open(t)
	first := st.Keep(t, s, "https://a.test/first", "First")
	busy, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	workers.Go(func() {
		for busy.Err() == nil {
			if err := st.Erase(t.Context(), s); err != nil {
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
		if entry := st.Keep(t, s, fmt.Sprint("https://a.test/", i), fmt.Sprint("Soup ", i, strings.Repeat(" and more", 300))); i%2 == 0 {
			st.Check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, entry.ID))
		}
	}
	stop()
	workers.Wait()
	st.Check(t, s.DB.Close())
	s = p.Open(t)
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
	p, restored := st.Place{Dir: t.TempDir()}, st.Place{Dir: t.TempDir()}
	s := p.Open(t)
	kept := st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Check(t, s.Copies.Withdraw(t.Context(), recipe.Gone, st.Keep(t, s, "https://a.test/stew", "Stew").ID))
	backup, size, err := s.DB.Backup()
	st.Check(t, err)
	defer backup.Close()
	st.Keep(t, s, "https://a.test/later", "Later")
	file := st.Must(io.ReadAll(backup))
	st.Check(t, os.WriteFile(filepath.Join(restored.Dir, kv.FileName), file, 0o600))
	if int64(len(file)) != size || folderHolds(t, restored.Dir, "Stir the Stew") || len(st.Must(os.ReadDir(p.Dir))) != 2 {
		t.Errorf("%d of %d bytes; it must hold nothing withdrawn and leave no file behind", len(file), size)
	}
	s = restored.Open(t)
	st.Check(t, s.DB.ConfirmRestore(t.Context()))
	if st.Keep(t, s, "https://a.test/new", "New"); len(s.Copies.Entries()) != 2 || st.Must(s.Copies.Content(t.Context(), kept.ID)).Recipe.Title != "Soup" {
		t.Errorf("restored: %+v", s.Copies.Entries())
	}
}
