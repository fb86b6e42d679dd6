package shopping

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// listFor makes a list of one recipe for each line.
func listFor(t *testing.T, units scale.System, have []string, lines ...string) []Purchase {
	t.Helper()
	cook := pantry.NewStock(food.English(), pantry.Typed{Have: have})
	list := NewList(food.English(), cook, units)
	for i, line := range lines {
		ing, _ := parse.ReadLine(food.English(), line)
		r := &recipe.Recipe{Card: recipe.Card{ID: strconv.Itoa(i)}, Ingredients: []recipe.Ingredient{ing}}
		scale.Annotate(r)
		if err := list.Add(r, scale.Size{}); err != nil {
			t.Fatal(err)
		}
	}
	return list.Items()
}

func displays(items []Purchase) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Display)
	}
	return strings.Join(all, "; ")
}

func TestOneFoodIsMergedWhereThatIsSound(t *testing.T) {
	for lines, want := range map[string]string{
		"200 g pasta; 0.3 kg pasta":                                     "500 g pasta",
		"1 cup milk; 2 tbsp milk":                                       "1¼ cups milk",
		"100 ml milk; 1 cup milk; 100 g milk":                           "435 ml milk",
		"100 g flour; 1 cup all-purpose flour":                          "225 g all-purpose flour",
		"½ onion; 1 cup chopped onion":                                  "2 onions",
		"300 g carrots; 200 g carrots":                                  "500 g carrots",
		"2 potatoes; 1 kg potatoes":                                     "1.4 kg potatoes",
		"2 cloves garlic; 3 garlic cloves":                              "5 cloves garlic",
		"3 onions; 1 red onion":                                         "3 onions; 1 red onion",
		"2 cups milk; 1 cup skim milk":                                  "2 cups milk; 1 cup skim milk",
		"3 lb chicken; 1 lb chicken breast":                             "3 lb chicken; 1 lb chicken breast",
		"2 cinnamon sticks; 1 tsp ground cinnamon":                      "1 tsp ground cinnamon; 2 cinnamon sticks",
		"2 sticks cinnamon; 1 tsp cinnamon":                             "1 tsp cinnamon; 2 cinnamon sticks",
		"50 g salted butter; 100 g butter; 100 g unsalted butter":       "50 g salted butter; 200 g unsalted butter",
		"2 large eggs plus 1 egg yolk":                                  "3 eggs",
		"2 eggs + 2 yolks":                                              "4 eggs",
		"2 eggs or 1 egg plus 2 yolks":                                  "2 eggs",
		"juice of 1 lemon; zest of 1 lemon":                             "1 lemon",
		"juice of 1 lemon; juice and zest of 1 lemon":                   "2 lemons",
		"juice of 1 orange; zest of 1 orange; 1 cup orange juice":       "1 orange; 1 cup orange juice",
		"1 tsp ground coriander; 2 tsp coriander seeds":                 "1 tsp ground coriander; 2 tsp coriander seeds",
		"1 tbsp each cumin and paprika":                                 "1 tbsp cumin; 1 tbsp paprika",
		"2 cups zorblax; 2 cups  Zorblax":                               "4 cups zorblax",
		"1 pint (568ml) milk; 100 ml milk":                              "670 ml milk",
		"2-3 leeks":                                                     "3 leeks",
		"2 eggs plus 1 egg yolk; 3 egg whites":                          "5 eggs",
		"1 lemon; 1 tsp lemon zest; 2 tbsp lemon juice":                 "2 lemons",
		"2 tbsp chopped parsley; 3 sprigs parsley":                      "1 bunch parsley",
		"1 (14 oz) can chickpeas; ½ x 400g tin chickpeas":               "2 cans (14 oz) chickpeas",
		"1 (14 oz) can chickpeas; 1 (28 oz) can chickpeas":              "1 can (14 oz) + 1 can (28 oz) chickpeas",
		"2 sprigs thyme; 1 tsp dried thyme":                             "1 bunch thyme; 1 tsp dried thyme",
		"500 g potatoes, washed and dried":                              "500 g potatoes",
		"1 red onion; 1 white onion":                                    "1 red onion; 1 white onion",
		"100 ml beer; 100 ml gluten-free beer":                          "100 ml beer; 100 ml gluten-free beer",
		"50 g Parmesan; Parmesan, to serve":                             "50 g Parmesan (plus more)",
		"1 avocado (optional)":                                          "1 avocado (optional)",
		"2 cups zorblax, warmed; For the sauce:; zorblax; zorblax":      "2 cups zorblax, warmed; zorblax",
		"1 tsp cumin; 1 lb ground beef; 1 cup milk; 1 leek; 1 tsp salt": "1 leek; 1 lb ground beef; 1 cup milk; 1 tsp cumin",
	} {
		if got := displays(listFor(t, scale.AsPublished, nil, strings.Split(lines, "; ")...)); got != want {
			t.Errorf("%s\n got %s\nwant %s", lines, got, want)
		}
	}
}

