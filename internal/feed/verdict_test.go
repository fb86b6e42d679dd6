package feed_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestAFeedsCopyIsJudgedByTheStepsThatItDoesNotKeep(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		page := strings.Replace(testkit.RecipePage("Sunday Supper", "1 cup rice", "1 onion"), "Prepare the", "Pat the chicken thighs dry for the", 1)
		site.Handle("/feed", rss(now(site.Handle("/supper", testkit.HTML(page)))...))
		follow(t, l, site.URL("/feed"))
		time.Sleep(time.Minute)

		found := copies(t, l, "q=supper")
		if len(found) != 1 || slices.Contains(found[0].Recipe.Categories, "vegetarian") || !slices.Contains(found[0].Recipe.Categories, "dairy-free") {
			t.Fatalf("found %d, the first %+v", len(found), found[0].Recipe)
		}
		for filter, want := range map[string]int{"diets=vegetarian": 0, "exclude=chicken": 0, "exclude=beef": 1} {
			if got := copies(t, l, "q=supper&"+filter); len(got) != want {
				t.Errorf("%s gives %d copies, want %d", filter, len(got), want)
			}
		}
		if served := l.Call(http.MethodGet, "/v1/recipes/"+found[0].Recipe.ID, "").Body; strings.Contains(served, "thigh") {
			t.Errorf("the API tells of the steps: %s", served)
		}
	})
}
