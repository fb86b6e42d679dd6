package suggest_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

const fullPantry = `"pantry":["red lentils","carrots","coconut milk","cumin","onions","garlic","eggs","potatoes","pasta","butter",
"canned tomatoes","chicken thighs","lemons","rice","flour","sugar","cheddar"]`

// dinners can all be made from fullPantry.
var dinners = [][]string{
	{"Golden Lentil and Carrot Curry", "200g red lentils", "2 carrots", "1 can coconut milk", "1 tsp cumin", "1 onion"},
	{"Chicken Hash", "2 chicken thighs", "3 potatoes", "1 onion", "2 eggs", "salt"},
	{"Pasta with Tomato Butter", "400g pasta", "1 can chopped tomatoes", "50g butter", "2 cloves garlic", "salt"},
	{"Lemon Chicken", "4 chicken thighs", "1 lemon", "3 cloves garlic", "1 tbsp butter", "salt"},
	{"Mujadara", "300g rice", "200g red lentils", "3 onions", "1 tsp cumin", "2 tbsp oil"},
	{"Cheddar and Potato Pie", "1kg potatoes", "200g cheddar", "200g flour", "100g butter", "3 carrots"},
}

// hold has Larder keep a recipe, given as its title and lines, as if one of its own queries had found it.
func hold(l *apptest.Larder, recipes ...[]string) {
	for _, r := range recipes {
		holdAt(l, fmt.Sprintf("held%d.example", l.Index.Len()), r)
	}
}

func holdAt(l *apptest.Larder, host string, r []string) (id string) {
	query := fmt.Sprint("held ", strings.Repeat("x", l.Index.Len()+1))
	l.Search.Set(query, l.Web.Site(host).Recipe(fmt.Sprint("/", l.Index.Len()), r[0], r[1:]...))
	before := l.Store.Copies.Entries()
	body, _ := json.Marshal(map[string][]string{"dishes": {query}})
	l.Suggest(string(body))
	for _, entry := range l.Store.Copies.Entries() {
		if !slices.ContainsFunc(before, func(e *cache.Entry) bool { return e.ID == entry.ID }) {
			id = entry.ID
		}
	}
	if err := l.Store.Copies.Attach(context.Background(), id, "dinner"); err != nil {
		panic(err)
	}
	return id
}

func titles(a suggest.Answer) (all []string) {
	for _, s := range a.Suggestions {
		all = append(all, s.Recipe.Title)
	}
	return all
}

func TestGoodCopiesFillTheAnswerWhateverTheirTitleAndCostNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners...)
		hold(l, []string{"Margarita", "50ml tequila", "1 lemon", "1 tsp sugar", "ice", "salt"},
			[]string{"Tomato Sauce", "1 can chopped tomatoes", "1 onion", "2 cloves garlic", "1 tbsp butter", "1 carrot", "1 tsp sugar"})
		answer := l.Suggest(`{` + fullPantry + `,"max_missing":0}`)
		if got := titles(answer); len(got) != 6 || !slices.Contains(got, dinners[0][0]) || slices.Contains(got, "Tomato Sauce") ||
			answer.Spent.Searches != 0 || answer.Shortfall != nil {
			t.Errorf("%q: %+v", got, answer.Summary)
		}
		if got := titles(l.Suggest(`{` + fullPantry + `,"courses":["Sauces"]}`)); !slices.Equal(got, []string{"Tomato Sauce"}) {
			t.Errorf("sauces: %q", got)
		}
		skip, _ := json.Marshal(dishes(answer))
		if next := l.Suggest(`{` + fullPantry + `,"skip_dishes":` + string(skip) + `}`); len(next.Suggestions) != 0 {
			t.Errorf("after skipping %s: %q", skip, titles(next))
		}
	})
}

