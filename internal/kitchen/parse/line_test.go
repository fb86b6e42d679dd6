package parse

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/testkit"
)

func readText(text string) Line { return english().read(text) }

// needsOf writes a line's needs as "a/b + c".
func needsOf(line Line) string {
	var needs []string
	for _, need := range line.Needs {
		var ids []string
		for _, f := range need.AnyOf {
			ids = append(ids, f.ID)
		}
		needs = append(needs, strings.Join(ids, "/"))
	}
	return strings.Join(needs, " + ")
}

func readCases[T any](tb testing.TB, path string) []T {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var cases []T
	for line := range bytes.Lines(text) {
		var c T
		if err := json.Unmarshal(line, &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestNeeds(t *testing.T) {
	for text, want := range map[string]string{
		"Salt & freshly ground black pepper, to taste": "salt + black-pepper",
		"1 cup chicken or vegetable stock":             "chicken-stock/vegetable-stock",
		"2 cups vegetable stock or broth":              "vegetable-stock",
		"1 lb chicken breasts or thighs":               "chicken-breast/chicken-thigh",
		"1 lb ground beef or turkey":                   "ground-beef/ground-turkey",
		"1 tsp each ground cumin and coriander":        "cumin + coriander-seed",
		"1 red chilli or 1 tsp chilli flakes":          "red-chili/red-pepper-flakes",
		"1 cup regular or almond milk":                 "milk/almond-milk",
		"butter (or margarine), melted":                "butter/margarine",
		"1 pepper, deseeded":                           "bell-pepper",
		"2 peppers":                                    "bell-pepper",
		"1 tsp peppercorns":                            "pepper",
		"coriander, ground":                            "coriander-seed",
		"1 can evaporated milk (full fat)":             "evaporated-milk",
		"10 basil leaves, washed, dried":               "basil",
		"1 (14 oz) can diced tomatoes":                 "canned-tomato",
		"boneless, skinless chicken thighs":            "chicken-thigh",
		"zest and juice of 1 lemon":                    "lemon",
		"juice of 1 lemon":                             "lemon-juice",
		"2 swordfish steaks":                           "swordfish",
		"2 cups half & half":                           "half-and-half",
		"1 can tuna in olive oil":                      "canned-tuna",
		"For the glaze: 1 tbsp honey":                  "honey",
		"Topping: 1 cup cream":                         "cream",
		"gluten-free penne":                            "gluten-free-pasta",
		"dairy-free unsalted butter":                   "vegan-butter",
		"nut-free pesto":                               "pesto",
		"almonds or coconut flour":                     "almond/coconut-flour",
		"cheese, salsa, chopped red onion":             "cheese + salsa + red-onion",
		"eggs, frozen peas":                            "egg + pea",
		"Zorbo's ketchup":                              "ketchup",

		"2 tbsp lobster base":       "",
		"1 cup xyz sauce":           "",
		"1 cup xyz milk":            "",
		"1 tbsp walnut butter":      "",
		"1 courgette bread":         "",
		"6 tomatoes in xyz sauce":   "",
		"1 tsp oil 2 onions":        "",
		"salt and xyz":              "",
		"salt, pepper and xyz":      "",
		"xyz with lemon":            "",
		"4 fillets in olive oil":    "",
		"2 el pasta de cacahuete":   "",
		strings.Repeat("egg ", 300): "",
	} {
		if line := readText(text); needsOf(line) != want || line.Known != (want != "") || line.Heading {
			t.Errorf("%.60q needs %q (%+v), want %q", text, needsOf(line), line, want)
		}
	}
}

func TestHeadings(t *testing.T) {
	for text, want := range map[string]bool{
		"For the cheese sauce:": true, "For the chicken": true, "Dressing:": true, "8 wooden skewers": true,
		"kitchen string, for the chicken": true, "chicken skewers": false, "xyz skewers": false, "To serve, rice": false,
		"🦐": false,
	} {
		if got := readText(text).Heading; got != want {
			t.Errorf("%q: heading = %t", text, got)
		}
	}
}

// laterAllergens have no labels in diets.jsonl. Their cases are in safety.txt.
var laterAllergens = food.Tag("celery", "mustard", "lupin", "sulphites", "crustacean", "mollusc")

func TestRulesOut(t *testing.T) {
	meat := food.Tag("vegetarian", "vegan", "pescatarian")
	for text, want := range map[string]food.Tags{
		"1 cup stock":                       meat | food.Tag("fish"),
		"1 cup vegetable stock":             0,
		"vegetable or chicken stock":        meat,
		"1 cup nuts":                        food.Tag("peanut", "tree_nut"),
		"200 g noodles":                     food.Tag("vegan", "egg", "gluten"),
		"200 g rice noodles":                0,
		"oil, plus butter for greasing":     food.Tag("vegan", "dairy"),
		"1 egg beaten with 1 tbsp milk":     food.Tag("vegan", "egg", "dairy"),
		"olives stuffed with anchovies":     food.Tag("vegetarian", "vegan", "fish"),
		"honey roasted peanuts":             food.Tag("vegan", "peanut"),
		"oil (swap for lard)":               meat,
		"salt, for the pasta water":         0,
		"ginger, the size of a walnut":      0,
		"breaded mushrooms":                 food.Gluten,
		"gluten-free soy sauce":             food.Tag("soy"),
		"pasta (gluten-free if needed)":     food.Gluten,
		"gluten-free or regular pasta":      food.Gluten,
		"lactose-free milk":                 food.Tag("vegan", "dairy"),
		"dairy-free brioche":                food.Tag("vegan", "egg", "gluten", "soy", "tree_nut"),
		"vegan butter (or regular)":         food.Tag("vegan", "dairy", "soy", "tree_nut"),
		"vegan Worcestershire sauce":        food.Tag("gluten", "soy"),
		"vegetarian Parmesan":               food.Tag("vegan", "dairy"),
		"nut-free pesto":                    food.Tag("vegetarian", "vegan", "dairy"),
		"gluten-free crackers or croutons":  food.Tag("vegan", "dairy", "gluten"),
		"egg-free mayonnaise":               food.Tag("soy"),
		"peanut or vegetable oil, for wok":  food.Tag("peanut"),
		"spinach wilted in sesame oil, hot": food.Tag("sesame"),
	} {
		if got := readText(text).RulesOut &^ laterAllergens; got != want {
			t.Errorf("%q rules out %v, want %v", text, got.Names(), want.Names())
		}
	}
}

// Whatever stands beside a food, the line is unrecognised or rules out all that the food does.
func TestNoSecondFoodIsHidden(t *testing.T) {
	for _, f := range food.All() {
		for _, form := range []string{"carrots or %", "carrots and %", "carrots (or %)", "carrots with %", "carrots, plus %", "% and carrots", "%, leeks or carrots"} {
			text := strings.Replace(form, "%", f.Name, 1)
			if line := readText(text); line.Known && f.RulesOut&^line.RulesOut != 0 {
				t.Errorf("%q hides %v", text, (f.RulesOut &^ line.RulesOut).Names())
			}
		}
	}
}

func TestLabelledDiets(t *testing.T) {
	for _, c := range readCases[struct {
		Line     string
		Unscored []string
		Want     []string `json:"unsuitable_for"`
	}](t, "testdata/diets.jsonl") {
		ing, _ := ReadLine(food.English(), c.Line)
		unscored := append(c.Unscored, (food.Pescatarian | laterAllergens).Names()...)
		got := slices.DeleteFunc(ing.UnsuitableFor, func(tag string) bool { return slices.Contains(unscored, tag) })
		if len(ing.Foods) == 0 || !slices.Equal(got, c.Want) {
			t.Errorf("%q is %v and rules out %v, want %v", c.Line, ing.Foods, got, c.Want)
		}
	}
}

func realLines(tb testing.TB) []struct{ Line string } {
	return readCases[struct{ Line string }](tb, testkit.Shared(tb, "data", "lines", "amounts.jsonl"))
}

func TestRealLinesAreKnown(t *testing.T) {
	lines, known := realLines(t), 0
	for _, c := range lines {
		if readText(c.Line).Known {
			known++
		}
	}
	if known*100 < len(lines)*95 {
		t.Errorf("%d of %d lines are known, want 95%%", known, len(lines))
	}
}

func FuzzReadLine(f *testing.F) {
	for _, seed := range []string{"1 (14 oz) can tomatoes, or 2 fresh", "for the: (or) and , )(", "red or green peppers/chillies", "a and (b or vegan butter"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := readText(text)
		if line.Known != (len(line.Needs) > 0) {
			t.Errorf("%q: %+v", text, line)
		}
	})
}

func BenchmarkReadLine(b *testing.B) {
	lines := realLines(b)
	food.All()
	for b.Loop() {
		for _, c := range lines {
			readText(c.Line)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(lines)), "ns/line")
}
