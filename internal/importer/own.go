package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/parse/pasted"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/weburl"
)

// Words is a recipe that a person brings themselves, as Text or else as an Object. It costs no request.
type Words struct {
	Text string
	// Object is a schema.org Recipe, a list of them, or an Export.
	Object json.RawMessage
	// Link, unless empty, is the address to show, as it was pasted.
	Link string
	// Language is the one to assume for a Text that shows none.
	Language string
}

// Bring saves all the recipes that words hold, or none. overwrite lets one replace an edit.
func (i *Importer) Bring(ctx context.Context, user string, words Words, overwrite bool) (Result, error) {
	drafts, err := words.read(ctx)
	if err != nil {
		return Result{}, err
	}
	return i.save(ctx, user, overwrite, drafts)
}

// Edit replaces one of a user's recipes, or returns kv.ErrNotFound. It keeps its link unless words give another.
func (i *Importer) Edit(ctx context.Context, user, id string, words Words) (Saved, error) {
	drafts, err := words.read(ctx)
	if err != nil {
		return Saved{}, err
	}
	if len(drafts) > 1 {
		return Saved{}, recipe.Refuse(recipe.TooLarge, "An edit takes one recipe, and there are %d.", len(drafts))
	}
	record, err := i.config.Imports.Edit(ctx, user, id, func(held recipe.Recipe) recipe.Recipe {
		r := drafts[0].Recipe
		if words.Object == nil {
			keepWhatTextCannotSay(&r, &held)
		}
		if r.Source.URL == "" || unshared(held.Source.URL) == r.Source.URL {
			r.Source = recipe.Source{URL: held.Source.URL, Publisher: cmp.Or(r.Source.Publisher, held.Source.Publisher)}
		}
		return r
	})
	if err != nil {
		return Saved{}, err
	}
	return present(record), nil
}

func keepWhatTextCannotSay(r, held *recipe.Recipe) {
	r.Author, r.ImageURL, r.PublishedAt, r.Rating, r.CommentCount = held.Author, held.ImageURL, held.PublishedAt, held.Rating, held.CommentCount
	// The publisher's figures are untrue of other ingredients.
	if slices.EqualFunc(r.Ingredients, held.Ingredients, func(a, b recipe.Ingredient) bool { return a.Text == b.Text }) {
		r.Nutrition, r.Courses, r.Cuisines = held.Nutrition, held.Courses, held.Cuisines
	}
}

// read returns at least one draft.
func (w Words) read(ctx context.Context) (drafts []imports.Draft, err error) {
	link := ""
	if strings.TrimSpace(w.Link) != "" {
		address, err := findURL(w.Link)
		if err != nil {
			return nil, err
		}
		link = weburl.Unshared(address).String()
	}
	if w.Object == nil {
		drafts, err = fromText(w.Text, w.Language)
	} else {
		drafts, err = fromObjects(ctx, w.Object)
	}
	for n := range drafts {
		d := &drafts[n]
		own := d.Recipe.Source.URL
		if _, invalid := weburl.Parse(own); invalid != nil || !d.Exported {
			own = unshared(own)
		}
		d.Recipe.Source.URL = cmp.Or(link, own)
		d.Own = d.Own || own == "" || d.Recipe.Source.URL != own
	}
	return drafts, err
}

// unshared returns an address in its one spelling, or "" if it is none.
func unshared(address string) string {
	u, err := weburl.Parse(address)
	if err != nil {
		return ""
	}
	return weburl.Unshared(u).String()
}

// fromText hands the parts of a text to the reader of pages, so that both give the same recipe.
func fromText(text, language string) ([]imports.Draft, error) {
	parts, err := pasted.Read(text, language)
	if err != nil {
		return nil, err
	}
	r, err := fromMembers(parts)
	if err != nil {
		return nil, err
	}
	if len(r.Ingredients) == 0 {
		return nil, pasted.ErrNoIngredients
	}
	return []imports.Draft{{Import: imports.Import{Recipe: *r, Own: true}}}, nil
}

func fromObjects(ctx context.Context, data json.RawMessage) (drafts []imports.Draft, err error) {
	objects := recipesIn(data)
	if len(objects) > imports.MaxImports {
		return nil, recipe.Refuse(recipe.ListFull, "You can keep %d saved recipes, and sent %d.", imports.MaxImports, len(objects))
	}
	for n, object := range objects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		draft, err := fromObject(object)
		if err == nil && !draft.Removed {
			err = refuseEmpty(&draft.Recipe)
		}
		if err != nil {
			refusal := *recipe.AsRefusal(err)
			if len(objects) > 1 {
				refusal.Detail = fmt.Sprintf("Recipe %d of %d: %s", n+1, len(objects), refusal.Detail)
			}
			return nil, &refusal
		}
		drafts = append(drafts, draft)
	}
	return drafts, nil
}

// recipesIn returns the recipes of a list or a graph. A page's graph, whose one recipe may refer to the rest, stays whole.
func recipesIn(data json.RawMessage) []json.RawMessage {
	var graph struct {
		Nodes []json.RawMessage `json:"@graph"`
	}
	if json.Unmarshal(data, &graph.Nodes) != nil && json.Unmarshal(data, &graph) != nil {
		return []json.RawMessage{data}
	}
	recipes := slices.DeleteFunc(slices.Clone(graph.Nodes), func(node json.RawMessage) bool {
		var typed struct {
			Type json.RawMessage `json:"@type"`
		}
		return json.Unmarshal(node, &typed) == nil && typed.Type != nil && !strings.Contains(strings.ToLower(string(typed.Type)), "recipe")
	})
	if len(recipes) == 0 || len(recipes) == 1 && len(graph.Nodes) > 1 {
		return []json.RawMessage{data}
	}
	return recipes
}
