package ingredient

import (
	"errors"
	"testing"

	"larder/internal/recipe"
)

func TestScale(t *testing.T) {
	for _, c := range []struct {
		line     string
		from, to int
		want     string
	}{
		{"2-3 tbsp oil", 4, 8, "4-6|tbsp|oil|"},
		{"2 x 400g tins tomatoes", 4, 6, "3|tin|tomatoes|400g"},
		{"400g tin tomatoes", 4, 8, "2|tin|tomatoes|400g"},
		{"1 cup (240 ml) milk", 4, 2, "0.5|cup|milk|"},
		{"500 g flour", 6, 4, "333|g|flour|"},
		{"1000 g flour", 3, 4, "1333|g|flour|"},
		{"2 eggs", 6, 4, "1.33||eggs|"},
		{"0.33 cup sugar", 1, 3, "1|cup|sugar|"},
		{"¾ cup sugar", 4, 6, "1.125|cup|sugar|"},
		{"⅛ tsp mace", 100, 1, "0.00125|tsp|mace|"},
		{"salt to taste", 4, 8, "||salt|to taste"},
	} {
		original := &recipe.Recipe{Card: recipe.Card{Servings: c.from}, Ingredients: parseAll([]string{c.line})}
		original.Steps = annotated(nil, "Bake 10 minutes.")
		scaled, err := Scale(original, c.to)
		if err != nil {
			t.Fatal(err)
		}
		if got := summary(scaled.Ingredients[0]); got != c.want {
			t.Errorf("%q from %d to %d gives %q, want %q", c.line, c.from, c.to, got, c.want)
		}
		if scaled.Servings != c.to || scaled.Ingredients[0].Text != c.line || scaled.Steps[0].Timers[0].Seconds != 600 {
			t.Errorf("servings, text or timers are wrong: %+v", scaled)
		}
		if original.Servings != c.from || summary(original.Ingredients[0]) != summary(Parse(english, c.line)) {
			t.Errorf("the original changed: %+v", original)
		}
	}
}

func TestScaleRefuses(t *testing.T) {
	if _, err := Scale(&recipe.Recipe{}, 2); !errors.Is(err, ErrNoServings) {
		t.Errorf("without servings: %v", err)
	}
	if _, err := Scale(&recipe.Recipe{Card: recipe.Card{Servings: 2}}, 0); err == nil {
		t.Error("scaled to no servings")
	}
}
