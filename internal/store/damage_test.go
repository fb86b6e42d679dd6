package store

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
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
	"larder/internal/testkit"
)

// spoil changes a letter of each place in a stopped store's file that holds the text.
func (p place) spoil(t *testing.T, text string) {
	t.Helper()
	file := got(os.ReadFile(p.file()))
	if !bytes.Contains(file, []byte(text)) {
		t.Fatalf("the file lacks %q", text)
	}
	check(t, os.WriteFile(p.file(), bytes.ReplaceAll(file, []byte(text), []byte(text[:len(text)-1]+"#")), 0o600))
}

func namesTheRemedy(err error) bool {
	return err != nil && strings.Contains(err.Error(), "larder check")
}

func TestAFolderWhoseStoreHasGoneIsRefused(t *testing.T) {
	for name, lose := range map[string]func(string) error{"emptied": func(file string) error { return os.Truncate(file, 0) }, "deleted": os.Remove} {
		p := place{dir: t.TempDir()}
		check(t, p.open(t).DB.Close())
		check(t, lose(p.file()))
		for range 2 {
			if _, err := p.try(t, "v1"); !errors.Is(err, kv.ErrDamaged) || !namesTheRemedy(err) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestADamagedCopyOrImportStopsNoOptOutListOrDeletion(t *testing.T) {
	p, ctx := place{dir: t.TempDir()}, t.Context()
	s := p.open(t)
	for _, title := range []string{"Soup", "Stew", "Pie"} {
		keep(t, s, "https://a.test/"+title, title)
		got(s.Imports.Save(ctx, "ann", recipeAt("https://a.test/"+title, title)))
		got(s.Imports.Save(ctx, "bob", recipeAt("https://b.test/"+title, title)))
	}
	check(t, s.DB.Close())
	p.spoil(t, "Stir the Soup")
	p.spoil(t, `"profile":"v1 Stew`)

	var log bytes.Buffer
	options := optionsOf("v1")
	options.Log = slog.New(slog.NewTextHandler(&log, nil))
	s = got(p.with(t, options))
	if list := got(s.Imports.After(ctx, "bob", "", 10)); len(list) != 2 || !strings.Contains(log.String(), "larder check") {
		t.Errorf("%d imports are listed, and the log says %q", len(list), &log)
	}
	if effect := got(s.Removals.OptOut(ctx, "a.test", "")); effect != (removals.Effect{Copies: 3, Imports: 3}) || len(got(s.Copies.Withdrawals(ctx, 0, 10))) != 3 {
		t.Errorf("the opt-out took %+v", effect)
	}
	check(t, errors.Join(s.Imports.DeleteAll(ctx, "bob"), s.DB.Erase(ctx)))
	if folderHolds(t, p.dir, "Stir the") {
		t.Error("damaged text outlived its removal")
	}
}

func TestWhatIsFoundDamagedCanBeFetchedAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, ctx := place{dir: t.TempDir()}, t.Context()
		s := p.open(t)
		soup, stew := keep(t, s, "https://a.test/soup", "Soup"), keep(t, s, "https://b.test/stew", "Stew")
		check(t, s.Copies.SaveRobots(ctx, "https://b.test", 200, []byte("forbid /private"), soup.KeptAt))
		check(t, s.DB.Close())
		p.spoil(t, "Stir the Soup")
		p.spoil(t, "Zm9yYmlk") // "forbid", in base 64

		s = p.open(t)
		go s.Run(ctx)
		_, err := s.Copies.Recipe(ctx, s.Copies.Entry(soup.ID))
		if _, readAt := s.Copies.Ruling(s.Copies.Entry(stew.ID)); !errors.Is(err, kv.ErrNotFound) || !readAt.IsZero() {
			t.Errorf("the damaged copy gave %v, and the damaged robots.txt was read at %v", err, readAt)
		}
		if synctest.Wait(); !s.Copies.RobotsSummary("https://b.test").ReadAt.IsZero() || keep(t, s, soup.URL, "New Soup").Title != "New Soup" {
			t.Error("the damaged records are still in the way")
		}
		check(t, s.Copies.SaveDoubtfulRobots(ctx, "https://b.test", 403, nil, soup.KeptAt, day))
		if file := s.Copies.Robots("https://b.test"); !file.ReadAt.IsZero() || file.Failure != recipe.RobotsUnreachable {
			t.Errorf("a doubtful answer took the place of the lost rules: %+v", file)
		}
	})
}

