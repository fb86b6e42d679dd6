package suggest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/suggest"
)

func TestTheSixCoverWhatIsFresh(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners...)
		hold(l, []string{"Baked Cod", "2 cod fillets", "1 lemon", "2 tbsp capers", "2 cloves garlic", "salt"})
		l.Search.Otherwise(func(query string) []string {
			if !strings.Contains(query, "steak") {
				return nil
			}
			return []string{l.Web.Site("steak.example").Recipe("/", "Pan-Seared Steak", "2 steaks", "3 potatoes", "1 onion", "1 tbsp butter", "salt")}
		})
		answer := l.Suggest(`{` + strings.Replace(fullPantry, `"rice"`, `"rice","cod","steak"`, 1) + `}`)
		if got := titles(answer); !slices.Contains(got, "Baked Cod") || !slices.Contains(got, "Pan-Seared Steak") || answer.Spent.Searches != 2 {
			t.Errorf("%q after %q", got, l.Search.Queries())
		}
	})
}

func TestSkippedRecipesDoNotCome(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		id := l.Keep("lemon chicken", l.Web.Site("a.example").Recipe("/", dinners[3][0], dinners[3][1:]...))
		for _, request := range []string{fullPantry, `"dishes":["lemon chicken"]`} {
			for _, field := range []string{"skip_recipes", "skip_dishes"} {
				if got := titles(l.Suggest(fmt.Sprintf(`{%s,%q:["gone",%q]}`, request, field, id))); got != nil {
					t.Errorf("%s with %s gives %q", request, field, got)
				}
			}
			if got := titles(l.Suggest(`{` + request + `,"skip_recipes":["gone"],"like":["gone"]}`)); len(got) != 1 {
				t.Errorf("%s with an unknown id gives %q", request, got)
			}
		}
		if _, found := find(t, l, "q=chicken&fetch=false&skip_recipes=gone,"+id); len(found) != 0 {
			t.Errorf("a search gives %q", found)
		}
	})
}

func TestAListPastItsLimitIsToldTheLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for field, limit := range map[string]int{"like": 50, "skip_recipes": 500} {
			body, _ := json.Marshal(map[string][]string{field: slices.Repeat([]string{"id"}, limit+1)})
			response := l.Call(http.MethodPost, "/v1/suggestions", string(body))
			if response.Status != http.StatusUnprocessableEntity || !strings.Contains(response.Body, fmt.Sprint(limit)) {
				t.Errorf("%s: %d %.300s", field, response.Status, response.Body)
			}
		}
	})
}

func TestRecipesLikeALikedOneComeSooner(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, dinners...)
		liked := holdAt(l, "liked.example", []string{"Spaghetti all'Arrabbiata", "400g spaghetti", "1 can chopped tomatoes", "2 cloves garlic", "2 chillies"})
		place := func(rest string) int {
			return slices.Index(titles(l.Suggest(fmt.Sprintf(`{%s,"skip_recipes":[%q]%s}`, fullPantry, liked, rest))), "Pasta with Tomato Butter")
		}
		if plain, with := place(""), place(fmt.Sprintf(`,"like":[%q]`, liked)); with < 0 || with >= plain {
			t.Errorf("its place is %d, and %d with like", plain, with)
		}
	})
}

func TestMaxToBuyAndWorthBuyingGoByWhatMustBeBought(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for i, more := range [][]string{
			{"1 cup white wine"}, {"200g mushrooms"}, {"200g mushrooms"}, {"a pinch of nutmeg", "1 shallot"}, {"1 turnip", "1 cup beer"}, {"100g bacon"},
		} {
			hold(l, slices.Concat(dinners[i], more))
		}
		answer := l.Suggest(`{` + fullPantry + `,"max_to_buy":0,"exclude":["pork"]}`)
		if card := only(t, answer.Suggestions, answer); card.ToBuy != 0 || len(card.Missing) != 2 {
			t.Errorf("%+v", card.Match)
		}
		if got := fmt.Sprint(answer.WorthBuying); got != "[{{mushroom mushroom} 2} {{white-wine white wine} 1}]" {
			t.Errorf("worth buying: %s", got)
		}
		results, _ := find(t, l, "ingredient=chicken&pantry=onions,lemons,garlic,butter&max_to_buy=0&fetch=false")
		if len(results.Results) != 1 {
			t.Errorf("a search gives %+v", results.Results)
		}
	})
}

func TestTooLittleIsShortAndTheShoppingListBuysTheRest(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		id := l.Keep("frittata", l.Web.Site("a.example").Recipe("/", "Frittata", "12 eggs", "500 g potatoes", "1 onion"))
		short := func(pantry string) (ids []string) {
			answer := l.Suggest(`{"dishes":["frittata"],"pantry":[` + pantry + `]}`)
			for _, item := range only(t, answer.Suggestions, answer).Short {
				ids = append(ids, item.ID)
			}
			return ids
		}
		for pantry, want := range map[string][]string{
			`"1 egg","potatoes"`: {"egg"}, `"6 eggs","100g potatoes"`: {"potato"}, `"4 eggs","4 eggs","1 kg potatoes"`: nil, `"1 egg","eggs"`: nil,
		} {
			if got := short(pantry); !slices.Equal(got, want) {
				t.Errorf("%s is short of %q", pantry, got)
			}
		}
		list := l.Call(http.MethodPost, "/v1/shopping-list", fmt.Sprintf(`{"recipes":[{"id":%q}],"pantry":["1 egg","potatoes","2 onions"]}`, id))
		if body := list.Body; !strings.Contains(body, "11 eggs") || strings.Contains(body, "onion") {
			t.Errorf("the list is %s", body)
		}
	})
}

func TestLeftoverRiceLeadsToFriedRice(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		hold(l, []string{"Chicken Pilaf", "1 cup rice", "2 carrots", "1 onion", "1 cup peas", "salt"})
		l.Search.Otherwise(func(query string) []string {
			if !strings.Contains(query, "fried rice") {
				return nil
			}
			return []string{l.Web.Site("a.example").Recipe("/", "Vegetable Fried Rice", "3 cups cooked rice", "2 eggs", "1 cup peas", "1 carrot", "2 tbsp soy sauce")}
		})
		answer := l.Suggest(`{"pantry":["leftover rice","eggs","peas","carrots","onions","soy sauce"]}`)
		if first := answer.Suggestions; len(first) == 0 || first[0].Recipe.Title != "Vegetable Fried Rice" || first[0].ToBuy != 0 {
			t.Errorf("%q after %q", titles(answer), l.Search.Queries())
		}
	})
}

func ids(a suggest.Answer) (all []string) {
	for _, s := range a.Suggestions {
		all = append(all, s.Recipe.ID)
	}
	return all
}
