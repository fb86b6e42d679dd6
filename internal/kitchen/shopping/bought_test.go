package shopping

import "testing"

func TestALineAboutAnotherAddsNothing(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1 cup oats | reduce oats by 1/4 cup":                    "1 cup oats",
		"en 1 cup oats | reduce fat milk":                           "1 cup oats; reduce fat milk",
		"de 40 g Butter | in Stücken | zzgl. etwas mehr zum Fetten": "40 g butter",
		"en 3 tomatoes, cut into rough | 3cm pieces":                "3 tomatoes",
		"de 1 | 5 TL Senf":                                          "1½ tsp mustard",
		"de 1 | 2 TL Senf":                                          "2 tsp mustard",
	})
}

func TestACutThatIsSoldStaysApart(t *testing.T) {
	checkLists(t, map[string]string{
		"en 1 split chicken breast | 4 boneless skinless chicken breasts":                 "1 split chicken breast; 4 boneless skinless chicken breasts",
		"en 1 lb boneless skin-on chicken thighs | 1 lb boneless skinless chicken thighs": "1 lb boneless skin-on chicken thighs; 1 lb boneless skinless chicken thighs",
		"en 2 hamburger buns, split | 2 hamburger buns":                                   "4 hamburger buns",
		"en 1 cup sliced almonds | 1 cup almonds, chopped":                                "1 cup almonds (sliced); 1 cup almonds",
		"en 50 g flaked coconut | 50 g shredded coconut":                                  "50 g flaked coconut; 50 g shredded coconut",
		"en 15 oz canned diced tomatoes":                                                  "15 oz canned tomatoes (diced)",
		"en 1 cup mini chocolate chips | 1 cup chocolate chips":                           "1 cup mini chocolate chips; 1 cup chocolate chips",
	})
}

func TestTheCooksWorkIsNotBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 2 frozen bananas | 1 banana":              "3 bananas",
		"en 2 cups peeled and frozen orange segments": "3 oranges",
		"en 1 cup frozen mango":                       "1 cup frozen mango",
		"en Hot cooked egg noodles":                   "egg noodles",
		"en 4 slices cooked bacon":                    "4 slices bacon",
		"en 1/4 cup orange juice (freshly squeezed)":  "1 orange",
		"en 1 cup cooked bacon":                       "1 cup bacon (cooked)",
		"en 20 celery sticks":                         "7 stalks celery",
		"en 2 celery sticks":                          "2 stalks celery",
	})
}

func TestWhatIsMixedInIsBought(t *testing.T) {
	checkLists(t, map[string]string{
		"en 180g chicken, diced (marinate with 2 tsp light soya sauce, 1/2 tsp sugar)": "180 g chicken; ½ tsp sugar; 2 tsp light soy sauce",
		"en 50 g raisins, soaked in rum or brandy":                                     "50 g raisins; rum",
		"en 50 g raisins, soaked in water":                                             "50 g raisins",
		"en 1 cup buttermilk (or milk mixed with 1 tbsp vinegar)":                      "1 cup buttermilk",
		"en 3 shallots | Red chilli and finely sliced shallots":                        "red chili; 3 shallots (plus more)",
		"en 1/2 onion | onion, to garnish":                                             "1 onion",
	})
}

func TestAnItemReadsAsItsLabel(t *testing.T) {
	checkLists(t, map[string]string{
		"en 4 breast fillet Chicken breast":                    "4 chicken breasts",
		"en Kikkoman Naturally Brewed Soy Sauce":               "Kikkoman Naturally Brewed Soy Sauce",
		"en 3/4 tsp Lawry’s Seasoned Salt":                     "¾ tsp Lawry’s Seasoned Salt",
		"en 1 Cup Unsweetened Almond Milk":                     "1 cup unsweetened almond milk",
		"en 2 cups Rice Krispies cereal":                       "2 cups Rice Krispies cereal",
		"en 1 (4-ounce can) diced green chilies":               "1 can (4-ounce) green chilies",
		"en egg wash (1 egg whisked with a teaspoon of water)": "1 egg",
		"en 1 packet yeast | 1 envelope yeast":                 "2 packets yeast",
		"pt 100 g de açúcar | 2 colheres de açúcar":            "125 g sugar",
	})
}
