package extract

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestReportedFaults(t *testing.T) {
	labels, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data", "cases"), "*.json"))
	if len(labels) < 11 {
		t.Fatalf("found %d cases, want 11", len(labels))
	}
	for _, label := range labels {
		name := strings.TrimSuffix(filepath.Base(label), ".json")
		t.Run(name, func(t *testing.T) {
			body := readFile(t, strings.TrimSuffix(label, ".json")+".html")
			r := mustRead(t, Page{URL: "https://cases.example/" + name, ContentType: utf8HTML, Body: body}).Recipe
			if r == nil {
				t.Fatal("no recipe")
			}
			var steps []string
			for _, step := range r.Steps {
				steps = append(steps, step.Text)
			}
			got := jsonFields(t, r)
			for field, value := range jsonFields(t, map[string][]string{"ingredients": ingredientsOf(r), "steps": steps}) {
				got[field] = value
			}
			for field, want := range jsonFields(t, json.RawMessage(readFile(t, label))) {
				equal(t, got[field], want)
			}
		})
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func jsonFields(t *testing.T, value any) (fields map[string]any) {
	t.Helper()
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fields
}

const (
	soupIngredients = `"recipeIngredient":["2 leeks","1 l stock"]`
	soupSteps       = `"recipeInstructions":["Slice the leeks.","Simmer in the stock."]`
	soupParts       = soupIngredients + "," + soupSteps
	cake            = `{"@type":"Recipe","name":"Plum Cake","url":"/recipes/cake","recipeIngredient":["4 plums"],"recipeInstructions":"Bake it."}`
)

// soupSpellings are pages that all hold the recipe of soup(""). They also seed the fuzzer.
var soupSpellings = func() map[string]string {
	clean := soupNode("")
	edit := func(from, to string) string { return jsonLD(strings.ReplaceAll(clean, from, to)) }
	micro := func(from, to string) string { return strings.ReplaceAll(microdataSoup(""), from, to) }
	return map[string]string{
		"JSON/clean":                       soup(""),
		"JSON/final semicolon":             jsonLD(clean + ";"),
		"JSON/trailing commas":             edit(`"]`, `",]`),
		"JSON/doubled commas":              edit(`,`, `,,`),
		"JSON/missing commas":              edit(`,`, "\n"),
		"JSON/raw line break":              edit("Leek Soup", "Leek\r\n\tSoup"),
		"JSON/single quotes":               edit(`"`, `'`),
		"JSON/unquoted names":              edit(`"name"`, `name`),
		"JSON/comments":                    edit(`"name"`, "// the title\n/* of it */\"name\""),
		"JSON/CDATA":                       jsonLD("//<![CDATA[\n" + clean + "\n//]]>"),
		"JSON/HTML comment":                jsonLD("<!--" + clean + "-->"),
		"JSON/escaped as HTML":             edit(`"`, "&quot;"),
		"JSON/bare quotes":                 soup(`"description":"Use a 9" pan, the "big" one"`),
		"JSON/unknown escape":              edit("Leek Soup", `Leek\ Soup`),
		"JSON/missing value":               soup(`"author":,"image":undefined`),
		"JSON/missing final bracket":       jsonLD(`{"@graph":[` + clean),
		"JSON/two roots":                   jsonLD(`{"@type":"WebSite"}` + clean),
		"JSON/byte order mark":             jsonLD("\ufeff" + clean),
		"JSON/written as a string":         jsonLD(strconv.Quote(clean)),
		"JSON/escaped quotes":              edit(`"`, `\"`),
		"JSON/one bracket too many":        soup(`"author":{"name":"Ada"}}`),
		"JSON/list with numbers for names": soup(`"recipeIngredient":{"0":"2 leeks","2":"1 l stock"}`),
		"JSON/lists in strings": soup(`"recipeIngredient":` + strconv.Quote(`["2 leeks","1 l stock"]`) +
			`,"recipeInstructions":` + strconv.Quote(`[{"text":"Slice the leeks."},{"text":"Simmer in the stock."}]`)),
		"script/other spelling":     `<SCRIPT id=x TYPE=' Application/LD+JSON; charset=utf-8'>` + clean + `</SCRIPT>`,
		"script/escaped type":       `<script type="application/ld&#x2B;json">` + clean + `</script>`,
		"script/after an SVG title": `<svg><title/></svg>` + soup(""),

		"context/text":   soup(`"@context":"http://schema.org/"`),
		"context/list":   soup(`"@context":["https://schema.org",{"@language":"en"}]`),
		"context/object": soup(`"@context":{"@vocab":"https://schema.org/","name":{"@id":"schema:name"}}`),
		"context/prefix": jsonLD(strings.NewReplacer(`"Recipe"`, `"s:Recipe"`, `"name"`, `"s:name"`, `"recipeI`, `"s:recipeI`).Replace(clean)),
		"context/expanded": jsonLD(`[{"@type":["http://schema.org/Recipe"],"http://schema.org/name":[{"@value":"Leek Soup"}],
			"http://schema.org/recipeIngredient":[{"@value":"2 leeks"},{"@value":"1 l stock"}],
			"http://schema.org/recipeInstructions":{"@list":[{"@value":"Slice the leeks."},{"@value":"Simmer in the stock."}]}}]`),
		"type/list":          edit(`"Recipe"`, `["NewsArticle","Recipe"]`),
		"type/lower case":    edit(`"Recipe"`, `"recipe"`),
		"type/without @":     edit(`@type`, `type`),
		"graph/object":       jsonLD(`{"@graph":` + clean + `}`),
		"graph/stray values": jsonLD(`{"@graph":[false,null,"x",[],[` + clean + `]]}`),
		"graph/nested":       jsonLD(`[{"@graph":[{"@graph":[` + clean + `]}]}]`),
		"graph/main entity":  jsonLD(`{"@type":"WebPage","name":"Home","mainEntity":` + clean + `}`),

		"id/split over blocks": jsonLD(`{"@type":"Recipe","@id":"#r","name":"Leek Soup"}`) + jsonLD(`{"@id":"#r",`+soupParts+`}`),
		"id/steps by reference": soup(`"recipeInstructions":[{"@id":"#1"},{"@id":"#2"}]`) +
			jsonLD(`[{"@id":"#2","@type":"HowToStep","text":"Simmer in the stock."},{"@id":"#1","@type":"HowToStep","text":"Slice the leeks."}]`),
		"id/cycle":            soup(`"@id":"#r","author":{"@id":"#a"}`) + jsonLD(`{"@id":"#a","author":{"@id":"#r"},"image":{"@id":"#a"}}`),
		"id/shared with page": jsonLD(`{"@type":"WebPage","@id":"#x","name":"Home"}`) + soup(`"@id":"#x"`),
		"blocks/bad first":    jsonLD(`{"@type":"WebSite","name":"oops`) + jsonLD(`}]<?php`) + jsonLD(``) + soup(""),
		"blocks/bad last":     soup("") + jsonLD(`{"@type":"Recipe","name":`),

		"several/teaser first":   jsonLD(`{"@type":"Recipe","name":"Plum Cake"}`) + soup(""),
		"several/carousel":       jsonLD(`{"@type":"ItemList","itemListElement":[{"@type":"ListItem","item":`+cake+`}]}`) + soup(""),
		"several/by URL":         jsonLD(cake) + soup(`"url":"`+pageURL+`/"`),
		"several/by title":       `<title>Leek soup | Cook</title>` + jsonLD(strings.Replace(cake, `"url"`, `"x"`, 1)) + soup(""),
		"several/related inside": soup(`"isBasedOn":` + cake),

		"microdata/clean":        microdataSoup(""),
		"microdata/old names":    micro("recipeIngredient", "ingredients"),
		"microdata/no itemscope": micro("itemscope", ""),
		"microdata/upper case":   micro("item", "ITEM"),
		"microdata/nested item":  microdataSoup(`<p itemprop="author" itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada</b></p>`),
		"microdata/stray item":   microdataSoup(`<p itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada</b></p>`),
		"microdata/sibling item": `<p itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada</b></p>` + microdataSoup(""),
		"microdata/sibling recipe": `<p itemscope itemtype="https://schema.org/Recipe"><b itemprop="name">Plum Cake</b></p>` +
			microdataSoup(""),
		"microdata/inside a page":  `<body itemscope itemtype="https://schema.org/WebPage"><b itemprop="name">Home</b>` + microdataSoup(""),
		"microdata/itemref":        `<b id="n" itemprop="name">Leek Soup</b>` + strings.Replace(micro(`itemprop="name"`, ""), "itemscope", `itemscope itemref="n"`, 1),
		"microdata/attribute text": microdataSoup(`<meta itemprop="name" content="&lt;b&gt;Leek&amp;nbsp;Soup&lt;/b&gt;">`),
		"microdata/script in text": micro("Slice the", `Slice <script>ad()</script><a href="/x">the</a>`),
		"microdata/step items": micro(`<ol itemprop="recipeInstructions"><li>Slice the leeks.<li>`,
			`<ol><li itemprop="recipeInstructions" itemscope itemtype="https://schema.org/HowToStep"><b>1</b><p itemprop="text">Slice the leeks.</p>
			<li itemprop="recipeInstructions" itemscope itemtype="https://schema.org/HowToStep">`),
		"microdata/box and entries both marked": strings.NewReplacer("<ul>", `<ul itemprop="recipeIngredient">`,
			"<li>", `<li itemprop="recipeInstructions">`).Replace(microdataSoup("")),
		"microdata/cells without spaces": micro("1 l stock", "<span>1</span><span>l</span><span>stock</span>"),
		"microdata/plural ending":        micro("2 leeks", "<span>2</span><span>leek</span><span>s</span>"),
		"microdata/copy for print": microdataSoup(`<p itemprop="recipeIngredient">2 leeks<p itemprop="recipeIngredient">1 l stock</p>
			<ol itemprop="recipeInstructions"><li>Slice the leeks.<li>Simmer in the stock.</ol>`),
		"microdata/lines and their summary": strings.Replace(micro("recipeIngredient", "ingredients"), "<ul>",
			`<meta itemprop="recipeIngredient" content="2 leeks 1 l stock"><ul>`, 1),

		"both/JSON-LD lacks steps": jsonLD(`{"@type":"Recipe","name":"Leek Soup",`+soupIngredients+`,"recipeInstructions":[]}`) + microdataSoup(""),
		"both/JSON-LD has blank steps": jsonLD(`{"@type":"Recipe","name":"Leek Soup","recipeInstructions":[{"@type":"HowToStep","text":""}]}`) +
			microdataSoup(""),
		"both/JSON-LD has only a name": jsonLD(`{"@type":"Recipe","name":"Leek Soup"}`) + microdataSoup(""),
		"both/properties without item": jsonLD(`{"@type":"Recipe","name":"Leek Soup"}`) + micro(`itemscope itemtype="https://schema.org/Recipe"`, ""),
		"both/another recipe's microdata": soup(`"recipeInstructions":["Slice the leeks.","Simmer in the stock."]`) +
			`<p itemscope itemtype="https://schema.org/Recipe"><b itemprop="name">Plum Cake</b><i itemprop="ingredients">a<br>b<br>c</i></p>`,
	}
}()

func TestMarkupAsPublished(t *testing.T) {
	for name, html := range soupSpellings {
		t.Run(name, func(t *testing.T) { assertSoup(t, recipeOf(t, html)) })
	}
}

func TestAListCutShortIsNotTakenForTheWhole(t *testing.T) {
	r := recipeOf(t, jsonLD(`{"@type":"Recipe","name":"Leek Soup",`+soupIngredients+`,"recipeInstructions":["Slice the leeks.","Sim`))
	equal(t, r.Lacks(), []string{"steps"})
}

func TestPagesWithoutARecipe(t *testing.T) {
	for name, html := range map[string]string{
		"empty":            "",
		"prose":            "<h1>Leek Soup</h1><ul><li>2 leeks</ul>",
		"article":          jsonLD(`{"@type":"Article","name":"Recipe"}`),
		"list of teasers":  jsonLD(`{"@type":"ItemList","itemListElement":[{"@type":"Recipe","name":"Plum Cake","url":"/cake"}]}`),
		"ordinary script":  "<script>" + soupNode("") + "</script>",
		"commented out":    "<!--" + soup("") + "-->",
		"shown as example": "<textarea>" + soup("") + "</textarea>",
	} {
		t.Run(name, func(t *testing.T) { equal(t, reasonFor(htmlPage(html)), recipe.NoRecipe) })
	}
}
