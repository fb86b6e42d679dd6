package shopping

import (
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
)

// checkLists takes the lines of one recipe after its language tag, and the English list that they give.
func checkLists(t *testing.T, cases map[string]string) {
	t.Helper()
	for given, want := range cases {
		tag, lines, _ := strings.Cut(given, " ")
		if got := displays(listIn(t, "en", scale.AsPublished, tag, strings.Split(lines, " | "))); got != want {
			t.Errorf("%s\n got %s\nwant %s", given, got, want)
		}
	}
}

func TestALineOfSeveralFoodsLosesNone(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1/2 tsp EACH onion powder, ground nutmeg ground ginger, ground cloves, paprika": "½ tsp cloves (ground); ½ tsp ground ginger; ½ tsp nutmeg; ½ tsp onion powder; ½ tsp paprika",
		"en 1 teaspoon EACH dried thyme + oregano":                                          "1 tsp oregano; 1 tsp thyme (dried)",
		"en 1 tsp. each ground cumin and coriander":                                         "1 tsp ground coriander; 1 tsp cumin",
		"en 1 tsp each cumin and paprika, for the chicken":                                  "1 tsp cumin; 1 tsp paprika",
		"en Toppings: (hot sauce, salsa, lime wedge)":                                       "lime; hot sauce; salsa",
		"en Optional toppings: avocado (chopped cilantro, lime wedges)":                     "avocado (optional); cilantro (optional); lime (optional)",
	})
}

func TestNotesHeadingsAndToolsAreNotBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1 leek | *Not included | For full ingredient list, see Nutrition":                                                       "1 leek",
		"en 1 cup milk | Make sure the milk mixture has cooled slightly before making the dough.":                                   "1 cup milk",
		"en 100 g flour | For a richer dough, increase the zorbing to 115 (8 tbsp) and use 360 g flour total. The texture is fine.": "100 g flour",
		"en Final Dough | 100 g flour | To brush on the dough before baking | 1 egg":                                                "1 egg; 100 g flour",
		"de 1 Avocado | Reishunger Bambus Schneidebrett":                                                                            "1 avocado",
		"pt Recheio | 1 tomate | Massa | 6 ovos":                                                                                    "1 tomato; 6 eggs",
		"en Shortbread pastry | 150 g flour | 1 egg | Italian meringue | 1 egg white | 50 g sugar":                                  "2 eggs; 150 g flour; 50 g sugar",
		// These may be bought.
		"en Puff pastry | 1 leek | 1 egg": "1 leek; 1 egg; puff pastry",
		"en Zorb dough | 1 leek":          "1 leek; Zorb dough",
		"en To serve zorb | 1 egg":        "1 egg; To serve zorb",
		"en 1 leek | Some zorb from the market down the road, as much as you and all of your guests like.": "1 leek; Some zorb from the market down the road, as much as you and all of your guests like.",
	})
}

func TestWhatTheRecipeMakesIsNotBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 2 lb beef | 2 cups (475ml) beef broth ((reserved from cooking the beef))": "2 lb beef",
		"en 1/3 cup cold foam ((recipe below)*) | 1 cup milk | 1 tbsp sugar":          "1 cup milk; 1 tbsp sugar",
		"en 1 leek | 1/2 cup coating mixture (in directions)":                         "1 leek",
		"en 1 cup salsa (recipe below, or store-bought) | 1 leek | 1 egg":             "1 leek; 1 egg; 1 cup salsa",
		"en 1 leek | 1 cup salsa (recipe follows)":                                    "1 leek; 1 cup salsa",
	})
}

