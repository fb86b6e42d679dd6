package rank

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

func TestExcludeReachesWhatIsMadeFromAFood(t *testing.T) {
	for _, c := range []struct{ exclude, dropped, kept string }{
		{"alcohol", "2 tbsp mirin", "1 cup ginger beer"},
		{"alcohol", "1 pint rum ice cream", "1 tbsp red wine vinegar"},
		{"pork", "2 tsp gelatin", "2 cups chicken stock"},
		{"wheat", "2 tbsp soy sauce", "2 tbsp tamari"},
		{"no onions", "1 red onion", "1 carrot"},
		{"no dairy", "1 tbsp ghee", "1 cup coconut milk"},
		{"bell", "2 bell peppers", "1 carrot"},
		{"onion", "2 scallions", "1 leek"},
		{"chocolate", "1 package instant chocolate pudding mix", "1 package instant vanilla pudding mix"},
		{"butter", "2 tbsp garlic butter", "2 tbsp crunchy peanut butter"},
		{"potato", "2 russet potatoes", "1 orange-fleshed sweet potato"},
		{"egg", "200 g egg noodles", "200 g egg-free noodles"},
		{"beans", "1 can pinto beans", "1 can garbanzo beans"},
		{"Red Meat", "1 lb ground beef", "2 chicken breasts"},
		{"red meat", "4 rashers bacon", "1 duck breast"},
		{"red meat", "1 venison steak", "1 salmon fillet"},
		{"mushroms", "200 g shiitake mushrooms", "1 carrot"},
		{"bacon mushrooms", "4 rashers bacon", "1 carrot"},
		{"bacon mushrooms", "200 g mushrooms", "1 pork chop"},
		{"bacon mushroms", "200 g mushrooms", "1 carrot"},
		{"olives tomato", "10 olives", "1 carrot"},
		{"gluten dairy", "1 cup milk", "1 carrot"},
		{"zorblax quux", "1 tbsp zorblax paste", "1 carrot"},
		{"cheddar cheese", "100 g cheddar", "100 g feta"},
		{"cod steaks", "1 cod fillet", "1 sirloin steak"},
		{"zorblax milk", "1 cup zorblax milk", "1 cup whole milk"},
		{"meat with dairy", "1 beef steak with butter", "1 salmon fillet with butter"},
	} {
		cook := cookOf(t, nil, nil, Filters{Exclude: []string{c.exclude}})
		among := cookOf(t, nil, nil, Filters{Exclude: append(strings.Fields("zqa zqb zqc zqd zqe zqf zqg zqh zqi"), c.exclude)})
		if _, ok := among.Fit(ProfileOf(recipeOf("Supper", "1 cup rice", "1 cup peas", c.dropped))); ok {
			t.Errorf("without %s and many more, %q passes", c.exclude, c.dropped)
		}
		for line, want := range map[string]bool{c.dropped: false, c.kept: true} {
			if _, ok := cook.Fit(ProfileOf(recipeOf("Supper", "1 cup rice", "1 cup peas", line))); ok != want {
				t.Errorf("without %s, read as %s, %q passes: %t", c.exclude, cook.ExcludeKey(), line, ok)
			}
		}
	}
}

func TestAnUnclearExclusionSaysWhatItLeftOut(t *testing.T) {
	for typed, want := range map[string][]string{"mushroms": {"mushroom"}, "bacon mushroms": {"bacon", "mushroom"}, "zorblax": nil} {
		got := cookOf(t, nil, nil, Filters{Exclude: []string{typed, "red meat", "dairy"}}).Unrecognised()
		if len(got) != 1 || got[0].Entry != typed || !slices.Equal(got[0].AlsoExcluded, want) {
			t.Errorf("%q gives %+v", typed, got)
		}
	}
}

func TestFoodGroupsNameKnownFoodsAndGroups(t *testing.T) {
	for name, g := range foodGroups() {
		if at := slices.Index(g.foods, nil); at >= 0 {
			t.Errorf("food %d of %s is not known", at+1, name)
		}
	}
	for _, file := range []string{"namesakes.txt", "lookalikes.txt"} {
		for name, others := range listsIn(file) {
			if _, err := food.NamedAll(append(others, name)); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
	for _, code := range language.Codes() {
		for _, row := range food.ReaderFor(code).Rows("food groups") {
			if name, _ := row.Keyed(); foodGroups()[name] == nil {
				t.Errorf("%s:%d: no group is named %q", row.File, row.Number, name)
			}
		}
	}
}
