package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/kitchen/shopping"
	"larder/internal/recipe"
)

func importFor(t *testing.T, l *apptest.Larder, user, url string) string {
	t.Helper()
	saved := apptest.JSON[struct{ Recipes []recipe.Recipe }](t, l.Call(http.MethodPost, "/v1/imports", `{"user":"`+user+`","url":"`+url+`"}`), http.StatusCreated)
	return saved.Recipes[0].ID
}

func TestARecipeIsScaledConvertedAndTicked(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		lines := []string{"2 cups macaroni", "1 cup milk", "1 tsp salt"}
		copyPath := "/v1/recipes/" + l.Keep("macaroni and cheese", l.Web.Site("a.example").Recipe("/mac", "Macaroni and Cheese", lines...)) + "?"
		importPath := "/v1/imports/" + importFor(t, l, "u", l.Web.Site("b.example").Recipe("/mac", "Mac", lines...)) + "?user=u&"
		for _, path := range []string{copyPath, importPath} {
			for _, c := range [][2]string{
				{"servings=8&units=Metric&pantry=pasta,leeks", "8: 400 g macaroni 400 true, 475 ml milk 488 false, 2 tsp salt 12 true"},
				{"scale=0.5&pantry=", "2: 1 cup macaroni 100 false, ½ cup milk 122 false, ½ tsp salt 3 true"},
				{"pantry=milk&staples=", "4: 2 cups macaroni 200 false, 1 cup milk 244 true, 1 tsp salt 5.9 false"},
				{"", "4: 2 cups macaroni 200, 1 cup milk 244, 1 tsp salt 5.9"},
			} {
				r := apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, path+c[0], ""), http.StatusOK)
				var got []string
				for _, line := range r.Ingredients {
					if got = append(got, fmt.Sprint(line.Display, " ", line.Grams)); line.Have != nil {
						got[len(got)-1] += fmt.Sprint(" ", *line.Have)
					}
				}
				if got := fmt.Sprint(r.Servings, ": ", strings.Join(got, ", ")); got != c[1] {
					t.Errorf("%s%s gives %s", path, c[0], got)
				}
			}
			for query, want := range map[string]string{
				"scale=500": "50", "scale=0": "0.05", "scale=NaN": "scale", "scale=two": "scale", "units=imperial": "metric or us", "scale=2&servings=2": "not both",
			} {
				if problem := apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, path+query, ""), http.StatusUnprocessableEntity); !strings.Contains(problem.Detail, want) {
					t.Errorf("%s: %s", query, problem.Detail)
				}
			}
		}
	})
}

type shoppingList struct {
	Items   []shopping.Purchase
	Skipped []struct{ ID, Reason string }
}

func TestAShoppingListTakesCopiesAndOwnImportsOnly(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		kept := l.Keep("shakshuka", site.Recipe("/shakshuka", "Shakshuka", "4 eggs", "1 onion", "1 tsp salt"))
		gone := l.Keep("hummus", l.Web.Site("b.example").Recipe("/hummus", "Hummus", "1 can chickpeas", "2 tbsp tahini"))
		own := importFor(t, l, "u", l.Web.Site("c.example").Recipe("/own", "Own", "2 onions", "1 cup milk"))
		others := importFor(t, l, "v", l.Web.Site("d.example").Recipe("/secret", "Secret", "1 truffle"))
		l.Call(http.MethodPut, "/admin/v1/opt-outs/b.example", "{}")
		token := apptest.JSON[map[string]string](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"u"}`), http.StatusOK)["token"]
		body := fmt.Sprintf(`"recipes":[{"id":%q,"servings":6},{"id":%q},{"id":%q,"scale":2},{"id":%q}],"pantry":["eggs"],"units":"metric"}`, kept, gone, own, others)
		visits := len(site.Paths())
		for _, response := range []apptest.Response{
			l.Call(http.MethodPost, "/v1/shopping-list", `{"user":"u",`+body),
			l.Call(http.MethodPost, "/v1/shopping-list", `{`+body, "Authorization", "Bearer "+token),
		} {
			list := apptest.JSON[shoppingList](t, response, http.StatusOK)
			if len(list.Items) != 2 || list.Items[0].Display != "6 onions" || !slices.Equal(list.Items[0].Recipes, []string{kept, own}) || list.Items[1].Display != "475 ml milk" {
				t.Errorf("items: %+v", list.Items)
			}
			if got := fmt.Sprint(list.Skipped); got != fmt.Sprintf("[{%s removed} {%s not_found}]", gone, others) {
				t.Errorf("skipped: %s", got)
			}
		}
		if got := l.Call(http.MethodPost, "/v1/shopping-list", `{"user":"v",`+body, "Authorization", "Bearer "+token); got.Status != http.StatusForbidden {
			t.Errorf("with another user's token: %d", got.Status)
		}
		if len(site.Paths()) != visits {
			t.Errorf("the list caused visits: %q", site.Paths())
		}
	})
}

func TestOnePageCountsOnceAsACopyAndAsAnImport(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		page := l.Web.Site("a.example").Recipe("/shakshuka", "Shakshuka", "4 eggs")
		kept, own := l.Keep("shakshuka", page), importFor(t, l, "u", page)
		for second, want := range map[string]string{own: "4 eggs", kept: "8 eggs"} {
			body := fmt.Sprintf(`{"user":"u","recipes":[{"id":%q},{"id":%q}]}`, kept, second)
			list := apptest.JSON[shoppingList](t, l.Call(http.MethodPost, "/v1/shopping-list", body), http.StatusOK)
			if len(list.Items) != 1 || list.Items[0].Display != want || !slices.Contains(list.Items[0].Recipes, second) {
				t.Errorf("with %s: %+v", second, list.Items)
			}
		}
	})
}

func TestABadShoppingListIsRefusedWithTheLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for body, want := range map[string]string{
			`{"recipes":[{"id":"a"}` + strings.Repeat(`,{"id":"a"}`, 30) + `]}`: "30",
			`{"recipes":[]}`:                            "recipes",
			`{"recipes":[{"id":"a","scale":1000}]}`:     "50",
			`{"recipes":[{"id":"a"}],"units":"stones"}`: "metric or us",
		} {
			if problem := apptest.JSON[apptest.Problem](t, l.Call(http.MethodPost, "/v1/shopping-list", body), http.StatusUnprocessableEntity); !strings.Contains(problem.Detail, want) {
				t.Errorf("%.40s: %s", body, problem.Detail)
			}
		}
	})
}
