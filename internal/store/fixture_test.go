package store

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
	"larder/internal/testkit"
)

const day = 24 * time.Hour

// indexes holds the index of each open store.
var indexes sync.Map

func indexOf(s *Store) *titleIndex {
	index, _ := indexes.Load(s)
	return index.(*titleIndex)
}

// titleIndex profiles a recipe by its title.
type titleIndex struct {
	version  string
	profiles sync.Map
}

func (x *titleIndex) Version() string                 { return x.version }
func (x *titleIndex) Profile(r *recipe.Recipe) string { return x.version + " " + r.Title }
func (x *titleIndex) Annotate(*recipe.Recipe)         {}
func (x *titleIndex) Put(id, profile string)          { x.profiles.Store(id, profile) }
func (x *titleIndex) Remove(id string)                { x.profiles.Delete(id) }

func profileIn(s *Store, id string) any {
	profile, _ := indexOf(s).profiles.Load(id)
	return profile
}

// judgeByWords reads a robots.txt of "forbid PREFIX" or "no steps".
func judgeByWords(file *cache.Robots, _, path string) cache.Ruling {
	if prefix, ok := strings.CutPrefix(string(file.Body), "forbid "); ok && strings.HasPrefix(path, prefix) {
		return cache.Ruling{Refusal: recipe.Refuse(recipe.RobotsDisallowed, "No.")}
	}
	return cache.Ruling{NoSteps: string(file.Body) == "no steps"}
}

func optionsOf(vocabulary string) Options {
	return Options{Index: &titleIndex{version: vocabulary}, Judge: judgeByWords, Log: slog.New(slog.DiscardHandler)}
}

// place is where a store keeps its data: a folder or a database.
type place struct{ dir, url string }

func (p place) try(t testing.TB, vocabulary string) (*Store, error) {
	return p.with(t, optionsOf(vocabulary))
}

func (p place) with(t testing.TB, options Options) (s *Store, err error) {
	if p.url != "" {
		s, err = OpenPostgres(t.Context(), p.url, options)
	} else {
		s, err = OpenBolt(t.Context(), p.dir, options)
	}
	if err == nil {
		indexes.Store(s, options.Index)
		t.Cleanup(func() { indexes.Delete(s); _ = s.DB.Close() })
	}
	return s, err
}

func (p place) open(t testing.TB) *Store {
	t.Helper()
	s, err := p.try(t, "v1")
	check(t, err)
	return s
}

// databases returns a maker of empty databases on one server.
func databases(t *testing.T) func(*testing.T) place {
	server := testkit.StartPostgres(t)
	return func(t *testing.T) place { return place{url: server.NewDatabase(t)} }
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// got passes on the value of a call that must succeed.
func got[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func reasonOf(err error) recipe.Reason {
	if refusal, ok := errors.AsType[*recipe.Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

func recipeAt(url, title string) recipe.Recipe {
	return recipe.Recipe{
		Card:        recipe.Card{Title: title, Source: recipe.Source{URL: url}, HasSteps: true},
		Ingredients: []recipe.Ingredient{{Text: "1 cup of " + title}},
		Steps:       []recipe.Step{{Text: "Stir the " + title}},
	}
}

func pageAt(t testing.TB, s *Store, url, title string) cache.Page {
	t.Helper()
	if origin, _ := sitekey.Split(url); s.Copies.Robots(origin) == nil {
		check(t, s.Copies.SaveRobots(t.Context(), origin, 404, nil, time.Now()))
	}
	return cache.Page{URL: url, Agent: "bot", Since: s.Copies.Mark(), Content: cache.Content{Recipe: recipeAt(url, title)}}
}

func keep(t testing.TB, s *Store, url, title string) *cache.Entry {
	t.Helper()
	entry, err := s.Copies.Keep(t.Context(), pageAt(t, s, url, title))
	check(t, err)
	return entry
}

func claimed(_ context.Context, release func(), err error) func() { return got(release, err) }

func keepAll(ctx context.Context, s *Store, pages ...cache.Page) error {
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
