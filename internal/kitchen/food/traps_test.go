package food

import (
	"os"
	"slices"
	"strings"
	"testing"

	"larder/internal/recipe"
)

// forCases reads lines of "+ subject | case; case", where + means yes and - means no.
func forCases(t *testing.T, path string, check func(subject, text string, want bool)) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(file)) {
		if row[0] == '#' {
			continue
		}
		subject, cases, _ := strings.Cut(row[1:], "|")
		for text := range strings.SplitSeq(cases, ";") {
			check(strings.TrimSpace(subject), strings.TrimSpace(text), row[0] == '+')
		}
	}
}

func TestEntriesAsCooksTypeThem(t *testing.T) {
	forCases(t, "testdata/entries.txt", func(entry, text string, want bool) {
		if line := readText(text); NewPantry([]string{entry}).Has(line) != want {
			t.Errorf("%q (%s) for %q (%s): want %t", entry, needsOf(readText(entry)), text, needsOf(line), want)
		}
	})
}

func TestTitlesAsPublishersWriteThem(t *testing.T) {
	forCases(t, "testdata/titles.txt", func(dish, title string, want bool) {
		if TitleMatches(dish, title) != want {
			t.Errorf("is %q %s? want %t", title, dish, want)
		}
	})
}

func TestHiddenFoodsAreNeverSafe(t *testing.T) {
	forCases(t, "testdata/safety.txt", func(name, text string, want bool) {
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
