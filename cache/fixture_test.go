package cache

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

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
	profile, _ := s.index.(*titleIndex).profiles.Load(id)
	return profile
}

// judgeByWords reads a robots.txt of "forbid PREFIX" or "no steps".
func judgeByWords(file *Robots, _, path string) Ruling {
	if prefix, ok := strings.CutPrefix(string(file.Body), "forbid "); ok && strings.HasPrefix(path, prefix) {
		return Ruling{Refusal: recipe.Refuse(recipe.RobotsDisallowed, "No.")}
	}
	return Ruling{NoSteps: string(file.Body) == "no steps"}
}

func optionsOf(vocabulary string) Options {
	return Options{Index: &titleIndex{version: vocabulary}, Judge: judgeByWords, Log: slog.New(slog.DiscardHandler)}
}

// place is where a store keeps its data: a folder or a database.
type place struct{ dir, url string }

func (p place) try(t *testing.T, vocabulary string) (*Store, error) {
	if p.url != "" {
		return OpenPostgres(t.Context(), p.url, optionsOf(vocabulary))
	}
	return OpenBolt(t.Context(), p.dir, optionsOf(vocabulary))
}

func (p place) open(t *testing.T) *Store {
	t.Helper()
	s, err := p.try(t, "v1")
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// databases returns a maker of empty databases on one server.
func databases(t *testing.T) func(*testing.T) place {
	server := testkit.StartPostgres(t)
	return func(t *testing.T) place { return place{url: server.NewDatabase(t)} }
}

func check(t *testing.T, err error) {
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

func pageAt(t *testing.T, s *Store, url, title string) Page {
	t.Helper()
	if origin, _ := splitURL(url); s.Robots(origin) == nil {
		check(t, s.SaveRobots(t.Context(), origin, 404, nil, time.Now()))
	}
	return Page{URL: url, Agent: "bot", Since: s.Mark(), Content: Content{Recipe: recipeAt(url, title)}}
}

func keep(t *testing.T, s *Store, url, title string) *Entry {
	t.Helper()
	entry, err := s.Keep(t.Context(), pageAt(t, s, url, title))
	check(t, err)
	return entry
}
