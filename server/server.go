// Package server is Larder's HTTP face: routes, keys, OpenAPI and pages. It holds no policy.
package server

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"larder/internal/apidoc"
	"larder/internal/feed"
	"larder/internal/importer"
	"larder/internal/metrics"
	"larder/internal/operator"
	"larder/internal/publisher"
	"larder/internal/store"
	"larder/internal/suggest"
	"larder/internal/web/botauth"
	"larder/internal/web/fetch"
	"larder/revalidate"
)

// Config is what the routes are served from.
type Config struct {
	Store       *store.Store
	Revalidator *revalidate.Revalidator
	Suggester   *suggest.Suggester
	Importer    *importer.Importer
	Feeds       *feed.Poller
	Publishers  *publisher.Service
	Operator    *operator.Console
	Signer      *botauth.Signer
	Metrics     *metrics.Metrics
	SigningKeys *botauth.Ring
	// Demo, when set, is served under /demo/ to API callers.
	Demo http.Handler

	// Language is that of a cook who names none.
	Language string

	APIKeys   []string
	AdminKeys []string
	// Secret signs people's tokens and the reviewer's session. Replicas share it.
	Secret         []byte
	TrustedProxies []netip.Prefix
	// CORSOrigins are those whose pages may call the app's routes.
	CORSOrigins []string

	// The rest is what the public pages state.
	Agents       fetch.Agents
	PublicURL    string
	Contact      string
	Budget       time.Duration
	RobotsMaxAge time.Duration
	PageMaxAge   time.Duration

	Log *slog.Logger
}

type server struct {
	Config
	router *gin.Engine
	api    huma.API

	apiKeys, adminKeys keyring
	tokenUses          *limiter
}

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns the handler of all routes.
func New(config Config) (http.Handler, error) {
	s := &server{
		Config: config, router: gin.New(), tokenUses: newLimiter(tokenInterval, tokenBurst),
		apiKeys: newKeyring(config.Secret, config.APIKeys, tokenPurpose), adminKeys: newKeyring(config.Secret, config.AdminKeys, sessionPurpose),
	}
	var proxies []string
	for _, prefix := range config.TrustedProxies {
		proxies = append(proxies, prefix.String())
	}
	if err := s.router.SetTrustedProxies(proxies); err != nil {
		return nil, err
	}
	s.router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	s.router.HandleMethodNotAllowed = true
	s.router.Use(s.observe, gin.CustomRecoveryWithWriter(io.Discard, s.recovered), s.guard, newUploads().admit)
	s.router.NoRoute(func(c *gin.Context) {
		abort(c, newProblem(http.StatusNotFound, "There is no such route. /docs lists them."))
	})
	s.router.NoMethod(func(c *gin.Context) {
		abort(c, newProblem(http.StatusMethodNotAllowed, "This route takes only %s.", c.Writer.Header().Get("Allow")))
	})
	s.api = humagin.New(s.router, apiConfig())

	s.suggestionRoutes()
	s.searchRoutes()
	s.listRoutes()
	s.pantryRoutes()
	s.recipeRoutes()
	s.tokenRoutes()
	s.sessionRoutes()
	s.importRoutes()
	s.feedRoutes()
	s.publisherRoutes()
	s.clientRoutes()
	s.signingRoutes()
	s.operationRoutes()
	if err := apidoc.Finish(s.api.OpenAPI(), s.basePath()); err != nil {
		return nil, err
	}
	return compressing(sharingWith(config.CORSOrigins, s.router))
}

// root is the address at which the caller reaches us.
func (s *server) root(c *gin.Context) string {
	if overTLS(c) {
		return cmp.Or(s.PublicURL, "https://"+c.Request.Host)
	}
	return cmp.Or(s.PublicURL, "http://"+c.Request.Host)
}

// overTLS reports whether the caller speaks https, to us or to a proxy. Another site's Origin says nothing of that.
func overTLS(c *gin.Context) bool {
	return c.Request.TLS != nil || c.GetHeader("X-Forwarded-Proto") == "https" || c.GetHeader("Origin") == "https://"+c.Request.Host
}

// basePath is the path of the public URL, under which a proxy may have put us.
func (s *server) basePath() string {
	public, err := url.Parse(s.PublicURL)
	if err != nil {
		return ""
	}
	return public.Path
}

// observe logs the route's pattern and never its path or query, which can hold secrets and what people typed.
func (s *server) observe(c *gin.Context) {
	began := time.Now()
	c.Header("X-Content-Type-Options", "nosniff")
	c.Next()
	route, status, took := c.FullPath(), c.Writer.Status(), time.Since(began)
	s.Metrics.Answered(route, status, took)
	level := slog.LevelInfo
	if status >= http.StatusInternalServerError {
		level = slog.LevelWarn
	}
	s.Log.LogAttrs(c.Request.Context(), level, "request", slog.String("method", c.Request.Method),
		slog.String("route", route), slog.Int("status", status), slog.Int64("ms", took.Milliseconds()))
}

func (s *server) recovered(c *gin.Context, cause any) {
	s.Log.Error("a request panicked", "route", c.FullPath(), "cause", cause, "stack", string(debug.Stack()))
	abort(c, newProblem(http.StatusInternalServerError, "Something went wrong on our side. The server's log has the cause."))
}
