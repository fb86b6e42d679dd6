package cache

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/store/kv"
)

var contract = map[string]func(*testing.T, place){
	"a copy outlives the process":               copyOutlivesTheProcess,
	"a refreshed copy keeps its id":             refreshKeepsTheID,
	"a withdrawal is whole and final":           withdrawalIsWholeAndFinal,
	"robots.txt acts on kept copies":            robotsActOnCopies,
	"an opt-out covers subdomains and imports":  optOutCoversAll,
	"imports belong to one user":                importsAreOneUsers,
	"quotas and turns are atomic":               quotasAndTurnsAreAtomic,
	"a claim has one holder":                    claimHasOneHolder,
	"a failed operation changes nothing":        failureChangesNothing,
	"a new vocabulary profiles copies anew":     newVocabularyReprofiles,
	"a newer format is refused":                 newerFormatIsRefused,
	"large ranges are read whole and in order":  largeRangesAreWhole,
	"memories and old records run out, no more": oldRecordsRunOut,
	"typed searches push out no dish":           typedSearchesPushOutNoDish,
	"an older extractor's copy is read afresh":  olderExtractorLosesValidators,
	"a preview counts what a removal takes":     previewCountsWhatRemovalTakes,
}

func TestContractOnBolt(t *testing.T) {
	for name, test := range contract {
		t.Run(name, func(t *testing.T) { test(t, place{dir: t.TempDir()}) })
	}
}

func TestContractOnPostgres(t *testing.T) {
	database := databases(t)
	for name, test := range contract {
		t.Run(name, func(t *testing.T) { test(t, database(t)) })
	}
}

func copyOutlivesTheProcess(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	entry := keep(t, s, "https://a.test/soup", "Soup \x00 <b>")
	check(t, s.Attach(ctx, entry.ID, "soup"))
	if again := keep(t, s, entry.URL, "Other"); again.ID != entry.ID || again.Title != entry.Title {
		t.Errorf("a second fetch gave %+v", again)
	}
	check(t, s.Close())

	s = p.open(t)
	found := s.EntriesFor("soup")
	if len(found) != 1 || s.EntryAt(entry.URL) != found[0] || profileIn(s, entry.ID) != "v1 "+entry.Title {
		t.Fatalf("after a restart: %+v", found)
	}
	if r := got(s.Recipe(ctx, found[0])); r.ID != entry.ID || r.Steps[0].Text != "Stir the "+entry.Title {
		t.Errorf("read back %+v", r)
	}
}

func refreshKeepsTheID(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	old := keep(t, s, "https://a.test/soup", "Soup")
	got(s.Recipe(ctx, old))
	moved := pageAt(t, s, "https://a.test/new-soup", "Better Soup")
	moved.Replaces = old.ID
	entry := got(s.Keep(ctx, moved))
	if entry.ID != old.ID || s.EntryAt(old.URL) != nil || got(s.Recipe(ctx, entry)).Title != "Better Soup" {
		t.Errorf("refreshed to %+v", entry)
	}
	if other := keep(t, s, old.URL, "Stew"); other.ID == old.ID {
		t.Error("a new page at the old URL took the moved copy's id")
	}
}

func withdrawalIsWholeAndFinal(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	inFlight := pageAt(t, s, "https://a.test/soup", "Soup")
	entry := keep(t, s, inFlight.URL, "Soup")
	check(t, s.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("picture")))
	token := s.Entry(entry.ID).Thumbnail
	check(t, s.Withdraw(ctx, recipe.Gone, entry.ID, "no such id"))
	check(t, errors.Join(s.Attach(ctx, entry.ID, "soup"), s.NoteServed(ctx, entry.ID), s.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("late"))))

	_, noContent := s.Content(ctx, entry.ID)
	_, noThumbnail := s.Thumbnail(ctx, token)
	if s.Entry(entry.ID) != nil || profileIn(s, entry.ID) != nil || !errors.Is(noContent, ErrNotFound) || !errors.Is(noThumbnail, ErrNotFound) {
		t.Errorf("something is left: content %v, thumbnail %v", noContent, noThumbnail)
	}
	if records := got(s.Withdrawals(ctx, 0, 10)); len(records) != 1 || records[0].Reason != recipe.Gone || records[0].Source.URL != entry.URL {
		t.Errorf("records: %+v", records)
	}
	if _, err := s.Keep(ctx, inFlight); reasonOf(err) != recipe.Gone {
		t.Errorf("the fetch in flight gave %v", err)
	}
	if !s.Erasing() {
		t.Error("no erasure is due")
	}
	if check(t, s.Erase(ctx)); s.Erasing() {
		t.Error("an erasure is still due")
	}
}

