package extract

import (
	"testing"

	"larder/internal/recipe"
)

func TestStepShapes(t *testing.T) {
	plain := []string{"Chop it.", "Fry it."}
	checkProperty(t, "recipeInstructions", stepsOf, map[string][]string{
		`[["Chop it."],["",["Fry it."]],null]`:                                                     plain,
		`[{"@type":"HowToStep","name":"Step 1","text":"Chop it."},{"name":"Fry it."}]`:             plain,
		`[{"name":"Chop i…","text":"Chop it."},{"description":"Fry it."}]`:                         plain,
		`{"@type":"ItemList","itemListElement":[{"item":{"text":"Chop it."}},"Fry it."]}`:          plain,
		`[{"position":2,"text":"Fry it."},{"position":"1","text":"Chop it."}]`:                     plain,
		`{"@type":"HowToSection","name":"Instructions","itemListElement":["Chop it.","Fry it."]}`:  plain,
		`[{"name":"Chop it.","text":"Step 1"},{"name":"Fry it.","text":"2"}]`:                      plain,
		`{"@type":"HowToSection","hasPart":[{"text":"Chop it."},{"text":"Fry it."}]}`:              plain,
		`["Chop it.","https://video.example/1","Fry it."]`:                                         plain,
		`["Chop it.",{"@type":"HowToSection","name":"Top:","itemListElement":{"text":"Fry it."}}]`: {"Chop it.", "[Top] Fry it."},
		`[{"@type":"HowToSection","name":"Top","itemListElement":["Chop it."]},"Fry it."]`:         {"[Top] Chop it.", "Fry it."},
		`[{"@type":"HowToSection","name":"Top"},"Chop it.","Fry it."]`:                             {"[Top] Chop it.", "[Top] Fry it."},
		`["For the sauce:","Chop it.","TOPPING","Fry it."]`:                                        {"[For the sauce] Chop it.", "[TOPPING] Fry it."},
		`[{"name":"Prepare","text":"Chop it."},"Fry it."]`:                                         {"[Prepare] Chop it.", "Fry it."},
		`["Chop it.\nKeep the peel.","Fry it."]`:                                                   {"Chop it. Keep the peel.", "Fry it."},
		`["Chop it.","ENJOY"]`:                                                                     {"Chop it.", "ENJOY"},

		`[{"@type":"HowToStep","itemListElement":[{"@type":"HowToDirection","text":"Chop it."},{"@type":"HowToTip","text":"Take care."}]},"Fry it."]`: {
			"Chop it. Take care.", "Fry it.",
		},
	})
}

func TestABlockOfMethodIsSplit(t *testing.T) {
	plain := []string{"Chop the leeks.", "Fry them."}
	checkProperty(t, "recipeInstructions", stepsOf, map[string][]string{
		`"Chop the leeks.\r\n\r\nFry them."`:                                 plain,
		`"Chop the leeks.\\nFry them."`:                                      plain,
		`"Chop the leeks.<br/>Fry them."`:                                    plain,
		`"&lt;p&gt;Chop the leeks.&lt;/p&gt;&lt;p&gt;Fry them.&lt;/p&gt;"`:   plain,
		`"<ol><li>Chop the <b>leeks</b>.</li><li>Fry them.</li></ol>"`:       plain,
		`"1. Chop the leeks. 2. Fry them."`:                                  plain,
		`"1)Chop the leeks. 2)Fry them."`:                                    plain,
		`"Step 1: Chop the leeks. Step 2: Fry them."`:                        plain,
		`"Step 1\nChop the leeks.\nStep 2\nFry them."`:                       plain,
		`"• Chop the leeks.\n• Fry them."`:                                   plain,
		`"• Chop the leeks. • Fry them."`:                                    plain,
		`"Chop the leeks.,Fry them."`:                                        plain,
		`"<p><b>Make the base</b></p><p>Chop the leeks.</p>"`:                {"[Make the base] Chop the leeks."},
		`"Chop the leeks.Fry them."`:                                         plain,
		`[{"@type":"HowToStep","text":"1. Chop the leeks.\n2. Fry them."}]`:  plain,
		`"<h3>Base</h3><p>Chop the leeks.</p><h3>Top</h3><p>Fry them.</p>"`:  {"[Base] Chop the leeks.", "[Top] Fry them."},
		`"Base\nChop the leeks.\nTop\nFry them."`:                            {"[Base] Chop the leeks.", "[Top] Fry them."},
		`"1. Heat to gas mark 2. Wait. 2. Add 1.5 cups. 3. Repeat step 2."`:  {"Heat to gas mark 2. Wait.", "Add 1.5 cups.", "Repeat step 2."},
		`"Chop the leeks. Fry them."`:                                        {"Chop the leeks. Fry them."},
		`"2 eggs go in first.\n10-12 minutes will do.\n1.5 cups are spare."`: {"2 eggs go in first.", "10-12 minutes will do.", "1.5 cups are spare."},
		`"Chop the leeks,\nthen fry them.\nServe."`:                          {"Chop the leeks, then fry them.", "Serve."},
	})
}

