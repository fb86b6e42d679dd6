package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

// spoil changes a letter of each place in a stopped store's file that holds the text.
func spoil(t *testing.T, p st.Place, text string) {
	t.Helper()
	file := st.Must(os.ReadFile(p.File()))
	if !bytes.Contains(file, []byte(text)) {
		t.Fatalf("the file lacks %q", text)
	}
	st.Check(t, os.WriteFile(p.File(), bytes.ReplaceAll(file, []byte(text), []byte(text[:len(text)-1]+"#")), 0o600))
}

func namesTheRemedy(err error) bool {
	return err != nil && strings.Contains(err.Error(), "larder check")
}

func TestAFolderWhoseStoreHasGoneIsRefused(t *testing.T) {
	for name, lose := range map[string]func(string) error{"emptied": func(file string) error { return os.Truncate(file, 0) }, "deleted": os.Remove} {
		p := st.Place{Dir: t.TempDir()}
		st.Check(t, p.Open(t).DB.Close())
		st.Check(t, lose(p.File()))
		for range 2 {
			if _, err := p.With(t, st.Options("v1")); !errors.Is(err, kv.ErrDamaged) || !namesTheRemedy(err) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestADamagedCopyOrImportStopsNoOptOutListOrDeletion(t *testing.T) {
	p, ctx := st.Place{Dir: t.TempDir()}, t.Context()
	s := p.Open(t)
	for _, title := range []string{"Soup", "Stew", "Pie"} {
		st.Keep(t, s, "https://a.test/"+title, title)
		st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://a.test/"+title, title)))
		st.Must(st.SaveImports(ctx, s.Imports, "bob", st.RecipeAt("https://b.test/"+title, title)))
	}
	st.Check(t, s.DB.Close())
	spoil(t, p, "Stir the Soup")
	spoil(t, p, `"profile":"v1 Stew`)

	var log bytes.Buffer
	options := st.Options("v1")
	options.Log = slog.New(slog.NewTextHandler(&log, nil))
	s = st.Must(p.With(t, options))
	if list := st.Must(s.Imports.After(ctx, "bob", "", 10)); len(list) != 2 || !strings.Contains(log.String(), "larder check") {
		t.Errorf("%d imports are listed, and the log says %q", len(list), &log)
	}
	if effect := st.Must(s.Removals.OptOut(ctx, "a.test", "")); effect != (removals.Effect{Copies: 3, Imports: 3}) || len(st.Must(s.Copies.Withdrawals(ctx, 0, 10))) != 3 {
		t.Errorf("the opt-out took %+v", effect)
	}
	st.Check(t, errors.Join(s.Imports.DeleteAll(ctx, "bob"), st.Erase(ctx, s)))
	if folderHolds(t, p.Dir, "Stir the") {
		t.Error("damaged text outlived its removal")
	}
}

func TestWhatIsFoundDamagedCanBeFetchedAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, ctx := st.Place{Dir: t.TempDir()}, t.Context()
		s := p.Open(t)
		soup, stew := st.Keep(t, s, "https://a.test/soup", "Soup"), st.Keep(t, s, "https://b.test/stew", "Stew")
		st.Check(t, s.Copies.SaveRobots(ctx, "https://b.test", 200, []byte("forbid /private"), soup.KeptAt))
		st.Check(t, s.DB.Close())
		spoil(t, p, "Stir the Soup")
		spoil(t, p, "Zm9yYmlk") // "forbid", in base 64

		s = p.Open(t)
		go s.Run(ctx)
		_, err := s.Copies.Recipe(ctx, s.Copies.Entry(soup.ID))
		if _, readAt := s.Copies.Ruling(s.Copies.Entry(stew.ID)); !errors.Is(err, kv.ErrNotFound) || !readAt.IsZero() {
			t.Errorf("the damaged copy gave %v, and the damaged robots.txt was read at %v", err, readAt)
		}
		if synctest.Wait(); !s.Copies.RobotsSummary("https://b.test").ReadAt.IsZero() || st.Keep(t, s, soup.URL, "New Soup").Title != "New Soup" {
			t.Error("the damaged records are still in the way")
		}
		st.Check(t, s.Copies.SaveDoubtfulRobots(ctx, "https://b.test", 403, nil, soup.KeptAt, day))
		if file := s.Copies.Robots("https://b.test"); !file.ReadAt.IsZero() || file.Failure != recipe.RobotsUnreachable {
			t.Errorf("a doubtful answer took the place of the lost rules: %+v", file)
		}
	})
}

