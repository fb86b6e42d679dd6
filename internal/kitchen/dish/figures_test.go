package dish

import (
	"slices"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

type taggedRecipe struct {
	recipe.Recipe
	tags []string
}

// heldOutRecipes returns the odd-numbered recipes among the first n. The rules were written on the even ones.
func heldOutRecipes(tb testing.TB, n int) (recipes []taggedRecipe) {
	tb.Helper()
	for i, row := range testkit.PublishedRecipes(tb, n) {
		if i%2 == 1 {
			r := taggedRecipe{tags: row.Tags}
			r.Title = row.Title
			for _, line := range row.Ingredients {
				r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
			}
			recipes = append(recipes, r)
		}
	}
	return recipes
}

func TestCoursesAgreeWithAMagazinesTags(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	tags := map[string]Courses{"Dessert": Dessert, "Drink": Drink, "Dinner": Main, "Side": Side, "Breakfast": Breakfast, "Sauce": Sauce}
	figures := []struct {
		name         string
		tagged, want Courses
		wantNone     bool
		floor        float64
		right, total int
	}{
		{name: "dessert", tagged: Dessert, want: Dessert, floor: 0.90},
		{name: "drink", tagged: Drink, want: Drink, floor: 0.90},
		{name: "main", tagged: Main, want: Main, floor: 0.90},
		{name: "side", tagged: Side, want: Side, floor: 0.75},
		{name: "sauce", tagged: Sauce, want: Sauce, floor: 0.80},
		{name: "no false main", tagged: Dessert | Drink | Sauce, want: Main, wantNone: true, floor: 0.985},
		{name: "no false sweet", tagged: Main | Side, want: Dessert | Drink, wantNone: true, floor: 0.97},
		{name: "has a course", tagged: AllCourses, want: AllCourses, floor: 0.995},
	}
	for _, r := range heldOutRecipes(t, 40_000) {
		var tagged Courses
		for _, tag := range r.tags {
			tagged |= tags[tag]
		}
		if sizeOf(tagged) != 1 || slices.Contains(r.tags, "Appetizer") {
			continue
		}
		got, _ := Classify(&r.Recipe, parse.ReadRecipe(food.English(), &recipe.Recipe{Ingredients: r.Ingredients}).Lines)
		for i := range figures {
			if f := &figures[i]; tagged&f.tagged != 0 {
				if f.total++; (got&f.want == 0) == f.wantNone {
					f.right++
				}
			}
		}
	}
	for _, f := range figures {
		t.Logf("%s: %d of %d", f.name, f.right, f.total)
		if f.total < 100 || float64(f.right) < f.floor*float64(f.total) {
			t.Errorf("%s is under %v", f.name, f.floor)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	recipes := heldOutRecipes(b, 4000)
	lines := make([][]parse.Line, len(recipes))
	for i, r := range recipes {
		lines[i] = parse.ReadRecipe(food.English(), &recipe.Recipe{Ingredients: r.Ingredients}).Lines
	}
	Classify(&recipes[0].Recipe, lines[0])
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(recipes) {
		Classify(&recipes[i].Recipe, lines[i])
	}
}
