package server

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/rank"
	"larder/internal/suggest"
)

type searchInput struct {
	Q           string   `query:"q" maxLength:"200" doc:"Words of the title, a dish by any of its names, or a course, cuisine or diet. The last word may be a beginning."`
	Ingredients []string `query:"ingredient,explode" maxItems:"500" doc:"Repeat it. A result uses at least one. Of up to three, those that use them all come first."`
	Pantry      []string `query:"pantry,explode" maxItems:"500" doc:"Repeat it. What the cook has: it decides have, missing and max_missing, and selects nothing."`
	rank.Filters
	// A query cannot fill the pointer of Filters.
	MaxMissing int    `query:"max_missing" minimum:"0" doc:"The most foods that may be missing."`
	MaxToBuy   int    `query:"max_to_buy" minimum:"0" doc:"The most foods that may have to be bought."`
	Sort       string `query:"sort" maxLength:"20" doc:"The order. The default is fit."`
	Limit      int    `query:"limit" minimum:"1" maximum:"100" default:"20" doc:"The most results on a page."`
	Cursor     string `query:"cursor" maxLength:"1000" doc:"The next_cursor of the page before."`
	Fetch      bool   `query:"fetch" default:"true" doc:"false answers from copies only."`
	FetchMore  bool   `query:"fetch_more" doc:"Searches dishes that were not searched yet, and gives the first page anew. See can_fetch_more."`

	ctx huma.Context
}

// Resolve keeps the request, to tell a parameter that is absent from one that is empty or 0.
func (in *searchInput) Resolve(ctx huma.Context) []error {
	in.ctx = ctx
	return nil
}

// completeFilters adds what only the query itself can tell.
func (in *searchInput) completeFilters(given url.Values) {
	for _, list := range listsOf(&in.Filters) {
		if *list != nil {
			*list = splitCommas(*list)
		}
	}
	if given.Get("max_missing") != "" {
		in.Filters.MaxMissing = &in.MaxMissing
	}
	if given.Get("max_to_buy") != "" {
		in.Filters.MaxToBuy = &in.MaxToBuy
	}
	if given.Has("staples") {
		in.Staples = splitCommas(given["staples"])
	}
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
	Prefix   string `query:"prefix" maxLength:"200" doc:"The start of any of a food's names."`
	Limit    int    `query:"limit" minimum:"1" maximum:"50" default:"10" doc:"The most items in the answer."`
	Language string `query:"language" maxLength:"35" doc:"That of the names, such as de. By default the server's."`
}

type foodsAnswer struct {
	Foods []pantry.Item `json:"foods" doc:"The foods that the prefix may mean, best first."`
}

func (s *server) searchRoutes() {
	route(s, huma.Operation{
		OperationID: "search", Method: http.MethodGet, Path: "/v1/search", Tags: []string{"Recipes"},
		Summary:     "Search by name, ingredients or filters",
		Description: "Copies answer first. When a first page has fewer than six, more are fetched within the budget.",
	}, s.search)
	route(s, huma.Operation{
		OperationID: "list-foods", Method: http.MethodGet, Path: "/v1/foods", Tags: []string{"Recipes"},
		Summary: "Complete a food's name",
	}, func(_ context.Context, in *foodsInput) (*reply[foodsAnswer], error) {
		reader, err := s.readerOf(in.Language)
		if err != nil {
			return nil, err
		}
		foods := []pantry.Item{}
		for _, completion := range reader.Complete(in.Prefix, in.Limit) {
			foods = append(foods, pantry.Item{ID: completion.ID, Name: completion.Name})
		}
		return &reply[foodsAnswer]{foodsAnswer{foods}}, nil
	})
}

func (s *server) search(ctx context.Context, in *searchInput) (*reply[suggest.Results], error) {
	address := in.ctx.URL()
	in.completeFilters(address.Query())
	if err := checkLists(in); err != nil {
		return nil, err
	}
	in.Language = s.languageOr(in.Language)
	cook, err := rank.NewSeeker(in.Pantry, in.Ingredients, in.Filters)
	if err != nil {
		return nil, err
	}
	results, err := s.Suggester.Search(ctx, suggest.Search{
		Query:       rank.Query{Text: in.Q, Cook: cook, Sort: in.Sort, Cursor: in.Cursor, Limit: in.Limit},
		Ingredients: in.Ingredients, Fetch: in.Fetch, FetchMore: in.FetchMore,
	})
	// Without the database, an empty answer would pass for "nothing found".
	if lost := s.Store.DB.Current(); lost != nil && len(results.Results) == 0 {
		return nil, lost
	}
	for i, match := range results.Results {
		results.Results[i].Recipe = s.withThumbnail(in.ctx, match.Recipe)
	}
	return &reply[suggest.Results]{results}, err
}
