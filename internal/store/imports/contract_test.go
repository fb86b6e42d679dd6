package imports_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	st "larder/internal/store/storetest"
)

func TestImportsOnBothEngines(t *testing.T) {
	st.Contract{
		"imports belong to one user": importsAreOneUsers,
	}.Run(t)
}

func importsAreOneUsers(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	first := st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://a.test/1", "One"), st.RecipeAt("https://a.test/2", "Two")))[0]
	st.Must(st.SaveImports(ctx, s.Imports, "anne", st.RecipeAt("https://a.test/1", "One")))
	if again := st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://a.test/1", "Uno")))[0]; again.Recipe.ID != first.Recipe.ID {
		t.Error("saving again made a new import")
	}
	if _, err := s.Imports.Get(ctx, "anne", first.Recipe.ID); !errors.Is(err, kv.ErrNotFound) || !errors.Is(s.Imports.Delete(ctx, "anne", first.Recipe.ID), kv.ErrNotFound) {
		t.Errorf("another user got %v", err)
	}
	if len(st.Must(s.Imports.All(ctx, "ann"))) != 2 || len(s.Copies.Entries()) != 0 {
		t.Error("want two imports and no copy")
	}
	if st.Check(t, s.Imports.DeleteAll(ctx, "ann")); len(st.Must(s.Imports.All(ctx, "ann"))) != 0 || len(st.Must(s.Imports.All(ctx, "anne"))) != 1 {
		t.Error("deleting all must take one user's, and only those")
	}
}

func TestImportsAreLimitedAndWhatIsAboveTheLimitStays(t *testing.T) {
	s, ctx := st.Place{Dir: t.TempDir()}.Open(t), t.Context()
	recipes := make([]recipe.Recipe, imports.MaxImports)
	for i := range recipes {
		recipes[i] = st.RecipeAt(fmt.Sprint("https://a.test/", i), "Soup")
	}
	st.Must(st.SaveImports(ctx, s.Imports, "ann", recipes...))
	// One more, as a release without the limit would have saved it.
	st.Check(t, s.DB.Write(ctx, kv.Everything(), func(tx *kv.Tx) {
		extra := imports.Import{Recipe: st.RecipeAt("https://a.test/extra", "Extra"), SavedAt: time.Now()}
		extra.Recipe.ID = kv.Digest("extra")
		kv.Table[imports.Import]("imports").Put(tx, kv.Digest("user ann")+"/"+extra.Recipe.ID, extra)
	}))
	st.Check(t, s.DB.RunSteps(ctx, imports.UpgradeTo2()))

	if _, err := st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://a.test/new", "New")); st.ReasonOf(err) != recipe.ListFull || !strings.Contains(err.Error(), "2000") {
		t.Errorf("past the limit: %v", err)
	}
	st.Must(st.SaveImports(ctx, s.Imports, "ann", st.RecipeAt("https://a.test/0", "Saved again")))
	if all := st.Must(s.Imports.After(ctx, "ann", "", 5000)); len(all) != imports.MaxImports+1 || all[0].Recipe.Title != "Saved again" {
		t.Errorf("%d are left, the newest being %q", len(all), all[0].Recipe.Title)
	}
	if _, err := st.SaveImports(ctx, s.Imports, "bob", st.RecipeAt("https://a.test/huge", strings.Repeat("x", imports.MaxBytes/3))); st.ReasonOf(err) != recipe.ListFull {
		t.Errorf("past the limit of bytes: %v", err)
	}
}