func TestThePantryAndStaplesAreLeftOut(t *testing.T) {
	items := listFor(t, scale.AsPublished, []string{"pasta", "veggie broth", "eggs"},
		"200 g macaroni", "1 l chicken or vegetable stock", "2 egg yolks", "1 cup water", "salt and paprika")
	if got := displays(items); got != "paprika" {
		t.Errorf("got %s", got)
	}
}

func TestUnits(t *testing.T) {
	lines := []string{"1 cup (130 g) flour", "1 cup milk", "500 g beef", "1 tbsp honey"}
	for units, want := range map[scale.System]string{
		scale.Metric: "500 g beef; 240 ml milk; 130 g flour; 1 tbsp honey",
		scale.US:     "1¼ lb beef; 1 cup milk; 1 cup flour; 1 tbsp honey",
	} {
		if got := displays(listFor(t, units, nil, lines...)); got != want {
			t.Errorf("%s: %s", units, got)
		}
	}
}

func TestAnItemNamesItsFoodAndRecipes(t *testing.T) {
	items := listFor(t, scale.AsPublished, nil, "1 leek", "2 jars zorblax", "2 leeks")
	leek, unknown := items[0], items[1]
	if *leek.Food != (NamedFood{"leek", "leek"}) || leek.Aisle != "produce" || leek.Amounts[0] != (PurchaseAmount{Quantity: 3}) || !slices.Equal(leek.Recipes, []string{"0", "2"}) {
		t.Errorf("%+v", leek)
	}
	if unknown.Food != nil || unknown.Aisle != "other" || unknown.Amounts[0] != (PurchaseAmount{Quantity: 2, Unit: "jar"}) {
		t.Errorf("%+v", unknown)
	}
}

func TestAPartHasTheWeightThatOneItemGives(t *testing.T) {
	for part, row := range purchases() {
		if row.as != nil && !row.onlyCounted && itemsFor(use{Form: food.Form{Food: part}, Amount: language.Amount{Low: 1, Unit: food.English().Unit("g")}, Weight: parse.Weight{Grams: 1}}) > 1 {
			t.Errorf("%s needs an \"each\" in items.txt", part.ID)
		}
	}
}

func TestAFoodJoinsOnlyItsOwnKinds(t *testing.T) {
	for f, row := range joins() {
		for _, kind := range *row {
			if kind == f || !kind.Is(f) {
				t.Errorf("%s is no kind of %s", kind.ID, f.ID)
			}
		}
	}
}

