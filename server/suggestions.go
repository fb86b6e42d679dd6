package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"larder/internal/kitchen/rank"
	"larder/internal/suggest"
)

const (
	eventStream = "text/event-stream"
	streamPath  = "/v1/suggestions/stream"
)

func acceptsStream(accept string) bool { return strings.Contains(strings.ToLower(accept), eventStream) }

type suggestionsRequest struct {
	Pantry     []string `json:"pantry,omitempty" maxItems:"500" doc:"What the person has, as typed."`
	UseFirst   []string `json:"use_first,omitempty" maxItems:"500" doc:"Foods to use up. They count as in the pantry."`
	Dishes     []string `json:"dishes,omitempty" maxItems:"6" doc:"Dishes by name, in place of those chosen for the pantry."`
	SkipDishes []string `json:"skip_dishes,omitempty" maxItems:"500" doc:"Dishes already shown, to get the next six. A recipe's id skips that recipe."`
	Seed       string   `json:"seed,omitempty" maxLength:"200" doc:"Any text, such as the date. Another seed gives other dinners of about the same merit."`
	Like       []string `json:"like,omitempty" maxItems:"50" doc:"Ids of recipes. Those like them come sooner. An id that is not held is passed over."`
	BudgetMS   int64    `json:"budget_ms,omitempty" minimum:"1" doc:"Answer sooner than the server's own budget."`
	rank.Filters
	WithSaved
}

type suggestionsInput struct {
	Accept string `header:"Accept" doc:"With text/event-stream the answer is that of POST /v1/suggestions/stream."`
	Body   suggestionsRequest
}

// streamEnd is the data of the done event.
type streamEnd struct {
	suggest.Summary
	Order []string `json:"order" doc:"The ids of the recipes that were sent, best first."`
}

func (s *server) suggestionRoutes() {
	whole := cooking.operation("suggest", "POST /v1/suggestions", "Suggest up to six recipes")
	whole.Description = "Ranks all copies by their real lines, and fetches within the budget while the answer could be better."
	whole.Responses = map[string]*huma.Response{"200": {
		Description: "The suggestions, best first.",
		Content:     map[string]*huma.MediaType{"application/json": content[suggest.Answer](s)},
	}}
	register(s, whole, s.suggest)

	// A route of its own, since a typed client would get two bodies of one route as a union.
	stream := cooking.operation("stream-suggestions", "POST "+streamPath, "Suggest, and send each recipe when it is ready")
	stream.Responses = map[string]*huma.Response{"200": {
		Description: "Server-sent events: a `suggestion` for each recipe, whose data is a Suggestion, then `done`, whose data is a StreamEnd.",
		Content: map[string]*huma.MediaType{eventStream: {Schema: &huma.Schema{OneOf: []*huma.Schema{
			content[suggest.Suggestion](s).Schema, content[streamEnd](s).Schema,
		}}}},
	}}
	register(s, stream, func(ctx context.Context, in *struct{ Body suggestionsRequest }) (*huma.StreamResponse, error) {
		return s.suggest(ctx, &suggestionsInput{Accept: eventStream, Body: in.Body})
	})
}

func (s *server) suggest(ctx context.Context, in *suggestionsInput) (*huma.StreamResponse, error) {
	body := in.Body
	if err := checkLists(&body); err != nil {
		return nil, err
	}
	body.Language = s.languageOr(body.Language)
	cook, err := rank.NewCook(body.Pantry, body.UseFirst, body.Filters)
	if err != nil {
		return nil, err
	}
	saved, err := s.savedFor(ctx, body.WithSaved)
	if err != nil {
		return nil, err
	}
	wish := suggest.Wish{
		Cook: cook, Dishes: body.Dishes, SkipDishes: body.SkipDishes, Seed: body.Seed, Like: body.Like, Saved: saved,
		Budget: time.Duration(min(body.BudgetMS, s.Budget.Milliseconds())) * time.Millisecond,
	}
	send := s.sendSuggestions
	if acceptsStream(in.Accept) {
		send = s.streamSuggestions
	}
	return &huma.StreamResponse{Body: func(huma.Context) { send(ctx, wish) }}, nil
}

func (s *server) sendSuggestions(ctx context.Context, wish suggest.Wish) {
	c := requestOf(ctx)
	s.Suggester.Suggest(ctx, wish, nil, func(answer suggest.Answer) {
		if lost := s.Store.DB.Current(); lost != nil && len(answer.Suggestions) == 0 {
			abort(c, s.problemOf(lost))
			return
		}
		for i := range answer.Suggestions {
			s.present(ctx, &answer.Suggestions[i])
		}
		body, err := json.Marshal(answer)
		if err != nil {
			abort(c, s.problemOf(err))
			return
		}
		// This states the length, so that the client need not wait for the page checks that follow the answer.
		c.Data(http.StatusOK, "application/json", append(body, '\n'))
	})
}

func (s *server) streamSuggestions(ctx context.Context, wish suggest.Wish) {
	c := requestOf(ctx)
	c.Header("Content-Type", eventStream)
	// Tells nginx not to hold the events back.
	c.Header("X-Accel-Buffering", "no")
	c.Writer.Flush()
	s.Suggester.Suggest(ctx, wish,
		func(suggestion suggest.Suggestion) {
			s.present(ctx, &suggestion)
			writeEvent(c.Writer, "suggestion", suggestion)
		},
		func(answer suggest.Answer) {
			end := streamEnd{Summary: answer.Summary, Order: []string{}}
			for _, suggestion := range answer.Suggestions {
				end.Order = append(end.Order, suggestion.Recipe.ID)
			}
			writeEvent(c.Writer, "done", end)
		})
}

func (s *server) present(ctx context.Context, suggestion *suggest.Suggestion) {
	s.Metrics.Suggested(suggestion.From)
	suggestion.Recipe = s.withThumbnail(ctx, suggestion.Recipe)
}

func writeEvent[T any](w gin.ResponseWriter, name string, data T) {
	// JSON escapes line breaks, so the data is always one line.
	if encoded, err := json.Marshal(data); err == nil {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", name, encoded)
		w.Flush()
	}
}
