package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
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
	check(t, s.Copies.Attach(ctx, entry.ID, "soup"))
	if again := keep(t, s, entry.URL, "Other"); again.ID != entry.ID || again.Title != entry.Title {
		t.Errorf("a second fetch gave %+v", again)
	}
	check(t, s.DB.Close())

	s = p.open(t)
	found := s.Copies.EntriesFor("soup")
	if len(found) != 1 || s.Copies.EntryAt(entry.URL) != found[0] || profileIn(s, entry.ID) != "v1 "+entry.Title {
		t.Fatalf("after a restart: %+v", found)
	}
	if r := got(s.Copies.Recipe(ctx, found[0])); r.ID != entry.ID || r.Steps[0].Text != "Stir the "+entry.Title {
		t.Errorf("read back %+v", r)
	}
}

func refreshKeepsTheID(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	old := keep(t, s, "https://a.test/soup", "Soup")
	got(s.Copies.Recipe(ctx, old))
	moved := pageAt(t, s, "https://a.test/new-soup", "Better Soup")
	moved.Replaces = old.ID
	entry := got(s.Copies.Keep(ctx, moved))
	if entry.ID != old.ID || s.Copies.EntryAt(old.URL) != nil || got(s.Copies.Recipe(ctx, entry)).Title != "Better Soup" {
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
	check(t, s.Copies.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("picture")))
	token := s.Copies.Entry(entry.ID).Thumbnail
	check(t, s.Copies.Withdraw(ctx, recipe.Gone, entry.ID, "no such id"))
	check(t, errors.Join(s.Copies.Attach(ctx, entry.ID, "soup"), s.Copies.NoteServed(ctx, entry.ID), s.Copies.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("late"))))

	_, noContent := s.Copies.Content(ctx, entry.ID)
	_, noThumbnail := s.Copies.Thumbnail(ctx, token)
	if s.Copies.Entry(entry.ID) != nil || profileIn(s, entry.ID) != nil || !errors.Is(noContent, kv.ErrNotFound) || !errors.Is(noThumbnail, kv.ErrNotFound) {
		t.Errorf("something is left: content %v, thumbnail %v", noContent, noThumbnail)
	}
	if records := got(s.Copies.Withdrawals(ctx, 0, 10)); len(records) != 1 || records[0].Reason != recipe.Gone || records[0].Source.URL != entry.URL {
		t.Errorf("records: %+v", records)
	}
	if _, err := s.Copies.Keep(ctx, inFlight); reasonOf(err) != recipe.Gone {
		t.Errorf("the fetch in flight gave %v", err)
	}
	if !s.DB.Erasing() {
		t.Error("no erasure is due")
	}
	if check(t, s.DB.Erase(ctx)); s.DB.Erasing() {
		t.Error("an erasure is still due")
	}
}

func robotsActOnCopies(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	private, public := keep(t, s, "https://a.test/private/soup", "Soup"), keep(t, s, "https://a.test/stew", "Stew")
	elsewhere := keep(t, s, "https://a.test:8443/private/soup", "Soup")
	inFlight := pageAt(t, s, "https://a.test/private/pie", "Pie")
	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /private"), time.Now()))
	if _, err := s.Copies.Keep(ctx, inFlight); reasonOf(err) != recipe.RobotsDisallowed || got(s.Copies.Withdrawn(ctx, private.ID)).Reason != recipe.RobotsDisallowed {
		t.Errorf("the fetch in flight gave %v", err)
	}
	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("no steps"), time.Now()))
	if got(s.Copies.Content(ctx, public.ID)).Recipe.HasSteps || !got(s.Copies.Content(ctx, elsewhere.ID)).Recipe.HasSteps {
		t.Error("the steps must go from this origin's copies, and only those")
	}
	check(t, s.Copies.SaveRobotsFailure(ctx, "https://a.test", recipe.Refuse(recipe.RobotsUnreachable, "Down.")))
	if file := s.Copies.Robots("https://a.test"); string(file.Body) != "no steps" || file.FailingSince.IsZero() {
		t.Errorf("after a failure: %+v", file)
	}
}

