package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
)

func typedSearchesPushOutNoDish(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	entry := keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.Copies.Attach(ctx, entry.ID, "leek-soup"))
	typed := func(i int) string { return "typed " + kv.Digest(fmt.Sprint(i)) }
	for i := range 30 {
		check(t, s.Copies.Attach(ctx, entry.ID, typed(i)))
	}
	if keys := s.Copies.Entry(entry.ID).Dishes; len(keys) != 17 || len(s.Copies.EntriesFor("leek-soup")) != 1 || len(s.Copies.EntriesFor(typed(29))) != 1 || len(s.Copies.EntriesFor(typed(0))) != 0 {
		t.Errorf("the copy has the keys %q", keys)
	}
}

func olderExtractorLosesValidators(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	page := pageAt(t, s, "https://a.test/soup", "Soup")
	page.Content.Validators.ETag = `"1"`
	page.Replaces = got(s.Copies.Keep(ctx, page)).ID
	check(t, s.DB.Close())
	newer := optionsOf("v1")
	newer.Extractor = 2
	s = got(p.with(t, newer))
	before := got(s.Copies.Content(ctx, page.Replaces)).Validators
	got(s.Copies.Keep(ctx, page))
	if after := got(s.Copies.Content(ctx, page.Replaces)).Validators; before.ETag != "" || after.ETag != `"1"` {
		t.Errorf("the check before the new reading would send %+v, and the one after it %+v", before, after)
	}
}

func previewCountsWhatRemovalTakes(t *testing.T, p place) {
	s, ctx := p.open(t), t.Context()
	for _, url := range []string{
		"https://a.test/pie", "http://www.a.test/pie/?utm=1", "https://a.test/cr%c3%a8me", "https://a.test/?p=1",
		"https://a.test/pie-crust", "https://a.test/?p=12", "https://blog.a.test/pie", "https://a.test:8443/pie",
	} {
		keep(t, s, url, "Pie")
		got(s.Imports.Save(ctx, "ann", recipeAt(url, "Pie")))
	}
	listed := []string{"https://a.test/pie/", "https://www.a.test/cr%C3%A8me", "https://a.test/?p=1"}
	preview := got(s.Removals.Preview(ctx, "a.test", listed))
	request := got(s.Removals.Add(ctx, "", removals.Request{Domain: "a.test", URLs: listed}, false))
	if done := got(s.Removals.Decide(ctx, request.ID, removals.Decision{Status: removals.Approved})); preview != (removals.Effect{Copies: 4, Imports: 4}) || done.Removed != preview {
		t.Errorf("preview %+v, removed %+v", preview, done.Removed)
	}
	if all := s.Copies.PageOfEntries("a.test", 0, 10); len(all) != 4 || !slices.Equal(s.Copies.PageOfEntries("a.test", 1, 2), all[1:3]) || s.Copies.CountCopies("blog.a.test", nil) != 1 {
		t.Errorf("left: %+v", all)
	}
}

func TestImportsAreLimitedAndWhatIsAboveTheLimitStays(t *testing.T) {
	s, ctx := place{dir: t.TempDir()}.open(t), t.Context()
	recipes := make([]recipe.Recipe, imports.MaxImports)
	for i := range recipes {
		recipes[i] = recipeAt(fmt.Sprint("https://a.test/", i), "Soup")
	}
	got(s.Imports.Save(ctx, "ann", recipes...))
	// One more, as a release without the limit would have saved it.
	check(t, s.DB.Write(ctx, kv.Everything(), func(tx *kv.Tx) {
		extra := imports.Import{Recipe: recipeAt("https://a.test/extra", "Extra"), SavedAt: time.Now()}
		extra.Recipe.ID = kv.Digest("extra")
		kv.Table[imports.Import]("imports").Put(tx, kv.Digest("user ann")+"/"+extra.Recipe.ID, extra)
	}))
	check(t, s.DB.RunSteps(ctx, imports.Upgrade()))

	if _, err := s.Imports.Save(ctx, "ann", recipeAt("https://a.test/new", "New")); reasonOf(err) != recipe.ListFull || !strings.Contains(err.Error(), "2000") {
		t.Errorf("past the limit: %v", err)
	}
	got(s.Imports.Save(ctx, "ann", recipeAt("https://a.test/0", "Saved again")))
	if all := got(s.Imports.After(ctx, "ann", "", 5000)); len(all) != imports.MaxImports+1 || all[0].Recipe.Title != "Saved again" {
		t.Errorf("%d are left, the newest being %q", len(all), all[0].Recipe.Title)
	}
	if _, err := s.Imports.Save(ctx, "bob", recipeAt("https://a.test/huge", strings.Repeat("x", imports.MaxBytes/3))); reasonOf(err) != recipe.ListFull {
		t.Errorf("past the limit of bytes: %v", err)
	}
}

func TestARulingIsRememberedUntilRobotsTxtChanges(t *testing.T) {
	s, ctx := place{dir: t.TempDir()}.open(t), t.Context()
	entry := keep(t, s, "https://a.test/soup", "Soup")
	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("forbid /private"), time.Now()))
	if allocations := testing.AllocsPerRun(100, func() { s.Copies.Ruling(s.Copies.Entry(entry.ID)) }); allocations != 0 || s.Copies.RobotsSummary("https://a.test").Body != nil {
		t.Errorf("%v allocations for a ruling, or a body in the mirror", allocations)
	}
	check(t, s.Copies.SaveRobots(ctx, "https://a.test", 200, []byte("no steps"), time.Now()))
	for _, e := range []*cache.Entry{entry, s.Copies.Entry(entry.ID), s.Copies.Entry(entry.ID)} {
		if ruling, _ := s.Copies.Ruling(e); !ruling.NoSteps {
			t.Error("the old ruling stayed")
		}
	}
}
