package server

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"larder/budget"
	"larder/internal/kitchen/rank"
	"larder/internal/kitchen/scale"
	"larder/internal/kitchen/shopping"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
	"larder/revalidate"
)

type shoppingRequest struct {
	Recipes  []plannedRecipe `json:"recipes" minItems:"1" maxItems:"30" nullable:"false" doc:"Copies, and the user's own imports. An id that is given twice counts twice. A copy and an import of one page count once."`
	Pantry   []string        `json:"pantry,omitempty" maxItems:"500" doc:"What the cook has. It is left out, as the staples are."`
	Staples  []string        `json:"staples,omitempty" maxItems:"500" doc:"Replaces the default staples. Empty for none."`
	Units    string          `json:"units,omitempty" maxLength:"20" doc:"metric or us. Without it, a food keeps its lines' system, and metric where they differ."`
	Language string          `json:"language,omitempty" maxLength:"35" doc:"That of pantry, and of the list. By default the server's."`
	User     string          `json:"user,omitempty" maxLength:"256" doc:"Whose imports may be named. With a token it may be left out."`
}

type plannedRecipe struct {
	ID       string  `json:"id" minLength:"1" maxLength:"100" doc:"The id of a copy, or of one of the user's imports."`
	Servings int     `json:"servings,omitempty" minimum:"1" maximum:"1000" doc:"How many to cook for. By default the recipe's own number."`
	Scale    float64 `json:"scale,omitempty" minimum:"0.05" maximum:"50" doc:"A factor, in place of servings."`
}

type skippedRecipe struct {
	ID     string         `json:"id" doc:"The id, as it was sent."`
	Reason recipe.Reason  `json:"reason" doc:"Why it was withdrawn or is held back, or not_found."`
	Source *recipe.Source `json:"source,omitempty" doc:"Where to link to instead."`
}

type shoppingAnswer struct {
	Items   []shopping.Purchase `json:"items" doc:"By aisle, in the order of a walk through a shop."`
	Skipped []skippedRecipe     `json:"skipped" doc:"The recipes that are not in the list, each with the reason."`
}

func (s *server) shoppingRoutes() {
	list := cooking.operation("make-shopping-list", "POST /v1/shopping-list", "Make a shopping list")
	list.Description = "Merges what the recipes need and the pantry lacks, and rounds it up. Nothing is stored."
	route(s, list, s.makeShoppingList)
}

func (s *server) makeShoppingList(ctx context.Context, in *struct{ Body shoppingRequest }) (shoppingAnswer, error) {
	asked := in.Body
	if err := checkLists(&asked); err != nil {
		return shoppingAnswer{}, err
	}
	units, err := scale.ParseSystem(asked.Units)
	if err != nil {
		return shoppingAnswer{}, invalid("%v", err)
	}
	cook, err := rank.NewCook(asked.Pantry, nil, rank.Filters{Staples: asked.Staples, Language: s.languageOr(asked.Language)})
	if err != nil {
		return shoppingAnswer{}, err
	}
	user := ""
	if asked.User != "" || budget.PersonOf(ctx).Limited {
		user, err = actingUser(ctx, asked.User)
		if err != nil {
			return shoppingAnswer{}, err
		}
	}
	spend := budget.New(s.Budget, 0)
	s.readyAll(ctx, spend, asked.Recipes)
	list, answer := shopping.NewList(cook.Reader(), cook.Stock, units), shoppingAnswer{Skipped: []skippedRecipe{}}
	var served []string
	listedAs := map[string]string{} // the first id of each page
	for i, planned := range asked.Recipes {
		if err := ctx.Err(); err != nil {
			return shoppingAnswer{}, err
		}
		r, skipped, err := s.recipeToShopFor(ctx, user, planned.ID)
		switch {
		case err != nil:
			return shoppingAnswer{}, err
		case skipped == nil:
			served = append(served, planned.ID)
			if page := r.Source.URL; page != "" {
				first := cmp.Or(listedAs[sitekey.Loose(page)], r.ID)
				listedAs[sitekey.Loose(page)] = first
				if first != r.ID {
					list.SamePage(first, r.ID)
					continue
				}
			}
			if err := list.Add(r, scale.Size{Servings: planned.Servings, Scale: planned.Scale}); err != nil {
				return shoppingAnswer{}, invalid("recipes[%d]: %v", i, err)
			}
		case !slices.ContainsFunc(answer.Skipped, func(other skippedRecipe) bool { return other.ID == skipped.ID }):
			answer.Skipped = append(answer.Skipped, *skipped)
		}
	}
	answer.Items = list.Items()
	s.Revalidator.Served(spend, served...)
	return answer, nil
}

// readyAll rereads the copies' old robots.txt side by side, within one request's time.
func (s *server) readyAll(ctx context.Context, spend *budget.Request, recipes []plannedRecipe) {
	waiting, cancel := spend.Context(ctx)
	defer cancel()
	var group sync.WaitGroup
	for _, planned := range recipes {
		group.Go(func() { s.Revalidator.Ready(waiting, planned.ID) })
	}
	group.Wait()
}

// recipeToShopFor finds one of the user's imports or else a copy, or says why it is skipped.
func (s *server) recipeToShopFor(ctx context.Context, user, id string) (*recipe.Recipe, *skippedRecipe, error) {
	if user != "" {
		switch saved, err := s.Importer.Get(ctx, user, id); {
		case errors.Is(err, kv.ErrNotFound):
		case err != nil:
			return nil, nil, err
		case saved.Removed:
			return nil, &skippedRecipe{id, recipe.Removed, &saved.Source}, nil
		case len(saved.Ingredients) == 0:
			return nil, &skippedRecipe{id, recipe.Incomplete, &saved.Source}, nil
		default:
			return &saved.Recipe, nil, nil
		}
	}
	held, err := s.Revalidator.Recipe(ctx, id)
	if withheld, ok := errors.AsType[*revalidate.Withheld](err); ok {
		return nil, &skippedRecipe{id, withheld.Reason, &withheld.Source}, nil
	}
	if errors.Is(err, kv.ErrNotFound) {
		return nil, &skippedRecipe{ID: id, Reason: recipe.NotFound}, nil
	}
	return held, nil, err
}
