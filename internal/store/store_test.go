package store_test

import (
	"strings"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	st "larder/internal/store/storetest"
)

func TestTheStoreOnBothEngines(t *testing.T) {
	st.Contract{
		"a failed operation changes nothing": failureChangesNothing,
		"a newer format is refused":          newerFormatIsRefused,
	}.Run(t)
}

func failureChangesNothing(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	st.Must(s.Removals.OptOut(ctx, "b.test", ""))
	good := st.PageAt(t, s, "https://a.test/soup", "Soup")
	_, importErr := st.SaveImports(ctx, s.Imports, "ann", good.Content.Recipe, st.RecipeAt("https://b.test/", "Barred"))
	if keepErr := st.KeepAll(ctx, s, good, cache.Page{URL: "https://b.test/"}); importErr == nil || keepErr == nil {
		t.Fatal("a barred page was taken")
	}
	if len(st.Must(s.Imports.All(ctx, "ann"))) != 0 || len(s.Copies.Entries()) != 0 || s.Copies.CountCopies("a.test", nil) != 0 {
		t.Error("half was saved")
	}
}

func newerFormatIsRefused(t *testing.T, p st.Place) {
	s := p.Open(t)
	st.Check(t, s.DB.Write(t.Context(), kv.Everything(), func(tx *kv.Tx) { kv.Counters.Put(tx, "format", kv.Format+1) }))
	if st.ReasonOf(s.DB.Current()) != recipe.Unavailable || s.Copies.Remember(t.Context(), "page", cache.Outcome{}) == nil {
		t.Error("a running server goes on with data that a newer one has upgraded")
	}
	st.Check(t, s.DB.Close())
	if _, err := p.With(t, st.Options("v1")); err == nil || !strings.Contains(err.Error(), "run a newer Larder") {
		t.Errorf("opening gave %v", err)
	}
}

const day = 24 * time.Hour