func TestADamagedOptOutStopsAllFetchingUntilItIsRepaired(t *testing.T) {
	for engine, p := range map[string]place{"bbolt": {dir: t.TempDir()}, "PostgreSQL": databases(t)(t)} {
		s, ctx := p.open(t), t.Context()
		other := keep(t, s, "https://b.test/stew", "Stew")
		request := got(s.Removals.Add(ctx, "", removals.Request{Domain: "a.test"}, false))
		got(s.Removals.Decide(ctx, request.ID, removals.Decision{Status: removals.Approved}))
		if check(t, s.DB.Close()); p.url == "" {
			p.spoil(t, `{"domain":"a.test","at`)
		} else {
			testkit.RunSQL(t, p.url, "UPDATE larder_state SET key = 'a.tesu' WHERE kind = 'opt_outs'")
		}

		s = p.open(t)
		if refusal := s.Copies.Barred(other.URL); refusal == nil || !namesTheRemedy(refusal) || s.Coordination.RecordVisit(ctx, coordination.Visit{URL: other.URL}) == nil || s.Copies.Entry(other.ID) == nil {
			t.Errorf("%s: another site gets %v", engine, refusal)
		}
		check(t, s.DB.Close())
		options := CheckOptions{Dir: p.dir, Postgres: p.url}
		if report := got(Check(ctx, options)); !report.OptOutsInDoubt || !strings.Contains(fmt.Sprint(report.Faults), "opt_outs") {
			t.Errorf("%s: the check found %+v", engine, report)
		}
		options.Repair = true
		got(Check(ctx, options))
		if s = p.open(t); s.Copies.Barred(other.URL) != nil || s.Copies.Barred("https://a.test/soup").Reason != recipe.OptedOut {
			t.Errorf("%s: the repair did not bring the opt-out back", engine)
		}
	}
}

func TestAnOptOutThatIsLostForGoodWaitsForTheOperator(t *testing.T) {
	p, ctx := place{dir: t.TempDir()}, t.Context()
	s := p.open(t)
	got(s.Removals.OptOut(ctx, "a.test", ""))
	check(t, s.DB.Close())
	p.spoil(t, `"domain":"a.test`)
	for _, trust := range []bool{false, false, true} {
		report := got(Check(ctx, CheckOptions{Dir: p.dir, Repair: true, TrustOptOuts: trust}))
		if s = p.open(t); report.OptOutsInDoubt == trust || (s.Copies.Barred("https://b.test/") == nil) != trust {
			t.Errorf("with trust %v: %+v", trust, report)
		}
		check(t, s.DB.Close())
	}
}

func TestPagesThatBreakWhileTheStoreRunsGiveErrorsAndNoPanic(t *testing.T) {
	p, ctx := place{dir: t.TempDir()}, t.Context()
	s := p.open(t)
	entry := keep(t, s, "https://a.test/soup", strings.Repeat("Soup ", 500))
	file := got(os.OpenFile(p.file(), os.O_WRONLY, 0))
	defer file.Close()
	got(file.WriteAt(make([]byte, 64*os.Getpagesize()), 2*int64(os.Getpagesize())))
	_, readErr := s.Copies.Content(ctx, entry.ID)
	_, _, backupErr := s.DB.Backup()
	for _, err := range []error{readErr, backupErr, s.DB.Erase(ctx)} {
		if !namesTheRemedy(err) {
			t.Errorf("got %v", err)
		}
	}
}
