package food

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestEntriesAsCooksTypeThem(t *testing.T) {
	testkit.ForCases(t, "testdata/entries.txt", func(entry, text string, want bool) {
		if line := readText(text); NewPantry([]string{entry}).Has(line) != want {
			t.Errorf("%q (%s) for %q (%s): want %t", entry, needsOf(readText(entry)), text, needsOf(line), want)
		}
	})
}

func TestHiddenFoodsAreNeverSafe(t *testing.T) {
	testkit.ForCases(t, "testdata/safety.txt", func(name, text string, want bool) {
		tag, err := parseTag("tag", name, 0, len(tagNames))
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
		"ZORBLAX; 1 lemon": false, "CHICKEN MARINADE; 1 LEMON": false, "Butter for greasing:; 1 egg": false,
		"cake tin, buttered; 1 egg": false, "To top the cake zorblax; 1 egg": false,
	} {
		var ingredients []recipe.Ingredient
		for text := range strings.SplitSeq(lines, "; ") {
			ingredients = append(ingredients, recipe.Ingredient{Text: text})
		}
		if first := ReadLines(ingredients)[0]; first.Heading != want || first.Heading && first.RulesOut != 0 {
			t.Errorf("%q starts with %+v", lines, first)
		}
	}
}

func TestNearFindsSlipsAndBrands(t *testing.T) {
	for entry, want := range map[string]string{"parsely": "parsley", "2 large egss": "egg", "Zorbo butter": "butter"} {
		if got := Near(entry); !slices.Contains(got, want) {
			t.Errorf("%q is near %q, want %q", entry, got, want)
		}
	}
}
