// Package extract turns a page's bytes into a Recipe, or the reason why not.
package extract

import "larder/internal/recipe"

// Page is a fetched or saved page.
type Page struct {
	URL, ContentType string
	Body             []byte
	KeepMarkup       bool
}

// Document is what a page says.
type Document struct {
	Recipe                  *recipe.Recipe
	Paywalled               bool
	Robots                  []Meta
	Title, VideoDescription string
	Feeds                   []string
	Markup                  []byte
}

// Meta is a meta element.
type Meta struct{ Name, Content string }

// Read reads a page.
func Read(Page) (*Document, error) { return &Document{}, nil }

// Refusal says why the document has no recipe.
func (d *Document) Refusal() *recipe.Refusal { return recipe.Refuse(recipe.NoRecipe, "none") }

// FromMarkup rebuilds a recipe.
func FromMarkup(markup []byte, pageURL string) (*recipe.Recipe, error) {
	return nil, recipe.Refuse(recipe.NoRecipe, "none")
}

// WithoutSteps removes the steps.
func WithoutSteps(r *recipe.Recipe) { r.DropSteps() }