func optOutCoversAll(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	keep(t, s, "https://a.test/soup", "Soup")
	keep(t, s, "http://blog.a.test/stew", "Stew")
	stranger := keep(t, s, "https://aa.test/pie", "Pie")
	saved := got(s.Imports.Save(ctx, "ann", recipeAt("https://www.a.test/tart", "Tart")))[0]
	inFlight := pageAt(t, s, "https://a.test/pie", "Pie")

	want := removals.Effect{Copies: 2, Imports: 1}
	if preview, effect := got(s.Removals.Preview(ctx, "a.test", nil)), got(s.Removals.OptOut(ctx, "a.test", "")); preview != want || effect != want {
		t.Errorf("preview %+v, effect %+v", preview, effect)
	}
	if left := s.Copies.Entries(); len(left) != 1 || left[0].ID != stranger.ID {
		t.Errorf("left: %+v", left)
	}
	if cut := got(s.Imports.Get(ctx, "ann", saved.Recipe.ID)); !cut.Removed || cut.Recipe.Title != "Tart" || cut.Recipe.Ingredients != nil || cut.Recipe.Steps != nil {
		t.Errorf("the import is %+v", cut)
	}
	_, keepErr := s.Copies.Keep(ctx, inFlight)
	_, importErr := s.Imports.Save(ctx, "ann", saved.Recipe)
	for _, err := range []error{keepErr, importErr, s.Coordination.RecordVisit(ctx, coordination.Visit{URL: "https://x.y.a.test/robots.txt"})} {
		if reasonOf(err) != recipe.OptedOut {
			t.Errorf("after the opt-out: %v", err)
		}
	}
	if check(t, s.Removals.LiftOptOut(ctx, "a.test")); s.Copies.Barred(inFlight.URL) != nil {
		t.Error("still barred after lifting")
	}
}

func importsAreOneUsers(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	first := got(s.Imports.Save(ctx, "ann", recipeAt("https://a.test/1", "One"), recipeAt("https://a.test/2", "Two")))[0]
	got(s.Imports.Save(ctx, "anne", recipeAt("https://a.test/1", "One")))
	if again := got(s.Imports.Save(ctx, "ann", recipeAt("https://a.test/1", "Uno")))[0]; again.Recipe.ID != first.Recipe.ID {
		t.Error("saving again made a new import")
	}
	if _, err := s.Imports.Get(ctx, "anne", first.Recipe.ID); !errors.Is(err, kv.ErrNotFound) || !errors.Is(s.Imports.Delete(ctx, "anne", first.Recipe.ID), kv.ErrNotFound) {
		t.Errorf("another user got %v", err)
	}
	if len(got(s.Imports.All(ctx, "ann"))) != 2 || len(s.Copies.Entries()) != 0 {
		t.Error("want two imports and no copy")
	}
	if check(t, s.Imports.DeleteAll(ctx, "ann")); len(got(s.Imports.All(ctx, "ann"))) != 0 || len(got(s.Imports.All(ctx, "anne"))) != 1 {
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
			_ = s.Coordination.RecordVisit(ctx, coordination.Visit{URL: "https://a.test/", Agent: "bot", Quota: coordination.Quota{Name: "a", Limit: 7, Period: time.Hour}})
			_ = s.Coordination.UpdateTurn(ctx, "a.test", increment)
		})
	}
	callers.Wait()
	if days := got(s.Coordination.VisitsTo(ctx, "a.test")); len(days) == 0 || len(days) == 1 && days[0].ByAgent["bot"] != 7 {
		t.Errorf("visits: %+v", days)
	}
	check(t, s.Coordination.UpdateTurn(ctx, "a.test", func(state []byte, _ time.Time) ([]byte, error) {
		if string(state) != "20" {
			t.Errorf("20 increments gave %s", state)
		}
		return nil, nil
	}))
}

