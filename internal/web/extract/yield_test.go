package extract

import (
	"testing"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestReportedYields(t *testing.T) {
	for _, name := range []string{"yield-dozen", "yield-fraction-volume"} {
		page, want := testkit.Reported[string, recipe.Card](t, name)
		doc, err := Read(Page{Body: []byte(page)})
		if err != nil || doc.Recipe.Servings != want.Servings {
			t.Errorf("%s: %+v, %v", name, doc.Recipe.Card, err)
		}
	}
}

func TestANumberBesideAYieldCountsUnlessItRepeatsIt(t *testing.T) {
	checkProperty(t, "recipeYield", func(r *recipe.Recipe) int { return r.Servings }, map[string]int{
		`["1","1 cake"]`: 0, `["12","1 cake"]`: 12, `["2","2 dozen"]`: 24, `["1","1 loaf (8 slices)"]`: 8,
		`["4 servings","4 cups of soup"]`: 4, `{"value":500,"unitCode":"GRM"}`: 0,
	})
}
