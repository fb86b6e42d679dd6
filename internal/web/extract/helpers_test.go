package extract

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"larder/internal/recipe"
)

const (
	pageURL  = "https://cook.example/recipes/soup"
	utf8HTML = "text/html; charset=utf-8"
)

func jsonLD(block string) string { return `<script type="application/ld+json">` + block + `</script>` }

// soupNode is a whole recipe. The members that are given come first, so they replace its own.
func soupNode(members string) string {
	if members != "" {
		members += ","
	}
	return `{"@type":"Recipe",` + members +
		`"name":"Leek Soup","recipeIngredient":["2 leeks","1 l stock"],"recipeInstructions":["Slice the leeks.","Simmer in the stock."]}`
}

func soup(members string) string { return jsonLD(soupNode(members)) }

// microdataSoup is the same recipe as soup, after the elements that are given.
func microdataSoup(elements string) string {
	return `<div itemscope itemtype="https://schema.org/Recipe">` + elements + `<h1 itemprop="name">Leek Soup</h1>
		<ul><li itemprop="recipeIngredient">2 leeks<li itemprop="recipeIngredient">1 l stock</ul>
		<ol itemprop="recipeInstructions"><li>Slice the leeks.<li>Simmer in the stock.</ol></div>`
}

func htmlPage(html string) Page { return Page{URL: pageURL, ContentType: utf8HTML, Body: []byte(html)} }

func mustRead(tb testing.TB, page Page) *Document {
	tb.Helper()
	doc, err := Read(page)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func recipeOf(t *testing.T, html string) *recipe.Recipe {
	t.Helper()
	doc := mustRead(t, htmlPage(html))
	if refusal := doc.Refusal(); refusal != nil {
		t.Fatal(refusal)
	}
	return doc.Recipe
}

func ingredientsOf(r *recipe.Recipe) (lines []string) {
	for _, line := range r.Ingredients {
		lines = append(lines, line.Text)
	}
	return lines
}

// stepsOf writes a step in a section as "[Section] Text".
func stepsOf(r *recipe.Recipe) (steps []string) {
	for _, step := range r.Steps {
		steps = append(steps, strings.TrimPrefix("["+step.Section+"] ", "[] ")+step.Text)
	}
	return steps
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func assertSoup(t *testing.T, r *recipe.Recipe) {
	t.Helper()
	equal(t, r.Title, "Leek Soup")
	equal(t, ingredientsOf(r), []string{"2 leeks", "1 l stock"})
	equal(t, stepsOf(r), []string{"Slice the leeks.", "Simmer in the stock."})
}

// refusalOf returns why a page gives no recipe, or nil.
func refusalOf(page Page) *recipe.Refusal {
	doc, err := Read(page)
	if err != nil {
		return asRefusal(err)
	}
	return doc.Refusal()
}

// asRefusal is nil for any other error.
func asRefusal(err error) *recipe.Refusal {
	refusal, _ := errors.AsType[*recipe.Refusal](err)
	return refusal
}

func reasonFor(page Page) recipe.Reason {
	if refusal := refusalOf(page); refusal != nil {
		return refusal.Reason
	}
	return ""
}
