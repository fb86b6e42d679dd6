package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

// indexOf reads rows such as "Title | line; line | step | minutes: 20". A recipe's id is its title.
func indexOf(rows string) *rank.Index {
	x := rank.NewIndex()
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		parts := strings.Split(strings.TrimSpace(row)+" | ", " | ")
		r := &recipe.Recipe{Card: recipe.Card{Title: parts[0]}, Nutrition: map[string]string{}}
		for line := range strings.SplitSeq(parts[1], "; ") {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line, Quantity: 1})
		}
		for _, part := range parts[2 : len(parts)-1] {
			switch name, value, isFact := strings.Cut(part, ": "); {
			case !isFact:
				r.Steps = append(r.Steps, recipe.Step{Text: part})
			case name == "minutes":
				_, _ = fmt.Sscan(value, &r.TotalMinutes)
			default:
				r.Nutrition[name+"_content"] = value
			}
		}
		x.Put(r.Title, rank.Describe(r))
	}
	return x
}

// found returns the titles on all pages, each near one with what it misses.
func found(tb testing.TB, x *rank.Index, r Request) string {
	tb.Helper()
	var titles []string
	for {
		q, _, err := r.Prepare()
		if err != nil {
			tb.Fatal(err)
		}
		results, next, err := x.Search(q, nil)
		if err != nil {
			tb.Fatalf("%+v: %v", r, err)
		}
		for _, result := range results {
			titles = append(titles, strings.TrimSuffix(fmt.Sprint(result.ID, result.Near), "[]"))
		}
		if r.Cursor = next; next == "" {
			return strings.Join(titles, ", ")
		}
	}
}

const kitchen = `
Peanut Butter Cookies | 1 cup peanut butter; 1 cup sugar; 1 egg | Bake in the oven.
Pecan Cookies | 1 cup pecans; 1 cup flour; 1 cup butter | Bake in the oven.
Sugar Cookies | 1 cup sugar; 2 cups flour; 1 cup butter | Bake in the oven.
Tomato Pasta | 200 g pasta; 1 can tomatoes | Simmer. | minutes: 90
Creamy Pasta | 200 g pasta; 1 cup cream; 1 lemon | Simmer. | minutes: 20
Lemon Pasta | 200 g pasta; 1 lemon; 1 tbsp olive oil | Toss.
Air Fryer Salmon | 2 salmon fillets; 1 lemon | Cook for 8 minutes. | protein: 34 g | carbohydrate: 0 g
Crisp Salmon | 2 salmon fillets; 1 tbsp oil | Bake in the air fryer. | protein: 19.9 g | carbohydrate: 10.2 g
Poached Salmon | 2 salmon fillets; 1 leek | Poach.
Keto Cheesecake | 500 g cream cheese; 3 eggs; 1 cup almond flour | Bake in the oven.
No-Bake Cheesecake | 500 g cream cheese; 1 cup sugar; 200 g biscuits | Chill.
Vegan Mayonnaise | 100 ml soy milk; 200 ml oil; 1 lemon
Egg-Free Mayonnaise | 100 ml aquafaba; 200 ml oil; 1 lemon
Mayonnaise | 2 egg yolks; 200 ml oil; 1 lemon
Beef Stew | 1 kg stewing beef; 3 carrots; 1 cup red wine
Root Stew | 3 parsnips; 3 carrots; 1 onion
Sunday Roast | 1 pork loin; 1 kg potatoes
Meatballs | 500 g ground pork; 1 egg; 1 onion
Mango Chicken | 2 chicken breasts; 1 mango
Chicken Soup | 4 chicken thighs; 2 carrots
Easy Chicken Noodle Soup | 4 chicken thighs; 100 g noodles
Mapo Tofu | 400 g tofu; 2 tbsp doubanjiang; 1 tsp Sichuan pepper
Szechuan Green Beans | 400 g green beans; 1 tbsp soy sauce
Cantonese Steamed Bass | 1 sea bass; 1 tbsp soy sauce; 1 tbsp ginger`