func TestSettledPlacesStreamAtOnceAndOnlyWeakOnesAreSearched(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners[:4]...)
		before := len(l.Search.Queries())
		var found atomic.Int32
		l.Search.Otherwise(func(string) []string {
			n := found.Add(1)
			r := dinners[4+n%2]
			return []string{l.Web.Site(fmt.Sprintf("found%d.example", n)).Recipe("/", r[0], r[1:]...)}
		})
		l.Search.Latency(3 * time.Second)
		request, _ := http.NewRequest(http.MethodPost, "http://larder.test/v1/suggestions", strings.NewReader(`{`+fullPantry+`}`))
		request.Header = http.Header{"Authorization": {"Bearer " + apptest.APIKey}, "Accept": {"text/event-stream"}}
		began := time.Now()
		response, err := l.Web.Client(t).Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		var waited []bool
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if lines.Text() == "event: suggestion" {
				waited = append(waited, time.Since(began) > 0)
			}
		}
		if searches := len(l.Search.Queries()) - before; !slices.Equal(waited, []bool{false, false, false, false, true, true}) || searches != 2 {
			t.Errorf("%d searches, and these suggestions waited: %v", searches, waited)
		}
		if again := l.Suggest(`{` + fullPantry + `}`); len(again.Suggestions) != 6 || again.Spent.Searches+again.Spent.Pages != 0 {
			t.Errorf("asking again: %+v", again.Summary)
		}
	})
}

func TestAPoorFirstPageLeadsToTheOthersAndEachCookGetsTheirOwn(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		page := func(host string, lines ...string) string {
			return l.Web.Site(host).Recipe("/", "Frittata", append(lines, "6 eggs", "salt")...)
		}
		green, smoky := page("a.example", "100g spinach", "100g feta", "1 leek"), page("b.example", "100g chorizo", "2 potatoes", "1 red pepper")
		plain := page("c.example", "1 onion", "50g cheddar", "1 tbsp butter")
		l.Search.Set("frittata", green, smoky, plain, page("d.example"))
		for i, c := range []struct{ pantry, want string }{
			{`"onion","cheddar","butter"`, plain}, {`"spinach","feta","leeks"`, green}, {`"chorizo","potatoes","peppers"`, smoky},
		} {
			answer := l.Suggest(`{"dishes":["frittata"],"pantry":["eggs","rice",` + c.pantry + `]}`)
			if got := only(t, answer.Suggestions, answer).Recipe.Source.URL; got != c.want || answer.Spent.Pages != []int{3, 0, 0}[i] {
				t.Errorf("%s gets %s for %+v", c.pantry, got, answer.Spent)
			}
		}
	})
}

func TestAllSixAreDinnersEvenWhenCakesFitBetter(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for _, d := range dinners {
			hold(l, append(slices.Clone(d), "1 tsp thyme", "1 cup white wine", "1 turnip"))
		}
		for i, title := range []string{"Lemon Cake", "Shortbread", "Carrot Muffins", "Rice Pudding"} {
			hold(l, []string{title, "200g flour", "100g sugar", "100g butter", "2 eggs", []string{"1 lemon", "salt", "2 carrots", "100g rice"}[i]})
		}
		answer := l.Suggest(`{` + fullPantry + `}`)
		mains := slices.DeleteFunc(slices.Clone(answer.Suggestions), func(s suggest.Suggestion) bool { return !slices.Contains(s.Recipe.Courses, "main") })
		if len(answer.Suggestions) != 6 || len(mains) != 6 {
			t.Errorf("%q", titles(answer))
		}
	})
}

