package parse

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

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
		if first := ReadRecipe(food.English(), &recipe.Recipe{Ingredients: ingredients}).Lines[0]; first.Heading != want || first.Heading && first.RulesOut != 0 {
			t.Errorf("%q starts with %+v", lines, first)
		}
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
