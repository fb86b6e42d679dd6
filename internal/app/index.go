package app

import (
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

// foodIndex is the store's window on what Larder knows about food.
type foodIndex struct{ *pantry.Index }

func (foodIndex) Version() string                 { return pantry.Version() }
func (foodIndex) Profile(r *recipe.Recipe) string { return pantry.Describe(r) }
func (foodIndex) Annotate(r *recipe.Recipe)       { scale.Annotate(r) }