func TestADamagedOptOutStopsAllFetchingUntilItIsRepaired(t *testing.T) {
	for engine, p := range map[string]st.Place{"bbolt": {Dir: t.TempDir()}, "PostgreSQL": st.Databases(t)(t)} {
		s, ctx := p.Open(t), t.Context()
		other := st.Keep(t, s, "https://b.test/stew", "Stew")
		request := st.Must(s.Removals.Add(ctx, "", removals.Request{Domain: "a.test"}, false))
		st.Must(s.Removals.Decide(ctx, request.ID, removals.Decision{Status: removals.Approved}))
		if st.Check(t, s.DB.Close()); p.URL == "" {
			spoil(t, p, `{"domain":"a.test","at`)
		} else {
			testkit.RunSQL(t, p.URL, "UPDATE larder_state SET key = 'a.tesu' WHERE kind = 'opt_outs'")
		}

		s = p.Open(t)
		if refusal := s.Copies.Barred(other.URL); refusal == nil || !namesTheRemedy(refusal) || s.Coordination.RecordVisit(ctx, coordination.Visit{URL: other.URL}) == nil || s.Copies.Entry(other.ID) == nil {
			t.Errorf("%s: another site gets %v", engine, refusal)
		}
		st.Check(t, s.DB.Close())
		options := store.CheckOptions{Dir: p.Dir, Postgres: p.URL}
		if report := st.Must(store.Check(ctx, options)); !report.OptOutsInDoubt || !strings.Contains(fmt.Sprint(report.Faults), "opt_outs") {
			t.Errorf("%s: the check found %+v", engine, report)
		}
		options.Repair = true
		st.Must(store.Check(ctx, options))
		if s = p.Open(t); s.Copies.Barred(other.URL) != nil || s.Copies.Barred("https://a.test/soup").Reason != recipe.OptedOut {
			t.Errorf("%s: the repair did not bring the opt-out back", engine)
		}
	}
}

func TestAnOptOutThatIsLostForGoodWaitsForTheOperator(t *testing.T) {
	p, ctx := st.Place{Dir: t.TempDir()}, t.Context()
	s := p.Open(t)
	st.Must(s.Removals.OptOut(ctx, "a.test", ""))
	st.Check(t, s.DB.Close())
	spoil(t, p, `"domain":"a.test`)
	for _, trust := range []bool{false, false, true} {
		report := st.Must(store.Check(ctx, store.CheckOptions{Dir: p.Dir, Repair: true, TrustOptOuts: trust}))
		if s = p.Open(t); report.OptOutsInDoubt == trust || (s.Copies.Barred("https://b.test/") == nil) != trust {
			t.Errorf("with trust %v: %+v", trust, report)
		}
		st.Check(t, s.DB.Close())
	}
}

func TestPagesThatBreakWhileTheStoreRunsGiveErrorsAndNoPanic(t *testing.T) {
	p, ctx := st.Place{Dir: t.TempDir()}, t.Context()
	s := p.Open(t)
	entry := st.Keep(t, s, "https://a.test/soup", strings.Repeat("Soup ", 500))
	file := st.Must(os.OpenFile(p.File(), os.O_WRONLY, 0))
	defer file.Close()
	st.Must(file.WriteAt(make([]byte, 64*os.Getpagesize()), 2*int64(os.Getpagesize())))
	_, readErr := s.Copies.Content(ctx, entry.ID)
	_, _, backupErr := s.DB.Backup()
	for _, err := range []error{readErr, backupErr, st.Erase(ctx, s)} {
		if !namesTheRemedy(err) {
			t.Errorf("got %v", err)
		}
	}
}
