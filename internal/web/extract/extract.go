// Package extract turns a page's bytes into a Recipe, or the reason why not.
// It reads structured data (JSON-LD, microdata and h-recipe) and does no I/O.
package extract

import (
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// Version is stored with each copy. Raise it in a release that reads some pages better: the copies
// that an earlier one made are then read afresh at their next check, even if the page has not changed.
// TestRealPages fails until that has been decided.
const Version = 3

// The limits on a page. Past any of them it is refused as too large.
const (
	// MaxPageBytes is the size of the largest page that Read accepts.
	MaxPageBytes = 10 << 20

	maxDataDepth   = 100     // levels of JSON-LD or microdata items
	maxDataValues  = 200_000 // values in a page's JSON-LD, and in its microdata
	maxRecipeBytes = 4 << 20 // one recipe's markup, with its references filled in
)

// Page is a fetched or saved page.
type Page struct {
	// URL is the page's final address. It may be empty.
	URL string
	// ContentType is the Content-Type header. Empty means text/html.
	ContentType string
	Body        []byte
	// KeepMarkup asks for Document.Markup.
	KeepMarkup bool
}

// Document is what a page says about itself.
type Document struct {
	// Recipe is nil when the page has none or is paywalled. It may lack fields.
	Recipe *recipe.Recipe
	// Reading is what was read of Recipe's foods, for a caller that has not changed it since.
	Reading   *parse.Reading
	Paywalled bool
	// Robots holds the meta elements that give directives to all robots or to one.
	Robots []Meta
	Title  string
	// VideoDescription is the description of the page's video, else of the page.
	// It is set only for a free page without a recipe.
	VideoDescription string
	// Refresh is the content of the page's meta refresh, such as "0; url=/soup".
	Refresh string
	// Feeds holds the advertised feeds, without those of comments.
	Feeds []string
	// Markup is the recipe's structured data without the steps, for FromMarkup.
	Markup []byte

	misencoded bool
}

// Meta is a meta element. Name is in lower case.
type Meta struct{ Name, Content string }

// Read reads a page. Its error is always a *recipe.Refusal.
func Read(page Page) (*Document, error) {
	body, misencoded, err := textOf(page)
	if err != nil {
		return nil, err
	}
	tags := scan(body)
	data, err := readGraph(tags, body)
	if err != nil {
		return nil, err
	}
	main := data.mainRecipe(tags, page.URL)
	doc := &Document{
		Paywalled:  data.paywalled(main),
		Robots:     tags.robots,
		Title:      tags.pageTitle(),
		Refresh:    tags.refresh,
		Feeds:      tags.feedURLs(page.URL),
		misencoded: misencoded,
	}
	switch {
	case doc.Paywalled:
	case main == nil:
		doc.VideoDescription = videoDescription(data, tags)
	default:
		if err := doc.readRecipe(data, main, tags, page); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

func (d *Document) readRecipe(data *graph, main *node, tags *pageTags, page Page) error {
	markup, err := data.markup(main, tags)
	if err != nil {
		return err
	}
	steps := readSteps(markup.get(recipeKey))
	if page.KeepMarkup {
		d.Markup = markupWithoutSteps(markup, steps).appendJSON(nil)
	}
	d.Recipe, d.Reading, err = build(markup, steps, page.URL)
	if err == nil && d.misencoded && hasLostBytes(d.Recipe) {
		return refuseEncoding()
	}
	return err
}

// Refusal says why the document has no recipe. It is nil when there is one.
func (d *Document) Refusal() *recipe.Refusal {
	switch {
	case d.Paywalled:
		return recipe.Refuse(recipe.Paywalled, "The publisher marks this page as not free to read.")
	case d.Recipe != nil:
		return nil
	case d.misencoded:
		return refuseEncoding()
	}
	return recipe.Refuse(recipe.NoRecipe, "The page has no schema.org Recipe in JSON-LD or microdata, and no h-recipe.")
}

// FromMarkup rebuilds a recipe, without steps, from a Document's Markup.
// Its error is always a *recipe.Refusal.
func FromMarkup(markup []byte, pageURL string) (*recipe.Recipe, error) {
	var parser jsonParser
	values := parser.parse(string(markup))
	if parser.err != nil {
		return nil, parser.err
	}
	if len(values) != 1 || parser.cutShort || !values[0].get(recipeKey).is("Recipe") {
		return nil, recipe.Refuse(recipe.NoRecipe, "The kept markup holds no recipe.")
	}
	r, _, err := build(values[0], nil, pageURL)
	return r, err
}
