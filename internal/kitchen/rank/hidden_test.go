package rank

import (
	"slices"
	"testing"

	"larder/internal/testkit"
)

func TestReportedExclusions(t *testing.T) {
	type input struct {
		Recipes map[string][]string
		Query   struct{ Exclude string }
	}
	for _, name := range []string{"exclude-named-in-product", "exclude-hidden-in-sauce"} {
		in, want := testkit.Reported[input, struct{ Titles []string }](t, name)
		cook := cookOf(t, nil, nil, Filters{Exclude: []string{in.Query.Exclude}})
		for title, lines := range in.Recipes {
			if _, ok := cook.Fit(ProfileOf(recipeOf(title, lines...))); ok != slices.Contains(want.Titles, title) {
				t.Errorf("%s: %s passes: %t", name, title, ok)
			}
		}
	}
}

func TestExcludeKnowsLabelsAndCommonBrands(t *testing.T) {
	for _, c := range []struct{ language, exclude, dropped, kept string }{
		{"en", "garlic", "4 tbsp hummus", "1 tsp Tabasco"},
		{"en", "garlic", "2 tbsp vegan pesto", "1 tbsp tahini"},
		{"en", "onion", "1 chicken stock cube", "1 tbsp soy sauce"},
		{"en", "chili", "100 g chorizo", "100 g ham"},
		{"en", "raspberries", "2 tbsp raspberry syrup", "2 tbsp cherry syrup"},
		{"en", "cherries", "2 tbsp cherry syrup", "4 cherry tomatoes"},
		{"en", "Kartoffeln", "2 potatoes", "1 egg"},
		{"en", "yogurt fresh peaches", "2 peaches", "1 egg"},
		{"en", "dairy products", "1 tbsp ghee", "1 cup coconut milk"},
		{"de", "Schalenfrüchte", "50 g walnuts", "1 apple"},
		{"de", "Milchprodukte", "50 g butter", "1 egg"},
		{"de", "Weichtiere", "2 tbsp oyster sauce", "100 g shrimp"},
		{"nl", "zuivel", "100 g feta", "1 egg"},
		{"fr", "anhydride sulfureux", "1 cup white wine", "1 apple"},
		{"es", "frutos de cáscara", "50 g marzipan", "1 apple"},
		{"it", "glutine", "100 g barley", "1 potato"},
		{"pt", "laticínios", "1 cup yogurt", "1 egg"},
	} {
		cook := cookOf(t, nil, nil, Filters{Language: c.language, Languages: []string{"en"}, Exclude: []string{c.exclude}})
		for line, want := range map[string]bool{c.dropped: false, c.kept: true} {
			if _, ok := cook.Fit(ProfileOf(recipeOf("Supper", "1 cup rice", "1 cup peas", line))); ok != want || len(cook.Unrecognised()) > 0 {
				t.Errorf("without %s, %q passes: %t; %v is not recognised", c.exclude, line, ok, cook.Unrecognised())
			}
		}
	}
}
