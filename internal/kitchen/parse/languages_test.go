package parse

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// readings holds, for each language, "line = ids of its foods". No ids means that it is not recognised.
var readings = map[string][]string{
	"de": {
		"1 Paprika = bell-pepper", "1 TL Paprika, edelsüß = paprika", "400 g Hähnchenbrustfilet(s) = chicken-breast", "2 Ei(er) = egg", "Eis = ice-cream",
		"KAESE = cheese", "1 Mandel = almond", "Basmati Reis = basmati-rice", "Hühner-Brühe = chicken-stock", "Sojasauce = soy-sauce",
		"Gemüse- oder Hühnerbrühe = vegetable-stock chicken-stock", "Raps- oder Olivenöl = canola-oil olive-oil", "Milch (3,5 % Fett) = milk",
		"2 Erdäpfel = potato", "1 Bund Peterli = parsley", "Butter für die Nussfüllung = butter", "2 EL Sour Cream = sour-cream", "peanut butter = peanut-butter",
		"2 Lauchstangen = leek", "Käsestangen =", "Eiersalat =", "Kürbiskernbrot =", "Torte mit Äpfeln =", "100 g burro =", "2 dl grädde =",
	},
	"fr": {
		"200 g de raisins = grape", "raisins secs = raisin", "3 prunes = plum", "500 g de pâtes = pasta", "100 g de pâté = pate", "1 pâte maison =",
		"2 bananes bien mûres = banana", "200 g de mûres = blackberry", "le jus d’un citron = lemon", "1 noix de beurre = butter", "3 OEUFS = egg",
		"2 c. à soupe d'huile d'olive = olive-oil", "1 oignon coupé en dés = onion", "eau glacée = water", "1 tasse de bleuets = blueberry",
		"bouillon de légumes ou de volaille = vegetable-stock chicken-stock", "rose water = rose-water", "eggs = egg", "tarte aux pommes =", "crème de noisettes =",
	},
	"es": {
		"100 g de burro =", "2 cucharadas de azúcar = sugar", "3 papas = potato", "2 jitomates = tomato", "1 palta = avocado", "cebolla dorada = onion",
		"4 lomos de merluza = hake", "harina sin gluten = gluten-free-flour", "salsa de mariscos =",
	},
	"it": {"100 g di burro = butter", "Burro 100 g = butter", "2 peperoni = bell-pepper", "3 pesche = peach", "pesce = fish", "pepe nero macinato = black-pepper", "300 g di macinato = ground-meat", "orzo = barley"},
	"nl": {
		"2 dl kippenbouillon = chicken-stock", "1 dl room = cream", "peterselie, fijn gehakt = parsley", "500 g gehakt = ground-meat", "tofu of gehakt = tofu ground-meat",
		"krentenbol =", "peper en zout = pepper salt", "400 gr pompoenblokjes = pumpkin", "kippen- of groentebouillon = chicken-stock vegetable-stock",
	},
	"pt": {"salsa picada = parsley", "2 colheres (sopa) de azeite = olive-oil", "2 limões = lemon", "4 pães = bread", "1 abacaxi = pineapple", "1 molho de coentros = cilantro", "100 g de burro ="},
	"en": {"100 g raisins = raisin", "1 tsp paprika = paprika", "100 g burro =", "200 g Hackfleisch ="},
}

func TestLinesAreReadInTheirLanguage(t *testing.T) {
	for code, cases := range readings {
		for _, c := range cases {
			text, want, _ := strings.Cut(c, " =")
			ing, line := ReadLine(food.ReaderFor(code), text)
			if !slices.Equal(ing.Foods, strings.Fields(want)) || line.Certain() != (want != "") {
				t.Errorf("%s: %q is read as %v (certain: %t), want%s", code, text, ing.Foods, line.Certain(), want)
			}
		}
	}
}

func TestPromisesAndWarningsInEachLanguage(t *testing.T) {
	for _, c := range []struct {
		code, text    string
		lacks, leaves food.Tags
	}{
		{"de", "glutenfreie Spaghetti", food.Gluten, 0}, {"de", "laktosefreie Milch", 0, food.Dairy}, {"de", "nicht vegane Sahne", 0, food.Dairy}, {"de", "panierter Fisch", 0, food.Gluten},
		{"de", "vegane Sahne oder Schmand", 0, food.Dairy}, {"nl", "glutenvrije spaghetti", food.Gluten, 0}, {"fr", "spaghetti sans gluten", food.Gluten, 0},
		{"fr", "lait sans lactose", 0, food.Dairy}, {"fr", "crème végétale ou crème fraîche", 0, food.Dairy}, {"fr", "crème non végétale", 0, food.Dairy}, {"es", "pan sin gluten", food.Gluten, 0},
		{"es", "4 tortillas", 0, food.Tag("egg", "gluten")}, {"es", "50 g de manteca", 0, food.Dairy | food.Vegetarian}, {"it", "spaghetti senza glutine", food.Gluten, 0},
		{"it", "tagliatelle all'uovo", 0, food.Tag("egg")}, {"pt", "pão sem glúten", food.Gluten, 0}, {"pt", "óleo ou manteiga", 0, food.Dairy},
		{"fr", "salade piémontaise", 0, food.Tag("egg")}, {"it", "insalata di mare", 0, food.Tag("mollusc")},
		{"nl", "100 g speculaas", 0, food.Tag("dairy", "tree_nut")}, {"es", "100 g de pasta de almendras", food.Gluten, food.Tag("tree_nut")},
	} {
		line := (reader{food.ReaderFor(c.code)}).read(c.text)
		if got := line.RulesOut | line.Doubts; got&c.lacks != 0 || got&c.leaves != c.leaves {
			t.Errorf("%s: %q rules out %v", c.code, c.text, got.Names())
		}
	}
}

