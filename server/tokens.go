package server

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"larder/budget"
	"larder/internal/recipe"
)

const (
	tokenLifetime = time.Hour
	// A burst is a pantry typed with autocomplete; the steady rate is more than anyone taps.
	tokenBurst    = 60
	tokenInterval = 500 * time.Millisecond
)

// tokens are signed with the API key that asked for them, so that retiring a key ends its tokens.
type tokens struct {
	seals   map[keyDigest]seal
	limiter *limiter
}

func newTokens(secret []byte, apiKeys keySet) *tokens {
	t := &tokens{map[keyDigest]seal{}, newLimiter(tokenInterval, tokenBurst)}
	for _, key := range apiKeys {
		t.seals[key] = newSeal(secret, "user token "+string(key[:]))
	}
	return t
}

func (t *tokens) sign(apiKey, user string, expires time.Time) string {
	return t.seals[digestOf(apiKey)].sign(user, expires)
}

func (t *tokens) open(token string) (user string, expires time.Time, genuine bool) {
	for _, seal := range t.seals {
		user, expires, genuine = seal.open(token)
		if genuine {
			break
		}
	}
	return user, expires, genuine
}

func (t *tokens) admit(token string) (user string, p *problem) {
	user, expires, genuine := t.open(token)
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

type tokenInput struct {
	Body tokenRequest

	apiKey string
}

// Resolve keeps the credential, which the guard has checked.
func (in *tokenInput) Resolve(ctx huma.Context) []error {
	in.apiKey = bearer(humagin.Unwrap(ctx))
	return nil
}

type tokenAnswer struct {
	Token     string    `json:"token" doc:"For the person's device to send as its bearer credential."`
	ExpiresAt time.Time `json:"expires_at" doc:"When to get another."`
}

func (s *server) tokenRoutes() {
	route(s, huma.Operation{
		OperationID: "create-token", Method: http.MethodPost, Path: "/v1/tokens", Tags: []string{"Tokens"},
		Summary:     "Make a token for one person's phone",
		Description: "The token lasts an hour, or until the key that made it is retired. It works on the rest of /v1, for its own user only, at a limited rate.",
		Security:    []map[string][]string{{apiKeyScheme: {}}},
	}, func(ctx context.Context, in *tokenInput) (*reply[tokenAnswer], error) {
		if budget.PersonOf(ctx).Limited {
			return nil, newProblem(http.StatusForbidden, "Only the API key can make tokens.")
		}
		user, err := actingUser(ctx, in.Body.User)
		if err != nil {
			return nil, err
		}
		expires := time.Now().Add(tokenLifetime).Truncate(time.Second).UTC()
		return &reply[tokenAnswer]{tokenAnswer{Token: s.keys.tokens.sign(in.apiKey, user, expires), ExpiresAt: expires}}, nil
	})
}
