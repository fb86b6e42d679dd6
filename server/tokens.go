package server

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"larder/budget"
	"larder/internal/recipe"
)

const (
	tokenLifetime = time.Hour
	// A burst is a pantry typed with autocomplete; the steady rate is more than anyone taps.
	tokenBurst    = 60
	tokenInterval = 500 * time.Millisecond
)

type tokens struct {
	seal    seal
	limiter *limiter
}

func newTokens(secret []byte) *tokens {
	return &tokens{newSeal(secret, "user token"), newLimiter(tokenInterval, tokenBurst)}
}

func (t *tokens) admit(token string) (user string, p *problem) {
	user, expires, genuine := t.seal.open(token)
	if !genuine {
		return "", newProblem(http.StatusUnauthorized, "This route needs the header Authorization: Bearer with the API key or a user's token.")
	}
	if !time.Now().Before(expires) {
		return "", newProblem(http.StatusUnauthorized, "The token has expired. Get a new one from the app's back end.")
	}
	if wait := t.limiter.wait(user); wait > 0 {
		return "", refused(http.StatusTooManyRequests, recipe.Refuse(recipe.RateLimited, "Too many requests for this user. Wait a moment.").For(wait))
	}
	return user, nil
}

type tokenRequest struct {
	User string `json:"user" maxLength:"256" doc:"The app's own opaque id for the person."`
}

type tokenAnswer struct {
	Token     string    `json:"token" doc:"For the person's device to send as its bearer credential."`
	ExpiresAt time.Time `json:"expires_at" doc:"When to get another."`
}

func (s *server) tokenRoutes() {
	route(s, huma.Operation{
		OperationID: "create-token", Method: http.MethodPost, Path: "/v1/tokens", Tags: []string{"Tokens"},
		Summary:     "Make a token for one person's phone",
		Description: "The token lasts an hour and works on the rest of /v1, for its own user only, at a limited rate.",
		Security:    []map[string][]string{{apiKeyScheme: {}}},
	}, func(ctx context.Context, in *struct{ Body tokenRequest }) (*reply[tokenAnswer], error) {
		if budget.PersonOf(ctx).Limited {
			return nil, newProblem(http.StatusForbidden, "Only the API key can make tokens.")
		}
		user, err := actingUser(ctx, in.Body.User)
		if err != nil {
			return nil, err
		}
		expires := time.Now().Add(tokenLifetime).Truncate(time.Second).UTC()
		return &reply[tokenAnswer]{tokenAnswer{Token: s.keys.tokens.seal.sign(user, expires), ExpiresAt: expires}}, nil
	})
}
