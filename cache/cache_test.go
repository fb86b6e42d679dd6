package cache_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
)

func TestCopiesOnBothEngines(t *testing.T) {
	st.Contract{
		"a copy outlives the process":               copyOutlivesTheProcess,
		"a refreshed copy keeps its id":             refreshKeepsTheID,
		"a withdrawal is whole and final":           withdrawalIsWholeAndFinal,
		"robots.txt acts on kept copies":            robotsActOnCopies,
		"a new vocabulary profiles copies anew":     newVocabularyReprofiles,
		"large ranges are read whole and in order":  largeRangesAreWhole,
		"memories and old records run out, no more": oldRecordsRunOut,
		"typed searches push out no dish":           typedSearchesPushOutNoDish,
		"an older extractor's copy is read afresh":  olderExtractorLosesValidators,
	}.Run(t)
}

func copyOutlivesTheProcess(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	entry := st.Keep(t, s, "https://a.test/soup", "Soup \x00 <b>")
	st.Check(t, s.Copies.Attach(ctx, entry.ID, "soup"))
	if again := st.Keep(t, s, entry.URL, "Other"); again.ID != entry.ID || again.Title != entry.Title {
		t.Errorf("a second fetch gave %+v", again)
	}
	st.Check(t, s.DB.Close())

	s = p.Open(t)
	found := s.Copies.EntriesFor("soup")
	if len(found) != 1 || s.Copies.EntryAt(entry.URL) != found[0] || st.ProfileIn(s, entry.ID) != "v1 "+entry.Title {
		t.Fatalf("after a restart: %+v", found)
	}
	if r := st.Must(s.Copies.Recipe(ctx, found[0])); r.ID != entry.ID || r.Steps[0].Text != "Stir the "+entry.Title {
		t.Errorf("read back %+v", r)
	}
}

func refreshKeepsTheID(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	old := st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Must(s.Copies.Recipe(ctx, old))
	moved := st.PageAt(t, s, "https://a.test/new-soup", "Better Soup")
	moved.Replaces = old.ID
	entry := st.Must(s.Copies.Keep(ctx, moved))
	if entry.ID != old.ID || s.Copies.EntryAt(old.URL) != nil || st.Must(s.Copies.Recipe(ctx, entry)).Title != "Better Soup" {
		t.Errorf("refreshed to %+v", entry)
	}
	if other := st.Keep(t, s, old.URL, "Stew"); other.ID == old.ID {
		t.Error("a new page at the old URL took the moved copy's id")
	}
}

func withdrawalIsWholeAndFinal(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	inFlight := st.PageAt(t, s, "https://a.test/soup", "Soup")
	entry := st.Keep(t, s, inFlight.URL, "Soup")
	st.Check(t, s.Copies.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("picture")))
	token := s.Copies.Entry(entry.ID).Thumbnail
	st.Check(t, s.Copies.Withdraw(ctx, recipe.Gone, entry.ID, "no such id"))
	st.Check(t, errors.Join(s.Copies.Attach(ctx, entry.ID, "soup"), s.Copies.NoteServed(ctx, entry.ID), s.Copies.SetThumbnail(ctx, entry.ID, "https://a.test/soup.png", []byte("late"))))

	_, noContent := s.Copies.Content(ctx, entry.ID)
	_, noThumbnail := s.Copies.Thumbnail(ctx, token)
	if s.Copies.Entry(entry.ID) != nil || st.ProfileIn(s, entry.ID) != "" || !errors.Is(noContent, kv.ErrNotFound) || !errors.Is(noThumbnail, kv.ErrNotFound) {
		t.Errorf("something is left: content %v, thumbnail %v", noContent, noThumbnail)
	}
	if records := st.Must(s.Copies.Withdrawals(ctx, 0, 10)); len(records) != 1 || records[0].Reason != recipe.Gone || records[0].Source.URL != entry.URL {
		t.Errorf("records: %+v", records)
	}
	if _, err := s.Copies.Keep(ctx, inFlight); st.ReasonOf(err) != recipe.Gone {
		t.Errorf("the fetch in flight gave %v", err)
	}
	if !s.DB.Erasing() {
		t.Error("no erasure is due")
	}
	if st.Check(t, st.Erase(ctx, s)); s.DB.Erasing() {
		t.Error("an erasure is still due")
	}
}

func robotsActOnCopies(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	private, public := st.Keep(t, s, "https://a.test/private/soup", "Soup"), st.Keep(t, s, "https://a.test/stew", "Stew")
	elsewhere := st.Keep(t, s, "https://a.test:8443/private/soup", "Soup")
	inFlight := st.PageAt(t, s, "https://a.test/private/pie", "Pie")
	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /private"), time.Now()))
	if _, err := s.Copies.Keep(ctx, inFlight); st.ReasonOf(err) != recipe.RobotsDisallowed || st.Must(s.Copies.Withdrawn(ctx, private.ID)).Reason != recipe.RobotsDisallowed {
		t.Errorf("the fetch in flight gave %v", err)
	}
	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("no steps"), time.Now()))
	if st.Must(s.Copies.Content(ctx, public.ID)).Recipe.HasSteps || !st.Must(s.Copies.Content(ctx, elsewhere.ID)).Recipe.HasSteps {
		t.Error("the steps must go from this origin's copies, and only those")
	}
	st.Check(t, s.Copies.SaveRobotsFailure(ctx, "https://a.test", recipe.Refuse(recipe.RobotsUnreachable, "Down.")))
	if file := s.Copies.Robots("https://a.test"); string(file.Body) != "no steps" || file.FailingSince.IsZero() {
		t.Errorf("after a failure: %+v", file)
	}
}

