package importer_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

func own(t testing.TB, l *apptest.Larder, user, title string, lines ...string) string {
	t.Helper()
	return bring(t, l, fields{"user": user, "recipe": fields{"name": title, "recipeIngredient": lines, "recipeInstructions": "Cook it all for 20 minutes."}}).ID
}

// savedAmong returns the titles of the suggestions and of the search results that are marked as saved.
func savedAmong(t *testing.T, l *apptest.Larder, wish fields, query string, header ...string) (suggested, found []string, answer suggest.Answer) {
	t.Helper()
	answer = apptest.JSON[suggest.Answer](t, send(l, http.MethodPost, "/v1/suggestions", wish, header...), http.StatusOK)
	for _, s := range answer.Suggestions {
		if s.From == suggest.FromSaved {
			suggested = append(suggested, s.Recipe.Title)
		}
	}
	for _, r := range apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?fetch=false&"+query, "", header...), http.StatusOK).Results {
		if r.From == suggest.FromSaved {
			found = append(found, r.Recipe.Title)
		}
	}
	slices.Sort(suggested)
	slices.Sort(found)
	return suggested, found, answer
}

var chickenPantry = []string{"chicken thighs", "rice", "onions", "garlic", "tomatoes", "carrots"}

func TestTwoPeopleNeverTouchEachOthersImports(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		ask := func(user string, header ...string) (titles, buy string) {
			suggested, found, answer := savedAmong(t, l, fields{"pantry": chickenPantry, "include_saved": true, "user": user}, "q=chicken&include_saved=true&user="+user, header...)
			for _, unlock := range answer.WorthBuying {
				buy += unlock.Food.ID
			}
			return strings.Join(suggested, ",") + " | " + strings.Join(found, ","), buy
		}
		stranger := func() string {
			suggested, found, answer := savedAmong(t, l, fields{"pantry": chickenPantry, "user": "ana"}, "q=chicken&user=ana")
			if len(answer.WorthBuying) > 0 {
				t.Errorf("worth_buying is %v without include_saved", answer.WorthBuying)
			}
			return strings.Join(slices.Concat(suggested, found), ",")
		}
		ids := map[string]string{}
		for user, lacking := range map[string]string{"ana": "200 g chorizo", "bo": "200 g mushrooms"} {
			ids[user] = own(t, l, user, user+" chicken and rice", "4 chicken thighs", "200 g rice", "1 onion", "2 cloves garlic")
			own(t, l, user, user+" stew", "4 chicken thighs", "3 tomatoes", "2 carrots", lacking)
			own(t, l, user, user+" pilaf", "200 g rice", "1 onion", "2 carrots", lacking)
		}
		for user, want := range map[string][2]string{"ana": {"bo", "chorizo"}, "bo": {"ana", "mushroom"}} {
			titles, buy := ask(user)
			if strings.Count(titles, user+" chicken and rice") != 2 || strings.Contains(titles, want[0]+" ") || buy != want[1] {
				t.Errorf("%s is served %q, and told to buy %q", user, titles, buy)
			}
			if whole, recipes := export(t, l, "user="+user); len(recipes) != 3 || strings.Contains(string(whole), `"`+want[0]+" ") {
				t.Errorf("the export of %s is %s", user, whole)
			}
		}
		if titles, buy := ask("cy"); titles+buy+stranger() != " | " || l.Index.Len() != 0 {
			t.Errorf("others are served %q, %q and %q, from %d copies", titles, buy, stranger(), l.Index.Len())
		}

		token := []string{"Authorization", "Bearer " + apptest.JSON[struct{ Token string }](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"bo"}`), http.StatusOK).Token}
		if titles, _ := ask("", token...); !strings.Contains(titles, "bo chicken") || strings.Contains(titles, "ana ") {
			t.Errorf("bo's token is served %q", titles)
		}
		anas, _ := export(t, l, "user=ana")
		for call, want := range map[string]int{
			`POST /v1/suggestions {"include_saved":true,"user":"ana"}`: 403, "GET /v1/search?q=rice&include_saved=true&user=ana": 403,
			"GET /v1/imports/export?user=ana": 403, "GET /v1/imports/export?id=" + ids["ana"]: 404, "GET /v1/recipes/" + ids["ana"]: 404,
			"PUT /v1/imports/" + ids["ana"] + ` {"recipe":{"name":"Mine"}}`:                                              404,
			"PUT /v1/imports/" + ids["ana"] + ` {"recipe":{"name":"Mine"},"user":"ana"}`:                                 403,
			"PUT /v1/imports/" + ids["ana"] + `?user=ana {"recipe":{"name":"Mine"}}`:                                     403,
			`POST /v1/imports {"overwrite":true,"recipe":{"name":"Mine","larder":{},"identifier":"` + ids["ana"] + `"}}`: 201,
			"DELETE /v1/imports": 204,
		} {
			parts := append(strings.SplitN(call, " ", 3), "")
			if got := l.Call(parts[0], parts[1], parts[2], token...); got.Status != want {
				t.Errorf("%s gives %d: %s", call, got.Status, got.Body)
			}
		}
		if after, _ := export(t, l, "user=ana"); string(after) != string(anas) {
			t.Errorf("ana's imports have become %s", after)
		}
		apptest.JSON[apptest.Problem](t, l.Call(http.MethodPost, "/v1/suggestions", `{"include_saved":true}`), http.StatusUnprocessableEntity)
	})
}

// followsEveryChange writes through one Larder, and asks another, which may be the same.
func followsEveryChange(t *testing.T, writer, reader *apptest.Larder) {
	want := func(after, titles string) {
		t.Helper()
		suggested, found, _ := savedAmong(t, reader,
			fields{"pantry": chickenPantry, "include_saved": true, "user": "ana", "allergens": []string{"tree_nut"}, "budget_ms": 1000}, "q=rice&allergens=tree_nut&include_saved=true&user=ana")
		if strings.Join(suggested, ",") != titles || strings.Join(found, ",") != titles {
			t.Errorf("after %s, %q are suggested and %q found, want %q", after, suggested, found, titles)
		}
	}
	lines := []string{"4 chicken thighs", "200 g rice", "1 onion"}
	edit := func(id, title string, lines ...string) {
		body := fields{"user": "ana", "url": "kitchen.example/rice", "recipe": fields{"name": title, "recipeIngredient": lines, "recipeInstructions": "Simmer."}}
		apptest.JSON[importer.Saved](t, send(writer, http.MethodPut, "/v1/imports/"+id, body), http.StatusOK)
	}
	want("nothing", "")
	id := own(t, writer, "ana", "Chicken and rice", lines...)
	want("saving", "Chicken and rice")
	edit(id, "Chicken and rice", append(lines, "50 g walnuts")...)
	want("adding walnuts", "")
	edit(id, "Chicken with rice", lines...)
	want("taking them out", "Chicken with rice")
	writer.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
	want("an opt-out", "")
	for _, path := range []string{"/v1/imports/ID", "/v1/imports"} {
		id = own(t, writer, "ana", "Rice and chicken", lines...)
		want("saving again", "Rice and chicken")
		writer.Call(http.MethodDelete, strings.Replace(path, "ID", id, 1)+"?user=ana", "")
		want("DELETE "+path, "")
	}
}

func TestSavedRecipesAreRankedAsTheyAreNow(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) { followsEveryChange(t, l, l) })
}

func TestAReplicaRanksSavedRecipesAsTheyAreNow(t *testing.T) {
	database := testkit.Postgres(t)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = database })
	followsEveryChange(t, l, l.Replica("second.test"))
}

func TestANamedDishIsTheCooksOwnRecipeForIt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("kitchen.example")
		l.Search.Set("pancakes", site.Recipe("/pancakes", "Pancakes", "2 eggs", "100 g flour", "300 ml milk"))
		own(t, l, "ana", "Gran's pancakes", "3 eggs", "150 g flour", "300 ml milk")
		own(t, l, "ana", "Zorbian stew", "3 carrots", "1 onion", "500 g beef")
		wish := fields{"dishes": []string{"pancakes", "zorbian stew"}, "include_saved": true, "user": "ana"}
		if suggested, _, _ := savedAmong(t, l, wish, "q=stew"); len(suggested) != 2 {
			t.Errorf("%q are suggested", suggested)
		}
		wantLog(t, site)
		wish["diets"] = []string{"vegetarian"}
		if suggested, _, _ := savedAmong(t, l, wish, "q=stew"); !slices.Equal(suggested, []string{"Gran's pancakes"}) {
			t.Errorf("%q are suggested to a vegetarian", suggested)
		}
	})
}

func TestTheSavedListTakesWhatASearchTakes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		own(t, l, "ana", "Walnut cookies", "100 g walnuts", "100 g butter", "200 g flour")
		own(t, l, "ana", "Oat cookies", "100 g oats", "100 ml sunflower oil", "50 g sugar")
		own(t, l, "ana", "Cassoulet", "2 pork chops", "400 g white beans", "1 onion")
		bring(t, l, fields{"user": "ana", "recipe": fields{"name": "Mystery cookies"}})
		for query, want := range map[string]string{
			"q=cookies": "Mystery,Oat,Walnut", "allergens=dairy": "Cassoulet,Oat", "q=cookies&allergens=dairy": "Oat", "q=nut+free+cookies": "Oat",
			"q=cookies+without+oats": "Walnut", "q=cookies+-walnuts": "Oat", "ingredient=pork": "Cassoulet", "q=something+with+beans": "Cassoulet",
			"q=butter": "Walnut", "q=butter&diets=vegan": "", "q=butter&literal=true": "", "exclude=onion,walnuts": "Oat", "max_minutes=5": "",
			"pantry=oats,sugar&max_missing=0": "Oat", "q=cookies&ingredient=oats": "Oat",
		} {
			var got []string
			for cursor, more := "", true; more; more = cursor != "" {
				var page []string
				page, cursor = titles(t, l, "user=ana&limit=1&cursor="+cursor+"&"+query)
				for _, title := range page {
					got = append(got, strings.Fields(title)[0])
				}
			}
			if slices.Sort(got); strings.Join(got, ",") != want {
				t.Errorf("%s finds %q, want %s", query, got, want)
			}
		}
		list := apptest.JSON[importer.List](t, l.Call(http.MethodGet, "/v1/imports?user=ana&q=vegan+cookies&exclude=blorp", ""), http.StatusOK)
		if list.Understood == nil || !slices.Equal(list.Understood.Diets, []string{"vegan"}) || len(list.Unrecognised) != 1 {
			t.Errorf("the reading is %+v, and %v are unrecognised", list.Understood, list.Unrecognised)
		}
		apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, "/v1/imports?user=ana&allergens=diary", ""), http.StatusUnprocessableEntity)
	})
}

func TestReportedSearchesOfSavedRecipes(t *testing.T) {
	type search struct {
		Recipes map[string][]string
		Q       string
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for name, language := range map[string]string{"saved-umlaut-spelt-out": "de", "saved-compound-end": "nl"} {
			input, want := testkit.Reported[search, map[string]string](t, name)
			for title, lines := range input.Recipes {
				own(t, l, "ana", title, lines...)
			}
			for _, language := range []string{language, ""} {
				if got, _ := titles(t, l, "user=ana&language="+language+"&q="+url.QueryEscape(input.Q)); !slices.Contains(got, want["titles_has"]) {
					t.Errorf("%s with the language %q finds %q", name, language, got)
				}
			}
		}
	})
}
