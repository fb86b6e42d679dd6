package parse

import (
	"testing"

	"larder/internal/kitchen/food"
)

func TestReadYield(t *testing.T) {
	for text, want := range map[string]float64{
		"4": 4, "1": 1, "Serves 4-6": 4, "Serves six": 6, "2.5 servings": 2.5, "2,5 Portionen": 2.5, "Personen 4": 4, "2人分": 2, "1 porção": 1,
		"2 1/2 dozen": 30, "a dozen": 12, "half a dozen rolls": 6, "2-3 dozen cookies": 24, "about 4 dozen": 48,
		"1 loaf (8 slices)": 8, "Makes 2 cups (serves 8)": 8, "8 (1/2-cup) servings": 8, "16 servings (2 pies)": 16, "12 tarts": 12,
		"Serves 2 (serving size: 1 1/2 cups)": 2, "4 as a main, 8 as a side": 4, "1 sandwich": 1, "10 cake wedges": 10, "3 pizza slices": 3,
		"4 x 150 g burgers": 4, "one 9-inch cake, 12 pieces": 12,
		"1 cake": 0, "1 trifle": 0, "2 (9-inch) round cakes": 0, "Makes 2 loaves": 0, "1 1/2 cups": 0, "500 g": 0, "1,000 g": 0, "3 jars": 0,
		"9-inch pie": 0, "9x13 pan": 0, "1 2-layer 9” cake": 0, "a crowd": 0, "5000": 0, "0": 0, "": 0,
	} {
		if got := ReadYield(food.English().Language, text).Servings; got != want {
			t.Errorf("%q serves %v, want %v", text, got, want)
		}
	}
}

func TestPiecesAreToldFromPeople(t *testing.T) {
	for text, want := range map[string]bool{
		"40 cookies": true, "2 dozen": true, "1 loaf (8 slices)": true, "Makes 12 small tarts": true,
		"4": false, "4-6": false, "4 servings": false, "12 muffins (serves 6)": false, "4 as a main": false, "1 cake": false,
	} {
		if got := ReadYield(food.English().Language, text).Pieces; got != want {
			t.Errorf("%q counts pieces: %v", text, got)
		}
	}
}
