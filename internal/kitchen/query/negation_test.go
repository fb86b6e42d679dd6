package query

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// negating holds, by language, the ways to ask for a dish (1) without a food (2).
var negating = map[string][]string{
	"en": {"%[1]s without %[2]s", "%[2]s-free %[1]s", "%[2]s free %[1]s", "%[1]s no %[2]s", "%[1]s -%[2]s", "quick %[1]s, no %[2]s please", "%[1]s with no %[2]s"},
	"de": {"%[1]s ohne %[2]s", "%[2]s-frei %[1]s"}, "fr": {"%[1]s sans %[2]s"}, "es": {"%[1]s sin %[2]s"},
	"it": {"%[1]s senza %[2]s"}, "nl": {"%[1]s zonder %[2]s"}, "pt": {"%[1]s sem %[2]s"},
}

func TestNoResultHasTheFoodThatWasNegated(t *testing.T) {
	dishes := []string{"soup", "salad", "pasta", "stew"}
	random := rand.New(rand.NewPCG(1, 24))
	for range 600 {
		code := pick(random, language.Codes())
		reader, dish := food.ReaderFor(code), pick(random, dishes)
		names := reader.Names(pick(random, food.All()))
		// "Sin harina sin gluten" is two negations.
		if len(names) == 0 || !reader.IsEnglish() && len(Read(reader, names[0]).Phrases) > 0 {
			continue
		}
		text, x := fmt.Sprintf(pick(random, negating[code]), dish, names[0]), rank.NewIndex()
		for _, title := range []string{dish, names[0] + " " + dish, "Quick " + dish} {
			r := &recipe.Recipe{Card: recipe.Card{Title: title, Language: code}}
			for _, line := range []string{pick(random, names), reader.Name(pick(random, food.All()))} {
				r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: "100 g " + line, Quantity: 100})
			}
			x.Put(title, rank.Describe(r))
		}
		if got := found(t, x, Request{Text: text, Filters: rank.Filters{Language: code}}); got != "" {
			t.Errorf("%q finds %q", text, got)
		}
	}
}

func TestNoEnglishFoodLosesItsNegation(t *testing.T) {
	for _, f := range food.All() {
		for _, name := range f.Names {
			for _, text := range []string{name + " free soup", "soup without " + name} {
				u := Read(food.English(), text)
				tags, _ := food.ParseAllergen(strings.Join(u.Allergens[:min(1, len(u.Allergens))], ""))
				byDiet := slices.Contains(u.Diets, "vegetarian") && f.RulesOut&food.Vegetarian != 0
				if !slices.Contains(u.Exclude, f.Name) && !byDiet && f.RulesOut&tags == 0 {
					t.Errorf("%q is read as %+v", text, u.Phrases)
				}
			}
		}
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// The published lines are judged here by their own letters, so that no part of Larder marks its own work.
func TestNoRealResultNamesTheFoodThatWasNegated(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	published, x := testkit.PublishedRecipes(t, 1500), rank.NewIndex()
	for i, p := range published {
		r := &recipe.Recipe{Card: recipe.Card{Title: p.Title}}
		for _, line := range p.Ingredients {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line, Quantity: 1})
		}
		x.Put(strconv.Itoa(i), rank.Describe(r))
	}
	dishes := strings.Fields("soup salad chicken pasta cake cookies pie bread dinner dessert")
	foods := strings.Fields("tomato mushroom onion garlic egg peanut walnut bacon cheese cilantro lemon olive celery chocolate raisin shrimp spinach")
	random, results := rand.New(rand.NewPCG(2, 4)), 0
	for range 300 {
		negated := pick(random, foods)
		text := fmt.Sprintf(pick(random, negating["en"]), pick(random, dishes), negated)
		q, _, _ := Request{Text: text, Limit: 100}.Prepare()
		hits, _, _ := x.Search(q, nil)
		results += len(hits)
		named, lookalike := regexp.MustCompile(`(?i)\b`+negated+`(e?s)?\b`), regexp.MustCompile(`(?i)olive[- ]oil|egg (substitute|replacer)`)
		for _, hit := range hits {
			i, _ := strconv.Atoi(hit.ID)
			has := func(line string) bool { return named.MatchString(lookalike.ReplaceAllString(line, "")) }
			if at := slices.IndexFunc(published[i].Ingredients, has); at >= 0 {
				t.Errorf("%q finds %q, with %q", text, published[i].Title, published[i].Ingredients[at])
			}
		}
	}
	if results < 3000 {
		t.Errorf("only %d results were judged", results)
	}
}

func TestAnyTextIsRead(t *testing.T) {
	words := strings.Fields(`no without free - -x , and or with leftover 30 0 1/2 min hour g protein under egg nut cake d' ( ) " é 卵 gluten oven not vegan` + " \xff \u00ad eifrei w/ 1e99 99999999999999999999")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), rapid.SampledFrom([]string{" ", "", "-"}).Draw(t, "space"))
		if _, _, err := (Request{Text: text, Filters: rank.Filters{Language: rapid.SampledFrom(language.Codes()).Draw(t, "language")}}).Prepare(); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
	})
}
