package scale

import (
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

func adjusted(text string, factor float64, to System) recipe.Ingredient {
	ing, _ := For(food.English()).ReadLine(text, factor, to)
	return ing
}

type displayCase struct {
	line   string
	factor float64
	want   string
}

func checkDisplay(t *testing.T, to System, cases []displayCase) {
	t.Helper()
	for _, c := range cases {
		if got := adjusted(c.line, c.factor, to); got.Display != c.want || got.Text != c.line {
			t.Errorf("%q × %v\n got %q\nwant %q", c.line, c.factor, got.Display, c.want)
		}
	}
}

func TestEveryAmountOfALineIsScaled(t *testing.T) {
	checkDisplay(t, AsPublished, []displayCase{
		{"¾ cup butter (softened (168g))", 2, "1½ cups butter (softened (336g))"},
		{"2 large eggs plus 1 egg yolk", 2, "4 large eggs plus 2 egg yolks"},
		{"1/4 + 1/8 teaspoon salt", 2, "¾ teaspoon salt"},
		{"4 pounds crisp, sweet apples (8 large)", 2, "8 pounds crisp, sweet apples (16 large)"},
		{"1 c.c de coriandre", 2, "2 c.c de coriandre"},
		{"2 cups (212g) flour", 0.955, "2 cups (200g) flour"},
		{"1 cup plus 2 tbsp sugar", 2, "2¼ cups sugar"},
		{"1 cup minus 2 tbsp flour", 2, "1¾ cups flour"},
		{"500g/1lb 2oz potatoes", 2, "1kg/2¼lb potatoes"},
		{"2 to 3 tbsp oil, plus 1 tsp for the pan", 2, "4 to 6 tbsp oil, plus 2 tsp for the pan"},
		{"90g - 120g sugar", 2, "180-240g sugar"},
		{"1 tbsp fresh thyme or 1 tsp dried", 3, "3 tbsp fresh thyme or 1 tbsp dried"},
		{"1 stick (113 g) butter", 2, "2 sticks (226 g) butter"},
		{"2 chicken breasts (1 lb)", 2, "4 chicken breasts (2 lb)"},
		{"Juice of half a lemon", 4, "Juice of 2 lemons"},
		{"1 lb carrots (6)", 2, "2 lb carrots (12)"},
		{"4 1/2-inch-thick slices bread", 2, "8 x 1/2-inch-thick slices bread"},
		{"an onion", 2, "2 onions"},
		{"Pinch of salt", 3, "3 pinches of salt"},
		{"Small bunch of parsley", 2, "2 small bunches of parsley"},
		{"Flour: 200 g", 1.5, "Flour: 300 g"},
		{"1 tsp (5 g) each salt and pepper", 2, "2 tsp (10 g) each salt and pepper"},
		{"2 cm ginger", 2, "4 cm ginger"},
		{"3 large onions (about 3/4 pound)", 2, "6 large onions (about 1½ pounds)"},
		{"12 cups (3 quarts) cider", 2, "24 cups (6 quarts) cider"},
		{"2 tbsp plus 1 cup sugar", 2, "2¼ cups sugar"},
		{"½ stock cube, made up to 250ml", 2, "1 stock cube, made up to 500ml"},
		{"¾ brick (6 ounces) cream cheese", 2, "1½ bricks (12 ounces) cream cheese"},
		{"15 dried shiitake mushrooms (15g)", 2, "30 dried shiitake mushrooms (30g)"},
		{"1½ (5 g) teaspoons salt", 2, "1 (10 g) tablespoon salt"},
		{"3/4 cup (12 Tbsp; 170g) butter", 2, "1½ cups (24 Tbsp; 340g) butter"},
	})
}

func TestSizesAndOtherNumbersStay(t *testing.T) {
	checkDisplay(t, AsPublished, []displayCase{
		{"1 (14 oz) can tomatoes", 2, "2 (14 oz) cans tomatoes"},
		{"1 can (400 g) chickpeas", 2, "2 cans (400 g) chickpeas"},
		{"2 x 400g tins tomatoes", 0.5, "1 x 400g tin tomatoes"},
		{"400g tin tomatoes", 2, "2 x 400g tins tomatoes"},
		{"2-14 oz cans beans", 2, "4 x 14 oz cans beans"},
		{"One 14-ounce can coconut milk", 2, "2 x 14-ounce cans coconut milk"},
		{"4 (6-ounce) salmon fillets", 0.5, "2 (6-ounce) salmon fillets"},
		{"4 salmon fillets (6 oz)", 0.5, "2 salmon fillets (6 oz)"},
		{"2 steaks, about 8 oz (225 g) each", 2, "4 steaks, about 8 oz (225 g) each"},
		{"1 tbsp butter for a 9 x 13-inch pan", 2, "2 tbsp butter for a 9 x 13-inch pan"},
		{"1 onion, cut into 8 wedges", 2, "2 onions, cut into 8 wedges"},
		{"200 g 70% chocolate (see note 2)", 2, "400 g 70% chocolate (see note 2)"},
		{"1 cup water (110°F / 43 C), boiled 5 minutes", 2, "2 cups water (110°F / 43 C), boiled 5 minutes"},
		{"1 lb 80/20 ground beef ($4.99)", 2, "2 lb 80/20 ground beef ($4.99)"},
		{"1 cup 1-to-1 flour", 2, "2 cups 1-to-1 flour"},
		{"Four 7- to 8-ounce steaks", 2, "8 x 7- to 8-ounce steaks"},
		{"12 (17- by 12-inch) phyllo sheets", 2, "24 (17- by 12-inch) phyllo sheets"},
		{"1 tbsp butter for a 2 quart dish", 2, "2 tbsp butter for a 2 quart dish"},
		{"2 cups strawberries (from one 1-pound box)", 2, "4 cups strawberries (from 2 x 1-pound boxes)"},
		{"1 salmon fillet of 150 g", 2, "2 salmon fillets of 150 g"},
		{"1 tsp 5-spice powder", 2, "2 tsp 5-spice powder"},
		{"4 (1 ounce) squares chocolate", 2, "8 (1 ounce) squares chocolate"},
		{"1 boneless 2-3 pound chuck roast", 2, "2 boneless 2-3 pound chuck roasts"},
		{"1 cup flour, such as Cup4Cup", 2, "2 cups flour, such as Cup4Cup"},
		{"a 3-pound chicken", 2, "2 x 3-pound chickens"},
		{"1 (4 ounce) log goat cheese", 2, "2 (4 ounce) logs goat cheese"},
		{"salt, to taste", 3, "salt, to taste"},
	})
}

func TestAmountsCanBeMeasured(t *testing.T) {
	checkDisplay(t, AsPublished, []displayCase{
		{"1 egg", 0.964, "1 egg"},
		{"3 eggs", 1.25, "4 eggs"},
		{"1 egg", 0.5, "1 egg (use half)"},
		{"¼ tsp salt", 0.25, "a pinch of salt"},
		{"¼ tsp vanilla extract", 0.25, "a few drops of vanilla extract"},
		{"⅜ tsp salt", 0.5, "⅛ tsp + a pinch of salt"},
		{"¼ cup oil", 0.875, "3½ tbsp oil"},
		{"1 teaspoon cumin", 3, "1 tablespoon cumin"},
		{"1 Tablespoon honey", 0.5, "1½ teaspoons honey"},
		{"4 tbsp butter", 2, "½ cup butter"},
		{"¾ cup sugar", 1.5, "1 cup + 2 tbsp sugar"},
		{"8 oz cream", 3, "24 oz cream"},
		{"12 oz pasta", 3, "2¼ lb pasta"},
		{"500 g flour", 2.0 / 3, "330 g flour"},
		{"500 grams sugar", 2.5, "1.25 kg sugar"},
		{"1 kg potatoes", 0.33, "330 g potatoes"},
		{"2 dl milk", 1.25, "2½ dl milk"},
		{"1 onion", 0.5, "½ onion"},
		{"3 cloves garlic", 0.4, "1 clove garlic"},
		{"1 can beans", 1.5, "1½ cans beans"},
	})
}

func TestNounsAgreeWithTheirNumber(t *testing.T) {
	checkDisplay(t, AsPublished, []displayCase{
		{"1 ripe tomato, diced", 2, "2 ripe tomatoes, diced"},
		{"2 bay leaves", 0.5, "1 bay leaf"},
		{"2 red chillies finely chopped", 0.5, "1 red chilli finely chopped"},
		{"1 egg white", 2, "2 egg whites"},
		{"1 red or yellow bell pepper", 2, "2 red or yellow bell peppers"},
		{"1 lemon or lime", 2, "2 lemons or limes"},
		{"1 chicken or vegetable stock cube", 2, "2 chicken or vegetable stock cubes"},
		{"1 boneless, skin-on chicken breast", 2, "2 boneless, skin-on chicken breasts"},
		{"2 chilies or red pepper flakes", 0.5, "1 chili or red pepper flakes"},
		{"1 leg of lamb", 2, "2 legs of lamb"},
		{"1 star anise", 2, "2 star anise"},
		{"1 EGG", 2, "2 EGGS"},
		{"1 egg(s)", 2, "2 egg(s)"},
		{"2 leaves gelatine", 0.5, "1 leaf gelatine"},
		{"1 freshly ground pepper", 3, "3 freshly ground pepper"},
		{"1 ground beef patty", 3, "3 ground beef patties"},
		{"1 c.c de coriandre", 3, "3 c.c de coriandre"},
		{"1 egg.Beaten", 2, "2 egg.Beaten"},
		{"1 cebula", 2, "2 cebula"},
	})
}

func TestALineThatCannotBeScaledSaysSo(t *testing.T) {
	for line, want := range map[string]string{
		"9-inch pie crust":        "9-inch pie crust (not scaled)",
		"a few sprigs of thyme":   "a few sprigs of thyme (not scaled)",
		"200 g flour, sifted (2)": "400 g flour, sifted (2) (partly scaled)",
	} {
		if got := adjusted(line, 2, AsPublished); got.Display != want || !got.NotScaled {
			t.Errorf("%q gives %q, %v", line, got.Display, got.NotScaled)
		}
		if got := adjusted(line, 1, Metric); got.NotScaled {
			t.Errorf("%q is marked although nothing was scaled", line)
		}
	}
}

func TestAnUnscaledLineIsOnlyTidied(t *testing.T) {
	checkDisplay(t, AsPublished, []displayCase{
		{"2 cloves garlic (, crushed)", 1, "2 cloves garlic (crushed)"},
		{"1/2 cup butter ((113g))", 1, "1/2 cup butter (113g)"},
		{"275 g flour (plain) ((2 1/4 cups))", 1, "275 g flour (plain) (2 1/4 cups)"},
		{"0.25 cup oil", 1, "¼ cup oil"},
		{"0.33333334 cup  oil , warm", 1, "⅓ cup oil, warm"},
		{"1.5 kg beef", 1, "1.5 kg beef"},
		{"1 (14.5 ounce) can tomatoes", 1, "1 (14.5 ounce) can tomatoes"},
		{"1 cup plus 2 tbsp flour", 1, "1 cup plus 2 tbsp flour"},
		{"1 &frac12; cups milk", 1, "1 ½ cups milk"},
		{"", 1, ""},
	})
}

func TestMetric(t *testing.T) {
	checkDisplay(t, Metric, []displayCase{
		{"1 cup flour", 1, "125 g flour"},
		{"1 cup milk", 1, "240 ml milk"},
		{"1 cup zorblax", 1, "240 ml zorblax"},
		{"2 cups (212g) rye flour", 1, "212 g rye flour"},
		{"¾ cup butter (softened (168g))", 2, "336 g butter (softened)"},
		{"1.5 cups / 375 ml coconut water", 1, "375 ml coconut water"},
		{"4 ounces cold water (1/2 cup; 115g)", 1, "115 g cold water"},
		{"1 packed cup brown sugar", 1, "210 g brown sugar"},
		{"2 tbsp sugar", 2, "4 tbsp sugar"},
		{"10 tbsp butter", 1, "10 tbsp (140 g) butter"},
		{"1 lb beef", 1, "450 g beef"},
		{"1 cup (3 oz./90 g) cocoa", 0.5, "45 g cocoa"},
		{"3 cups rice (1 lb. 4 oz.)", 1, "575 g rice"},
		{"2 sticks butter", 1, "225 g butter"},
		{"2 oz gin", 1, "60 ml gin"},
		{"1 cup milk or ½ cup ricotta", 1, "240 ml milk or 125 g ricotta"},
		{"1 onion, chopped (about 1 cup)", 1, "1 onion, chopped (about 150 g)"},
		{"1 (14 oz) can tomatoes", 2, "2 (14 oz/400 g) cans tomatoes"},
		{"4 (6-ounce) salmon fillets", 1, "4 (170 g) salmon fillets"},
	})
}

func TestUS(t *testing.T) {
	checkDisplay(t, US, []displayCase{
		{"250 g flour", 1, "2 cups flour"},
		{"250ml milk", 1, "1 cup milk"},
		{"500 g beef", 1, "18 oz beef"},
		{"1 kg potatoes", 1, "2¼ lb potatoes"},
		{"6 g salt", 1, "1 tsp salt"},
		{"100g/3½oz cheddar", 2, "7 oz cheddar"},
		{"80 g (1/3 cup) yoghurt", 1, "⅓ cup yoghurt"},
		{"400g tin tomatoes", 1, "400g/14 oz tin tomatoes"},
	})
}

func TestGrams(t *testing.T) {
	for line, want := range map[string]float64{
		"2 cups (212g) flour": 212, "2 cups flour": 250, "1 lb beef": 454, "2 (400 g) cans tomatoes": 800, "2 large eggs": 104,
		"1 cup sliced almonds": 95, "1 cup cooked rice": 165, "1 cup fresh or frozen spinach": 30, "3 cloves garlic": 12,
		"1 tbsp chicken bouillon powder": 9.4, "1 pint (568ml) milk": 586, "1 cup zorblax": 0, "salt": 0,
	} {
		if got := adjusted(line, 1, AsPublished).Grams; got != want {
			t.Errorf("%q weighs %v g, want %v", line, got, want)
		}
	}
}

func FuzzDisplay(f *testing.F) {
	for _, seed := range []string{"1 (14 oz) can", "90g - 120g x2", "a", "½ of a", "1/4 + 1/8 tsp (", "2-14 oz cans", "pinch", "1 cup minus 16 tbsp"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, to := range []System{AsPublished, Metric, US} {
			for _, factor := range []float64{LeastScale, 1, MostScale} {
				if got := adjusted(line, factor, to); got.Grams < 0 || got.Grams != got.Grams || got.Grams > 1e18 {
					t.Errorf("%q weighs %v", line, got.Grams)
				}
			}
		}
	})
}
