package scale

import (
	"fmt"
	"regexp"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// published returns an annotated recipe with one step.
func published(tag, address, step string, lines ...string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Language: tag, Source: recipe.Source{URL: address}, Servings: 4}, Steps: []recipe.Step{{Text: step}}}
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
	}
	Annotate(r)
	return r
}

func mustAdjust(t *testing.T, r *recipe.Recipe, factor float64, to System) *recipe.Recipe {
	t.Helper()
	got, err := Adjust(r, Size{Scale: factor}, to, nil)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

type reportedInput struct {
	Line, Lang, Step string
	Lines            []string
	Scale            float64
	Units            System
}

type reportedAnswer struct {
	Display string     `json:"display_matches"`
	Shown   string     `json:"shown_matches"`
	Grams   [2]float64 `json:"grams_between"`
}

func (want reportedAnswer) check(t *testing.T, name string, got recipe.Ingredient) {
	t.Helper()
	if !regexp.MustCompile(want.Display).MatchString(got.Display) || want.Grams[1] > 0 && (got.Grams < want.Grams[0] || got.Grams > want.Grams[1]) || got.NotScaled {
		t.Errorf("%s gives %+v", name, got)
	}
}

func TestReportedAmounts(t *testing.T) {
	for name, code := range map[string]string{"named-measure": "en", "metric-pound": "de", "scale-number-in-name": "en"} {
		in, want := testkit.Reported[reportedInput, reportedAnswer](t, name)
		got, _ := For(food.ReaderFor(code)).ReadLine(in.Line, max(in.Scale, 1), in.Units)
		want.check(t, name, got)
	}
	for _, name := range []string{"uk-pint", "australian-tablespoon"} {
		in, want := testkit.Reported[reportedInput, reportedAnswer](t, name)
		want.check(t, name, mustAdjust(t, published(in.Lang, "", "", in.Lines...), 1, Metric).Ingredients[0])
	}
	in, want := testkit.Reported[reportedInput, reportedAnswer](t, "scale-step-amounts")
	if got := mustAdjust(t, published("", "", in.Step, in.Lines...), 2, AsPublished).Steps[0]; !regexp.MustCompile(want.Shown).MatchString(got.Display) || got.Text != in.Step {
		t.Errorf("the step is %+v", got)
	}
}

func TestReportedNutrition(t *testing.T) {
	nutrients := func(name string, servings int) *recipe.Nutrients {
		in, _ := testkit.Reported[map[string]string, struct{}](t, name)
		r := &recipe.Recipe{Card: recipe.Card{Servings: servings}}
		r.Nutrition = map[string]string{"calories": in["calories"], "sodium_content": in["sodiumContent"], "serving_size": in["servingSize"]}
		Annotate(r)
		return r.Nutrients
	}
	if got := nutrients("salt-in-sodium", 4); *got.Calories != 300 || *got.Sodium != 600 {
		t.Errorf("%v kcal and %v mg", *got.Calories, *got.Sodium)
	}
	if got := nutrients("nutrition-of-whole-recipe", 4); *got.Calories != 600 || nutrients("nutrition-of-whole-recipe", 0) != nil {
		t.Errorf("a quarter of the whole has %v kcal", *got.Calories)
	}
}

func TestAPintIsThatOfTheRecipesCountry(t *testing.T) {
	for _, c := range []struct{ tag, address, other, want string }{
		{"en-US", "https://cook.co.uk/a", "1 egg", "575 ml milk"},
		{"en-GB", "https://cook.com/a", "1 egg", "575 ml milk"},
		{"", "", "50 g caster sugar", "575 ml milk"},
		{"en-US", "", "1 egg", "475 ml milk"},
		{"", "", "2 cups flour", "475 ml milk"},
		{"en", "https://cook.com/a", "1 egg", "1 pint milk"},
		{"en-US", "", "200 g flour", "1 pint milk"},
	} {
		got := mustAdjust(t, published(c.tag, c.address, "", "1 pint milk", c.other), 1, Metric).Ingredients[0]
		if got.Display != c.want || (got.Grams == 0) != (c.want == "1 pint milk") {
			t.Errorf("%+v gives %q of %v g", c, got.Display, got.Grams)
		}
	}
}

func TestAnAustralianCookKeepsTheirOwnSpoons(t *testing.T) {
	r := published("en-AU", "", "", "2 tsp honey", "1 tbsp oil", "100 g flour")
	if got := mustAdjust(t, r, 4, AsPublished).Ingredients[0].Display; got != "2 tbsp honey" {
		t.Errorf("8 teaspoons are %q", got)
	}
	if got := mustAdjust(t, r, 3, US).Ingredients[1].Display; got != "¼ cup oil" {
		t.Errorf("60 ml are %q", got)
	}
}

func TestBareDegreesAndDials(t *testing.T) {
	for _, c := range []struct{ tag, line, step, want string }{
		{"en-AU", "1 cup flour", "Heat the oven to 180 degrees.", "[{180 350 false}]"},
		{"en-US", "1 cup flour", "Heat the oven to 180 degrees.", "[]"},
		{"en", "1 egg", "Heat the oil to 190 degrees.", "[]"},
		{"en", "1 egg", "Bake at 350 degrees, then at 200 degrees.", "[{180 350 false} {93 200 false}]"},
		{"en-GB", "200 g sugar", "Boil the sugar to 130°C.", "[{130 266 false}]"},
		{"en-GB", "200 g sugar", "Bake until a thermometer reads 130°C.", "[{130 266 false}]"},
		{"fr", "200 g de sucre", "Enfournez à thermostat 3.", "[{90 194 false}]"},
		{"fr", "200 g de sucre", "Préchauffez le four (th. 6).", "[{180 350 false}]"},
		{"de", "200 g Zucker", "Bei Gas Stufe 3 backen.", "[]"},
		{"de", "200 g Zucker", "Den Backofen auf 200 Grad vorheizen.", "[{200 400 false}]"},
	} {
		if got := fmt.Sprint(published(c.tag, "", c.step, c.line).Steps[0].Temperatures); got != c.want {
			t.Errorf("%s: %q gives %s", c.tag, c.step, got)
		}
	}
}

func TestAStepScalesItsIngredientsAndNothingElse(t *testing.T) {
	lines := []string{"300 ml milk", "4 eggs", "3 tbsp oil", "1 cup grated cheddar", "4 cloves garlic", "1 lb ground beef", "2 cups stock"}
	for step, want := range map[string]string{
		"Add 100 ml milk and 2 eggs, and cook for 5 minutes.": "Add 200 ml milk and 4 eggs, and cook for 5 minutes.",
		"Beat one egg with 1 cup (240 ml) of the warm milk.":  "Beat 2 eggs with 2 cups (480 ml) of the warm milk.",
		"Add the milk (100 ml) and 1 clove of garlic.":        "Add the milk (200 ml) and 2 cloves of garlic.",
		"Add 1 tsp each salt and pepper, and 2 cups water.":   "Add 2 tsp each salt and pepper, and 4 cups water.",
		"Fold in 1/3 of the eggs, then half of the cheddar.":  "",
		"Add 1 cup stock (240 ml).":                           "Add 2 cups stock (480 ml).",
		"Use 1 tbsp oil per patty.":                           "",
		"Top each with 2 tbsp cheddar.":                       "",
		"Add 1/2 cup stock at a time.":                        "",
		"Add the eggs, 1 egg at a time.":                      "",
		"Pour 1/4 cup batter into a 2 quart pan at 180 C.":    "",
		"Shape into 8 patties, and add half the milk.":        "",
	} {
		if want == "" {
			want = step
		}
		if got := mustAdjust(t, published("", "", step, lines...), 2, AsPublished).Steps[0].Display; got != want {
			t.Errorf("%q gives %q", step, got)
		}
	}
	if got := mustAdjust(t, published("", "", "Add 1 cup milk (warm).", lines...), 1, Metric).Steps[0].Display; got != "Add 240 ml milk (warm)." {
		t.Errorf("in metric: %q", got)
	}
}
