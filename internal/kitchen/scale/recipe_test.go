package scale

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// stored returns a recipe as it is read from the store.
func stored(yield string, servings int, lines ...string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Yield: yield, Servings: servings}}
	for _, line := range lines {
		ing, _ := parse.ReadLine(food.English(), line)
		r.Ingredients = append(r.Ingredients, ing)
	}
	Annotate(r)
	return r
}

func TestQuantityAndUnitStayExactAndUnconverted(t *testing.T) {
	for _, c := range []struct {
		line     string
		from, to int
		want     string
	}{
		{"2-3 tbsp oil", 4, 8, "4-6|tbsp|"},
		{"2 x 400g tins tomatoes", 4, 6, "3-0|tin|400g"},
		{"1 cup (240 ml) milk", 4, 2, "0.5-0|cup|"},
		{"500 g flour", 6, 4, "333-0|g|"},
		{"1000 g flour", 3, 4, "1333-0|g|"},
		{"2 eggs", 6, 4, "1.33-0||"},
		{"0.33 cup sugar", 1, 3, "1-0|cup|"},
		{"¾ cup sugar", 4, 6, "1.125-0|cup|"},
		{"⅛ tsp mace", 100, 1, "0.00125-0|tsp|"},
		{"¾ cup butter (softened (168g))", 4, 8, "1.5-0|cup|softened (336g)"},
		{"salt to taste", 4, 8, "0-0||to taste"},
	} {
		original := stored("", c.from, c.line)
		scaled, err := Adjust(original, Size{Servings: c.to}, Metric, nil)
		if err != nil {
			t.Fatal(err)
		}
		line := scaled.Ingredients[0]
		if got := fmt.Sprintf("%v-%v|%s|%s", line.Quantity, line.QuantityMax, line.Unit, line.Note); got != c.want || scaled.Servings != c.to {
			t.Errorf("%q from %d to %d gives %q for %d, want %q", c.line, c.from, c.to, got, scaled.Servings, c.want)
		}
		if !reflect.DeepEqual(original, stored("", c.from, c.line)) {
			t.Errorf("the original changed: %+v", original)
		}
	}
}

func TestAFractionOfAServingCounts(t *testing.T) {
	in, want := testkit.Reported[struct {
		Line, Yield string
		Servings    int
	}, recipe.Ingredient](t, "scale-decimal-yield")
	scaled, err := Adjust(stored(in.Yield, 2, in.Line), Size{Servings: in.Servings}, AsPublished, nil)
	if err != nil || scaled.Ingredients[0].Quantity != want.Quantity {
		t.Errorf("got %+v, %v", scaled, err)
	}
}

func TestServingsThatWereStoredWrongAreReadAnew(t *testing.T) {
	for _, c := range []struct {
		yield        string
		stored, want int
	}{{"2 1/2 dozen", 24, 30}, {"2 dozen", 2, 24}, {"1 loaf (8 slices)", 1, 8}, {"1 cake", 1, 0}, {"1 1/2 cups", 1, 0}, {"2 pies", 20, 20}} {
		if got := stored(c.yield, c.stored).Servings; got != c.want {
			t.Errorf("%q, stored as %d, serves %d, want %d", c.yield, c.stored, got, c.want)
		}
	}
}

func TestACakeIsScaledByAFactor(t *testing.T) {
	cake := stored("1 cake", 1, "2 eggs")
	if half, err := Adjust(cake, Size{Scale: 0.5}, AsPublished, nil); err != nil || half.Ingredients[0].Display != "1 egg" || half.Servings != 0 || half.Scale != 0.5 {
		t.Errorf("halved: %+v, %v", half, err)
	}
	for _, size := range []Size{{Scale: 51}, {Scale: -1}, {Scale: math.NaN()}, {Servings: -1}, {Servings: 2, Scale: 2}} {
		if _, err := Adjust(cake, size, AsPublished, nil); err == nil {
			t.Errorf("%+v passed", size)
		}
	}
}

func TestServingsCountWhatTheYieldDoes(t *testing.T) {
	for yield, want := range map[string]float64{"1 cake": 3, "2 quarts": 1.5, "1 1/2 cups": 2} {
		if got, err := Adjust(stored(yield, 0, "2 eggs"), Size{Servings: 3}, AsPublished, nil); err != nil || got.Scale != want || got.Servings != 3 {
			t.Errorf("%q: %+v, %v", yield, got, err)
		}
	}
	if _, err := Adjust(stored("plenty", 0, "2 eggs"), Size{Servings: 2}, AsPublished, nil); !errors.Is(err, ErrNoServings) {
		t.Errorf("without a number: %v", err)
	}
}

func TestPortionsAreFoundInAYield(t *testing.T) {
	for yield, want := range map[string]int{"9 1/3 C Waffles": 9, "8 1/2 cup servings": 8, "2 1/2 cups cookies": 0, "1 1/2 cup dressing": 0} {
		if got := stored(yield, 0).Servings; got != want {
			t.Errorf("%q serves %d, want %d", yield, got, want)
		}
	}
	if got := french("1 serving", "1 oignon").Servings; got != 1 {
		t.Errorf("a French page's \"1 serving\" serves %d", got)
	}
}