func claimHasOneHolder(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	release := claimed(s.Coordination.Claim(ctx, "page"))
	if _, _, ok, err := s.Coordination.TryClaim(ctx, "page"); ok || err != nil {
		t.Errorf("a second claim: %v, %v", ok, err)
	}
	claimed(s.Coordination.Claim(ctx, "other page"))()
	release()
	claimed(s.Coordination.Claim(ctx, "page"))()
}

func failureChangesNothing(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	got(s.Removals.OptOut(ctx, "b.test", ""))
	good := pageAt(t, s, "https://a.test/soup", "Soup")
	_, importErr := s.Imports.Save(ctx, "ann", good.Content.Recipe, recipeAt("https://b.test/", "Barred"))
	if keepErr := keepAll(ctx, s, good, cache.Page{URL: "https://b.test/"}); importErr == nil || keepErr == nil {
		t.Fatal("a barred page was taken")
	}
	if len(got(s.Imports.All(ctx, "ann"))) != 0 || len(s.Copies.Entries()) != 0 || len(got(s.Copies.EntriesOf(ctx, "a.test"))) != 0 {
		t.Error("half was saved")
	}
}

func newVocabularyReprofiles(t *testing.T, p place) {
	s := p.open(t)
	entry := keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.DB.Close())
	s = got(p.try(t, "v2"))
	defer s.DB.Close()
	if profile := profileIn(s, entry.ID); profile != "v2 Soup" {
		t.Errorf("the profile is %v", profile)
	}
}

func newerFormatIsRefused(t *testing.T, p place) {
	s := p.open(t)
	check(t, s.DB.Write(t.Context(), kv.Everything(), func(tx *kv.Tx) { kv.Counters.Put(tx, "format", kv.Format+1) }))
	if reasonOf(s.DB.Current()) != recipe.Unavailable || s.Copies.Remember(t.Context(), "page", cache.Outcome{}) == nil {
		t.Error("a running server goes on with data that a newer one has upgraded")
	}
	check(t, s.DB.Close())
	if _, err := p.try(t, "v1"); err == nil || !strings.Contains(err.Error(), "run a newer Larder") {
		t.Errorf("opening gave %v", err)
	}
}

func largeRangesAreWhole(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	const scanPage = 1000
	pages := make([]cache.Page, scanPage+50)
	for i := range pages {
		pages[i] = pageAt(t, s, fmt.Sprintf("https://a.test/%04d", i), "Soup")
	}
	check(t, keepAll(ctx, s, pages...))
	held := got(s.Copies.EntriesOf(ctx, "a.test"))
	for i, page := range pages {
		if len(held) != len(pages) || held[i].URL != page.URL {
			t.Fatalf("%d entries, differing at %d", len(held), i)
		}
	}
	check(t, s.Copies.WithdrawOrigin(ctx, "https://a.test", recipe.RobotsUnreachable))
	if records := got(s.Copies.Withdrawals(ctx, scanPage, 20)); len(records) != 20 || records[0].Sequence != scanPage+1 || len(s.Copies.Holdings()) != 0 {
		t.Errorf("records: %+v", records)
	}
}

func oldRecordsRunOut(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	longAgo := time.Now().Add(-2 * coordination.VisitDays * day)
	keep(t, s, "https://held.test/soup", "Soup")
	check(t, errors.Join(
		s.Copies.Remember(ctx, "old", cache.Outcome{Until: longAgo}), s.Copies.Remember(ctx, "new", cache.Outcome{Until: time.Now().Add(time.Hour)}),
		s.Copies.SaveRobots(ctx, "https://held.test", 200, nil, longAgo), s.Copies.SaveRobots(ctx, "https://idle.test", 200, nil, longAgo),
		s.prune(ctx)))
	if s.Copies.Recall("old") != nil || s.Copies.Recall("new") == nil || s.Copies.Robots("https://idle.test") != nil || s.Copies.Robots("https://held.test") == nil {
		t.Error("the wrong records were pruned")
	}
}
