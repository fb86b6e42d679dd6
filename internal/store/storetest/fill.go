package storetest

import (
	"context"
	"errors"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/imports"
	"larder/internal/store/sitekey"
)

// KeepAll keeps many pages in one transaction, which fills a store quickly.
func KeepAll(ctx context.Context, s *store.Store, pages ...cache.Page) error {
	locks := make([]string, len(pages))
	for i, page := range pages {
		locks[i] = sitekey.Lock(page.URL)
	}
	return s.DB.Update(ctx, kv.Under(locks...), func(tx *kv.Tx) error {
		for _, page := range pages {
			if _, err := s.Copies.KeepIn(tx, page); err != nil {
				return err
			}
		}
		return nil
	})
}

// RecipeAt returns a recipe whose one step is "Stir the " and its title.
func RecipeAt(url, title string) recipe.Recipe {
	return recipe.Recipe{
		Card:        recipe.Card{Title: title, Source: recipe.Source{URL: url}, HasSteps: true},
		Ingredients: []recipe.Ingredient{{Text: "1 cup of " + title}},
		Steps:       []recipe.Step{{Text: "Stir the " + title}},
	}
}

// PageAt returns a page that is ready to be kept: its site has a robots.txt.
func PageAt(t testing.TB, s *store.Store, url, title string) cache.Page {
	t.Helper()
	if origin, _ := sitekey.Split(url); s.Copies.Robots(origin) == nil {
		Check(t, s.Copies.SaveRobots(t.Context(), origin, 404, nil, time.Now()))
	}
	return cache.Page{URL: url, Agent: "bot", Since: s.Copies.Mark(), Content: cache.Content{Recipe: RecipeAt(url, title)}}
}

// Keep stores a copy.
func Keep(t testing.TB, s *store.Store, url, title string) *cache.Entry {
	t.Helper()
	entry, err := s.Copies.Keep(t.Context(), PageAt(t, s, url, title))
	Check(t, err)
	return entry
}

// Erase erases now, whether or not that is due.
func Erase(ctx context.Context, s *store.Store) error {
	return errors.Join(s.DB.Write(ctx, kv.Everything(), (*kv.Tx).EraseAtOnce), s.DB.EraseIfDue(ctx))
}

// SaveImports saves recipes for a user as if they came from their pages.
func SaveImports(ctx context.Context, into *imports.Store, user string, recipes ...recipe.Recipe) ([]imports.Import, error) {
	drafts := make([]imports.Draft, len(recipes))
	for i, r := range recipes {
		drafts[i].Recipe = r
	}
	return into.Save(ctx, user, false, drafts...)
}
