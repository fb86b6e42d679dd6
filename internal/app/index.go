package app

import (
	"larder/internal/kitchen"
	"larder/internal/kitchen/rank"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

// foodIndex is the store's window on what Larder knows about food.
type foodIndex struct{ *rank.Index }

func (foodIndex) Version() string                 { return kitchen.Version() }
func (foodIndex) Profile(r *recipe.Recipe) string { return rank.Describe(r) }
func (foodIndex) Annotate(r *recipe.Recipe)       { scale.Annotate(r) }
