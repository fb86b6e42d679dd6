package scale

import (
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

func TestOddNumbersAreDoubledAsMeant(t *testing.T) {
	for text, want := range map[string]string{
		"3cm pieces":                           "3cm pieces",
		"3cm piece ginger":                     "6cm piece ginger",
		"1 to 1 1/4 1b. chicken breast":        "2 to 2½ 1b. chicken breast",
		"14 cup dried cranberries":             "½ cup dried cranberries",
		"34 teaspoon salt":                     "1½ teaspoons salt",
		"14 cups flour":                        "28 cups flour",
		"14 cup water":                         "7 quarts water",
		"1 lb Caramel / Crystal 60L":           "2 lb Caramel / Crystal 60L",
		"200 g flour 405":                      "400 g flour 405",
		"1 cup pecans (or a mixture of all 3)": "2 cups pecans (or a mixture of all 3)",
		"1/6 jar (16 oz) salsa":                "⅓ jar (16 oz) salsa",
	} {
		ing, line := parse.ReadLine(food.English(), text)
		if got := For(food.English()).Line(ing, &line, 2, AsPublished); got.Display != want || got.NotScaled {
			t.Errorf("%s gives %q, want %q", text, got.Display, want)
		}
	}
}
