package extract

import (
	"testing"

	"larder/internal/recipe"
)

// accessPlaces returns a page for each place where a JSON-LD member can speak for the recipe.
func accessPlaces(mark string) map[string]string {
	part := `{"@type":"WebPageElement",` + mark + `}`
	return map[string]string{
		"recipe":                soup(mark),
		"recipe's part":         soup(`"hasPart":` + part),
		"part of a part":        soup(`"hasPart":[{"hasPart":[` + part + `]}]`),
		"recipe's whole":        soup(`"isPartOf":{"@type":"Article",` + mark + `}`),
		"recipe's page":         soup(`"mainEntityOfPage":{"@type":"WebPage",` + mark + `}`),
		"part by reference":     soup(`"hasPart":{"@id":"#p"}`) + jsonLD(`{"about":{"@id":"#p",`+mark+`}}`),
		"holder":                jsonLD(`{"@type":"WebPage",` + mark + `,"mainEntity":` + soupNode("") + `}`),
		"graph":                 jsonLD(`{"@graph":[` + soupNode("") + `,{"@type":"NewsArticle",` + mark + `}]}`),
		"another block":         soup("") + jsonLD(`{"@type":"WebPage",`+mark+`}`),
		"article's part":        soup("") + jsonLD(`{"@type":"Article","hasPart":[`+part+`]}`),
		"beside a true":         soup(`"isAccessibleForFree":true`) + jsonLD(`{"@type":"WebPage",`+mark+`}`),
		"repeated name":         soup(`"isAccessibleForFree":true,` + mark),
		"beside microdata":      microdataSoup("") + jsonLD(`{"@type":"WebPage",`+mark+`}`),
		"block that is cut off": soup("") + jsonLD(`{"@type":"WebPage",`+mark+`,"name":"Le`),
		"part that is cut off":  soup("") + jsonLD(`{"@type":"WebPage","hasPart":[{`+mark+`,"name":"Le`),
		"page without a recipe": jsonLD(`{"@type":"VideoObject","description":"Soup",` + mark + `}`),
	}
}

func assertPaywalled(t *testing.T, html string) {
	t.Helper()
	page := htmlPage(html)
	page.KeepMarkup = true
	doc := mustRead(t, page)
	if !doc.Paywalled || doc.Refusal().Reason != recipe.Paywalled || doc.Recipe != nil || doc.Markup != nil || doc.VideoDescription != "" {
		t.Errorf("content of a paywalled page got out: %s", html)
	}
}

func TestPaywallInJSONLD(t *testing.T) {
	for _, key := range []string{"isAccessibleForFree", "isAccessibleforFree", "schema:isAccessibleForFree", "https://schema.org/isAccessibleForFree"} {
		for _, value := range []string{
			`false`, `False`, `"false"`, `"False"`, `" FALSE "`, `"no"`, `0`, `"0"`, `[false]`, `[true,"false"]`, `"schema:False"`,
			`"http://schema.org/False"`, `"https:\/\/schema.org\/False"`, `{"@value":false}`, `{"@id":"https://schema.org/False"}`,
		} {
			for _, html := range accessPlaces(`"` + key + `":` + value) {
				assertPaywalled(t, html)
			}
		}
	}
}

func TestPaywallInMicrodata(t *testing.T) {
	for _, mark := range []string{
		`<meta itemprop="isAccessibleForFree" content="false">`,
		`<META ITEMPROP="isaccessibleforfree" CONTENT="False"/>`,
		`<link itemprop="isAccessibleForFree" href="https://schema.org/False">`,
		`<a itemprop="isAccessibleForFree" href="https://schema.org/False">Members only</a>`,
		`<span itemprop="isAccessibleForFree"> false </span>`,
		`<data itemprop="isAccessibleForFree" value="false">Members only</data>`,
	} {
		assertPaywalled(t, microdataSoup(mark))
		assertPaywalled(t, microdataSoup(`<div itemprop="hasPart" itemscope>`+mark+`</div>`))
		assertPaywalled(t, `<body itemscope itemtype="https://schema.org/WebPage">`+mark+microdataSoup(""))
		assertPaywalled(t, soup("")+`<div itemscope itemtype="https://schema.org/Article">`+mark+`</div>`)
		assertPaywalled(t, soup("")+mark)
	}
}

func TestFreePagesAreNotPaywalled(t *testing.T) {
	for _, value := range []string{`true`, `"True"`, `"https://schema.org/True"`, `null`, `""`, `1`} {
		for place, html := range accessPlaces(`"isAccessibleForFree":` + value) {
			if mustRead(t, htmlPage(html)).Paywalled {
				t.Errorf("%s on the %s is taken for a paywall", value, place)
			}
		}
	}
	const mark = `"isAccessibleForFree":false`
	for name, html := range map[string]string{
		"teaser for another page": jsonLD(`{"@type":"ItemList","itemListElement":[{"@type":"Recipe","name":"Plum Cake",` + mark + `}]}`),
		"ordinary script":         `<script>var page = {` + mark + `}</script>`,
		"prose":                   `<p>We never set ` + mark,
	} {
		t.Run(name, func(t *testing.T) { assertSoup(t, recipeOf(t, html+soup(""))) })
	}
}