func TestEachNumberedListInMicrodataIsSplit(t *testing.T) {
	r := recipeOf(t, microdataSoup(`<div itemprop="recipeInstructions"><h3>Stock</h3><ol><li>Boil the bones.<li>Strain.</ol></div>`))
	equal(t, stepsOf(r), []string{"[Stock] Boil the bones.", "[Stock] Strain.", "[Stock] Slice the leeks.", "[Stock] Simmer in the stock."})
}

func TestIngredientShapes(t *testing.T) {
	plain := []string{"2 large leeks", "1 l stock"}
	checkProperty(t, "recipeIngredient", ingredientsOf, map[string][]string{
		`[["2 large leeks"],["1 l stock","", "-"]]`:                                      plain,
		`"2 large leeks\n1 l stock"`:                                                     plain,
		`"<h4>Soup</h4><ul><li>2 large leeks<li>1 l stock</ul>"`:                         plain,
		`["For the soup:","2 large leeks","## Broth","1 l stock"]`:                       plain,
		`["2 large leeks\n1 l stock","-"]`:                                               plain,
		`["2\nlarge leeks","<div>1 l</div><div>stock</div>"]`:                            plain,
		`["<h4>2 large leeks</h4>","<h4>1 l stock</h4>"]`:                                plain,
		`[{"name":"Soup","itemListElement":["2 large leeks",{"text":"1 l stock"}]}]`:     plain,
		`[{"value":2,"name":"large leeks"},{"value":"1","unitText":"l","name":"stock"}]`: plain,
		`"2 leeks, sliced, 1,5 l stock, ½ lemon"`:                                        {"2 leeks, sliced", "1,5 l stock", "½ lemon"},
		`"2 leeks, sliced,1,5 l stock,salt"`:                                             {"2 leeks, sliced", "1,5 l stock", "salt"},
		`"• 2 large leeks • 1 l stock"`:                                                  plain,
		`"leeks | stock | salt"`:                                                         {"leeks", "stock", "salt"},
		`"1 chicken, 2 kg"`:                                                              {"1 chicken, 2 kg"},
		`["<h4>Salt</h4>","<h4>Pepper</h4>"]`:                                            {"Salt", "Pepper"},
		`["For the top: peanuts","For the top chopped peanuts","1 egg","1 egg","MSG"]`:   {"For the top: peanuts", "For the top chopped peanuts", "1 egg", "1 egg", "MSG"},
	})
}

func TestStepsAreReadyForCooking(t *testing.T) {
	r := recipeOf(t, soup(`"recipeInstructions":"Slice the leeks.\nSimmer in the stock for 10-12 minutes."`))
	equal(t, r.Steps, []recipe.Step{
		{Text: "Slice the leeks.", Ingredients: []int{0}},
		{Text: "Simmer in the stock for 10-12 minutes.", Ingredients: []int{1}, Timers: []recipe.Timer{{Seconds: 600, MaxSeconds: 720}}},
	})
	if stock := r.Ingredients[1]; !r.HasSteps || stock.Quantity != 1 || stock.Unit != "l" || stock.Name != "stock" {
		t.Errorf("has steps %v, stock %+v", r.HasSteps, stock)
	}
}
