package server

import (
	"context"

	"larder/budget"
	"larder/internal/kitchen/language"
)

type sessionAnswer struct {
	User      string   `json:"user,omitempty" doc:"The person whom the token is for. Absent for the API key."`
	BudgetMS  int64    `json:"budget_ms" doc:"The longest that a call waits for publishers. Give up on an answer a few seconds after that."`
	Language  string   `json:"language" doc:"The language of a cook who names none."`
	Languages []string `json:"languages" nullable:"false" doc:"The languages that a cook can choose."`
}

func (s *server) sessionRoutes() {
	get := admitting.operation("get-session", "GET /v1/session", "Check a key or token")
	get.Description = "Tells an app whose data to show, how long to wait for an answer, and which languages to offer."
	route(s, get, func(ctx context.Context, _ *struct{}) (sessionAnswer, error) {
		answer := sessionAnswer{BudgetMS: s.Budget.Milliseconds(), Language: s.languageOr(""), Languages: language.Codes()}
		if person := budget.PersonOf(ctx); person.Limited {
			answer.User = person.ID
		}
		return answer, nil
	})
}
