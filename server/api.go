package server

import (
	"cmp"
	"context"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

// maxBodyBytes is the limit of a request's body, unless its route states another.
const maxBodyBytes = 256 << 10

// bodyTimeout is how long a request's body may take to arrive.
const bodyTimeout = time.Minute

// The security schemes of the OpenAPI document.
const (
	apiKeyScheme   = "apiKey"
	tokenScheme    = "userToken"
	adminKeyScheme = "adminKey"
)

func apiConfig() huma.Config {
	config := huma.DefaultConfig("Larder", "1")
	config.Info.Description = "Recipe suggestions, ingredient search and imports. Errors are RFC 9457 problems whose detail names the cause."
	// Huma's own docs page loads from a CDN, and its hooks add a $schema field to every body.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshalWhole}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		apiKeyScheme:   {Type: "http", Scheme: "bearer", Description: "The API key. It stays on the app's back end."},
		tokenScheme:    {Type: "http", Scheme: "bearer", Description: "One person's short-lived token, from POST /v1/tokens."},
		adminKeyScheme: {Type: "http", Scheme: "bearer", Description: "The admin key."},
	}
	return config
}

// route registers an operation whose handler returns its JSON answer.
func route[In, Out any](s *server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	register(s, op, func(ctx context.Context, in *In) (*struct{ Body Out }, error) {
		answer, err := handle(ctx, in)
		return &struct{ Body Out }{answer}, err
	})
}

// register is route for an answer that is empty or a stream. An operation's path decides which key
// it needs, it takes only the parameters that it declares, and any error of its handler becomes a problem.
func register[In, Out any](s *server, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	switch {
	case op.Security != nil:
	case strings.HasPrefix(op.Path, apiPrefix):
		op.Security = []map[string][]string{{apiKeyScheme: {}}, {tokenScheme: {}}}
	case strings.HasPrefix(op.Path, adminPrefix):
		op.Security = []map[string][]string{{adminKeyScheme: {}}}
	}
	op.MaxBodyBytes = cmp.Or(op.MaxBodyBytes, maxBodyBytes)
	// Huma would allow a body only 5 s, which a phone on a poor network can need.
	op.BodyReadTimeout = bodyTimeout
	op.Middlewares = append(huma.Middlewares{refuseUnread}, op.Middlewares...)
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problemOf(err)
		}
		return out, nil
	})
}

// A section is a heading of the API's document.
type section string

const (
	cooking    section = "Recipes"
	importing  section = "Imports"
	admitting  section = "Tokens"
	publishing section = "Publishers"
	following  section = "Feeds"
	reviewing  section = "Review"
	operating  section = "Operations"
)

// operation describes a route of the section. pattern is a method and a path.
func (tag section) operation(id, pattern, summary string, errors ...int) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{OperationID: id, Method: method, Path: path, Tags: []string{string(tag)}, Summary: summary, Errors: errors}
}

// ByID is the input of a route whose path has an id. Huma reads only an exported embedded type.
type ByID struct {
	ID string `path:"id" maxLength:"100" doc:"The id that an earlier answer gave."`
}

// noInput is for an operation without parameters.
func noInput[Out any](handle func(context.Context) (Out, error)) func(context.Context, *struct{}) (Out, error) {
	return func(ctx context.Context, _ *struct{}) (Out, error) { return handle(ctx) }
}

type requestKey struct{}

// requestOf gives an operation's handler what its input cannot tell, such as the host, or that a parameter is empty and not absent.
func requestOf(ctx context.Context) *gin.Context { return ctx.Value(requestKey{}).(*gin.Context) }

// content describes a body that a handler writes itself.
func content[T any](s *server) *huma.MediaType {
	return &huma.MediaType{Schema: s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")}
}