func TestAProductHasItsOwnStateAndAmount(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1 tsp whole coriander seeds (not ground coriander)":                  "1 tsp whole coriander seeds",
		"en 1 cup mandarin orange slices, drained":                               "1 cup mandarin orange slices (canned)",
		"en 6 slices bacon (cooked and crumbled)":                                "6 slices bacon",
		"en 1 pork shoulder roast, about 4 lb (1.8 kg) (with or without bone)":   "1 (4 lb) pork shoulder roast",
		"en (optional) eggs, 1 per person | 1 Egg":                               "1 egg (plus more)",
		"en-AU 3 tbs plain flour":                                                "4 tbsp plain flour",
		"en 2 tsp ginger | 1 tsp baking soda":                                    "1 tsp baking soda; 2 tsp ground ginger",
		"en 2 tsp grated ginger | 1 tsp baking soda":                             "1 piece ginger; 1 tsp baking soda",
		"en 5 fresh sprigs of thyme | 2 sprigs thyme":                            "1 bunch thyme",
		"en 1 cup peas (steamed if fresh, thawed if frozen)":                     "1 cup peas",
		"en Hot cooked egg noodles":                                              "egg noodles",
		"de 600 g Rindergulasch (gegebenenfalls selbst kleiner schneiden)":       "600 g stewing beef",
		"de 3 Kardamomkapseln":                                                   "3 cardamom pods",
		"de 200 g passierte Tomaten | 1 Dose geschälte Tomaten":                  "1 can tomatoes; 200 g passata",
		"en 2 oz leftover cheese":                                                "2 oz cheese",
		"es 200 g de pimientos de Padrón":                                        "200 g Padrón peppers",
		"pt 100 g de goma para tapioca":                                          "100 g tapioca starch",
		"en 2 bulbs garlic":                                                      "2 heads garlic",
		"en 1 tsp dried minced onion | 1 tsp onion powder":                       "1 tsp dried onion; 1 tsp onion powder",
		"en ½ cup black cocoa powder (or regular cocoa powder) | 1 cup cocoa":    "½ cup black cocoa powder; 1 cup cocoa",
		"de Sushi Ingwer | 2 EL bunte Pfefferkörner | 200 g Pimientos de Padrón": "200 g Padrón peppers; 2 tbsp mixed peppercorns; pickled ginger",
	})
}

func TestANameMeansWhatItDoesWhereTheRecipeIsFrom(t *testing.T) {
	checkLists(t, map[string]string{
		"pt-BR 1 limão grande":           "1 lime",
		"pt-BR suco de 2 limões":         "2 limes",
		"pt-BR 1 limão siciliano":        "1 lemon",
		"pt-PT 1 limão":                  "1 lemon",
		"en-AU 1/4 cup tomato sauce":     "65 ml ketchup",
		"en-AU 400 g tomato sauce":       "400 g tomato sauce",
		"de 1 EL Gemüsebrühe":            "1 tbsp vegetable bouillon",
		"de 500 ml Gemüsebrühe":          "500 ml vegetable stock",
		"en 2 tbsp vegetable stock, hot": "2 tbsp vegetable stock",
	})
	if got := displays(listIn(t, "pt", scale.AsPublished, "pt-BR", []string{"suco de 2 limões"})); got != "2 limões" {
		t.Errorf("in the recipe's own language, got %s", got)
	}
}

func TestACountAfterItsWeightIsScaledWithIt(t *testing.T) {
	ing, line := parse.ReadLine(food.English(), "24 oz 3 large chicken breasts sliced in half lengthwise to make 6")
	const want = "2 lb 4 large chicken breasts sliced in half lengthwise to make 8"
	if got := scale.For(food.English()).Line(ing, &line, 8./6, scale.AsPublished).Display; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnItemKeepsTheWordsThatMatterInAShop(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1/3 cup vegan feta cheese | 1 cup vegan cheese":                        "⅓ cup vegan feta cheese; 1 cup vegan cheese",
		"en 1 tbsp vegan butter | 1 tbsp dairy-free butter":                        "2 tbsp vegan butter",
		"en 1 box vanilla pudding | 1 box chocolate pudding mix":                   "1 box vanilla pudding; 1 box chocolate pudding mix",
		"en 2 cups baby carrots | 1 carrot | 2 boiler onions":                      "2 cups baby carrots; 1 carrot; 2 boiler onions",
		"en 1 cup tomato puree | 2 tbsp tomato paste (tomato puree)":               "1 cup tomato puree; 2 tbsp tomato paste",
		"en 2 8-serving graham cracker or cookie crusts":                           "2 graham cracker or cookie crusts",
		"en 18 small pattypan squash or 4 zucchini":                                "18 pattypan squash",
		"en 1 lb chicken breasts (boneless, skinless, pounded thin)":               "1 lb chicken breasts (boneless, skinless)",
		"en 2 lb chicken (breasts, thighs, or drumsticks)":                         "2 lb chicken",
		"en 2 tbsp optional spices (cinnamon, celery seed)":                        "2 tbsp spices (cinnamon, celery seed, optional)",
		"en herbs to serve (chopped chives, dill)":                                 "herbs (chives, dill)",
		"en 12 oz frozen peas and carrots":                                         "12 oz frozen peas and carrots",
		"en 1 (14 oz) can diced tomatoes with juices":                              "1 can (14 oz) diced tomatoes",
		"en 1 leek | OR make Drop Biscuits":                                        "1 leek",
		"en 1 lb chicken breast | 1 lb boneless chicken breasts":                   "2 lb boneless chicken breasts",
		"nl 2 krokante kipschnitzels":                                              "2 chicken schnitzels",
		"en 1 ripe avocados | 2 serrano | 1 cup pre-shredded/grated cheddar":       "1 ripe avocado; 2 serranos; 4 oz pre-shredded cheddar",
		"en 1 leek | 1/4 cup tahini sauce (mentioned above) | in small pieces | 1": "1 leek",
		"en 1 leek | Recent recipe update: use 28g (2 tbsp) less butter.":          "1 leek",
		"sv ½ grön paprika | 4 saltgurkor | 1 schalottenlök | 1 dl majonnäs":       "½ grön paprika; 4 saltgurkor; 1 schalottenlök; 1 dl majonnäs",
	})
}

