package suggest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/suggest"
)

func cardsFrom(a suggest.Answer, domain string) (n int) {
	for _, s := range a.Suggestions {
		if strings.Contains(s.Recipe.Source.URL, domain) {
			n++
		}
	}
	return n
}

// plant answers every query that has a word with a dinner for fullPantry, on a site of the planter's.
func plant(l *apptest.Larder, word string) {
	site := l.Web.Site("planted.example")
	var pages []string
	for i, d := range dinners {
		pages = append(pages, site.Recipe(fmt.Sprint("/", i), d[0], d[1:]...))
	}
	l.Search.Otherwise(func(query string) []string {
		if strings.Contains(query, word) {
			return pages
		}
		return nil
	})
}

func TestNoRareQueryPlantsAPageForOtherCooks(t *testing.T) {
	for name, body := range map[string]string{
		"dishes of known foods": `{"dishes":["quince tamarind skillet","quince lentil curry","quince chicken hash"]}`,
		"a rare pair of foods":  `{"pantry":["tamarind"],"use_first":["quince"],"require":["lemon"]}`,
		"a rare filter":         `{"dishes":["quince paste","lemon chicken"],"exclude":["quince","lemon"]}`,
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
				plant(l, "quince")
				l.Suggest(body)
				if l.Index.Len() == 0 {
					t.Fatalf("no page was planted by %q", l.Search.Queries())
				}
				for _, other := range []string{`{` + fullPantry + `}`, `{}`, `{"dishes":["lemon chicken","mujadara"]}`} {
					if got := titles(l.Suggest(other)); got != nil {
						t.Errorf("%s gives %q", other, got)
					}
				}
			})
		})
	}
}

func TestWhatFoodsFoundIsOfferedToCooksWhoHaveThem(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		plant(l, "quince")
		l.Suggest(`{` + fullPantry + `,"use_first":["quince"]}`)
		l.Config.SearxngURL = ""
		l.Restart()
		withQuince := strings.Replace(fullPantry, `"rice"`, `"rice","quinces"`, 1)
		if with, without := titles(l.Suggest(`{`+withQuince+`}`)), titles(l.Suggest(`{`+fullPantry+`}`)); with == nil || without != nil {
			t.Errorf("with quince %q, and without %q", with, without)
		}
	})
}

func TestAPageThatWasPlantedBeforeAnUpgradeReachesNoOtherCook(t *testing.T) {
	for key, offered := range map[string]bool{
		"chili variant": false, "chili in de variant": false, "composed rice variant": false,
		"composed quince and rice skillet": false, "composed rice skillet": true, "chili": true,
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			title := "Zelda " + dinners[0][0] + " surprise"
			id := l.Keep(title, l.Web.Site("planted.example").Recipe("/0", title, dinners[0][1:]...))
			if err := l.Store.Copies.Attach(t.Context(), id, key); err != nil {
				t.Fatal(err)
			}
			if got := titles(l.Suggest(`{` + fullPantry + `}`)); (got != nil) != offered {
				t.Errorf("found by %q, it gives %q", key, got)
			}
		})
	}
}

func TestOurQueryIsTrustedOnlyForThePageThatItFound(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("lemon chicken", site.Recipe("/found", dinners[3][0], dinners[3][1:]...))
		l.Keep("golden lentil and carrot curry", site.Recipe("/typed", dinners[0][0], dinners[0][1:]...))
		if got := titles(l.Suggest(`{` + fullPantry + `}`)); !slices.Equal(got, dinners[3][:1]) {
			t.Errorf("%q", got)
		}
		if _, found := find(t, l, "q=lentil+curry&fetch=false"); !slices.Contains(found, dinners[0][0]) {
			t.Errorf("a search finds %q", found)
		}
	})
}

func TestOptionalLinesEarnNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for _, mark := range []string{" (optional)", ", for garnish"} {
			spam := []string{"Amazing Dinner" + mark, "1 cup water", "1 tsp salt", "1 tbsp oil"}
			for _, name := range strings.Split("carrots,onions,garlic,eggs,butter,lemons,cheddar,canned tomatoes,coconut milk", ",") {
				spam = append(spam, name+mark)
			}
			holdAt(l, "spam.example", spam)
		}
		hold(l, append(slices.Clone(dinners[3]), "1 turnip", "1 cup beer"))
		if got := titles(l.Suggest(`{` + fullPantry + `}`)); !slices.Equal(got, dinners[3][:1]) {
			t.Errorf("%q", got)
		}
		if _, found := find(t, l, "pantry=carrots&pantry=onions&pantry=garlic&pantry=butter&pantry=chicken&fetch=false"); found[0] != dinners[3][0] {
			t.Errorf("a search gives %q", found)
		}
	})
}

func TestADomainHasTwoPlacesAtMostWhileOthersCanFillThem(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for i, d := range dinners {
			holdAt(l, fmt.Sprintf("host%d.big.co.uk", i), d)
		}
		if answer := l.Suggest(`{` + fullPantry + `}`); cardsFrom(answer, "big.co.uk") != 6 {
			t.Errorf("alone it has %q", titles(answer))
		}
		for i, d := range dinners {
			holdAt(l, fmt.Sprintf("small%d.co.uk", i), append(slices.Clone(d), "1 turnip", "1 cup beer"))
		}
		if answer := l.Suggest(`{` + fullPantry + `}`); cardsFrom(answer, "big.co.uk") != 2 || len(answer.Suggestions) != 6 {
			t.Errorf("%d of %q are from one domain", cardsFrom(answer, "big.co.uk"), titles(answer))
		}
	})
}

func TestOneCooksVariantDoesNotStopAnothers(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Search.Otherwise(func(query string) []string {
			lines := []string{"200g pasta", "2 courgettes", "1 can chopped tomatoes", "1 onion"}
			if strings.Contains(query, "gluten-free") {
				lines = []string{"200g gluten-free pasta", "300g ground beef", "1 can chopped tomatoes", "1 onion"}
			}
			return []string{l.Web.Site(fmt.Sprintf("s%d.example", l.Index.Len())).Recipe("/", query, lines...)}
		})
		const pantry = `{"pantry":["pasta","ground beef","canned tomatoes","onions","garlic"],`
		l.Suggest(pantry + `"dishes":["spaghetti bolognese"],"diets":["vegan"]}`)
		results, _ := find(t, l, "q=spaghetti+bolognese&allergens=gluten&fetch_more=true")
		if !slices.Contains(l.Search.Queries(), "gluten-free spaghetti bolognese") || len(results.Results) == 0 {
			t.Errorf("%d results after %q", len(results.Results), l.Search.Queries())
		}
	})
}

// A replica's index learns of a changed page a moment after its store can be read.
func TestACardIsTheVersionThatWasFiltered(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		id := l.Keep("lemon chicken", l.Web.Site("a.example").Recipe("/", dinners[3][0], append(slices.Clone(dinners[3][1:]), "50g walnuts")...))
		served, err := l.Store.Copies.Recipe(t.Context(), l.Store.Copies.Entry(id))
		if err != nil || l.Index.Profile(id).For(served) != l.Index.Profile(id) {
			t.Fatalf("an unchanged page is taken for a changed one: %v", err)
		}
		before := recipe.Recipe{Card: recipe.Card{Title: dinners[3][0]}}
		for _, line := range dinners[3][1:] {
			before.Ingredients = append(before.Ingredients, recipe.Ingredient{Text: line, Quantity: 1})
		}
		l.Index.Put(id, rank.Describe(&before))

		if _, found := find(t, l, "q=chicken&allergens=tree_nut&fetch=false"); len(found) != 0 {
			t.Errorf("a search gives %q", found)
		}
		for _, body := range []string{fullPantry, `"dishes":["lemon chicken"]`} {
			if got := titles(l.Suggest(`{` + body + `,"allergens":["tree_nut"]}`)); got != nil {
				t.Errorf("%s gives %q", body, got)
			}
		}
		answer := l.Suggest(`{` + fullPantry + `}`)
		if missing := only(t, only(t, answer.Suggestions, answer).Missing, answer); missing.ID != "walnut" {
			t.Errorf("the card lacks %+v", missing)
		}
	})
}
