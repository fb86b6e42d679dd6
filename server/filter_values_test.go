package server_test

import (
	"net/http"
	"slices"
	"testing"

	"larder/internal/app/apptest"
)

func TestTheListsHoldWhatTheFiltersTake(t *testing.T) {
	type value struct{ ID, Name string }
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		lists := apptest.JSON[map[string][]value](t, l.Call(http.MethodGet, "/v1/lists?language=de", ""), http.StatusOK)
		for list, want := range map[string]value{
			"diets": {"vegan", "Vegan"}, "allergens": {"tree_nut", "Tree nut"}, "courses": {"main", "Main"}, "cuisines": {"middle-eastern", "Middle Eastern"},
			"equipment": {"air_fryer", "Air fryer"}, "languages": {"pt", "Português"}, "foods": {"onion", "Zwiebel"},
		} {
			if !slices.Contains(lists[list], want) {
				t.Errorf("%s lacks %v: %v", list, want, lists[list])
			}
		}
		for _, filter := range []string{"diets", "allergens", "courses", "cuisines", "equipment", "languages"} {
			for _, v := range lists[filter] {
				apptest.JSON[struct{}](t, l.Call(http.MethodGet, "/v1/search?q=soup&fetch=false&"+filter+"="+v.ID, ""), http.StatusOK)
			}
		}
		apptest.JSON[struct{}](t, l.Call(http.MethodGet, "/v1/lists?language=sv", ""), http.StatusUnprocessableEntity)
	})
}