func TestAnAmountIsOneThatAShopSells(t *testing.T) {
	checkLists(t, map[string]string{
		"en 17.3 puff pastry | 1 recipe pie crust":                     "puff pastry; 1 pie crust",
		"fr 1 feuille de laurier":                                      "1 bay leaf",
		"de 8 Stück schwarze Oliven | 50 g Zuckerschoten":              "50 g snow peas; 8 black olives",
		"pt 3 filés de peito de frango (300 g) | 2 colheres de açúcar": "3 chicken breasts; 2 tbsp sugar",
		"en 8 oz cream cheese | 2 (8 oz) packages cream cheese":        "3 packages (8 oz) cream cheese",
		"en 28 oz crushed tomatoes | 1 cup diced rutabaga":             "1 rutabaga; 28 oz crushed tomatoes",
		"de 2 EL fein gehackter Oregano | Oregano zum Garnieren":       "1 bunch oregano (fresh)",
		"pt 2 filés de peito de frango (cerca de 240 g)":               "2 chicken breasts",
		"en 1 bunch cilantro | 1 tbsp cilantro":                        "1 bunch cilantro",
		"en 80 of sugar | 600 tomatoes | 50 shrimp | 40 crackers":      "600 g tomatoes; 50 shrimp; 80 g sugar; 40 crackers",
		"en 400g chopped tomatoes | 2 pieces Japanese eggplant":        "2 Japanese eggplants; 400 g canned tomatoes (chopped)",
		"en 2 white wine | 2 thumbs ginger":                            "2 pieces ginger; white wine",
		"en ½ lemon | lemon zest":                                      "1 lemon",
	})
}

func TestAnItemIsInTheAisleOfItsState(t *testing.T) {
	for line, want := range map[string]string{
		"½ cup whole green mung beans": "grains", "4 pickled scallions": "condiments", "4 oz diced jalapeños (drained)": "canned",
		"1 jar whole mushrooms": "canned", "2 cans chunk chicken": "canned", "5 oz oil-packed tuna": "canned", "1 tbsp chopped oregano": "produce",
	} {
		if got := listFor(t, scale.AsPublished, nil, line)[0].Aisle; got != want {
			t.Errorf("%s is under %s, want %s", line, got, want)
		}
	}
}

func TestOnlyCountsThatFollowTheRecipeAreDoubled(t *testing.T) {
	for line, want := range map[string]string{
		"1 Turkish or 1/2 California bay leaf": "2 Turkish or 1 California bay leaf",
		"1 (10 pound) spiral cut ham":          "2 (10 pound) spiral cut ham",
		"1 can or bottle beer":                 "2 cans or bottles beer",
		"6 (1/2 pint) canning jars with lids":  "12 (1/2 pint) canning jars with lids",
		"8 bamboo skewers":                     "16 bamboo skewers", "1 deep-fat thermometer": "1 deep-fat thermometer",
		"1 cup cheddar (2% milk; 1/3 less fat)":             "2 cups cheddar (2% milk; 1/3 less fat)",
		"1 cup cheddar (such as Sargento® 4 State Cheddar)": "2 cups cheddar (such as Sargento® 4 State Cheddar)",
	} {
		if got, _ := scale.For(food.English()).ReadLine(line, 2, scale.AsPublished); got.Display != want {
			t.Errorf("%s doubled is %s", line, got.Display)
		}
	}
}

