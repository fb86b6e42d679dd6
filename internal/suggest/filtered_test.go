package suggest_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestAnUnfilledDishNamesTheFiltersThatItsCandidatesFailed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		l.Search.Set("brownies",
			l.Web.Site("a.example").Recipe("/brownies", "Brownies", "200 g chocolate", "100 g walnuts", "3 eggs"),
			l.Web.Site("b.example").Recipe("/brownies", "Brownies", "200 g chocolate", "100 g raisins", "3 eggs"))
		const both = `{"dishes":["brownies"],"allergens":["tree_nut"],"exclude":["raisins"],"max_minutes":600}`
		first := l.Suggest(both).Unfilled
		if len(first) != 1 || len(first[0].Candidates) != 2 {
			t.Fatalf("got %+v", first)
		}
		if pages := first[0].Candidates; !slices.Equal(pages[0].Filters, []string{"allergens"}) || !slices.Equal(pages[1].Filters, []string{"exclude"}) {
			t.Errorf("the candidates are %+v", pages)
		}
		for body, want := range map[string][]string{
			both: {"allergens", "exclude"},
			`{"dishes":["brownies"],"pantry":["eggs"],"max_to_buy":0}`: {"max_to_buy"},
			`{"dishes":["brownies"],"max_minutes":1}`:                  {"max_minutes"},
		} {
			for range 2 {
				if got := l.Suggest(body).Unfilled; len(got) != 1 || !slices.Equal(got[0].Filters, want) || !strings.Contains(got[0].Detail, want[0]) {
					t.Errorf("%s gives %+v", body, got)
				}
			}
		}
	})
}
