package parse

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

// parseCases give each line's "amount|unit|name|note".
var parseCases = [][2]string{
	{"", "|||"},
	{"salt and pepper", "||salt and pepper|"},
	{"2-3 tbsp olive oil", "2-3|tbsp|olive oil|"},
	{"½ to 1 Cup water", "0.5-1|cup|water|"},
	{"90g - 120g maple syrup", "90-120|g|maple syrup|"},
	{"200/250 g di Fontina", "200-250|g|Fontina|"},
	{"one or two shallots", "1-2||shallots|"},
	{"1,5 dl matfløte", "1.5|dl|matfløte|"},
	{"1,250 kg potatoes", "1.25|kg|potatoes|"},
	{"1,250 g potatoes", "1250|g|potatoes|"},
	{"1 000 g flour", "1000|g|flour|"},
	{"1.000 ml Milch", "1000|ml|Milch|"},
	{"1 &frac12; cups rice", "1.5|cup|rice|"},
	{".5 oz yeast", "0.5|oz|yeast|"},
	{"half a lemon", "0.5||lemon|"},
	{"half a cup of milk", "0.5|cup|milk|"},
	{"a dozen eggs", "12||eggs|"},
	{"an onion", "1||onion|"},
	{"a pinch of salt", "|pinch|salt|"},
	{"a few sprigs of thyme", "|sprig|thyme|a few"},
	{"About 2 fl. oz. cream", "2|fl oz|cream|"},
	{"1 T sugar", "1|tbsp|sugar|"},
	{"1 t sugar", "1|tsp|sugar|"},
	{"2 Tablespoon(s) lemon juice", "2|tbsp|lemon juice|"},
	{"2 tablespoonssugar", "2|tbsp|sugar|"},
	{"1 teaspoonsalt", "1|tsp|salt|"},
	{"3 EL Öl", "3|tbsp|Öl|"},
	{"1 e 1/2 colher (sopa) de açúcar", "1.5|tbsp|açúcar|"},
	{"2 c. à soupe de sucre", "2|tbsp|sucre|"},
	{"▢ 1 heaped tsp  sea\u00a0salt\u2063", "1|tsp|sea salt|heaped"},

	{"2 x 400g tins chopped tomatoes", "2|tin|chopped tomatoes|400g"},
	{"2×400 g tins tomatoes", "2|tin|tomatoes|400 g"},
	{"2x400g tins tomatoes", "2|tin|tomatoes|400g"},
	{"1 (14.5 oz) can black beans, drained", "1|can|black beans|14.5 oz, drained"},
	{"2 12- ounce cans evaporated milk", "2|can|evaporated milk|12- ounce"},
	{"2-14.5 oz cans tomatoes", "2|can|tomatoes|14.5 oz"},
	{"14-15 oz can tomatoes", "1|can|tomatoes|14-15 oz"},
	{"1 200 g bar chocolate", "1|bar|chocolate|200 g"},
	{"One 15-ounce can beans", "1|can|beans|15-ounce"},
	{"2 cans (8 ounces) water chestnuts", "2|can|water chestnuts|8 ounces"},
	{"400 g / 14 oz can of tomatoes", "1|can|tomatoes|400 g / 14 oz"},
	{"4 (6-ounce) salmon fillets", "4||salmon fillets|6-ounce"},
	{"9-inch pie crust", "||pie crust|9-inch"},
	{"2-inch piece of ginger", "2|inch|ginger|piece"},
	{"100g/3½oz butter", "100|g|butter|"},
	{"500g/1lb 2oz beef mince", "500|g|beef mince|"},
	{"1 cup (240 ml) milk", "1|cup|milk|"},
	{"9 oz cake flour (2 cups), sifted", "9|oz|cake flour|sifted"},
	{"1 lb 4 oz plums", "1.25|lb|plums|"},
	{"1 cup plus 2 tbsp flour", "1.125|cup|flour|"},

	{"Vanilla extract, 1 teaspoon", "1|tsp|Vanilla extract|"},
	{"Flour: 200 g, sifted", "200|g|Flour|sifted"},
	{"Flour 200g", "200|g|Flour|"},
	{"Butter - 1 1/2 tbsp", "1.5|tbsp|Butter|"},
	{"milk (1 cup)", "1|cup|milk|"},
	{"onion, 1 medium, chopped", "1||onion|medium, chopped"},
	{"Tomatoes, 2 x 400g tins", "2|tin|Tomatoes|400g"},
	{"Tomatoes (400g tin)", "1|tin|Tomatoes|400g"},
	{"Salt – 1 tsp or to taste", "1|tsp|Salt|or to taste"},
	{"Eggs x 2", "2||Eggs|"},
	{"Egg whites (large), 5", "5||Egg whites|large"},
	{"flour (see note 2)", "||flour|see note 2"},
	{"Weizenmehl Type 405", "||Weizenmehl Type 405|"},
	{"grated zest and juice of 2 limes", "2||limes|grated zest and juice"},
	{"Juice 1/2 lemon", "0.5||lemon|Juice"},

	{"2% milk", "||2% milk|"},
	{"00 flour", "||00 flour|"},
	{"five-spice powder", "||five-spice powder|"},
	{"half-and-half", "||half-and-half|"},
	{"1 cup half and half", "1|cup|half and half|"},
	{"1 lb 80/20 ground beef", "1|lb|80/20 ground beef|"},
	{"2 T-bone steaks", "2||T-bone steaks|"},
	{"2 rib eye steaks", "2||rib eye steaks|"},
	{"8 pork ribs", "8||pork ribs|"},
	{"Sprinkles (for garnish)", "||Sprinkles|for garnish"},
	{"1 packet (7 g dry yeast)", "1|packet|dry yeast|7 g"},
	{"4 (6-ounce halibut fillets, skinned", "4||halibut fillets|6-ounce, skinned"},
	{"½ tsp each salt and pepper", "0.5|tsp|salt and pepper|"},
	{"4 cloves", "4||cloves|"},
	{"4 whole cloves", "4||whole cloves|"},
	{"3 large garlic cloves, crushed", "3|clove|garlic|large, crushed"},
	{"500 g minced beef", "500|g|minced beef|"},
	{"1 cup peeled and finely chopped apple", "1|cup|apple|peeled and finely chopped"},
	{"2 carrots thinly sliced crosswise", "2||carrots|thinly sliced crosswise"},
	{"4 boneless, skinless chicken thighs (trimmed)", "4||boneless, skinless chicken thighs|trimmed"},
	{"¼ cup warm (110°F) water", "0.25|cup|warm water|110°F"},
	{"1 shallot (, sliced (Note 2))", "1||shallot|sliced (Note 2)"},
	{"oil for frying", "||oil|for frying"},
	{"2 cups fresh or frozen peas", "2|cup|fresh or frozen peas|"},
	{"2 tbsp butter or 1 tbsp oil", "2|tbsp|butter or oil|or 1 tbsp oil"},
	{"2 tbsp dill, chives, or chervil, chopped", "2|tbsp|dill, chives, or chervil|chopped"},
	{"salt, pepper and paprika", "||salt, pepper and paprika|"},
	{"1 lemon, zest and juice", "1||lemon|zest and juice"},
	{"2 leeks, trimmed, halved, and sliced", "2||leeks|trimmed, halved, and sliced"},
}

