package server

import (
	"context"
	"net/url"
	"reflect"
	"strings"

	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/query"
	"larder/internal/kitchen/rank"
	"larder/internal/suggest"
)

// Seeking holds the parameters that say what a search is for. Huma reads only an exported embedded type.
type Seeking struct {
	Q           string   `query:"q" maxLength:"200" doc:"What the person typed: title words, foods to use or leave out, diets, times and so on. The answer's understood says how it was read. The last word may be a beginning."`
	Literal     bool     `query:"literal" doc:"Take q as title words only."`
	Ingredients []string `query:"ingredient,explode" maxItems:"500" doc:"Repeat it. A result uses at least one, or a kind of it. Of up to three, those that use them all come first, and the others are marked near."`
	Pantry      []string `query:"pantry,explode" maxItems:"500" doc:"Repeat it. What the cook has: it decides have, missing and max_missing, and selects nothing."`
	rank.Filters
	// A query cannot fill the pointer of Filters.
	MaxMissing int `query:"max_missing" minimum:"0" doc:"The most foods that may be missing."`
	MaxToBuy   int `query:"max_to_buy" minimum:"0" doc:"The most foods that may have to be bought."`
	MaxCarbs   int `query:"max_carbs" minimum:"0" doc:"The most grams of carbohydrate in one serving, by the publisher's figures. A recipe that gives none fails."`
}

type searchInput struct {
	Seeking
	WithSaved
	Sort      string `query:"sort" maxLength:"20" doc:"The order. The default is fit."`
	Limit     int    `query:"limit" minimum:"1" maximum:"100" default:"20" doc:"The most results on a page."`
	Cursor    string `query:"cursor" maxLength:"1000" doc:"The next_cursor of the page before."`
	Fetch     bool   `query:"fetch" default:"true" doc:"false answers from copies only."`
	FetchMore bool   `query:"fetch_more" doc:"Goes on to search results and variants of the dish that were not tried yet, and gives the first page anew. It has no effect beside a cursor. See can_fetch_more."`
}

// completeFilters adds what only the query itself can tell.
func (in *Seeking) completeFilters(given url.Values) {
	for _, list := range listsOf(reflect.ValueOf(&in.Filters).Elem()) {
		if *list.entries != nil {
			*list.entries = splitCommas(*list.entries)
		}
	}
	if given.Get("max_missing") != "" {
		in.Filters.MaxMissing = &in.MaxMissing
	}
	if given.Get("max_to_buy") != "" {
		in.Filters.MaxToBuy = &in.MaxToBuy
	}
	if given.Get("max_carbs") != "" {
		in.Filters.MaxCarbs = &in.MaxCarbs
	}
	if given.Has("staples") {
		in.Staples = splitCommas(given["staples"])
	}
}

// splitCommas lets a list be repeated, joined with commas, or both.
func splitCommas(values []string) []string { return splitAtAny(strings.Join(values, ","), ",") }

type foodsInput struct {
	Prefix   string `query:"prefix" maxLength:"200" doc:"The start of any of a food's names."`
	Limit    int    `query:"limit" minimum:"1" maximum:"50" default:"10" doc:"The most items in the answer."`
	Language string `query:"language" maxLength:"35" doc:"That of the names, such as de. By default the server's."`
}

type foodsAnswer struct {
	Foods []pantry.Item `json:"foods" doc:"The foods that the prefix may mean, best first."`
}

func (s *server) searchRoutes() {
	search := cooking.operation("search", "GET /v1/search", "Search by name, ingredients or filters")
	search.Description = "Copies answer first. When a first page has fewer than six exact matches, more are fetched within the budget."
	route(s, search, s.search)

	route(s, cooking.operation("list-foods", "GET /v1/foods", "Complete a food's name"),
		func(_ context.Context, in *foodsInput) (foodsAnswer, error) {
			reader, err := s.readerOf(in.Language)
			if err != nil {
				return foodsAnswer{}, err
			}
			foods := []pantry.Item{}
			for _, completion := range reader.Complete(in.Prefix, in.Limit) {
				foods = append(foods, pantry.Item{ID: completion.ID, Name: completion.Name})
			}
			return foodsAnswer{foods}, nil
		})
}

// searchOf returns a search without its order and its page.
func (s *server) searchOf(ctx context.Context, in *Seeking) (query.Request, error) {
	in.completeFilters(requestOf(ctx).Request.URL.Query())
	in.Language = s.languageOr(in.Language)
	return query.Request{Text: in.Q, Literal: in.Literal, Ingredients: in.Ingredients, Pantry: in.Pantry, Filters: in.Filters}, checkLists(in)
}

func (s *server) search(ctx context.Context, in *searchInput) (suggest.Results, error) {
	request, err := s.searchOf(ctx, &in.Seeking)
	if err != nil {
		return suggest.Results{}, err
	}
	request.Sort, request.Cursor, request.Limit = in.Sort, in.Cursor, in.Limit
	q, understood, err := request.Prepare()
	if err != nil {
		return suggest.Results{}, err
	}
	saved, err := s.savedFor(ctx, in.WithSaved)
	if err != nil {
		return suggest.Results{}, err
	}
	results, err := s.Suggester.Search(ctx, suggest.Search{Query: q, Typed: in.Q, Saved: saved, Fetch: in.Fetch, FetchMore: in.FetchMore})
	results.Understood = understood
	// Without the database, an empty answer would pass for "nothing found".
	if lost := s.Store.DB.Current(); lost != nil && len(results.Results) == 0 {
		return suggest.Results{}, lost
	}
	for i, match := range results.Results {
		results.Results[i].Recipe = s.withThumbnail(ctx, match.Recipe)
	}
	return results, err
}