func TestTypedSearches(t *testing.T) {
	x := indexOf(kitchen)
	for text, want := range map[string]string{
		"peanut free cookies":          "Pecan Cookies, Sugar Cookies",
		"nut free cookies":             "Sugar Cookies",
		"pasta without tomato":         "Creamy Pasta, Lemon Pasta",
		"pasta -cream -tomatoe":        "Lemon Pasta",
		"pasta under 30 minutes":       "Creamy Pasta, Lemon Pasta[max_minutes]",
		"under 30 minutes":             "Creamy Pasta",
		"high protein":                 "Air Fryer Salmon",
		"keto":                         "Air Fryer Salmon, Keto Cheesecake[max_carbs]",
		"air fryer salmon":             "Crisp Salmon, Air Fryer Salmon, Poached Salmon[equipment]",
		"cheesecake without an oven":   "No-Bake Cheesecake",
		"no-bake cheesecake":           "No-Bake Cheesecake",
		"egg-free mayonnaise":          "Egg-Free Mayonnaise, Vegan Mayonnaise[words]",
		"vegan beef stew":              "Root Stew[words]",
		"halal stew":                   "Root Stew",
		"something with pork":          "Meatballs, Sunday Roast",
		"easy chicken soup":            "Easy Chicken Noodle Soup, Chicken Soup",
		"carrot soup":                  "Chicken Soup[words]",
		"grandma's meatballs":          "Meatballs[words]",
		"zorblax soup":                 "",
		"szechuan":                     "Mapo Tofu, Szechuan Green Beans, Cantonese Steamed Bass[words]",
		"what to do with mango & beef": "Beef Stew[ingredient], Mango Chicken[ingredient]",
	} {
		for _, limit := range []int{1, 20} {
			got := found(t, x, Request{Text: text, Limit: limit})
			if !sameTiers(got, want) {
				t.Errorf("%q, %d to a page, gives %q, want %q", text, limit, got, want)
			}
		}
	}
}

// sameTiers leaves the order among exact results, and among those with the same mark, to the ranking's own tests.
func sameTiers(got, want string) bool {
	marks := func(list string) (all []string) {
		for title := range strings.SplitSeq(list, ", ") {
			_, mark, _ := strings.Cut(title, "[")
			all = append(all, mark)
		}
		return all
	}
	sorted := func(list string) []string { return slices.Sorted(strings.SplitSeq(list, ", ")) }
	return slices.Equal(marks(got), marks(want)) && slices.Equal(sorted(got), sorted(want))
}

func TestAWordOfAnotherFoodsNameIsNotThatFood(t *testing.T) {
	x := indexOf(`
Roast Potatoes | 1 kg potatoes; 2 tbsp oil
Sweet Potato Soup | 2 sweet potatoes; 1 onion
Sweet Potato and Potato Gratin | 2 sweet potatoes; 2 potatoes
Cherry Tomato Salad | 200 g cherry tomatoes; 1 onion`)
	for text, want := range map[string]string{
		"potatoes": "Roast Potatoes, Sweet Potato and Potato Gratin", "potato soup": "", "cherries": "",
		"sweet potatoes": "Sweet Potato Soup, Sweet Potato and Potato Gratin", "tomato salad": "Cherry Tomato Salad",
	} {
		if got := found(t, x, Request{Text: text}); got != want {
			t.Errorf("%q finds %q, want %q", text, got, want)
		}
	}
}

func TestAPreferredWordOnlyOrders(t *testing.T) {
	if got := found(t, indexOf(kitchen), Request{Text: "easy chicken soup"}); got != "Easy Chicken Noodle Soup, Chicken Soup" {
		t.Errorf("got %q", got)
	}
}

func TestLeftoversAreUsedCookedFirst(t *testing.T) {
	x := indexOf("Plain Rice | 1 cup rice\nFried Rice | 3 cups cooked rice; 2 eggs; 1 cup peas; 1 tbsp soy sauce")
	if got := found(t, x, Request{Text: "what to do with leftover rice"}); got != "Fried Rice, Plain Rice" {
		t.Errorf("got %q", got)
	}
}

func TestFieldsAndLiteralWordsAreNeverLoosened(t *testing.T) {
	x := indexOf(kitchen)
	for want, r := range map[string]Request{
		"Creamy Pasta":        {Text: "pasta", Filters: rank.Filters{MaxMinutes: 30}},
		"Air Fryer Salmon":    {Text: "salmon", Filters: rank.Filters{Equipment: []string{"Air fryer"}, MinProtein: 20}},
		"Keto Cheesecake":     {Text: "keto", Literal: true},
		"Egg-Free Mayonnaise": {Text: "egg-free", Literal: true},
		"":                    {Text: "carrot soup", Literal: true},
	} {
		if got := found(t, x, r); got != want {
			t.Errorf("%+v gives %q, want %q", r, got, want)
		}
	}
}

