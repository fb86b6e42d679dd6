package server_test

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestCookingInGerman(t *testing.T) {
	p, l := phoneOnWeb(t)
	german := strings.NewReplacer(`lang="en"`, `lang="de"`, `"totalTime"`, `"recipeCategory":"Hauptgericht","totalTime"`).Replace(testkit.RecipePage("Bauernfrühstück", "800 g Kartoffeln", "2 Zwiebeln", "150 g Speck", "4 Eier", "2 EL Butter"))
	l.Keep("Bauernfrühstück", l.Web.Site("a.example").Handle("/", testkit.HTML(german)))
	keep(l, "Potato Gratin", `"recipeCategory":"Dinner"`, "800 g potatoes", "2 onions", "200 ml cream", "50 g butter")
	p.BeforeEachLoad(`Object.defineProperty(navigator, "languages", {value: ["gsw", "de-CH", "en"]})`)
	p.signIn()
	p.See("select[name=language]", "Deutsch")
	p.expectValue("select[name=language]", "de")
	p.See(".offer", "Zwiebel")
	p.Type("#food", "Kartoffeln, Eier, Butter, zwieb")
	p.Click("[role=option]", "Zwiebel")
	p.Wait(`!document.querySelector(".chips").ariaBusy`)
	p.expect(".chip .wrong")
	p.tick("English")
	p.Click("button", "Find recipes")
	p.expect(".card h3", "Bauernfrühstück")
	p.See(".card .buy", "Speck")
	p.tick("English")
	p.See(".card", "Potato Gratin")
	p.See(".card .buy", "Sahne")
	p.inspect("german")

	p.Click(".card h3 a", "Potato Gratin")
	p.See(".ingredients[lang=de] .have", "2 Zwiebeln")
	p.visit("#/")
	p.Click(".card h3 a", "Bauernfrühstück")
	p.See(".ingredients .have", "2 Zwiebeln")
	p.Click("button", "Add to shopping list")
	p.visit("#/shopping")
	p.See(".aisles label", "Speck")
	p.visit("#/")
	p.choose("language", "English")
	p.Reload()
	p.expectValue("select[name=language]", "en")
	if offered := browser.Eval[[]string](p.Page, `[...document.querySelectorAll("[name=language] option")].map(option => option.text)`); !slices.Contains(offered, "Français") {
		t.Errorf("the languages are %q", offered)
	}
	p.ExpectClean()
}
