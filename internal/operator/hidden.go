package operator

import (
	"context"
	"regexp"
	"strings"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/publisher"
	"larder/internal/weburl"
)

var recipeID = regexp.MustCompile(`^[0-9a-f]{24}$`)

// nameOf returns the recipe's id or the domain that was typed.
func nameOf(typed string) (name string, isRecipe bool, err error) {
	if id := strings.ToLower(strings.TrimSpace(typed)); recipeID.MatchString(id) {
		return id, true, nil
	}
	domain, err := publisher.Domain(typed)
	if err != nil {
		return "", false, publisher.FaultIn("name", "“%.80s” is neither a recipe's id nor one site's domain.", typed)
	}
	if namesPage(typed) {
		return "", false, publisher.FaultIn("name", "That is a page's address. Give its recipe's id, or the domain alone to hide the whole site.")
	}
	return domain, false, nil
}

// Hide stops a domain with its subdomains, or one shared copy, from being suggested, found or fetched.
// The error is publisher.Faults, kv.ErrNotFound for an id that is no copy's, or the store's.
func (c *Console) Hide(ctx context.Context, typed, note string) (cache.Hidden, error) {
	copies := c.Store.Copies
	name, isRecipe, err := nameOf(typed)
	if err == nil {
		note, err = publisher.Note(note)
	}
	if err == nil {
		err = c.Store.DB.CatchUp(ctx)
	}
	if err != nil {
		return cache.Hidden{}, err
	}
	if !isRecipe {
		return copies.Hide(ctx, cache.Hidden{Domain: name, Note: note})
	}
	entry := copies.Entry(name)
	if entry == nil {
		return cache.Hidden{}, kv.ErrNotFound
	}
	return copies.Hide(ctx, cache.Hidden{RecipeID: name, URL: entry.URL, Note: note})
}

// Unhide undoes Hide. The error is publisher.Faults, kv.ErrNotFound or the store's.
func (c *Console) Unhide(ctx context.Context, typed string) error {
	name, _, err := nameOf(typed)
	if err != nil {
		return err
	}
	return c.Store.Copies.Unhide(ctx, name)
}

// namesPage reports whether an address goes past a site's front page.
func namesPage(typed string) bool {
	u, err := weburl.Typed(typed)
	return err == nil && u.RequestURI() != "/"
}