func newVocabularyReprofiles(t *testing.T, p st.Place) {
	s := p.Open(t)
	entry := st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Check(t, s.DB.Close())
	s = st.Must(p.With(t, st.Options("v2")))
	defer s.DB.Close()
	if profile := st.ProfileIn(s, entry.ID); profile != "v2 Soup" {
		t.Errorf("the profile is %v", profile)
	}
}

func largeRangesAreWhole(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	const scanPage = 1000
	pages := make([]cache.Page, scanPage+50)
	for i := range pages {
		pages[i] = st.PageAt(t, s, fmt.Sprintf("https://a.test/%04d", i), "Soup")
	}
	st.Check(t, st.KeepAll(ctx, s, pages...))
	held := s.Copies.PageOfEntries("a.test", 0, 2*scanPage)
	for i, page := range pages {
		if len(held) != len(pages) || held[i].URL != page.URL {
			t.Fatalf("%d entries, differing at %d", len(held), i)
		}
	}
	st.Check(t, s.Copies.WithdrawOrigin(ctx, "https://a.test", recipe.RobotsUnreachable))
	if records := st.Must(s.Copies.Withdrawals(ctx, scanPage, 20)); len(records) != 20 || records[0].Sequence != scanPage+1 || len(s.Copies.Holdings()) != 0 {
		t.Errorf("records: %+v", records)
	}
}

func oldRecordsRunOut(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	longAgo := time.Now().Add(-2 * coordination.VisitDays * 24 * time.Hour)
	st.Keep(t, s, "https://held.test/soup", "Soup")
	st.Check(t, errors.Join(
		s.Copies.Remember(ctx, "old", cache.Outcome{Until: longAgo}), s.Copies.Remember(ctx, "new", cache.Outcome{Until: time.Now().Add(time.Hour)}),
		s.Copies.SaveRobots(ctx, "https://held.test", 200, nil, longAgo), s.Copies.SaveRobots(ctx, "https://idle.test", 200, nil, longAgo),
		s.Copies.Prune(ctx)))
	if s.Copies.Recall("old") != nil || s.Copies.Recall("new") == nil || s.Copies.Robots("https://idle.test") != nil || s.Copies.Robots("https://held.test") == nil {
		t.Error("the wrong records were pruned")
	}
}

func typedSearchesPushOutNoDish(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	entry := st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Check(t, s.Copies.Attach(ctx, entry.ID, "leek-soup"))
	typed := func(i int) string { return "typed " + kv.Digest(fmt.Sprint(i)) }
	for i := range 30 {
		st.Check(t, s.Copies.Attach(ctx, entry.ID, typed(i)))
	}
	if keys := s.Copies.Entry(entry.ID).Dishes; len(keys) != 17 || len(s.Copies.EntriesFor("leek-soup")) != 1 || len(s.Copies.EntriesFor(typed(29))) != 1 || len(s.Copies.EntriesFor(typed(0))) != 0 {
		t.Errorf("the copy has the keys %q", keys)
	}
}

func olderExtractorLosesValidators(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	page := st.PageAt(t, s, "https://a.test/soup", "Soup")
	page.Content.Validators.ETag = `"1"`
	page.Replaces = st.Must(s.Copies.Keep(ctx, page)).ID
	st.Check(t, s.DB.Close())
	newer := st.Options("v1")
	newer.Extractor = 2
	s = st.Must(p.With(t, newer))
	before := st.Must(s.Copies.Content(ctx, page.Replaces)).Validators
	st.Must(s.Copies.Keep(ctx, page))
	if after := st.Must(s.Copies.Content(ctx, page.Replaces)).Validators; before.ETag != "" || after.ETag != `"1"` {
		t.Errorf("the check before the new reading would send %+v, and the one after it %+v", before, after)
	}
}

func TestARulingIsRememberedUntilRobotsTxtChanges(t *testing.T) {
	s, ctx := st.Place{Dir: t.TempDir()}.Open(t), t.Context()
	entry := st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /private"), time.Now()))
	if allocations := testing.AllocsPerRun(100, func() { s.Copies.Ruling(s.Copies.Entry(entry.ID)) }); allocations != 0 || s.Copies.RobotsSummary("https://a.test").Body != nil {
		t.Errorf("%v allocations for a ruling, or a body in the mirror", allocations)
	}
	st.Check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("no steps"), time.Now()))
	for _, e := range []*cache.Entry{entry, s.Copies.Entry(entry.ID), s.Copies.Entry(entry.ID)} {
		if ruling, _ := s.Copies.Ruling(e); !ruling.NoSteps {
			t.Error("the old ruling stayed")
		}
	}
}

func TestTheRecipesKeptInMemoryAreBoundedByTheirBytes(t *testing.T) {
	s := st.Place{Dir: t.TempDir()}.Open(t)
	const copies, size = 24, 3 << 20
	var read []weak.Pointer[recipe.Recipe]
	for i := range copies {
		page := st.PageAt(t, s, fmt.Sprint("https://a.test/", i), "Soup")
		page.Content.Recipe.Description = strings.Repeat("x", size)
		read = append(read, weak.Make(st.Must(s.Copies.Recipe(t.Context(), st.Must(s.Copies.Keep(t.Context(), page))))))
	}
	testkit.Eventually(t, "under 48 MB of them are kept", func() bool {
		runtime.GC()
		read = slices.DeleteFunc(read, func(r weak.Pointer[recipe.Recipe]) bool { return r.Value() == nil })
		return len(read)*size < 48<<20
	})
}