func TestLinesDecideWhereAPageNamesNoLanguageOrTheWrongOne(t *testing.T) {
	const (
		german  = "250 g Mehl;3 Eier;1 Prise Salz;200 ml Milch"
		english = "2 cups flour;3 eggs;100 g raisins;1 tsp salt"
		french  = "200 g de farine;3 œufs;100 g de raisins;sel"
		swedish = "3 dl vetemjöl;3 ägg;1 tsk salt;5 dl mjölk;50 g smör"
		catalan = "200 g de farina;3 ous;sal;oli d'oliva;100 ml de llet"
	)
	for _, c := range []struct{ tag, lines, reader, corrected string }{
		{"de-AT", german, "de", "de-AT"}, {"", german, "de", "de"}, {"en-US", german, "de", "de"}, {"nl", german, "de", "de"}, {"sv", german, "de", "de"},
		{"fr", english, "en", "en"}, {"", english, "en", ""}, {"en", french, "fr", "fr"}, {"sv", swedish, "en", "sv"}, {"ca", catalan, "en", "ca"},
		{"es", "200 g de farinha;3 ovos;sal;1 cebola", "pt", "pt"}, {"it", "mozzarella;pesto", "it", "it"},
	} {
		if rd, tag := ReaderOfLines(c.tag, strings.Split(c.lines, ";")); rd.Code != c.reader || tag != c.corrected {
			t.Errorf("%q with %s is read in %s, as %q", c.tag, c.lines, rd.Code, tag)
		}
	}
}

func TestEveryLocalNameFindsItsFood(t *testing.T) {
	for code := range readings {
		rd := food.ReaderFor(code)
		for _, f := range food.All() {
			if len(rd.Names(f)) > 0 && rd.Named(rd.Name(f)) != f {
				t.Errorf("%s: %q does not name %s", code, rd.Name(f), f.ID)
			}
		}
	}
}

func TestReportedAmountsInOtherLanguages(t *testing.T) {
	type amount struct {
		Quantity   float64
		Unit, Name string
	}
	for name, code := range map[string]string{
		"cjk-amount-last": "en", "japanese-spoon-first": "en", "heaped-spoon-german": "de", "french-spoons": "fr", "space-thousands": "de",
	} {
		text, want := testkit.Reported[string, amount](t, name)
		got, _ := ReadLine(food.ReaderFor(code), text)
		if got.Quantity != want.Quantity || got.Name != want.Name || want.Unit != "" && got.Unit != want.Unit {
			t.Errorf("%s: %q is read as %+v", name, text, got)
		}
	}
	for _, c := range []struct {
		code, text string
		want       amount
	}{
		{"de", "1 gestr. TL Salz", amount{1, "tsp", "Salz"}}, {"de", "1.000 g Mehl", amount{1000, "g", "Mehl"}}, {"de", "0,250 kg Quark", amount{0.25, "kg", "Quark"}},
		{"de", "eine halbe Zitrone", amount{0.5, "", "Zitrone"}}, {"de", "20 dag Topfen", amount{20, "dag", "Topfen"}}, {"nl", "anderhalve eetlepel suiker", amount{1.5, "tbsp", "suiker"}},
		{"fr", "2 c. à s. rases de sucre", amount{2, "tbsp", "sucre"}}, {"fr", "1 grosse cuillère à café de miel", amount{1, "tsp", "miel"}}, {"fr", "1 500 g de farine", amount{1500, "g", "farine"}},
		{"es", "2 cucharadas soperas colmadas de harina", amount{2, "tbsp", "harina"}}, {"es", "media taza de leche", amount{0.5, "cup", "leche"}},
		{"es", "1 taza y media de arroz", amount{1.5, "cup", "arroz"}}, {"it", "Farina 00 300 g", amount{300, "g", "Farina 00"}},
		{"pt", "1 e 1/2 xícara (chá) de açúcar", amount{1.5, "cup", "açúcar"}}, {"pt", "2 colheres de sopa cheias de farinha", amount{2, "tbsp", "farinha"}},
		{"en", "醤油 小さじ1/2", amount{0.5, "tsp", "醤油"}}, {"en", "豚肉 ２００ｇ", amount{200, "g", "豚肉"}}, {"en", "鸡蛋 2个", amount{2, "piece", "鸡蛋"}}, {"en", "面粉300克", amount{300, "g", "面粉"}},
	} {
		if got, _ := ReadLine(food.ReaderFor(c.code), c.text); (amount{got.Quantity, got.Unit, got.Name}) != c.want {
			t.Errorf("%s: %q is read as %v %q %q", c.code, c.text, got.Quantity, got.Unit, got.Name)
		}
	}
}