func TestALineIsScannedOnceFromTheStoredRecipeToTheList(t *testing.T) {
	lines := []string{"1 cup (120 g) flour, sifted (plus 1 tbsp)", "2 large eggs plus 1 egg yolk", "juice of 1 lemon", "2 jars zorblax (8 oz each)"}
	stored := &recipe.Recipe{}
	for _, line := range lines {
		stored.Ingredients = append(stored.Ingredients, recipe.Ingredient{Text: line})
	}
	list := NewList(food.English(), pantry.NewStock(food.English(), pantry.Typed{}), scale.Metric)
	scans := map[string]int{}
	language.OnScan = func(source string) { scans[source]++ }
	defer func() { language.OnScan = nil }()

	scale.Annotate(stored)
	if _, err := scale.Adjust(stored, scale.Size{Scale: 2}, scale.Metric, food.ReaderFor("de")); err != nil {
		t.Fatal(err)
	}
	if err := list.Add(stored, scale.Size{Scale: 2}); err != nil || len(list.Items()) != len(lines) {
		t.Fatal(err)
	}
	for _, line := range lines {
		if scans[line] != 1 {
			t.Errorf("%q was scanned %d times", line, scans[line])
		}
		delete(scans, line)
	}
	for source := range scans {
		if slices.ContainsFunc([]string{"sifted", "zorblax", "1 egg yolk", "2 egg yolks", "2 lemons"}, func(part string) bool { return strings.Contains(source, part) }) {
			t.Errorf("%q, a part of a line or our own output, was scanned", source)
		}
	}
}

func TestAListCanBeTakenToAShop(t *testing.T) {
	for lines, want := range map[string]string{
		"12 pineapple rings":                                        "produce: 12 pineapple rings",
		"20 carrot sticks":                                          "produce: 4 carrots",
		"2 graham cracker crusts":                                   "baking: 2 graham cracker crusts",
		"10 fresh basil leaves":                                     "produce: 1 bunch basil",
		"5 thyme sprigs":                                            "produce: 1 bunch thyme",
		"¼ cup lemon zest + ½ cup juice (from 4 lemons)":            "produce: 4 lemons",
		"2 cups cabbage, or you can use shredded carrots":           "produce: 1 head cabbage",
		"1 white onion (dry skins removed)":                         "produce: 1 white onion",
		"2 (12 inch) pre-baked pizza crusts":                        "bakery: 2 pre-baked pizza crusts",
		"1 boneless 2-3 pound chuck roast (trimmed)":                "meat: 1 (2-3 pound) boneless chuck roast",
		"2 lb chicken (boneless thighs)":                            "meat: 2 lb chicken (boneless thighs)",
		"1 lb boneless chicken thighs; 1 lb bone-in chicken thighs": "meat: 1 lb boneless chicken thighs; 1 lb bone-in chicken thighs",
		"2 cauliflowers; 3 cups cauliflower florets":                "produce: 3 heads cauliflower",
		"1 oz Parmesan; 1 Parmesan rind":                            "dairy: 1 oz Parmesan; 1 Parmesan rind",
		"1 tsp thyme":                                               "spices: 1 tsp thyme (dried)",
		"2 large bulbs of fennel":                                   "produce: 2 bulbs fennel",
		"1 can diced tomatoes":                                      "canned: 1 can diced tomatoes",
		"3 cups chopped apple (from about 2 large apples)":          "produce: 2 apples",
		"8 cardamom pods":                                           "spices: 8 cardamom pods",
		"1 cup each blueberries and raspberries":                    "produce: 1 cup blueberries; 1 cup raspberries",
		"200 g cold unsalted butter, cubed":                         "dairy: 200 g unsalted butter",
	} {
		items := listFor(t, scale.AsPublished, nil, strings.Split(lines, "; ")...)
		if got := items[0].Aisle + ": " + displays(items); got != want {
			t.Errorf("%s\n got %s\nwant %s", lines, got, want)
		}
	}
}

func TestAnItemKeepsItsIDWhateverTheUnitsAndLanguage(t *testing.T) {
	lines := []string{"1 cup flour", "1 tsp dried thyme", "2 sprigs thyme", "1 lb boneless chicken thighs", "1 lb chicken thighs", "2 cups zorblax", "a few sprigs zorb", "a few sprigs zorb"}
	idsOf := func(code string, units scale.System) (ids []string) {
		for _, item := range listIn(t, code, units, "en", lines) {
			ids = append(ids, item.ID)
		}
		slices.Sort(ids)
		return ids
	}
	want := idsOf("en", scale.AsPublished)
	if len(slices.Compact(slices.Clone(want))) != len(lines) || !slices.Equal(idsOf("en", scale.Metric), want) || !slices.Equal(idsOf("de", scale.US), want) {
		t.Errorf("the ids are %q, and in German %q", want, idsOf("de", scale.US))
	}
}

