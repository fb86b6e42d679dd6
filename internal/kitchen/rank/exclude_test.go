package rank

import "testing"

func TestExcludeReachesWhatIsMadeFromAFood(t *testing.T) {
	for _, c := range []struct{ exclude, dropped, kept string }{
		{"alcohol", "2 tbsp mirin", "1 cup ginger beer"},
		{"alcohol", "1 pint rum ice cream", "1 tbsp red wine vinegar"},
		{"pork", "2 tsp gelatin", "2 cups chicken stock"},
		{"wheat", "2 tbsp soy sauce", "2 tbsp tamari"},
		{"no onions", "1 red onion", "1 carrot"},
		{"no dairy", "1 tbsp ghee", "1 cup coconut milk"},
		{"bell", "2 bell peppers", "1 carrot"},
	} {
		cook := cookOf(t, nil, nil, Filters{Exclude: []string{c.exclude}})
		for line, want := range map[string]bool{c.dropped: false, c.kept: true} {
			if _, ok := cook.Fit(ProfileOf(recipeOf("Supper", "1 cup rice", "1 cup peas", line))); ok != want {
				t.Errorf("without %s, %q passes: %t", c.exclude, line, ok)
			}
		}
	}
}