func TestAShortListSaysWhyAndHoldsNothingUnfit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners[0], append([]string{"Easy Carrot Dal"}, dinners[0][1:]...), []string{"Roast Chicken", "Chicken"},
			[]string{"Beef Stew", "500g beef", "1 turnip", "1 cup beer", "1 tsp cumin", "1 parsnip"})
		foreign := strings.Replace(testkit.RecipePage("Pasta al burro", "200 g pasta", "50 g jogurtu", "2 ząbki czosnku", "szczypta soli", "1 łyżka masła"), `lang="en"`, `lang="pl"`, 1)
		l.Keep("pasta al burro", l.Web.Site("pl.example").Handle("/", testkit.HTML(foreign)))
		if l.Index.Len() != 5 {
			t.Fatalf("%d copies are held", l.Index.Len())
		}
		answer := l.Suggest(`{` + fullPantry + `}`)
		if len(answer.Suggestions) != 1 || len(answer.Unfilled) != 5 || answer.Shortfall == nil || answer.Shortfall.Reason != recipe.PoorFit {
			t.Errorf("%q: %d unfilled, %+v", titles(answer), len(answer.Unfilled), answer.Shortfall)
		}
		if got := titles(l.Suggest(`{"pantry":["pasta"]}`)); got != nil {
			t.Errorf("an English cook gets %q", got)
		}
		if got := titles(l.Suggest(`{"dishes":["roast chicken"]}`)); got != nil {
			t.Errorf("a stub is suggested by name: %q", got)
		}
		if _, got := find(t, l, "pantry=chicken&fetch=false"); len(got) != 4 || got[3] != "Roast Chicken" {
			t.Errorf("a search gives %q", got)
		}
		if answer := l.Suggest(`{"pantry":["qwzx"]}`); answer.Shortfall == nil || answer.Shortfall.Reason != recipe.NoCandidates || answer.Spent.Searches != 0 {
			t.Errorf("an unknown pantry: %+v", answer)
		}
	})
}

func TestAFailedSearchIsTriedAgainForTheSamePantry(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l)
		l.Search.Latency(time.Hour)
		if answer := l.Suggest(`{"pantry":["eggs","onions"]}`); answer.Shortfall == nil || answer.Shortfall.Reason != recipe.Deadline {
			t.Errorf("%+v", answer)
		}
		l.Search.Latency(0)
		if answer := l.Suggest(`{"pantry":["eggs","onions"]}`); len(answer.Suggestions) != 6 {
			t.Errorf("the second time: %+v", answer)
		}
	})
}

func TestAPageThatSomeoneTypedTheirWayToIsNotSuggestedToOthers(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		planted := l.Web.Site("planted.example")
		l.Keep("lemon chicken plantedword", planted.Recipe("/", "Lemon Chicken plantedword", dinners[3][1:]...))
		l.Search.Set("otherword", planted.Recipe("/2", dinners[1][0], dinners[1][1:]...))
		l.Suggest(`{"dishes":["otherword"]}`)
		for _, body := range []string{`{` + fullPantry + `}`, `{}`, `{"dishes":["lemon chicken","chicken hash"]}`} {
			if got := titles(l.Suggest(body)); l.Index.Len() != 2 || got != nil {
				t.Errorf("%s gives %q", body, got)
			}
		}
	})
}

func TestAFeedsCopiesAreSuggestedWithoutAProvider(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		r := recipe.Recipe{Card: recipe.Card{Title: dinners[0][0]}}
		for _, line := range dinners[0][1:] {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
		}
		if err := l.Store.Copies.SaveRobots(t.Context(), "http://a.example", http.StatusNotFound, nil, time.Now()); err != nil {
			t.Fatal(err)
		}
		if err := storetest.KeepAll(t.Context(), l.Store, cache.Page{URL: "http://a.example/1", Agent: fetch.RoleFeeds, Content: cache.Content{Recipe: r}}); err != nil {
			t.Fatal(err)
		}
		l.Config.SearxngURL = ""
		l.Restart()
		if got := titles(l.Suggest(`{` + fullPantry + `}`)); !slices.Equal(got, dinners[0][:1]) {
			t.Errorf("%q", got)
		}
	})
}

func TestAResultWhoseTitleNamesAMissingFoodIsTriedLater(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners[:5]...)
		site := l.Web.Site("a.example")
		l.Search.Handle("/search", testkit.Text("application/json", fmt.Sprintf(`{"results":[{"url":%q,"title":"Lamb Pie"},{"url":%q,"title":"Potato Pie | Lamb & Leek"}]}`,
			site.Recipe("/lamb", "Lamb Pie"), site.Recipe("/potato", dinners[5][0], dinners[5][1:]...))))
		if answer := l.Suggest(`{` + fullPantry + `}`); len(answer.Suggestions) != 6 || !slices.Equal(site.Paths(), []string{"/robots.txt", "/potato"}) {
			t.Errorf("%q after %q", titles(answer), site.Paths())
		}
	})
}
