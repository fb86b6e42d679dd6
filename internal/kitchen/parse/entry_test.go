package parse

import (
	"os"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// foodsIn writes the foods of some entries as "a + b".
func foodsIn(entries []Entry) string {
	var ids []string
	for _, e := range entries {
		if e.Food != nil {
			ids = append(ids, e.Food.ID)
		}
	}
	return strings.Join(ids, " + ")
}

func TestEntriesFromReceiptsAndBarcodes(t *testing.T) {
	for entry, want := range map[string]string{
		"Birds Eye Garden Peas 800g":       "pea",
		"birds eye chillies":               "birds-eye-chili",
		"beef mince 5% fat":                "ground-beef",
		"penne rigate":                     "penne",
		"avocados twin pack":               "avocado",
		"Campari tomatoes":                 "tomato",
		"Campari":                          "campari",
		"Tomato Roma":                      "plum-tomato",
		"onion spring":                     "green-onion",
		"APPLES RED":                       "apple",
		"STOCK CHICKEN":                    "chicken-stock",
		"pepper 50g":                       "pepper",
		"BNLS CHKN BRST":                   "chicken-breast",
		"Napolina Chopped Tomatoes 4x400g": "canned-tomato",
		"Dairy Milk":                       "milk-chocolate",
		"non-dairy milk":                   "plant-milk",
		"Apple & Cinnamon Yogurt":          "yogurt",
		"zorbo blix semi skimmed milk":     "low-fat-milk",
		"Mackerel in Zorbo Sauce":          "mackerel",
		"Greek Yogurt Plain Whole Milk":    "greek-yogurt",
		"hot dogs":                         "hot-dog",
		"rice paper":                       "rice-paper",
		"no salt added black beans":        "black-bean",
		"no-boil lasagna noodles":          "lasagna-sheet",
		"milk/butter":                      "milk + butter",
		"eggs milk butter":                 "egg + milk + butter",
		"Eggs Milk Yogurt":                 "egg + milk + yogurt",
		"tuna steaks rice red onions":      "tuna-steak + rice + red-onion",
		"bread, butter, peach yogurt":      "bread + butter + yogurt",
		"strawberry banana yogurt":         "yogurt",

		"Chicken in Jelly Cat Food": "",
		"Toilet Paper Rolls":        "",
		"Rosemary Dish Soap":        "",
		"Tea Lights":                "",
		"cheese grater":             "",
		"no onions":                 "",
		"out of milk":               "",
		"walnut milk":               "",
		"camel milk":                "",
		"apple crisp":               "",
		"Honey Garlic Chicken":      "",
		"zorbo with beef":           "",
	} {
		if got := foodsIn(NewPantry(food.English(), []string{entry}).Entries()); got != want {
			t.Errorf("%q is %q, want %q", entry, got, want)
		}
	}
}

func TestWhatIsNoFoodMatchesNothingAndIsNoSlip(t *testing.T) {
	for entry, line := range map[string]string{"no onions": "2 onions", "no zorbo": "1 zorbo", "Lemon Soap": "1 lemon soap"} {
		if NewPantry(food.English(), []string{entry}).Has(readText(line)) || len(Near(food.English(), entry)) > 0 {
			t.Errorf("%q meets %q, or is near %v", entry, line, Near(food.English(), entry))
		}
	}
}

func TestUnwantedFoodsMayBeSaidWithNo(t *testing.T) {
	if got := foodsIn(NewPantry(food.English(), Unwanted(food.English(), []string{"no onions", " ", "without garlic or leeks", "pork"})).Entries()); got != "onion + garlic + leek + pork" {
		t.Errorf("unwanted: %s", got)
	}
}

// No brand, pack word or non-food word may spoil a food's own name.
func TestEveryNameOfAFoodIsThatFoodAsAnEntry(t *testing.T) {
	for _, code := range language.Codes() {
		rd := reader{food.ReaderFor(code)}
		if _, err := rd.loadProductPhrases(); err != nil {
			t.Error(err)
		}
		for _, f := range food.All() {
			for _, name := range rd.Names(f) {
				if got := foodsIn(NewPantry(rd.Reader, []string{name}).Entries()); got != needsOf(rd.read(name)) {
					t.Errorf("%s: %q is %q, want %s", code, name, got, f.ID)
				}
			}
		}
	}
}

func TestLabelledProductNames(t *testing.T) {
	file, err := os.ReadFile("testdata/products.txt")
	if err != nil {
		t.Fatal(err)
	}
	rows := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(file)), "\n"), func(row string) bool { return row[0] == '#' })
	type group struct{ heldOut, food bool }
	right, total := map[group]int{}, map[group]int{}
	for i, row := range rows {
		name, label, _ := strings.Cut(row, " | ")
		entries, g := NewPantry(food.English(), []string{name}).Entries(), group{i%2 == 1, label != "-"}
		got := entries[0].Food
		if total[g]++; len(entries) == 1 && (g.food && got != nil && got.Is(food.Named(label)) || !g.food && got == nil) {
			right[g]++
		} else if !g.heldOut {
			t.Logf("%q is %q, want %s", name, foodsIn(entries), label)
		}
	}
	for g, n := range total {
		if t.Logf("%+v: %d of %d", g, right[g], n); right[g]*100 < n*90 {
			t.Errorf("%+v: want 90%%", g)
		}
	}
}
