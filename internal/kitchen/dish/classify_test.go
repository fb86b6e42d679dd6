package dish

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

func recipeOf(title, lines string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Title: title}}
	for text := range strings.SplitSeq(lines, "; ") {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: text})
	}
	return r
}

func TestCoursesComeFromTitleAndLines(t *testing.T) {
	for _, c := range []struct{ title, lines, want string }{
		{"Sponge Cake", "flour; eggs; milk", "baking dessert"},
		{"Grandma's Cake", "flour; eggs; milk", "baking dessert"},
		{"Perfect Turkey", "bourbon; vermouth; sugar; nutmeg", "drink"},
		{"Pork Chop Tonkotsu Broth", "pork chops; onion; garlic", "sauce"},
		{"Scotch Broth", "lamb; barley; carrots", "main"},
		{"Tofu 'Ricotta'", "firm tofu; oregano; lemon juice", "sauce"},
		{"Tofu Cheesecake", "tofu; sugar; vanilla", "baking dessert"},
		{"Spaghetti Sauce", "ground beef; canned tomatoes; onion", "sauce"},
		{"Fresh Egg Pasta", "flour; eggs; salt", "baking"},
		{"Tuna Mousse", "tuna; gelatin; mayonnaise", "starter"},
		{"Tarka Dal", "red lentils; onion; cumin", "main"},
		{"Potato Frittata", "eggs; potatoes; onion", "breakfast main"},
		{"White Bean Soup", "white beans; onion; stock", "main"},
		{"Penne with Peas", "penne; peas; parmesan", "main"},
		{"Aloo Gobi", "potatoes; cauliflower; turmeric", "main"},
		{"Beef Tips and Gravy", "beef; flour; stock", "main"},
		{"Chicken in Mustard Sauce", "chicken; mustard; cream", "main"},
		{"Grandpa's Favourite with Tomato Sauce", "pork chops; tomatoes", "main"},
		{"Leek Pie", "leeks; cheddar; pastry", "main"},
		{"Plum Pie", "plums; sugar; pastry", "dessert"},
		{"Melt in Your Mouth Cookies", "flour; butter; sugar", "baking dessert"},
		{"Buttermilk Biscuits", "flour; buttermilk; baking powder; sugar", "side baking"},
		{"Plain Rice", "rice; chicken stock", "side"},
		{"Green Beans with Bacon", "green beans; bacon", "side"},
		{"Buffalo Chicken Dip", "chicken; cream cheese; hot sauce", "starter snack"},
		{"Pizza Dough", "flour; yeast; water", "baking"},
		{"Chicken Stock", "chicken; onion; water", "sauce"},
		{"Dry Rub for Ribs", "paprika; brown sugar; cumin", "sauce"},
		{"Steak Marinade", "soy sauce; garlic; steak", "sauce"},
		{"Ham Glaze", "honey; mustard", "sauce"},
		{"Cream Cheese Frosting", "cream cheese; powdered sugar", "sauce dessert"},
		{"Chocolate Cake Smoothie", "banana; cocoa; milk", "breakfast drink"},
		{"The Last Train", "gin; lime juice; simple syrup; ice", "drink"},
		{"Breakfast Burritos", "eggs; tortillas; sausage", "breakfast main"},
		{"Potato Taco Filling", "potatoes; ground beef; cumin", "sauce"},
		{"Cherry Pie Filling", "cherries; sugar; cornstarch", "sauce dessert"},
		{"Ramen Soup Base", "pork bones; soy sauce", "sauce"},
		{"Fish Stock", "cod; onion; water", "sauce"},
		{"Sushi Rice", "rice; rice vinegar; sugar", "side"},
		{"Chicken Dog Treats", "chicken; oats", ""},
		{"First Baby Food: Chicken", "chicken; water", "snack"},
		{"Poached Eggs with Ham", "eggs; ham; tomatoes", "breakfast main"},
		{"温泉たまご", "たまご", ""},
	} {
		r := recipeOf(c.title, c.lines)
		if Annotate(r, parse.ReadRecipe(parse.ReaderOf(r), r)); strings.Join(r.Courses, " ") != c.want || r.Courses == nil || r.Cuisines == nil {
			t.Errorf("%s: courses %q, want %q", c.title, r.Courses, c.want)
		}
	}
}