func french(yield, line string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Yield: yield}, Ingredients: []recipe.Ingredient{{Text: line}, {Text: "200 g de farine"}, {Text: "2 gousses d'ail"}}}
	r.Language = "fr"
	parse.AnnotateRecipe(parse.ReaderOf(r), r)
	Annotate(r)
	return r
}

func TestFrenchSpoonsWithADotAreScaled(t *testing.T) {
	for line, want := range map[string]string{"1 c.c de coriandre": "2 c.c de coriandre", "1 c.s de sucre": "2 c.s de sucre"} {
		if got, _ := Adjust(french("", line), Size{Scale: 2}, AsPublished, nil); got.Ingredients[0].Display != want {
			t.Errorf("%q gives %q", line, got.Ingredients[0].Display)
		}
	}
}

func TestAHeadingDividesThePublishersSection(t *testing.T) {
	r := &recipe.Recipe{Ingredients: []recipe.Ingredient{
		{Text: "1 cup flour", Section: "For the cake"}, {Text: "Filling", Section: "For the cake"},
		{Text: "2 eggs", Section: "For the cake"}, {Text: "1 lemon", Section: "To serve"},
	}}
	for range 2 {
		if Annotate(r); r.Ingredients[2].Section != "Filling" || r.Ingredients[3].Section != "To serve" {
			t.Errorf("%+v", r.Ingredients)
		}
	}
}

func TestAHeadingThatNamesAFoodHidesNoAllergen(t *testing.T) {
	r := stored("", 0, "CAKE", "1 cup flour", "FROSTING", "2 eggs")
	if !r.Ingredients[2].Heading || r.Ingredients[3].Section != "FROSTING" {
		t.Errorf("%+v", r.Ingredients)
	}
	read := parse.ReadRecipe(food.English(), r)
	if !slices.Contains(read.RulesOut.Names(), "dairy") || !slices.Contains(read.Unlisted(), food.ByID("frosting")) {
		t.Errorf("rules out %v, with %v unlisted", read.RulesOut.Names(), read.Unlisted())
	}
	for _, lines := range [][]string{{"1 cup flour", "PEANUTS", "2 eggs"}, {"CAKE", "SALT", "2 eggs"}, {"1 CUP FLOUR", "PEANUTS", "2 EGGS", "HONEY", "1 LEMON"}} {
		if stored("", 0, lines...).Ingredients[1].Heading {
			t.Errorf("the second of %q is a heading", lines)
		}
	}
}

func TestAMetricRecipeGetsNoCups(t *testing.T) {
	scaled, _ := Adjust(stored("", 2, "200 g flour", "4 tbsp oil"), Size{Scale: 2}, AsPublished, nil)
	if got := scaled.Ingredients[1].Display; got != "8 tbsp oil" {
		t.Errorf("got %q", got)
	}
}

func TestAHeadingAmongStoredLinesIsASection(t *testing.T) {
	var got []string
	for _, line := range stored("", 0, "1 leek", "For the sauce:", "2 eggs", "9-inch springform pan", "1 lemon").Ingredients {
		got = append(got, fmt.Sprint(line.Section, "|", line.Heading))
	}
	if want := []string{"|false", "|true", "For the sauce|false", "For the sauce|true", "For the sauce|false"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTemperatures(t *testing.T) {
	for step, want := range map[string]string{
		"Heat the oven to 350°F.":                         "[{180 350 false}]",
		"Preheat to 425 degrees F (218 degrees C).":       "[{218 425 false}]",
		"Heat oven to 200C/180C fan/gas 6.":               "[{200 400 false} {180 350 true}]",
		"Heat oven to 180ºC (fan 160ºC) / 350ºF.":         "[{180 350 false} {160 325 true}]",
		"Heat to 220°C (425°F) (200°C/400°F fan).":        "[{220 425 false} {200 400 true}]",
		"Bake at gas mark 4 for 20 minutes.":              "[{180 350 false}]",
		"Bake at 400°, then turn the oven to 325 degrees": "[{200 400 false} {160 325 false}]",
		"Roast until it reads 165 degrees.":               "[{74 165 false}]",
		"Heat the oil to 170-180 ℃.":                      "[{170 338 false}]",
		"Rotate the pan 180 degrees. Cut at a 45° angle.": "[]",
		"Add 2 C flour and bake for 200 minutes.":         "[]",
	} {
		r := stored("", 0, "1 cup flour")
		r.Steps = []recipe.Step{{Text: step}}
		if Annotate(r); fmt.Sprint(r.Steps[0].Temperatures) != want {
			t.Errorf("%q gives %v, want %s", step, r.Steps[0].Temperatures, want)
		}
	}
}