// listIn makes a list in a language, of recipes with a language tag.
func listIn(t *testing.T, code string, units scale.System, tag string, recipes ...[]string) []Purchase {
	t.Helper()
	rd := food.ReaderFor(code)
	list := NewList(rd, pantry.NewStock(rd, pantry.Typed{}), units)
	for i, lines := range recipes {
		r := &recipe.Recipe{Card: recipe.Card{ID: strconv.Itoa(i), Language: tag}}
		for _, line := range lines {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
		}
		scale.Annotate(r)
		if err := list.Add(r, scale.Size{}); err != nil {
			t.Fatal(err)
		}
	}
	return list.Items()
}

func TestATranslatedFoodIsNamedInItsOwnNumber(t *testing.T) {
	for line, want := range map[string]string{
		"fr 250 g fraise": "250 g strawberries", "nl 250 gr runderriblappen": "250 g stewing beef", "it 140 g piselli": "140 g peas", "pt salsinha a gosto": "parsley",
	} {
		tag, text, _ := strings.Cut(line, " ")
		if got := displays(listIn(t, "en", scale.AsPublished, tag, []string{text})); got != want {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func TestReportedLists(t *testing.T) {
	for name, code := range map[string]string{"list-unknown-food-sum": "en", "list-each-german": "de", "list-mass-noun-plural": "en"} {
		in, want := testkit.Reported[struct{ Recipes [][]string }, struct {
			Count   int
			Matches string `json:"display_matches"`
			Avoids  string `json:"display_avoids"`
		}](t, name)
		items := listIn(t, code, scale.AsPublished, code, in.Recipes...)
		shown := strings.ReplaceAll(displays(items), "; ", "\n")
		if !regexp.MustCompile("(?m)"+want.Matches).MatchString(shown) || want.Avoids != "" && strings.Contains(shown, want.Avoids) || want.Count > 0 && len(items) != want.Count {
			t.Errorf("%s gives %q", name, shown)
		}
	}
}

func TestJumbledLinesAndStepsBreakNothing(t *testing.T) {
	words := strings.Fields(`1 2 ½ 1/2 400 2-3 0 a half two dozen cup tbsp g oz lb pint inch cm can cloves leaves stick pinch few x ( ) ( ) , - / : + .
		or and plus minus of each per about to from large dried chopped butter eggs lemon juice garlic chicken thighs thyme zorb °C gas fan 大さじ`)
	random := rand.New(rand.NewPCG(25, 2))
	jumble := func() string {
		var text strings.Builder
		for range 1 + random.IntN(9) {
			text.WriteString(words[random.IntN(len(words))] + []string{" ", " ", " ", ""}[random.IntN(4)])
		}
		return text.String()
	}
	for range 1000 {
		r := &recipe.Recipe{Steps: []recipe.Step{{Text: jumble() + jumble()}}}
		r.Language = []string{"en", "en", "en-AU", "fr", "de"}[random.IntN(5)]
		for range 4 {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: jumble()})
		}
		scale.Annotate(r)
		units, size := []scale.System{scale.AsPublished, scale.Metric, scale.US}[random.IntN(3)], scale.Size{Scale: 0.1 + 3*random.Float64()}
		adjusted, err := scale.Adjust(r, size, units, food.English())
		list := NewList(food.English(), pantry.NewStock(food.English(), pantry.Typed{}), units)
		if err := errors.Join(err, list.Add(r, size)); err != nil {
			t.Fatal(err)
		}
		// JSON has no way to write a number that is not finite.
		if text, err := json.Marshal([]any{adjusted, list.Items()}); err != nil || regexp.MustCompile(`NaN|Inf`).Match(text) {
			t.Fatalf("%+v gives %s, %v", r.Ingredients, text, err)
		}
	}
}