func TestNearResultsFollowOnlyAFewExactOnes(t *testing.T) {
	rows := "Slow Soup | 1 leek; 1 potato\n"
	for i := range rank.Enough {
		x := indexOf(rows)
		if got := found(t, x, Request{Text: "quick soup", Limit: 2}); !strings.HasSuffix(got, "Slow Soup[max_minutes]") {
			t.Errorf("with %d exact: %q", i, got)
		}
		rows += fmt.Sprintf("Soup %d | 1 leek; 1 potato | minutes: 10\n", i)
	}
	for _, limit := range []int{2, 6, 20} {
		if got := found(t, indexOf(rows), Request{Text: "quick soup", Limit: limit}); strings.Contains(got, "Slow") {
			t.Errorf("with enough exact, %d to a page: %q", limit, got)
		}
	}
}

func TestSavedRecipesArePagedWithTheCopies(t *testing.T) {
	copies, saved := indexOf("Leek Soup | 1 leek\nPea Soup | 1 cup peas"), indexOf("My Soup | 1 onion\nOnion Soup | 1 onion\nToast | 1 slice bread")
	q, _, _ := Request{Text: "soup", Limit: 1}.Prepare()
	q.Saved = saved
	var ids []string
	for more := true; more; more = q.Cursor != "" {
		results, next, _ := copies.Search(q, func(id string) bool { return id == "Leek Soup" })
		ids, q.Cursor = append(ids, results[0].ID), next
	}
	if slices.Sort(ids); !slices.Equal(ids, []string{"Leek Soup", "My Soup", "Onion Soup"}) {
		t.Errorf("got %q", ids)
	}
}

func TestTitlesAreFoundHoweverTheirLettersAreTyped(t *testing.T) {
	x := indexOf(`
Käsespätzle | 400 g Spätzle; 200 g Bergkäse; 2 Zwiebeln; 1 EL Butter
Sauerkrautklöße | 400 g Sauerkraut; 1 kg Kartoffeln; 2 Eier
Gruenkohl | 1 kg Grünkohl; 2 Zwiebeln; 1 EL Schmalz
Pastinaaksoep | 500 g pastinaak; 1 ui; 1 l groentebouillon; 100 ml room
Gołąbki | 1 cabbage; 500 g ground pork
Rødgrød | 500 g berries; 100 g sugar`)
	for text, want := range map[string]string{
		"kaesespaetzle": "Käsespätzle", "KASESPATZLE": "Käsespätzle", "Ka\u0308sespa\u0308tzle": "Käsespätzle", "sauerkrautkloesse": "Sauerkrautklöße",
		"Grünkohl": "Gruenkohl", "soep": "Pastinaaksoep", "golabki": "Gołąbki", "rodgrod": "Rødgrød", "roedgroed": "Rødgrød",
	} {
		if got := found(t, x, Request{Text: text, Literal: true}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestUnknownEquipmentListsTheChoices(t *testing.T) {
	_, _, err := Request{Filters: rank.Filters{WithoutEquipment: []string{"wok"}}}.Prepare()
	if e, ok := errors.AsType[*rank.FieldError](err); !ok || e.Field != "without_equipment" || !strings.Contains(e.Message, "pressure_cooker") {
		t.Errorf("got %v", err)
	}
}

func TestTakingBackAPhraseLeavesTheOthers(t *testing.T) {
	for _, set := range []string{"first", "later", "last"} {
		for _, l := range labelledQueries(t, set) {
			u := Read(l.reader, l.query)
			for i, taken := range u.Phrases {
				rest := Read(l.reader, taken.QWithout).Phrases
				for k, other := range u.Phrases {
					same := func(p Phrase) bool { return p.Filter == other.Filter && slices.Equal(p.Values, other.Values) }
					rulesOut := other.Filter == exclude || other.Filter == allergens || other.Filter == diets
					if stays := slices.ContainsFunc(rest, same); k == i && stays || k != i && rulesOut && !stays {
						t.Errorf("%q less %q is %q, where %q stays: %t", l.query, taken.Text, taken.QWithout, other.Text, stays)
					}
				}
			}
		}
	}
}

func TestAnObservanceSaysWhatItLeavesOut(t *testing.T) {
	u := Read(food.English(), "kosher dinner")
	if p := u.Phrases[0]; !slices.Contains(u.Exclude, "pork") || !strings.Contains(p.Note, "certifies nothing") || p.QWithout != "dinner" {
		t.Errorf("got %+v", u)
	}
}
