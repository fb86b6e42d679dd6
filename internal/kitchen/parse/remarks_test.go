package parse

import (
	"slices"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/testkit"
)

func TestWhatIsNoIngredient(t *testing.T) {
	for text, want := range map[string]bool{
		"Equipment: a 9-inch springform pan": true, "Special equipment: a Zorbo 3000; 2 butter knives": true,
		"*Available at Asian markets.": true, "** Syrah or Merlot can be substituted.": true,
		"Ingredient info: Fish sauce is sold at many supermarkets.": true, "Test-kitchen tip: chill the butter": true,
		"Verjus is a tart juice made from unripe grapes.": true, "Serving suggestion: grilled chicken": true,
		"Serve with crusty bread": true, "Serves 4": true, "a 5- to 6-quart heavy pot (at least 4 inches deep)": true,
		"Accompaniment: zorblax": true,

		"* 2 cups zorblax": false, "*zorblax": false, "* salt and pepper to taste.": false, "Beef tips: 1 lb": false,
		"Note: 2 tbsp butter": false, "sumac (available at Turkish shops)": false, "zorblax (available online)": false,
		"To serve: rice": false, "To make the sauce: butter": false, "1 pot of zorblax": false, "2 cups": false, "1 heaped cup": false, "1 large jar": false,
		"Accompaniment: sour cream": false,
	} {
		if got := readText(text); got.Heading != want || got.Title {
			t.Errorf("%q: %+v", text, got)
		}
	}
	if side, line := ReadLine(food.English(), "Accompaniment: sour cream"); !side.Optional || line.RulesOut&food.Dairy == 0 {
		t.Errorf("a side is optional, and counts: %+v", side)
	}
}

func TestAnUnknownWordIsDoubtedForWhatItCouldHide(t *testing.T) {
	for text, want := range map[string]food.Tags{
		"1 zorb cucumber": 0, "6 oz dried Angelino plums": 0, "2 lb Zorb potatoes, peeled": 0, "1/4 cup zorb rum": 0,
		"1 bunch kale (Zorb or Blax)": 0, "1 lb mushrooms, such as zorb or blax": 0,
		"100 g zorb cheddar": food.Tag("vegetarian", "tree_nut"),

		"2 cups Zorb potatoes": food.Anything, "1 can Zorb beans": food.Anything, "2 zorbed cucumbers": food.Anything,
		"2 zorb-smoked cucumbers": food.Anything, "2 tbsp zorb sauce": food.Anything, "1 cucumber (or zorb)": food.Anything, "Zorb ketchup": food.Anything,
	} {
		if line := readText(text); line.Doubts|line.RulesOut != want|line.RulesOut {
			t.Errorf("%q is doubted for %v, want %v", text, line.Doubts.Names(), want.Names())
		}
	}
}

func TestAPromiseAfterTheFood(t *testing.T) {
	for text, want := range map[string]bool{
		"pasta (gluten-free)": true, "pasta, gluten-free": true, "pasta gluten free": true, "pasta - GF, cooked": true,
		"soy sauce (vegan and gluten-free)": true, "200 g pasta, cooked (gluten-free)": true,

		"pasta (gluten-free if needed)": false, "pasta (gluten-free, if desired)": false, "pasta (or gluten-free)": false,
		"pasta (regular or gluten-free)": false, "pasta (not gluten-free)": false, "pasta (non gluten-free)": false,
		"pasta (preferably gluten-free)": false, "pasta (gluten-free) and barley": false, "barley and pasta (gluten-free)": false,
		"pasta (use gluten-free for coeliacs)": false, "pasta (gluten-free optional)": false, "pasta (gluten-free works too)": false,
		"pasta (gluten-free is fine)": false,
	} {
		if line := readText(text); (line.Certain() && line.RulesOut&food.Gluten == 0) != want {
			t.Errorf("%q (%s) is free of gluten: want %t", text, needsOf(line), want)
		}
	}
}

func TestKindsAndUnitsAreNotOtherFoods(t *testing.T) {
	for text, want := range map[string]string{
		"wild mushrooms (such as oyster or shiitake)": "", "2 yellow or orange tomatoes": "",
		"500 grams flour": "gluten", "200 gram flour": "gluten", "1 cup gram flour": "", "3 cupsfresh spinach": "",
	} {
		line := readText(text)
		if got := line.RulesOut.Names(); !line.Certain() || want == "" && len(got) > 0 || want != "" && !slices.Contains(got, want) {
			t.Errorf("%q is %q and rules out %v", text, needsOf(line), got)
		}
	}
}

func TestReportedLines(t *testing.T) {
	type want struct {
		Quantity      float64
		QuantityOneOf []float64 `json:"quantity_one_of"`
		Unit, Name    string
		Lacks         string `json:"unsuitable_for_lacks"`
	}
	for _, name := range []string{
		"ordinal-fraction", "unit-word-unit", "dozen-line", "pack-size-times", "cjk-amount-last", "japanese-spoon-first",
		"group-prefix", "gf-oats", "free-from-after-food",
	} {
		text, w := testkit.Reported[string, want](t, name)
		got, line := ReadLine(food.English(), text)
		right := (got.Quantity == w.Quantity || slices.Contains(w.QuantityOneOf, got.Quantity)) && got.Name == w.Name && (w.Unit == "" || got.Unit == w.Unit)
		if w.Lacks != "" {
			right = line.Certain() && !slices.Contains(got.UnsuitableFor, w.Lacks)
		}
		if !right {
			t.Errorf("%q gave %+v, want %+v", text, got, w)
		}
	}
}
