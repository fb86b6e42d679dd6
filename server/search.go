package server

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"larder/internal/food"
	"larder/internal/pantry"
	"larder/internal/suggest"
)

type searchInput struct {
	Q           string   `query:"q" maxLength:"200" doc:"Words of the title, or a dish by any of its names."`
	Ingredients []string `query:"ingredient,explode" maxItems:"500" doc:"Repeat it. A result uses at least one."`
	Diets       []string `query:"diets,explode" maxItems:"20" doc:"vegetarian, vegan, pescatarian"`
	Allergens   []string `query:"allergens,explode" maxItems:"20" doc:"gluten, dairy, egg, peanut, tree_nut, fish, shellfish, soy, sesame"`
	Exclude     []string `query:"exclude,explode" maxItems:"500" doc:"Foods that a recipe must not hold."`
	Staples     []string `query:"staples,explode" maxItems:"500" doc:"Replaces the default staples. Empty for none."`
	MaxMinutes  int      `query:"max_minutes" minimum:"1"`
	MaxMissing  int      `query:"max_missing" minimum:"0"`
	Limit       int      `query:"limit" minimum:"1" maximum:"100" default:"20"`
	Cursor      string   `query:"cursor" maxLength:"1000"`
	Fetch       bool     `query:"fetch" default:"true" doc:"false answers from copies only."`

	ctx huma.Context
}

// Resolve keeps the request, to tell a parameter that is absent from one that is empty or 0.
func (in *searchInput) Resolve(ctx huma.Context) []error {
	in.ctx = ctx
	return nil
}

func (in *searchInput) filters(given url.Values) pantry.Filters {
	filters := pantry.Filters{
		Diets: splitCommas(in.Diets), Allergens: splitCommas(in.Allergens), Exclude: splitCommas(in.Exclude), MaxMinutes: in.MaxMinutes,
	}
	if given.Get("max_missing") != "" {
		filters.MaxMissing = &in.MaxMissing
	}
	if given.Has("staples") {
		filters.Staples = splitCommas(given["staples"])
	}
	return filters
}

// splitCommas lets a list be repeated, joined with commas, or both.
func splitCommas(values []string) []string {
	all := []string{}
	for _, value := range values {
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item != "" {
				all = append(all, item)
			}
		}
	}
	return all
}

type foodsInput struct {
	Prefix string `query:"prefix" maxLength:"200" doc:"The start of any of a food's names."`
	Limit  int    `query:"limit" minimum:"1" maximum:"50" default:"10"`
}

type foodsAnswer struct {
	Foods []pantry.Item `json:"foods"`
}

func (s *server) searchRoutes() {
	route(s, huma.Operation{
		OperationID: "search", Method: http.MethodGet, Path: "/v1/search", Tags: []string{"Recipes"},
		Summary:     "Search by name, by ingredients or both",
		Description: "Copies answer first. When a first page has fewer than six, more are fetched within the budget.",
		// A misspelt filter must not pass as no filter.
		RejectUnknownQueryParameters: true,
	}, s.search)
	route(s, huma.Operation{
		OperationID: "list-foods", Method: http.MethodGet, Path: "/v1/foods", Tags: []string{"Recipes"},
		Summary: "Complete a food's name",
	}, func(_ context.Context, in *foodsInput) (*reply[foodsAnswer], error) {
		foods := []pantry.Item{}
		for _, completion := range food.Complete(in.Prefix, in.Limit) {
			foods = append(foods, pantry.Item{ID: completion.ID, Name: completion.Name})
		}
		return &reply[foodsAnswer]{foodsAnswer{foods}}, nil
	})
}

func (s *server) search(ctx context.Context, in *searchInput) (*reply[suggest.Results], error) {
	address := in.ctx.URL()
	filters := in.filters(address.Query())
	if err := checkEntries(map[string][]string{"ingredient": in.Ingredients, "exclude": filters.Exclude, "staples": filters.Staples}); err != nil {
		return nil, err
	}
	cook, err := pantry.NewCook(in.Ingredients, nil, filters)
	if err != nil {
		return nil, err
	}
	results, err := s.Suggester.Search(ctx, suggest.Search{
		Query:       pantry.Query{Text: in.Q, Cook: cook, Cursor: in.Cursor, Limit: in.Limit},
		Ingredients: in.Ingredients, Fetch: in.Fetch,
	})
	for i, match := range results.Results {
		results.Results[i].Recipe = s.withThumbnail(in.ctx, match.Recipe)
	}
	return &reply[suggest.Results]{results}, err
}
