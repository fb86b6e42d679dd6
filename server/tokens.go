package server

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"larder/budget"
)

const (
	tokenLifetime = time.Hour
	// A burst is a pantry typed with autocomplete; the steady rate is more than anyone taps.
	tokenBurst    = 60
	tokenInterval = 500 * time.Millisecond
)

func tokenPurpose(apiKey string) string {
	return fmt.Sprintf("user token %s", sha256.Sum256([]byte(apiKey)))
}

func (s *server) admitToken(token string) (user string, p *problem) {
	user, expires, genuine := s.apiKeys.open(token)
	if !genuine {
		return "", newProblem(http.StatusUnauthorized, "This route needs the header Authorization: Bearer with the API key or a user's token.")
	}
	if !time.Now().Before(expires) {
		return "", newProblem(http.StatusUnauthorized, "The token has expired. Get a new one from the app's back end.")
	}
	if wait := s.tokenUses.wait(user); wait > 0 {
		return "", tooMany("Too many requests for this user. Wait a moment.", wait)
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
	create := admitting.operation("create-token", "POST /v1/tokens", "Make a token for one person's phone")
	create.Description = "The token lasts an hour, or until the key that made it is retired. It works on the rest of /v1, for its own user only, at a limited rate."
	create.Security = []map[string][]string{{apiKeyScheme: {}}}
	route(s, create, func(ctx context.Context, in *struct{ Body tokenRequest }) (tokenAnswer, error) {
		if budget.PersonOf(ctx).Limited {
			return tokenAnswer{}, newProblem(http.StatusForbidden, "Only the API key can make tokens.")
		}
		user, err := actingUser(ctx, in.Body.User)
		if err != nil {
			return tokenAnswer{}, err
		}
		expires := time.Now().Add(tokenLifetime).Truncate(time.Second).UTC()
		return tokenAnswer{Token: s.apiKeys.sealOf(bearer(requestOf(ctx))).sign(user, expires), ExpiresAt: expires}, nil
	})
}