func TestTitlesInOtherLanguages(t *testing.T) {
	for _, c := range []struct {
		language, title string
		want            Courses
	}{
		{"de-AT", "Omas Linseneintopf mit Brot", Main},
		{"de", "Erdbeermarmelade", Sauce},
		{"nl", "Boerenkoolstamppot met jus", Main},
		{"fr", "Confiture de poires au thé", Sauce},
		{"es", "Batido de galletas", Drink},
		{"it", "Spezzatino con purè", Main},
		{"pt-BR", "Molho para lasanha", Sauce},
	} {
		if got, _ := Classify(&recipe.Recipe{Card: recipe.Card{Title: c.title, Language: c.language}}, nil); got != c.want {
			t.Errorf("%s: %q, want %q", c.title, got.Names(), c.want.Names())
		}
	}
}

func TestCuisines(t *testing.T) {
	for _, c := range []struct{ title, lines, want string }{
		{"Thai Chicken Curry", "chicken", "southeast-asian"},
		{"Chicken Curry", "chicken", "indian"},
		{"Weeknight Pork", "pork; gochujang; rice", "korean"},
		{"Swiss Chard with Italian Sausage", "chard; sausage", ""},
		{"Asian Slaw", "cabbage", ""},
	} {
		r := recipeOf(c.title, c.lines)
		if Annotate(r, parse.ReadRecipe(parse.ReaderOf(r), r)); strings.Join(r.Cuisines, " ") != c.want {
			t.Errorf("%s: cuisines %q, want %q", c.title, r.Cuisines, c.want)
		}
	}
}

func TestThePublishersLabelsAreWeighed(t *testing.T) {
	for _, c := range []struct{ title, lines, category, want string }{
		{"Sunday Best", "cauliflower; cheddar", "Main Course", "main"},
		{"Glazed Carrots", "carrots; honey", "Dinner, Side Dish", "side"},
		{"Ranch Dressing", "mayonnaise; dill", "Dinner", "sauce"},
		{"Swedish Meatballs", "ground beef; onion", "Appetizers", "starter"},
		{"Mac and Cheese", "macaroni; cheddar", "Sides", "main side"},
		{"Banana Bread", "bananas; flour; sugar", "Breakfast, Snack, Dessert, Bread", "breakfast baking"},
		{"Apple Porridge", "oats; milk; apple", "Main Course", "breakfast"},
		{"French Toast", "bread; eggs; milk", "Dinner", "breakfast"},
		{"Spinach Dip", "spinach; sour cream", "Dinner", "starter snack"},
		{"Perfect Basmati Rice", "basmati rice; water; butter; salt", "Main Course", "side"},
		{"Spinach Rice", "rice; spinach; feta", "Main Course", "main"},
		{"Roast Chicken", "chicken", "Their Own Tag", "main"},
	} {
		r := recipeOf(c.title, c.lines)
		r.Courses, _ = MapLabels([]string{c.category}, nil, "en")
		if Annotate(r, parse.ReadRecipe(parse.ReaderOf(r), r)); strings.Join(r.Courses, " ") != c.want {
			t.Errorf("%s under %s: courses %q, want %q", c.title, c.category, r.Courses, c.want)
		}
	}
}

// The index classifies stored copies, and a card comes from an annotated one.
func TestAnnotatingTwiceChangesNothing(t *testing.T) {
	for _, r := range []*recipe.Recipe{
		recipeOf("Roast Chicken", "chicken"), recipeOf("Glazed Carrots", "carrots"), recipeOf("Sunday Best", "leeks"),
		recipeOf("Pasta Salad", "pasta; onion"), recipeOf("Meat Sauce", "ground beef"), recipeOf("Muffins", "flour"),
		recipeOf("Thai Tacos", "pork"), recipeOf("Plum Tart", "xyz"), recipeOf("Mystery", "xyz"),
	} {
		for stated := range AllCourses + 1 {
			r.Courses, r.Cuisines = stated.Names(), Cuisines(stated).Names()
			Annotate(r, parse.ReadRecipe(parse.ReaderOf(r), r))
			courses, cuisines := Classify(r, parse.ReadRecipe(food.English(), &recipe.Recipe{Ingredients: r.Ingredients}).Lines)
			if !slices.Equal(courses.Names(), r.Courses) || !slices.Equal(cuisines.Names(), r.Cuisines) || len(r.Courses) > mostCourses {
				t.Fatalf("%s labelled %q: %q %q, then %q %q", r.Title, stated.Names(), r.Courses, r.Cuisines, courses.Names(), cuisines.Names())
			}
		}
	}
}

