package server

import (
	"context"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"larder/budget"
	"larder/internal/recipe"
)

// The paths that need a key.
const (
	apiPrefix   = "/v1/"
	demoPrefix  = "/demo/"
	adminPrefix = "/admin/v1/"
	metricsPath = "/metrics"
)

// guard goes by the path's prefix, so that no route can be added without its key.
func (s *server) guard(c *gin.Context) {
	var p *problem
	switch path := c.Request.URL.Path; {
	case strings.HasPrefix(path, apiPrefix), strings.HasPrefix(path, demoPrefix):
		p = s.admitCaller(c)
	case strings.HasPrefix(path, adminPrefix), path == metricsPath:
		if !s.adminKeys.has(bearer(c)) {
			p = newProblem(http.StatusUnauthorized, "This route needs the header Authorization: Bearer ADMIN_KEY.")
		}
	default:
		return
	}
	c.Header("Cache-Control", "no-store")
	if p != nil {
		if p.Status == http.StatusUnauthorized {
			c.Header("WWW-Authenticate", "Bearer")
		}
		abort(c, p)
		return
	}
	// These routes take nothing but JSON, whatever curl or fetch() call it by default.
	if c.Request.ContentLength != 0 {
		c.Request.Header.Set("Content-Type", "application/json")
	}
}

func bearer(c *gin.Context) string {
	scheme, credential, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(credential)
}

func (s *server) admitCaller(c *gin.Context) *problem {
	if credential := bearer(c); !s.apiKeys.has(credential) {
		user, p := s.admitToken(credential)
		if p != nil {
			return p
		}
		c.Request = c.Request.WithContext(budget.WithPerson(c.Request.Context(), budget.Person{ID: user, Limited: true}))
	}
	if err := s.Store.DB.Current(); err != nil && !s.repeatsADeletion(c.Request) {
		return refused(http.StatusServiceUnavailable, recipe.AsRefusal(err))
	}
	return nil
}

// actingUser returns the user that a request acts for: the one that it names,
// which a token's holder may leave out and cannot choose.
func actingUser(ctx context.Context, named string) (string, error) {
	person := budget.PersonOf(ctx)
	own, hasToken := person.ID, person.Limited
	switch {
	case hasToken && named != "" && named != own:
		return "", newProblem(http.StatusForbidden, "user: this token is for another user.")
	case hasToken:
		return own, nil
	case strings.TrimSpace(named) == "":
		return "", invalid("user: name the person, by the app's own id for them.")
	}
	return named, nil
}
