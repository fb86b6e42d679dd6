package removals_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/store/removals"
	st "larder/internal/store/storetest"
)

func TestRemovalsOnBothEngines(t *testing.T) {
	st.Contract{
		"an opt-out covers subdomains and imports":     optOutCoversAll,
		"a preview counts what a removal takes":        previewCountsWhatRemovalTakes,
		"a listed page's twins are found on each host": twinsAreFoundOnEachHost,
		"an id may be any bytes":                       oddIDsAreNotFound,
	}.Run(t)
}

func optOutCoversAll(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	st.Keep(t, s, "https://a.test/soup", "Soup")
	st.Keep(t, s, "http://blog.a.test/stew", "Stew")
	stranger := st.Keep(t, s, "https://aa.test/pie", "Pie")
	saved := st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://www.a.test/tart", "Tart")))[0]
	inFlight := st.PageAt(t, s, "https://a.test/pie", "Pie")

	want := removals.Effect{Copies: 2, Imports: 1}
	if preview, effect := st.Must(s.Removals.Preview(ctx, "a.test", nil)).Effect, st.Must(s.Removals.OptOut(ctx, "a.test", "")); preview != want || effect != want {
		t.Errorf("preview %+v, effect %+v", preview, effect)
	}
	if left := s.Copies.Entries(); len(left) != 1 || left[0].ID != stranger.ID {
		t.Errorf("left: %+v", left)
	}
	if cut := st.Must(s.Imports.Get(ctx, "ann", saved.Recipe.ID)); !cut.Removed || cut.Recipe.Title != "Tart" || cut.Recipe.Ingredients != nil || cut.Recipe.Steps != nil {
		t.Errorf("the import is %+v", cut)
	}
	_, keepErr := s.Copies.Keep(ctx, inFlight)
	_, importErr := st.SaveImports(ctx, s.Imports, "ann", saved.Recipe)
	for _, err := range []error{keepErr, importErr, s.Coordination.RecordVisit(ctx, coordination.Visit{URL: "https://x.y.a.test/robots.txt"})} {
		if st.ReasonOf(err) != recipe.OptedOut {
			t.Errorf("after the opt-out: %v", err)
		}
	}
	if st.Check(t, s.Removals.LiftOptOut(ctx, "a.test")); s.Copies.Barred(inFlight.URL) != nil {
		t.Error("still barred after lifting")
	}
}

func previewCountsWhatRemovalTakes(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	for _, url := range []string{
		"https://a.test/pie", "http://www.a.test/pie/?utm=1", "https://a.test/cr%c3%a8me", "https://a.test/?p=1",
		"https://a.test/pie-crust", "https://a.test/?p=12", "https://blog.a.test/pie", "https://a.test:8443/pie",
	} {
		st.Keep(t, s, url, "Pie")
		st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt(url, "Pie")))
	}
	listed := []string{"https://a.test/pie/", "https://www.a.test/cr%C3%A8me", "https://a.test/?p=1"}
	preview := st.Must(s.Removals.Preview(ctx, "a.test", listed)).Effect
	request := st.Must(s.Removals.Add(ctx, "", removals.Request{Domain: "a.test", URLs: listed}, false))
	if done := st.Must(s.Removals.Decide(ctx, request.ID, removals.Decision{Status: removals.Approved})); preview != (removals.Effect{Copies: 4, Imports: 4}) || done.Removed != preview {
		t.Errorf("preview %+v, removed %+v", preview, done.Removed)
	}
	if all := s.Copies.PageOfEntries("a.test", 0, 10); len(all) != 4 || !slices.Equal(s.Copies.PageOfEntries("a.test", 1, 2), all[1:3]) || s.Copies.CountCopies("blog.a.test", nil) != 1 {
		t.Errorf("left: %+v", all)
	}
}

func twinsAreFoundOnEachHost(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	twins := []string{"https://a.test/soup", "https://amp.a.test/amp/soup", "https://m.a.test/soup/amp/", "https://www.a.test/soup?print=1", "https://www.a.test:8443/stew", "https://www.m.a.test/amp/soup/amp"}
	for _, url := range append([]string{"https://a.test/stew", "https://blog.a.test/soup", "https://m.a.test/pie", "https://mobile.a.test/pie"}, twins...) {
		st.Keep(t, s, url, "Soup")
		st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt(url, "Soup")))
	}
	preview := st.Must(s.Removals.Preview(ctx, "a.test", []string{"https://www.a.test/soup/", "https://a.test:8443/stew"}))
	if preview.Effect != (removals.Effect{Copies: len(twins), Imports: len(twins)}) || !slices.Equal(preview.Pages, twins) {
		t.Errorf("preview %+v", preview)
	}
	const numbered = "https://[2001:db8::1]/soup"
	st.Keep(t, s, numbered, "Soup")
	st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt(numbered, "Soup")))
	if got := st.Must(s.Removals.Preview(ctx, "2001:db8::1", []string{numbered})); got.Effect != (removals.Effect{Copies: 1, Imports: 1}) {
		t.Errorf("at an IPv6 address: %+v", got)
	}
}

func oddIDsAreNotFound(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	request := st.Must(s.Removals.Add(ctx, "", removals.Request{Domain: "a.test"}, true))
	for _, id := range []string{"", "\x00", "\xff\xfe", request.ID + "\x00", "../unannounced/" + request.ID, strings.Repeat("é", 50_000)} {
		if _, err := s.Removals.Get(ctx, id); !errors.Is(err, kv.ErrNotFound) {
			t.Errorf("%.40q gave %v", id, err)
		}
	}
}