func timersOf(code, text string) []recipe.Timer {
	r := &recipe.Recipe{Steps: []recipe.Step{{Text: text}}}
	AnnotateRecipe(food.ReaderFor(code), r)
	return r.Steps[0].Timers
}

func TestReportedTimersInOtherLanguages(t *testing.T) {
	same := func(a, b recipe.Timer) bool { return a.Seconds == b.Seconds && a.MaxSeconds == b.MaxSeconds }
	// A step may be read in English, since its page may not say what language it is in.
	for name, codes := range map[string][]string{"timer-german-forms": {"de", "en"}, "timer-words-french": {"fr", "en"}, "timer-other-languages": {"en"}} {
		text, want := testkit.Reported[string, struct{ Timers []recipe.Timer }](t, name)
		for _, code := range codes {
			if got := timersOf(code, text); !slices.EqualFunc(got, want.Timers, same) {
				t.Errorf("%s, read in %s: %+v", name, code, got)
			}
		}
	}
	for _, c := range []struct {
		code, text string
		minutes    int
	}{
		{"de", "Eine halbe Stunde ruhen lassen.", 30}, {"de", "Ca. 1 Std. 15 Min. backen.", 75}, {"de", "Eine Viertelstunde kochen.", 15}, {"de", "Anderthalb Stunden schmoren.", 90},
		{"fr", "Cuire 1 h 30.", 90}, {"fr", "Cuire 1h30 au four.", 90}, {"fr", "Laisser reposer une demi-heure.", 30}, {"fr", "Cuire vingt-cinq minutes.", 25}, {"fr", "Cuire une heure et demie.", 90},
		{"fr", "Attendre un quart d'heure.", 15}, {"fr", "Cuire une dizaine de minutes.", 10}, {"es", "Hornear media hora.", 30}, {"es", "Cocer treinta y cinco minutos.", 35},
		{"es", "Cocer una hora y media.", 90}, {"es", "En un segundo bol, batir.", 0}, {"it", "Cuocere per mezz'ora.", 30}, {"it", "Lasciare un'ora in frigo.", 60},
		{"it", "Cuocere una decina di minuti.", 10}, {"it", "In un secondo momento, salare.", 0}, {"nl", "Laat een half uur rusten.", 30}, {"nl", "Bak een kwartier.", 15},
		{"pt", "Asse por meia hora.", 30}, {"pt", "Cozinhe por vinte e cinco minutos.", 25}, {"en", "小火炖30分钟。", 30}, {"en", "1時間半煮込む。", 90}, {"en", "煮十五分钟。", 15}, {"en", "3分の1を加える。", 0},
	} {
		got := timersOf(c.code, c.text)
		if len(got) != min(c.minutes, 1) || len(got) == 1 && got[0].Seconds != 60*c.minutes {
			t.Errorf("%s: %q gives %+v, want %d minutes", c.code, c.text, got, c.minutes)
		}
	}
}

func TestAVerbInAStepIsNoFood(t *testing.T) {
	r := &recipe.Recipe{
		Ingredients: []recipe.Ingredient{{Text: "1 Zwiebel"}},
		Steps:       []recipe.Step{{Text: "Die Zwiebel hacken, einkochen und herausfischen. Mit der Butter binden. Dazu passt Lachs."}},
	}
	if got := idsOf(ReadRecipe(food.ReaderFor("de"), r).InSteps); !slices.Equal(got, []string{"butter"}) {
		t.Errorf("the steps use %v", got)
	}
}

func TestMeatInATitleAloneRulesARecipeOut(t *testing.T) {
	for code, titles := range map[string][]string{
		"de": {"Garnelenpfanne", "Hähnchen-Pfanne", "Hühnersuppe", "Rindsuppe", "Lachstopf", "Hähnchencurry"},
		"nl": {"Kippensoep", "Garnalenpannetje", "Vispotje"}, "fr": {"Poêlée de crevettes", "Soupe de poulet"},
		"es": {"Sopa de pollo", "Cazuela de gambas"}, "it": {"Zuppa di pesce", "Padella di pollo"}, "pt": {"Sopa de frango", "Panela de camarão"},
	} {
		for _, title := range titles {
			r := &recipe.Recipe{Card: recipe.Card{Title: title}, Ingredients: []recipe.Ingredient{{Text: "1 onion"}}}
			if ReadRecipe(food.ReaderFor(code), r).RulesOut&food.Vegetarian == 0 {
				t.Errorf("%s: %q passes as vegetarian", code, title)
			}
		}
	}
}
