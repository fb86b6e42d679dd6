// Package storetest opens and fills stores for tests.
package storetest

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/testkit"
)

// Place is where a store keeps its data: a folder or a database.
type Place struct{ Dir, URL string }

// Databases returns a maker of empty databases on one server.
func Databases(t *testing.T) func(*testing.T) Place {
	server := testkit.StartPostgres(t)
	return func(t *testing.T) Place { return Place{URL: server.NewDatabase(t)} }
}

// Contract holds tests, by name, that both engines must pass.
type Contract map[string]func(*testing.T, Place)

// Run gives each test an empty folder, and then an empty database.
func (c Contract) Run(t *testing.T) {
	t.Run("bbolt", func(t *testing.T) { c.runIn(t, func(t *testing.T) Place { return Place{Dir: t.TempDir()} }) })
	t.Run("PostgreSQL", func(t *testing.T) { c.runIn(t, Databases(t)) })
}

func (c Contract) runIn(t *testing.T, empty func(*testing.T) Place) {
	for name, test := range c {
		t.Run(name, func(t *testing.T) { test(t, empty(t)) })
	}
}

// File returns the path of a folder's bbolt file.
func (p Place) File() string { return filepath.Join(p.Dir, kv.FileName) }

// Open opens the store until the test ends.
func (p Place) Open(t testing.TB) *store.Store {
	t.Helper()
	s, err := p.With(t, Options("v1"))
	Check(t, err)
	return s
}

// With is Open with other options, or for a start that may be refused.
func (p Place) With(t testing.TB, options cache.Options) (s *store.Store, err error) {
	s, err = store.Open(t.Context(), p.Dir, p.URL, options)
	if err == nil {
		indexes.Store(s, options.Index)
		t.Cleanup(func() { indexes.Delete(s); _ = s.DB.Close() })
	}
	return s, err
}

// Options gives a store a TitleIndex, and a judge that reads a robots.txt of "forbid PREFIX" or "no steps".
func Options(vocabulary string) cache.Options {
	return cache.Options{Index: &TitleIndex{Vocabulary: vocabulary}, Judge: judgeByWords, Log: slog.New(slog.DiscardHandler)}
}

func judgeByWords(file *cache.Robots, _, path string) cache.Ruling {
	if prefix, ok := strings.CutPrefix(string(file.Body), "forbid "); ok && strings.HasPrefix(path, prefix) {
		return cache.Ruling{Refusal: recipe.Refuse(recipe.RobotsDisallowed, "No.")}
	}
	return cache.Ruling{NoSteps: string(file.Body) == "no steps"}
}

// indexes holds the index of each open store.
var indexes sync.Map

// TitleIndex is a cache.Index that knows no food.
type TitleIndex struct {
	Vocabulary string
	Profiles   sync.Map
}

// Version returns the Vocabulary.
func (x *TitleIndex) Version() string { return x.Vocabulary }

// Profile is the vocabulary and the title.
func (x *TitleIndex) Profile(r *recipe.Recipe) string { return x.Vocabulary + " " + r.Title }

// Annotate adds nothing.
func (x *TitleIndex) Annotate(*recipe.Recipe) {}

// Put keeps a profile.
func (x *TitleIndex) Put(id, profile string) { x.Profiles.Store(id, profile) }

// Remove drops a profile.
func (x *TitleIndex) Remove(ids ...string) {
	for _, id := range ids {
		x.Profiles.Delete(id)
	}
}

// ProfileIn returns what a store's TitleIndex has of a copy, or "".
func ProfileIn(s *store.Store, id string) string {
	index, _ := indexes.Load(s)
	profile, _ := index.(*TitleIndex).Profiles.Load(id)
	text, _ := profile.(string)
	return text
}

// Check ends the test at an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must passes on the value of a call that must succeed.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// Claimed returns the release of a claim that must be granted.
func Claimed(_ context.Context, release func(), err error) func() { return Must(release, err) }

// ReasonOf returns the reason of the refusal in err, or "".
func ReasonOf(err error) recipe.Reason {
	if refusal, ok := errors.AsType[*recipe.Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}
