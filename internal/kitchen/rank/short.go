package rank

import (
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// Short returns the foods of which the cook says that they have under half of what an annotated recipe needs. It is never nil.
func (c *Cook) Short(r *recipe.Recipe) []pantry.Item {
	if !c.HasAmounts() {
		return []pantry.Item{}
	}
	tally := c.NewTally()
	for _, line := range parse.Of(r).Lines {
		if line.Optional || line.Heading {
			continue
		}
		for _, need := range line.Needs {
			tally.Take(need, 1)
		}
	}
	return tally.Short()
}