func robotsActOnCopies(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	private, public := keep(t, s, "https://a.test/private/soup", "Soup"), keep(t, s, "https://a.test/stew", "Stew")
	elsewhere := keep(t, s, "https://a.test:8443/private/soup", "Soup")
	inFlight := pageAt(t, s, "https://a.test/private/pie", "Pie")
	check(t, s.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /private"), time.Now()))
	if _, err := s.Keep(ctx, inFlight); reasonOf(err) != recipe.RobotsDisallowed || got(s.Withdrawn(ctx, private.ID)).Reason != recipe.RobotsDisallowed {
		t.Errorf("the fetch in flight gave %v", err)
	}
	check(t, s.SaveRobots(ctx, "https://a.test", 200, []byte("no steps"), time.Now()))
	if got(s.Content(ctx, public.ID)).Recipe.HasSteps || !got(s.Content(ctx, elsewhere.ID)).Recipe.HasSteps {
		t.Error("the steps must go from this origin's copies, and only those")
	}
	check(t, s.SaveRobotsFailure(ctx, "https://a.test", recipe.Refuse(recipe.RobotsUnreachable, "Down.")))
	if file := s.Robots("https://a.test"); string(file.Body) != "no steps" || file.FailingSince.IsZero() {
		t.Errorf("after a failure: %+v", file)
	}
}

func optOutCoversAll(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	keep(t, s, "https://a.test/soup", "Soup")
	keep(t, s, "http://blog.a.test/stew", "Stew")
	stranger := keep(t, s, "https://aa.test/pie", "Pie")
	saved := got(s.SaveImports(ctx, "ann", recipeAt("https://www.a.test/tart", "Tart")))[0]
	inFlight := pageAt(t, s, "https://a.test/pie", "Pie")

	want := Effect{Copies: 2, Imports: 1}
	if preview, effect := got(s.Preview(ctx, "a.test", nil)), got(s.OptOut(ctx, "a.test", "")); preview != want || effect != want {
		t.Errorf("preview %+v, effect %+v", preview, effect)
	}
	if left := s.Entries(); len(left) != 1 || left[0].ID != stranger.ID {
		t.Errorf("left: %+v", left)
	}
	if cut := got(s.Import(ctx, "ann", saved.Recipe.ID)); !cut.Removed || cut.Recipe.Title != "Tart" || cut.Recipe.Ingredients != nil || cut.Recipe.Steps != nil {
		t.Errorf("the import is %+v", cut)
	}
	_, keepErr := s.Keep(ctx, inFlight)
	_, importErr := s.SaveImports(ctx, "ann", saved.Recipe)
	for _, err := range []error{keepErr, importErr, s.RecordVisit(ctx, Visit{URL: "https://x.y.a.test/robots.txt"})} {
		if reasonOf(err) != recipe.OptedOut {
			t.Errorf("after the opt-out: %v", err)
		}
	}
	if check(t, s.LiftOptOut(ctx, "a.test")); s.Barred(inFlight.URL) != nil {
		t.Error("still barred after lifting")
	}
}

func importsAreOneUsers(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	first := got(s.SaveImports(ctx, "ann", recipeAt("https://a.test/1", "One"), recipeAt("https://a.test/2", "Two")))[0]
	got(s.SaveImports(ctx, "anne", recipeAt("https://a.test/1", "One")))
	if again := got(s.SaveImports(ctx, "ann", recipeAt("https://a.test/1", "Uno")))[0]; again.Recipe.ID != first.Recipe.ID {
		t.Error("saving again made a new import")
	}
	if _, err := s.Import(ctx, "anne", first.Recipe.ID); !errors.Is(err, ErrNotFound) || !errors.Is(s.DeleteImport(ctx, "anne", first.Recipe.ID), ErrNotFound) {
		t.Errorf("another user got %v", err)
	}
	if len(got(s.Imports(ctx, "ann"))) != 2 || len(s.Entries()) != 0 {
		t.Error("want two imports and no copy")
	}
	if check(t, s.DeleteImports(ctx, "ann")); len(got(s.Imports(ctx, "ann"))) != 0 || len(got(s.Imports(ctx, "anne"))) != 1 {
		t.Error("deleting all must take one user's, and only those")
	}
}

func quotasAndTurnsAreAtomic(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	increment := func(state []byte, _ time.Time) ([]byte, error) {
		count, _ := strconv.Atoi(string(state))
		return []byte(strconv.Itoa(count + 1)), nil
	}
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			_ = s.RecordVisit(ctx, Visit{URL: "https://a.test/", Agent: "bot", Quota: Quota{Name: "a", Limit: 7, Period: time.Hour}})
			_ = s.UpdateTurn(ctx, "a.test", increment)
		})
	}
	callers.Wait()
	if days := got(s.VisitsTo(ctx, "a.test")); len(days) == 0 || len(days) == 1 && days[0].ByAgent["bot"] != 7 {
		t.Errorf("visits: %+v", days)
	}
	check(t, s.UpdateTurn(ctx, "a.test", func(state []byte, _ time.Time) ([]byte, error) {
		if string(state) != "20" {
			t.Errorf("20 increments gave %s", state)
		}
		return nil, nil
	}))
}

