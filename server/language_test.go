package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/kitchen/pantry"
	"larder/internal/recipe"
	"larder/internal/suggest"
)

var germanSoup = []string{"800 g Kartoffeln", "2 Möhren", "1 Zwiebel", "1 l Gemüsebrühe", "100 ml Sahne", "Salz und Pfeffer"}

func haveAndMissing(m suggest.Match) string {
	var names []string
	for _, item := range m.Have {
		names = append(names, item.Name)
	}
	for _, item := range m.Missing {
		names = append(names, "-"+item.Name)
	}
	return m.Recipe.Title + ": " + strings.Join(names, " ")
}

func suggested(answer suggest.Answer) (all []string) {
	for _, s := range answer.Suggestions {
		all = append(all, s.Dish+"; "+haveAndMissing(s.Match))
	}
	slices.Sort(all)
	return all
}

func TestAGermanPantryGetsGermanRecipes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("potato soup", l.Web.Site("en.example").Recipe("/soup", "Easy Potato Soup", "4 potatoes", "1 onion", "2 carrots", "1 cup milk"))
		// The page does not say that it is German.
		page := l.Web.Site("de.example").Recipe("/suppe", "Omas Kartoffelsuppe", germanSoup...)
		l.Search.Otherwise(func(query string) []string {
			if strings.HasSuffix(query, "suppe rezept") {
				return []string{page}
			}
			return nil
		})
		const ask = `{"pantry":["Erdäpfel","Karotten","onions","Gemüsebrühe","Zwibeln"],"language":"de-AT"`
		const german = "Kartoffelsuppe; Omas Kartoffelsuppe: Kartoffel Karotte Zwiebel Gemüsebrühe -Sahne"
		answer := l.Suggest(ask + `}`)
		if got := suggested(answer); !slices.Equal(got, []string{german}) {
			t.Fatalf("got %q after searching for %q", got, l.Search.Queries())
		}
		if got := answer.Unrecognised; len(got) != 1 || got[0].DidYouMean[0] != "Zwiebel" {
			t.Errorf("unrecognised: %+v", got)
		}
		if got := suggested(l.Suggest(ask + `,"languages":["en"]}`)); !slices.Equal(got, []string{"Kartoffelsuppe; Easy Potato Soup: Kartoffel Zwiebel Karotte -Milch"}) {
			t.Errorf("with English recipes allowed: %q", got)
		}
		if got := suggested(l.Suggest(ask + `,"dishes":["Kartoffel-Suppe"]}`)); len(got) != 1 || !strings.Contains(got[0], "Omas") {
			t.Errorf("by name: %q", got)
		}
		for _, more := range []string{`"skip_dishes":["Kartoffelsuppe"]`, `"exclude":["Milch"]`, `"diets":["vegan"]`} {
			if got := suggested(l.Suggest(ask + "," + more + "}")); len(got) != 0 {
				t.Errorf("%s gives %q", more, got)
			}
		}
		if got := suggested(l.Suggest(`{"pantry":["potatoes","carrots","onions"]}`)); len(got) != 1 || !strings.Contains(got[0], "Easy") {
			t.Errorf("an English cook gets %q", got)
		}
		for _, q := range []string{"Suppe", "kartoffeln", "Erdäpfel"} {
			found := apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?fetch=false&language=de&q="+q, ""), http.StatusOK)
			if len(found.Results) == 0 || found.Results[0].Recipe.Title != "Omas Kartoffelsuppe" {
				t.Errorf("q=%s finds %+v", q, found.Results)
			}
		}
	})
}

func TestTheServersLanguageAndCountryAreTheDefault(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Suggest(`{"dishes":["potato soup"],"diets":["vegan"]}`)
		foods := apptest.JSON[struct{ Foods []pantry.Item }](t, l.Call(http.MethodGet, "/v1/foods?prefix=karf", ""), http.StatusOK).Foods
		if len(foods) != 1 || foods[0] != (pantry.Item{ID: "cauliflower", Name: "Karfiol"}) {
			t.Errorf("completions: %v", foods)
		}
		if got := l.Search.Queries(); len(got) != 1 || !strings.HasSuffix(got[0], "kartoffelsuppe rezept") {
			t.Errorf("searched for %q", got)
		}
		if got := l.Search.Languages(); !slices.Equal(got, []string{"de-AT"}) {
			t.Errorf("searched in %q", got)
		}
	}, func(s *app.Settings) { s.Language, s.Country = " DE", "at" })
}

func TestARecipeAndItsShoppingListInTheCooksLanguage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		german := importFor(t, l, "u", l.Web.Site("de.example").Recipe("/suppe", "Kartoffelsuppe", germanSoup...))
		english := importFor(t, l, "u", l.Web.Site("en.example").Recipe("/soup", "Soup", "2 onions", "200 ml milk"))
		read := func(id, query string) (lines []string) {
			for _, line := range apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, "/v1/imports/"+id+"?user=u&"+query, ""), http.StatusOK).Ingredients {
				lines = append(lines, fmt.Sprint(line.Display, " ", *line.Have))
			}
			return lines
		}
		if got := read(german, "language=de&scale=2&pantry=Karotten")[1:3]; !slices.Equal(got, []string{"4 Möhren true", "2 Zwiebeln false"}) {
			t.Errorf("doubled: %q", got)
		}
		if got := read(english, "language=fr&pantry=lait"); !slices.Equal(got, []string{"2 oignons false", "200 ml de lait true"}) {
			t.Errorf("in French: %q", got)
		}
		if found := apptest.JSON[struct{ Recipes []recipe.Card }](t, l.Call(http.MethodGet, "/v1/imports?user=u&q=Karotte", ""), http.StatusOK).Recipes; len(found) != 1 {
			t.Errorf("a search of the imports by another German name finds %v", found)
		}
		body := fmt.Sprintf(`{"user":"u","language":"de","recipes":[{"id":%q},{"id":%q}],"pantry":["Kartoffeln","Karotten","Gemüsebrühe"]}`, german, english)
		var got []string
		for _, item := range apptest.JSON[shoppingList](t, l.Call(http.MethodPost, "/v1/shopping-list", body), http.StatusOK).Items {
			got = append(got, item.Display)
		}
		if want := []string{"3 Zwiebeln", "200 ml Milch", "100 ml Sahne"}; !slices.Equal(got, want) {
			t.Errorf("the list is %q, want %q", got, want)
		}
	})
}

func TestALanguageThatWeLackIsRefusedWithThoseThatWeHave(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for _, c := range [][2]string{
			{"/v1/suggestions", `{"language":"sv"}`}, {"/v1/suggestions", `{"languages":["de","klingon"]}`}, {"/v1/shopping-list", `{"recipes":[{"id":"x"}],"language":"sv"}`},
			{"/v1/search?q=soup&language=sv"}, {"/v1/foods?prefix=a&language=sv"}, {"/v1/recipes/x?language=sv"}, {"/v1/imports/x?user=u&language=sv"},
		} {
			method := http.MethodGet
			if c[1] != "" {
				method = http.MethodPost
			}
			if problem := apptest.JSON[apptest.Problem](t, l.Call(method, c[0], c[1]), http.StatusUnprocessableEntity); !strings.Contains(problem.Detail, "de, en, es, fr, it, nl, pt") {
				t.Errorf("%s: %s", c, problem.Detail)
			}
		}
	})
}
