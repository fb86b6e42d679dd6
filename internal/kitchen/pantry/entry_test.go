package pantry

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
		if got := foodsIn(ReadEntries(food.English(), []string{entry})); got != want {
			t.Errorf("%q is %q, want %q", entry, got, want)
		}
	}
}

func TestWhatIsNoFoodMatchesNothingAndIsNoSlip(t *testing.T) {
	for entry, line := range map[string]string{"no onions": "2 onions", "no zorbo": "1 zorbo", "Lemon Soap": "1 lemon soap"} {
		if stockOf(entry).Has(readText(line)) || len(Near(food.English(), entry)) > 0 {
			t.Errorf("%q meets %q, or is near %v", entry, line, Near(food.English(), entry))
		}
	}
}

func TestUnwantedFoodsMayBeSaidWithNo(t *testing.T) {
	if got := foodsIn(ReadEntries(food.English(), Unwanted(food.English(), []string{"no onions", " ", "without garlic or leeks", "pork"}))); got != "onion + garlic + leek + pork" {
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
				if got := foodsIn(ReadEntries(rd.Reader, []string{name})); got != needsOf(rd.read(name)) {
					t.Errorf("%s: %q is %q, want %s", code, name, got, f.ID)
				}
			}
		}
	}
}

func TestLabelledProductNames(t *testing.T)   { checkLabelledNames(t, "testdata/products.txt", 90) }
func TestLabelledCatalogueNames(t *testing.T) { checkLabelledNames(t, "testdata/catalogue.txt", 80) }

func checkLabelledNames(t *testing.T, path string, floor int) {
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(file)), "\n"), func(row string) bool { return row[0] == '#' })
	type group struct{ heldOut, food bool }
	right, total := map[group]int{}, map[group]int{}
	for i, row := range rows {
		name, label, _ := strings.Cut(row, " | ")
		entries, g := ReadEntries(food.English(), []string{name}), group{i%2 == 1, label != "-"}
		got := entries[0].Food
		total[g]++
		if len(entries) == 1 && (g.food && got != nil && got.Is(food.Named(label)) || !g.food && got == nil) {
			right[g]++
		} else if !g.heldOut {
			t.Logf("%q is %q, want %s", name, foodsIn(entries), label)
		}
	}
	for g, n := range total {
		t.Logf("%+v: %d of %d", g, right[g], n)
		if right[g]*100 < n*floor {
			t.Errorf("%+v: want %d%%", g, floor)
		}
	}
}

func TestPantriesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ code, typed, want string }{
		{"en", "aloo; gobi; pyaz; tamatar; curd; rai; dhania powder", "potato + cauliflower + onion + tomato + plain-yogurt + mustard-seed + coriander-seed"},
		{"en", "2 kg Aloo; hari mirch; lemon curd; cheese curds; semi skimmed; semi skimmed milk", "potato + green-chili + lemon-curd + cheese-curd + low-fat-milk + low-fat-milk"},
		{"en", "cebolla; 6 huevos; rice; pechuga de pollo; frijoles negros; Kartoffeln; limón; poulet", "onion + egg + rice + chicken-breast + black-bean + potato + lemon + chicken"},
		{"es", "cebolla; chicken thighs; manteiga", "onion + chicken-thigh + butter"},
		{"en", "Soft Ripened Brie Cheese Double Creme; Orange Navel Heirloom; Pizza Sauce- Neopolitan", "brie + orange + pizza-sauce"},
		{"en", "soft ripened brie cheese double creme; PIZZA SAUCE- NEOPOLITAN", "brie + pizza-sauce"},
		{"en", "Skin Oil; Kat Kit Disposable Tray; Orange Crush; Lemon Salt; zorblax; batata", ""},
		{"de", "Salz, Pfeffer, Paprika", "salt + pepper + paprika"},
		{"de", "Tomaten, Paprika; Salz und 2 Paprika; Tomaten getrocknet", "tomato + bell-pepper + salt + bell-pepper + sun-dried-tomato"},
		{"nl", "zout, peper en paprika", "salt + pepper + paprika"},
	} {
		if got := foodsIn(ReadEntries(food.ReaderFor(c.code), strings.Split(c.typed, "; "))); got != c.want {
			t.Errorf("%s: %q is %q, want %q", c.code, c.typed, got, c.want)
		}
	}
}