func claimHasOneHolder(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	release := got(s.Claim(ctx, "page"))
	if _, ok, err := s.TryClaim(ctx, "page"); ok || err != nil {
		t.Errorf("a second claim: %v, %v", ok, err)
	}
	got(s.Claim(ctx, "other page"))()
	release()
	got(s.Claim(ctx, "page"))()
}

func failureChangesNothing(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	got(s.OptOut(ctx, "b.test", ""))
	good := pageAt(t, s, "https://a.test/soup", "Soup")
	_, importErr := s.SaveImports(ctx, "ann", good.Content.Recipe, recipeAt("https://b.test/", "Barred"))
	if keepErr := s.KeepAll(ctx, good, Page{URL: "https://b.test/"}); importErr == nil || keepErr == nil {
		t.Fatal("a barred page was taken")
	}
	if len(got(s.Imports(ctx, "ann"))) != 0 || len(s.Entries()) != 0 || len(got(s.EntriesOf(ctx, "a.test"))) != 0 {
		t.Error("half was saved")
	}
}

func newVocabularyReprofiles(t *testing.T, p place) {
	s := p.open(t)
	entry := keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.Close())
	s = got(p.try(t, "v2"))
	defer s.Close()
	if profile := profileIn(s, entry.ID); profile != "v2 Soup" {
		t.Errorf("the profile is %v", profile)
	}
}

func newerFormatIsRefused(t *testing.T, p place) {
	s := p.open(t)
	check(t, s.db.Write(t.Context(), kv.Everything(), func(tx *kv.Tx) { kv.Counters.Put(tx, "format", kv.Format+1) }))
	if reasonOf(s.Current()) != recipe.Unavailable || s.Remember(t.Context(), "page", Memory{}) == nil {
		t.Error("a running server goes on with data that a newer one has upgraded")
	}
	check(t, s.Close())
	if _, err := p.try(t, "v1"); err == nil || !strings.Contains(err.Error(), "run a newer Larder") {
		t.Errorf("opening gave %v", err)
	}
}

func largeRangesAreWhole(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	const scanPage = 1000
	pages := make([]Page, scanPage+50)
	for i := range pages {
		pages[i] = pageAt(t, s, fmt.Sprintf("https://a.test/%04d", i), "Soup")
	}
	check(t, s.KeepAll(ctx, pages...))
	held := got(s.EntriesOf(ctx, "a.test"))
	for i, page := range pages {
		if len(held) != len(pages) || held[i].URL != page.URL {
			t.Fatalf("%d entries, differing at %d", len(held), i)
		}
	}
	check(t, s.WithdrawOrigin(ctx, "https://a.test", recipe.RobotsUnreachable))
	if records := got(s.Withdrawals(ctx, scanPage, 20)); len(records) != 20 || records[0].Sequence != scanPage+1 || len(s.Holdings()) != 0 {
		t.Errorf("records: %+v", records)
	}
}

func oldRecordsRunOut(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	longAgo := time.Now().Add(-2 * VisitDays * day)
	keep(t, s, "https://held.test/soup", "Soup")
	check(t, errors.Join(
		s.Remember(ctx, "old", Memory{Until: longAgo}), s.Remember(ctx, "new", Memory{Until: time.Now().Add(time.Hour)}),
		s.SaveRobots(ctx, "https://held.test", 200, nil, longAgo), s.SaveRobots(ctx, "https://idle.test", 200, nil, longAgo),
		s.prune(ctx)))
	if s.Recall("old") != nil || s.Recall("new") == nil || s.Robots("https://idle.test") != nil || s.Robots("https://held.test") == nil {
		t.Error("the wrong records were pruned")
	}
}