func TestLabelsMapToOurOwn(t *testing.T) {
	for _, c := range []struct{ language, category, cuisine, want string }{
		{"en", "Main All, Pasta", "Italian-Inspired", "main italian"},
		{"en", "Entrée", "Tex-Mex", "main mexican"},
		{"fr", "Entrée", "Française", "starter french"},
		{"de", "Desserts & Backen", "Französische Rezepte", "baking dessert french"},
		{"es", "Postres", "Española", "dessert spanish"},
		{"it", "Secondi piatti", "Cinese", "main chinese"},
		{"nl", "Bijgerecht", "Thaise keuken", "side southeast-asian"},
		{"pt", "Bebidas", "Brasileira", "drink latin-american"},
		{"en-US", "Hauptgericht", "Latin American", "main latin-american"},
		{"en", "Sheet Pan", "Asian", ""},
		{"", "Cocktail Party", "<b>", ""},
	} {
		courses, cuisines := MapLabels([]string{c.category}, []string{c.cuisine}, c.language)
		if got := strings.Join(append(courses, cuisines...), " "); got != c.want {
			t.Errorf("%s and %s: %q, want %q", c.category, c.cuisine, got, c.want)
		}
	}
}

func TestTypedCoursesAndCuisines(t *testing.T) {
	for _, text := range []string{"main", " Main Course ", "MAINS", "main-course", "main_course", "dinner recipes", "Hauptgericht"} {
		if got, err := ParseCourse(text); got != Main {
			t.Errorf("%q is %q, %v", text, got.Names(), err)
		}
	}
	for i, name := range AllCourses.Names() {
		if got, err := ParseCourse(name); got != 1<<i {
			t.Errorf("%q is %q, %v", name, got.Names(), err)
		}
	}
	for i, name := range AllCuisines.Names() {
		if got, err := ParseCuisine(strings.ToUpper(strings.ReplaceAll(name, "-", " ")) + " food"); got != 1<<i {
			t.Errorf("%q is %q, %v", name, got.Names(), err)
		}
	}
	for _, text := range []string{"", "everyday", "soup", "main dessert", strings.Repeat("main ", 1000)} {
		_, course := ParseCourse(text)
		_, cuisine := ParseCuisine(text)
		if course == nil || cuisine == nil || !strings.Contains(course.Error(), "starter, main") || !strings.Contains(cuisine.Error(), "indian, italian") {
			t.Errorf("%.20q: %v; %v", text, course, cuisine)
		}
	}
}

func TestCategories(t *testing.T) {
	for _, c := range []struct{ title, lines, want string }{
		{"Lentil Soup with Bread", "For the soup:; red lentils; onion", "vegan vegetarian pescatarian gluten-free dairy-free soup pulses"},
		{"Lentil Soup", "red lentils; xyz paste", "soup pulses"},
		{"Chicken Pie", "chicken thighs; puff pastry", "main-course chicken"},
		{"Chocolate Cake", "cocoa; flour; eggs; butter", "vegetarian pescatarian dessert chocolate"},
		{"Fish Cakes", "cod; potatoes; milk", "pescatarian gluten-free main-course fish"},
		{"Stir-fry", "vegan chicken; rice", "vegan vegetarian pescatarian dairy-free main-course"},
		{"Mystery", "", ""},
	} {
		r := recipe.Recipe{Card: recipe.Card{Title: c.title, Categories: []string{"a publisher's tag"}}}
		for text := range strings.SplitSeq(c.lines, "; ") {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: text})
		}
		Annotate(&r, parse.ReadRecipe(parse.ReaderOf(&r), &r))
		if got := strings.Join(r.Categories, " "); got != c.want || r.Ingredients[0].Foods == nil || r.Ingredients[0].UnsuitableFor == nil {
			t.Errorf("%s: categories %q, want %q", c.title, got, c.want)
		}
	}
}
