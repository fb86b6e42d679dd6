// Package food is the vocabulary: the foods, their names in each language, what
// satisfies them, what they weigh, and which diets and allergens they rule out.
package food

import (
	"embed"
	"sync"
)

//go:embed data
var dataFiles embed.FS

// Food is one entry of the vocabulary. Foods, and the slices of them that this
// package returns, are shared: do not change them.
type Food struct {
	ID   string
	Name string
	// Names holds Name and then the regional and other names.
	Names  []string
	Parent *Food
	Staple bool
	// Index is the food's position in All.
	Index int
	// RulesOut includes what the food inherits from its parents and sources.
	RulesOut Tags

	has      Content // passed on to its kinds
	mayHave  Content // true of the bare name only: "stock", but not "vegetable stock"
	Everyday bool    // the parent's bare name stands in for it
	Broad    bool    // an unknown word in front may make it a different food
	Flavored bool    // another food in front only flavours it
	// Produce marks what is sold as it grows. In another food's name, it says what that tastes of.
	Produce bool
	apart   bool // it does not satisfy its parent: canned tomatoes are not fresh ones

	MadeFrom, mayBeFrom, prepares    []*Food
	kinds, Versions, servesAs        []*Food
	satisfies, contains, substitutes []*Food
	brandsHold                       []*Food
}

// Is reports whether f is ancestor or a kind of it.
func (f *Food) Is(ancestor *Food) bool {
	for ; f != nil; f = f.Parent {
		if f == ancestor {
			return true
		}
	}
	return false
}

// Alone returns a list of only this food, without making one.
func (f *Food) Alone() []*Food { return f.contains[:1:1] }

// VersionWithout returns the listed version of the food that a promise such as
// "gluten-free" asks for, or else the food itself.
func (f *Food) VersionWithout(promised Content) *Food {
	for kind := f; kind != nil && promised != 0; kind = kind.Parent {
		for _, version := range kind.Versions {
			if leftOut := kind.Content() &^ version.Content(); leftOut != 0 && leftOut&^promised == 0 {
				return version
			}
		}
	}
	return f
}

// embedded is the vocabulary in the binary. A test holds its files valid.
var embedded = sync.OnceValue(func() *vocabulary { return must(loadVocabulary(dataFiles)) })

// All returns every food, in Index order.
func All() []*Food { return embedded().foods }

// ByID returns the food with that id, or nil.
func ByID(id string) *Food { return embedded().byID[id] }

// Named returns the food with exactly that name or id, whatever its case,
// number or accents, or nil.
func Named(name string) *Food { return English().Named(name) }

// Satisfies returns every wanted food that having this one satisfies: itself,
// its parents, its everyday kinds and what a cook prepares from it.
func Satisfies(have *Food) []*Food { return have.satisfies }

// Contains returns f, its ancestors and all that it is, or may well be, made from.
func Contains(f *Food) []*Food { return f.contains }

// Substitutes returns the foods that commonly stand in for a missing one, best first.
func Substitutes(missing *Food) []*Food { return missing.substitutes }

// Staples returns the foods that every kitchen is taken to have.
func Staples() []*Food { return embedded().staples }
