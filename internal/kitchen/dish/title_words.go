package dish

import (
	"sync"

	"larder/internal/kitchen/food"
)

// anyFamily stands for the family of a dish that we know nothing about.
const anyFamily = "any"

type titleWordSet map[string]bool

// titleWords holds the words that give a title its grammar.
type titleWords struct {
	articles, lists, withs, prepositions titleWordSet
	// praise says nothing about which dish it is.
	praise titleWordSet
	// forms say what a thing is: after a dish's name they make it another dish.
	forms titleWordSet
	// companions are served beside the dish that follows: "sides for roast chicken".
	companions titleWordSet
	// methods open names that other words may interrupt: "grilled coho salmon".
	methods titleWordSet
	// harmless words are in the food vocabulary, but in a title seldom mean the food.
	harmless titleWordSet
	// familyForms are the forms that only repeat what a dish of the family is: "naan bread".
	familyForms map[string]titleWordSet
}

func newTitleWordSet(list string) titleWordSet {
	set := titleWordSet{}
	for _, w := range food.Words(list) {
		set[w] = true
	}
	return set
}

var theTitleWords = sync.OnceValue(func() *titleWords {
	return &titleWords{
		articles: newTitleWordSet("the a an la le el il de di du e s"),
		lists:    newTitleWordSet("and n or und et y"),
		withs:    newTitleWordSet("with without using served topped featuring mit met med avec aux con com"),
		prepositions: newTitleWordSet(
			"for in on over from of to by at like al alla alle au en"),
		praise: newTitleWordSet(`recipe recipes easy easiest best ever simple quick classic homemade perfect authentic
			traditional ultimate delicious tasty favorite favourite basic how make my our
			rezept recette receta receita ricetta recept`),
		forms: newTitleWordSet(`sauce syrup oil paste powder seasoning spice mix rub marinade dressing vinaigrette glaze
			frosting icing filling topping crust dough batter starter jam jelly chutney relish salsa spread dip gravy
			soup stew chowder bisque chili curry casserole bake traybake hotpot gratin salad slaw sandwich wrap burger
			slider sub melt taco burrito quesadilla enchilada nachos fajita pizza pasta spaghetti noodle lasagna lasagne
			risotto rice ramen mac macaroni pie tart tartlet tagine galette quiche cake cupcake cheesecake muffin cookie biscuit brownie blondie bar
			bread loaf roll bun scone doughnut donut pancake waffle crepe toast pudding trifle mousse fudge truffle parfait
			crumble cobbler smoothie shake milkshake latte cocktail martini popsicle oatmeal porridge granola omelette omelet
			frittata hash fritter dumpling meatball ball bomb pinwheel skewer kebab kabob fries chips popcorn stuffing
			stuffed factory pop puff moonshine`),
		companions: newTitleWordSet("side dish pairing accompaniment"),
		methods:    newTitleWordSet("roast roasted grilled baked stuffed mashed braised glazed seared scrambled steamed sauteed pulled"),
		harmless:   newTitleWordSet("heart water ice fat date game side season green"),
		familyForms: map[string]titleWordSet{
			"pasta":    newTitleWordSet("pasta spaghetti penne rigatoni linguine fettuccine tagliatelle bucatini noodle sauce bake casserole"),
			"noodles":  newTitleWordSet("noodle soup ramen"),
			"rice":     newTitleWordSet("rice roll"),
			"soup":     newTitleWordSet("soup stew noodle chowder"),
			"stew":     newTitleWordSet("stew soup casserole tagine"),
			"curry":    newTitleWordSet("curry gravy stew soup"),
			"stir-fry": newTitleWordSet("noodle"),
			"salad":    newTitleWordSet("salad slaw"),
			"sauce":    newTitleWordSet("sauce dressing salsa dip"),
			"dip":      newTitleWordSet("dip sauce spread salsa salad"),
			"bread":    newTitleWordSet("bread loaf roll bun flatbread muffin"),
			"cake":     newTitleWordSet("cake loaf bread traybake"),
			"cookie":   newTitleWordSet("cookie biscuit bar"),
			"pie":      newTitleWordSet("pie tart tartlet pastry casserole"),
			"pudding":  newTitleWordSet("pudding cake custard"),
			"bake":     newTitleWordSet("bake casserole gratin"),
			"sandwich": newTitleWordSet("sandwich wrap burger sub roll"),
			"tortilla": newTitleWordSet("taco wrap"),
			"grill":    newTitleWordSet("skewer kebab kabob"),
			"dumpling": newTitleWordSet("dumpling"),
			"fritter":  newTitleWordSet("fritter ball patty"),
			"pancake":  newTitleWordSet("pancake crepe"),
			"eggs":     newTitleWordSet("egg omelette omelet"),
			"pizza":    newTitleWordSet("pizza"),
			"drink":    newTitleWordSet("cocktail smoothie tea latte"),
			"chicken":  newTitleWordSet("skewer"),
			anyFamily: newTitleWordSet(`soup stew curry casserole salad sandwich pasta noodle rice pie tart cake cookie biscuit
				bread roll bun pancake pudding fritter dumpling meatball ball skewer kebab dip cocktail chicken beef pork lamb fish`),
		},
	}
})