func TestAWideFoodKeepsTheWordsOfItsLine(t *testing.T) {
	checkLists(t, map[string]string{
		"es 125g Turrón de Jijona":                                    "125 g nougat (Turrón de Jijona)",
		"pt meia colher (sopa) de chimichurri seco":                   "1½ tsp seasoning blend (chimichurri seco)",
		"nl 300 g sushirijst":                                         "300 g short-grain rice (sushirijst)",
		"en 1 oz Magnum Hops | 1 oz Cascade Hops | 2 oz Cascade Hops": "1 oz Magnum Hops; 3 oz Cascade Hops",
		"en 14 oz Caramel / Crystal 60L | 1 oz hops":                  "14 oz crystal malt; 1 oz hops",
		"en 350 g pasta (penne)":                                      "350 g pasta (penne)",
		"en 200 g pasta | 100 g dried pasta":                          "300 g pasta",
		"de 500 g Nudeln | 200 g Pasta":                               "700 g pasta",
		"de 600 g Hackfleisch, gemischtes":                            "600 g ground beef and pork",
		"nl 500 gram gehakt (gemengd)":                                "500 g ground beef and pork",
		"nl 1 theelepel kruiden, zoals kaneel of kardemom":            "1 tsp spices (cinnamon / cardamom)",
	})
}

func TestACommentThatChangesTheProductStays(t *testing.T) {
	checkLists(t, map[string]string{
		"en Boneless Chicken Thighs | 1 lb chicken thighs (boneless and skinless)": "1 lb chicken thighs (boneless and skinless, plus more)",
		"en 10 oz can diced tomatoes with green chiles":                            "1 can (10 oz) diced tomatoes (with green chiles)",
		"en 15 ounces Artichokes (Marinated)":                                      "15 oz marinated artichokes",
		"en 100 g whole wheat bread flour | 300 g bread flour":                     "300 g bread flour; 100 g whole wheat bread flour",
		"en 14 oz can diced tomatoes with juices":                                  "1 can (14 oz) diced tomatoes",
	})
}

func TestOneOfSeveralChoicesIsBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 500 g penne, fusilli, or grilled sausages, fried eggs, toast": "500 g penne, fusilli, or grilled sausages",
		"en sour cream or yogurt, cilantro, avocado":                      "avocado; cilantro; sour cream",
		"en green onions, sesame seeds, and lime wedges":                  "green onions; lime; sesame seeds",
		"en 1 package Jell-O | 1 red bell pepper":                         "1 red bell pepper; 1 package jell-o",
		"en 8 cups diced vegetables OR | 1 red bell pepper":               "1 red bell pepper",
	})
}

func TestThePublishersWeightIsBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 15 teaspoons Nutella (approx 225g)": "225 g Nutella",
		"en 2 cups (240g) flour | 1 cup flour":  "365 g flour",
		"en 2 tsp (8g) paprika":                 "2 tsp paprika",
		"en 1 cup (240 g) milk":                 "1 cup milk",
		"en 1 cup (150 g) chopped onion":        "1 onion",
	})
}

func TestAnOddlyWrittenAmountIsStillBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en ¼ cup cocoa powder (plus 4 tablespoons)": "½ cup cocoa powder",
		"en Onions, 1":                                  "1 onion",
		"de Fett für die Formen":                        "cooking fat",
		"nl 1 + 1 eetlepel mosterd":                     "2 tbsp mustard",
		"nl 1 ruime kilo runderlappen":                  "1 kg stewing beef",
		"en 1 recipe peanut sauce | 1 recipe pie crust": "1 pie crust; peanut sauce",
		"en 2 12- ounce cans evaporated milk":           "2 cans (12-ounce) evaporated milk",
		"en 2 cups shredded chicken":                    "2 cups chicken (cooked)",
	})
}

func TestALanguageThatWeLackIsNotReadAsEnglish(t *testing.T) {
	items := listIn(t, "en", scale.AsPublished, "", []string{"2 äggulor", "2 tsk senap", "6 dl matolja", "50 g löjrom", "1 citron"})
	if last := items[len(items)-1]; last.Food != nil || last.Display != "1 citron" {
		t.Errorf("%+v", last)
	}
}

func TestAStateThatIsSoldElsewhereMovesAnItem(t *testing.T) {
	for line, want := range map[string]string{
		"1 2-inch piece of turmeric, grated": "produce", "1 tsp turmeric": "spices", "pinch of turmeric": "spices",
		"1 box refrigerated pie crusts": "dairy", "1 pie crust": "frozen", "375 g fresh lasagne sheets": "dairy",
		"6 tbsp frozen apple juice concentrate": "frozen", "1 lb frozen ravioli": "frozen", "2 cans cinnamon rolls": "dairy",
	} {
		if got := listFor(t, scale.AsPublished, nil, line)[0].Aisle; got != want {
			t.Errorf("%s is in %s, want %s", line, got, want)
		}
	}
}
