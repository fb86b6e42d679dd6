package parse

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestEntriesAsCooksTypeThem(t *testing.T) {
	testkit.ForCases(t, "testdata/entries.txt", func(entry, text string, want bool) {
		if line := readText(text); NewPantry(food.English(), []string{entry}).Has(line) != want {
			t.Errorf("%q (%s) for %q (%s): want %t", entry, needsOf(readText(entry)), text, needsOf(line), want)
		}
	})
}

func TestHiddenFoodsAreNeverSafe(t *testing.T) {
	testkit.ForCases(t, "testdata/safety.txt", func(name, text string, want bool) {
		tag, err := food.ParseDiet(name)
		if err != nil {
			tag, err = food.ParseAllergen(name)
		}
		if err != nil {
			t.Fatal(err)
		}
		if line := readText(text); (line.Certain() && line.RulesOut&tag == 0) != want {
			t.Errorf("%q (%s) is safe for %s: want %t", text, needsOf(line), name, want)
		}
	})
}

func TestHeadingsAreToldByWhatFollows(t *testing.T) {
	for lines, want := range map[string]bool{
		"Sauce; 2 tomatoes": true, "Dry Ingredients; 1 cup flour": true, "CHICKEN MARINADE; 1 lemon": true,
		"DRESSING (whisk together); 1 lemon": true, "To brush on the dough; 1 egg": true, "Cheese sauce:; milk": true,
		"Dressing": false, "Dressing; croutons": false, "Dressing, to serve; 1 lemon": false, "your favourite sauce; 1 lemon": false,
		"Lemon glaze; 1 cup sugar; 1 lemon": true, "Lemon glaze; 1 cup sugar": false, "Special sauce; 1 lemon": false,
		"ZORBLAX; 1 lemon": false, "CHICKEN MARINADE; 1 LEMON": false, "Butter for greasing:; 1 egg": false,
		"cake tin, buttered; 1 egg": false, "To top the cake zorblax; 1 egg": false,
	} {
		var ingredients []recipe.Ingredient
		for text := range strings.SplitSeq(lines, "; ") {
			ingredients = append(ingredients, recipe.Ingredient{Text: text})
		}
		if first := ReadLines(food.English(), ingredients)[0]; first.Heading != want || first.Heading && first.RulesOut != 0 {
			t.Errorf("%q starts with %+v", lines, first)
		}
	}
}

func TestNearFindsSlipsAndBrands(t *testing.T) {
	for entry, want := range map[string]string{"parsely": "parsley", "2 large egss": "egg", "Zorbo butter": "butter"} {
		if got := Near(food.English(), entry); !slices.Contains(got, want) {
			t.Errorf("%q is near %q, want %q", entry, got, want)
		}
	}
}

func TestWhatDoesNotMatchMayStillBeOffered(t *testing.T) {
	for missing, have := range map[string]string{"kidney bean": "beans", "tomato": "canned tomatoes", "Gorgonzola": "Stilton"} {
		pantry := NewPantry(food.English(), []string{have})
		if pantry.Covers(food.Named(missing)) || !slices.ContainsFunc(food.Substitutes(food.Named(missing)), pantry.Covers) {
			t.Errorf("%s should be only a substitute for %s", have, missing)
		}
	}
}

func TestCompleteAndNear(t *testing.T) {
	for prefix, want := range map[string]food.Completion{
		"AUBER": {ID: "eggplant", Name: "aubergine"}, "jalapen": {ID: "jalapeno", Name: "jalapeño"}, "eggs": {ID: "egg", Name: "egg"},
		"chill": {ID: "chili", Name: "chili"}, "toma": {ID: "tomato", Name: "tomato"}, "spring on": {ID: "green-onion", Name: "spring onion"},
	} {
		if got := food.English().Complete(prefix, 3); len(got) == 0 || len(got) > 3 || got[0] != want {
			t.Errorf("Complete(%q) = %v, want %v first", prefix, got, want)
		}
	}
	for entry, want := range map[string]string{"brocoli": "broccoli", "2 large Zuchinis": "zucchini", "chiken breast": "chicken breast", "onoin": "onion"} {
		if got := Near(food.English(), entry); len(got) == 0 || got[0] != want {
			t.Errorf("Near(%q) = %v, want %s first", entry, got, want)
		}
	}
	if got := len(Near(food.English(), "qqqqxz")) + len(Near(food.English(), "")) + len(food.English().Complete(" ", 5)); got != 0 {
		t.Errorf("%d answers for nothing like a food", got)
	}
}

func TestEveryNameOfAFoodIsThatFoodInALine(t *testing.T) {
	for _, f := range food.All() {
		for _, name := range f.Names {
			line := english().read("2 " + name)
			if english().Scan(name).At(0).Unit.Measures() {
				line = english().read("2 cups " + name) // "200 gram flour" is flour
			}
			if len(line.Needs) != 1 || !slices.Equal(line.Needs[0].AnyOf, []*food.Food{f}) || line.RulesOut != f.RulesOut {
				t.Errorf("%q reads as %q, ruling out %v; want %s", name, needsOf(line), line.RulesOut.Names(), f.ID)
			}
		}
	}
}
