package server

import (
	"context"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

// Cooking holds the query parameters that fit a recipe to one cook. Huma reads only an exported embedded type.
type Cooking struct {
	Servings int      `query:"servings" minimum:"1" maximum:"1000" doc:"Scales the amounts. Text, tin sizes and timers stay."`
	Scale    float64  `query:"scale" minimum:"0.05" maximum:"50" doc:"A factor, in place of servings: 0.5 halves the recipe."`
	Units    string   `query:"units" maxLength:"20" doc:"metric or us. Converts display."`
	Language string   `query:"language" maxLength:"35" doc:"The cook's language, such as de: that of pantry, staples and display. By default the server's."`
	Pantry   []string `query:"pantry,explode" maxItems:"500" doc:"What the cook has. Each line then says have. Repeat it, or join with commas."`
	Staples  []string `query:"staples,explode" maxItems:"500" doc:"Replaces the default staples. Empty for none."`
}

// adjustment is what Cooking asks for, checked.
type adjustment struct {
	size  scale.Size
	units scale.System
	// wording is nil when display stays in the recipe's language.
	wording *food.Reader
	// cook is nil when no pantry was given.
	cook *pantry.Stock
}

func (s *server) adjustment(ctx context.Context, c *Cooking) (a adjustment, err error) {
	a.size = scale.Size{Servings: c.Servings, Scale: c.Scale}
	if err := a.size.Check(); err != nil {
		return a, invalid("%v", err)
	}
	a.units, err = scale.ParseSystem(c.Units)
	if err != nil {
		return a, invalid("%v", err)
	}
	reader, err := s.readerOf(c.Language)
	if err != nil {
		return a, err
	}
	// English that nobody asked for is no reason to reword a German page.
	if c.Language != "" || reader != food.English() {
		a.wording = reader
	}
	given := requestOf(ctx).Request.URL.Query()
	if !given.Has("pantry") {
		return a, nil
	}
	c.Pantry, c.Staples = splitCommas(given["pantry"]), nil
	if given.Has("staples") {
		c.Staples = splitCommas(given["staples"])
	}
	if err := checkLists(c); err != nil {
		return a, err
	}
	a.cook = pantry.NewStock(reader, pantry.Typed{Have: c.Pantry, Staples: c.Staples})
	return a, nil
}

// applyTo returns an adjusted copy of a recipe, which may be a shared one.
func (a adjustment) applyTo(r *recipe.Recipe) (*recipe.Recipe, error) {
	adjusted, err := scale.Adjust(r, a.size, a.units, a.wording)
	if err != nil {
		return nil, invalid("%v", err)
	}
	if a.cook != nil {
		for i, line := range parse.Of(adjusted).Lines {
			if !line.Heading {
				adjusted.Ingredients[i].Have = new(a.cook.Has(line))
			}
		}
	}
	return adjusted, nil
}
