package app

import (
	"larder/internal/kitchen"
	"larder/internal/kitchen/rank"
	"larder/internal/kitchen/scale"
	"larder/internal/operator"
	"larder/internal/recipe"
)

// foodIndex is the store's window on what Larder knows about food. It tells the census of each copy that comes, changes or goes.
type foodIndex struct {
	index  *rank.Index
	census *operator.Census
}

func (foodIndex) Version() string                 { return kitchen.Version() }
func (foodIndex) Profile(r *recipe.Recipe) string { return rank.Describe(r) }
func (foodIndex) Annotate(r *recipe.Recipe)       { scale.Annotate(r) }

func (x foodIndex) Put(id, described string) {
	old := x.index.Profile(id)
	x.index.Put(id, described)
	x.census.Replace(old, x.index.Profile(id))
}

func (x foodIndex) Remove(ids ...string) {
	for _, id := range ids {
		x.census.Replace(x.index.Profile(id), nil)
	}
	x.index.Remove(ids...)
}
