package extract

import (
	"encoding/json"
	"strings"
	"testing"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestReportedPages(t *testing.T) {
	for _, name := range []string{"json-ld-in-next-script", "escape-lost-backslash", "steps-in-microformat-class", "h-recipe", "ingredient-objects"} {
		t.Run(name, func(t *testing.T) {
			page, want := testkit.Reported[string, struct {
				Title              string
				Ingredients, Steps []string
			}](t, name)
			got := recipeOf(t, page)
			if want.Title != "" {
				equal(t, got.Title, want.Title)
			}
			if want.Ingredients != nil {
				equal(t, ingredientsOf(got), want.Ingredients)
			}
			if want.Steps != nil {
				equal(t, stepsOf(got), want.Steps)
			}
		})
	}
}

func queued(block string) string {
	text, _ := json.Marshal(block)
	return `<script>(self.__next_s=self.__next_s||[]).push([0,{"children":` + string(text) + `,"id":"schema","type":"application/ld+json"}])</script>`
}

const classedSoup = `<div class="post H-Recipe"><p class="p-author h-card"><span class="p-name">Ann</span></p><div class="h-full"><h1 class="p-name">Leek Soup</h1></div>
	<ul><li class="p-ingredient"><b>2</b> leeks<li class="p-ingredient">1 l stock</ul><p class="ingredient">Buy our book</p>
	<data class="p-yield" value="4">four</data><time class="dt-duration" datetime="PT1H">an hour</time><img class="u-photo" src="/soup.jpg">
	<div class="e-instructions"><p>Slice the leeks.<p>Simmer in the stock.</div></div>`

func TestMicroformatsAndQueuedScriptsAreRead(t *testing.T) {
	for name, page := range map[string]string{
		"h-recipe":                     classedSoup,
		"beside JSON-LD without steps": jsonLD(`{"@type":"Recipe","name":"Leek Soup","recipeIngredient":["2 leeks","1 l stock"]}`) + classedSoup,
		"beside whole JSON-LD":         soup("") + strings.ReplaceAll(classedSoup, "leeks", "onions"),
		"queued":                       queued(`{"@type":"WebSite"}`) + queued(`{"@graph":[`+soupNode(`"description":"<b>\"Good\"</b> & hot"`)+`]}`),
	} {
		t.Run(name, func(t *testing.T) { assertSoup(t, recipeOf(t, page)) })
	}
	r := recipeOf(t, classedSoup)
	equal(t, []string{r.Author, r.ImageURL}, []string{"Ann", "https://cook.example/soup.jpg"})
	equal(t, []int{r.Servings, r.TotalMinutes}, []int{4, 60})
}

func TestTheseKindsKeepToPaywallsAndLeaveALayoutUnread(t *testing.T) {
	const closed = `{"@type":"WebPage","isAccessibleForFree":false}`
	for page, want := range map[string]recipe.Reason{
		jsonLD(closed) + classedSoup: recipe.Paywalled,
		queued(closed) + soup(""):    recipe.Paywalled,
		`<div class="h-recipe"><h1>Leek Soup</h1><ul class="ingredients"><li>2 leeks</ul></div>`:  recipe.NoRecipe,
		strings.Replace(classedSoup, "H-Recipe", "search-recipe", 1):                              recipe.NoRecipe,
		strings.Replace(queued(soupNode("")), "application/ld+json", "application/javascript", 1): recipe.NoRecipe,
	} {
		equal(t, reasonFor(htmlPage(page)), want)
	}
}

func TestIngredientsAsObjects(t *testing.T) {
	for object, want := range map[string]string{
		`{"quantity":200,"unit":{"name":"g"},"food":{"name":"barley"},"note":"rinsed"}`: "200 g barley, rinsed",
		`{"quantity":0.0,"unit":null,"food":null,"note":"salt to taste"}`:               "salt to taste",
		`{"amount":"1/2","unit":"cup","ingredient":"milk"}`:                             "1/2 cup milk",
		`{"qty":2,"item":"leeks"}`:                                                      "2 leeks",
		`{"ingredient":"parsley","preparation":"chopped"}`:                              "parsley, chopped",
		`{"amount":2,"name":"leek","original":"2 fat leeks"}`:                           "2 fat leeks",
	} {
		equal(t, ingredientsOf(recipeOf(t, soup(`"recipeIngredient":[`+object+`,"1 egg"]`))), []string{want, "1 egg"})
	}
}

func TestEscapesThatLostTheirBackslash(t *testing.T) {
	for published, want := range map[string]string{
		"Cru00e8me bru00FBlu00e9e": "Crème brûlée", "Momu2019s 10u201315 minute pie": "Mom’s 10–15 minute pie", "u00bd Moon u0026amp; u2153": "½ Moon & ⅓",
		"u003cbu003eSoupu003c/bu003e": "Soup", "Cafu00e9": "Café", "u201cSoupu201d": "“Soup”",
		"Tiramisu2019": "Tiramisu2019", "Menu2026 soup": "Menu2026 soup", "See https://a.example/u0026": "See https://a.example/u0026",
	} {
		equal(t, recipeOf(t, soup(`"name":"`+published+`"`)).Title, want)
	}
}
