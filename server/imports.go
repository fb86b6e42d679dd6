package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"larder/internal/importer"
	"larder/internal/kv"
)

// maxImportBytes has room for the largest page, escaped as JSON.
const maxImportBytes = 16 << 20

const importsPath = "/v1/imports"

type importRequest struct {
	User string `json:"user,omitempty" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	URL  string `json:"url" required:"false" doc:"The address as it was pasted or shared, with any text around it, up to 4,096 characters."`
	HTML string `json:"html,omitempty" doc:"The page as the person's phone loaded it, up to 10 MB. Then no request is sent."`
}

type ownerInput struct {
	User string `query:"user" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
}

type importListInput struct {
	User   string `query:"user" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	Q      string `query:"q" maxLength:"200" doc:"A name or ingredients."`
	Cursor string `query:"cursor" maxLength:"100" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20" doc:"The most items in the answer."`
}

type importInput struct {
	User string `query:"user" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	ID   string `path:"id" maxLength:"100" doc:"The id that an earlier answer gave."`
	Cooking
}

type importDeleteInput struct {
	User string `query:"user" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	ID   string `path:"id" maxLength:"100" doc:"The id that an earlier answer gave."`
}

func (in *ownerInput) named() string        { return in.User }
func (in *importListInput) named() string   { return in.User }
func (in *importInput) named() string       { return in.User }
func (in *importDeleteInput) named() string { return in.User }

// forUser gives a handler the user that the request acts for.
func forUser[In interface{ named() string }, Out any](handle func(context.Context, string, In) (*Out, error)) func(context.Context, In) (*Out, error) {
	return func(ctx context.Context, in In) (*Out, error) {
		user, err := actingUser(ctx, in.named())
		if err != nil {
			return nil, err
		}
		return handle(ctx, user, in)
	}
}

func (s *server) importRoutes() {
	tags := []string{"Imports"}
	route(s, huma.Operation{
		OperationID: "import", Method: http.MethodPost, Path: importsPath, Tags: tags,
		Summary:       "Save a recipe for one person",
		Description:   "Saving a URL again updates it. A video gives the recipes that its description links to. A 422 has a `reason`, and a `detail` to show.",
		DefaultStatus: http.StatusCreated, MaxBodyBytes: maxImportBytes,
	}, s.saveImport)
	route(s, huma.Operation{
		OperationID: "list-imports", Method: http.MethodGet, Path: "/v1/imports", Tags: tags,
		Summary: "List or search a person's recipes, newest first",
	}, forUser(func(ctx context.Context, user string, in *importListInput) (*reply[importer.List], error) {
		list, err := s.Importer.List(ctx, user, in.Q, in.Cursor, in.Limit)
		return &reply[importer.List]{list}, err
	}))
	route(s, huma.Operation{
		OperationID: "get-import", Method: http.MethodGet, Path: "/v1/imports/{id}", Tags: tags,
		Summary: "Read one of a person's recipes",
	}, forUser(s.getImport))
	route(s, huma.Operation{
		OperationID: "delete-import", Method: http.MethodDelete, Path: "/v1/imports/{id}", Tags: tags,
		Summary: "Delete one of a person's recipes",
	}, forUser(func(ctx context.Context, user string, in *importDeleteInput) (*struct{}, error) {
		return nil, s.Store.Imports.Delete(ctx, user, in.ID)
	}))
	route(s, huma.Operation{
		OperationID: "delete-imports", Method: http.MethodDelete, Path: "/v1/imports", Tags: tags,
		Summary: "Delete all of a person's recipes",
	}, forUser(func(ctx context.Context, user string, _ *ownerInput) (*struct{}, error) {
		return nil, s.Store.Imports.DeleteAll(ctx, user)
	}))
	// Else the router would send an empty id on to the route that deletes everything.
	s.router.DELETE("/v1/imports/", func(c *gin.Context) { abort(c, s.problemOf(kv.ErrNotFound)) })
}

func (s *server) saveImport(ctx context.Context, in *struct{ Body importRequest }) (*reply[importer.Result], error) {
	user, err := actingUser(ctx, in.Body.User)
	if err != nil {
		return nil, err
	}
	result, err := s.Importer.Import(ctx, user, in.Body.URL, in.Body.HTML)
	if err != nil {
		p := s.problemOf(err)
		p.Links = result.Links
		return nil, p
	}
	return &reply[importer.Result]{result}, nil
}

func (s *server) getImport(ctx context.Context, user string, in *importInput) (*reply[importer.Saved], error) {
	wanted, err := s.adjustment(&in.Cooking)
	if err != nil {
		return nil, err
	}
	saved, err := s.Importer.Get(ctx, user, in.ID)
	if err != nil {
		return nil, err
	}
	r, err := wanted.applyTo(&saved.Recipe)
	if err != nil {
		return nil, err
	}
	saved.Recipe = *r
	return &reply[importer.Saved]{saved}, nil
}