func summary(got recipe.Ingredient) string {
	amount := ""
	if got.Quantity > 0 {
		amount = fmt.Sprint(got.Quantity)
	}
	if got.QuantityMax > 0 {
		amount += fmt.Sprint("-", got.QuantityMax)
	}
	return strings.Join([]string{amount, got.Unit, got.Name, got.Note}, "|")
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		if got := summary(fieldsOf(c[0])); got != c[1] {
			t.Errorf("Parse(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}

func TestParseReadsEverySpellingOfAFraction(t *testing.T) {
	for _, spelling := range []string{
		"1½", "1 ½", "1-½", "1 1/2", "1-1/2", "1 1⁄2", "1 1 / 2", "1¹⁄₂", "1 ¹/₂", "11/2", "1\u00a01/2", "1 and 1/2",
		"1 & ½", "1.5", "1,5", "1.50", "3/2", "１.５", "one and a half", "One and one-half",
	} {
		if got := summary(fieldsOf(spelling + " cups flour")); got != "1.5|cup|flour|" {
			t.Errorf("%q gives %q", spelling, got)
		}
	}
}

func TestParseOptional(t *testing.T) {
	for line, want := range map[string]bool{
		"1 chilli (optional)":                      true,
		"1 chilli, chopped, Optional":              true,
		"1 chilli optional":                        true,
		"Optional: 50g nuts":                       true,
		"(optional) eggs":                          true,
		"parsley, for garnish, if desired":         true,
		"parsley to serve if you like":             true,
		"1 cup nuts, chopped, if using":            true,
		"1 cup nuts, chopped (if desired)":         true,
		"1 tsp rum (totally optional, but lovely)": true,
		"1 onion":                                     false,
		"1 onion, peeled if desired":                  false,
		"1 onion, peeled, if desired":                 false,
		"1 apple (peeling optional)":                  false,
		"1 cup sugar, plus more to dust (optional)":   false,
		"1 cup sugar (or honey, if desired)":          false,
		"1 tsp salt (omit if using salted butter)":    false,
		"1 cup Parmesan, fat-free if desired, grated": false,
	} {
		if got := fieldsOf(line).Optional; got != want {
			t.Errorf("Parse(%q).Optional = %v", line, got)
		}
	}
}

func TestParseKeepsTheEndOfALongLineInTheNote(t *testing.T) {
	line := "2 eggs, " + strings.Repeat("beaten ", 5000) + "at last"
	got := fieldsOf(line)
	if got.Quantity != 2 || got.Name != "eggs" || got.Note != line[len("2 eggs, "):] {
		t.Errorf("got %v %q and a note of %d bytes", got.Quantity, got.Name, len(got.Note))
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c[0])
	}
	f.Add("1/0 (((" + strings.Repeat("9", 400) + "\xff")
	f.Fuzz(func(t *testing.T, line string) {
		got := fieldsOf(line)
		if got.Text != line || got.Foods == nil || got.UnsuitableFor == nil {
			t.Errorf("the line or the empty lists were lost: %+v", got)
		}
		if sum := got.Quantity + got.QuantityMax; math.IsNaN(sum) || math.IsInf(sum, 0) || got.Quantity < 0 ||
			got.QuantityMax != 0 && got.QuantityMax <= got.Quantity {
			t.Errorf("impossible amount: %+v", got)
		}
	})
}

func fieldsOf(line string) recipe.Ingredient {
	ing, _ := ReadLine(food.English(), line)
	return ing
}

func TestAmountsThatAddUpOrHide(t *testing.T) {
	for line, want := range map[string]string{
		"1/4 + 1/8 teaspoon salt": "0.375|tsp|salt|", "1 c.c de coriandre": "1|tsp|coriandre|", "500 grams flour": "500|g|flour|",
		"4 pounds crisp, sweet apples": "4|lb|crisp, sweet apples|", "2 egg(s)": "2||egg|", "盐3克": "3|g|盐|", "酒大さじ1/2": "0.5|tbsp|酒|",
	} {
		if got := summary(fieldsOf(line)); got != want {
			t.Errorf("Parse(%q) = %q, want %q", line, got, want)
		}
	}
}
