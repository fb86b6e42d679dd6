package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"larder/internal/importer"
	"larder/internal/kv"
)

// maxImportBytes has room for the largest page, escaped as JSON.
const maxImportBytes = 16 << 20

const importsPath = "/v1/imports"

// OwnWords is a recipe that the person brings. Huma reads only an exported embedded type.
type OwnWords struct {
	Text     *string         `json:"text,omitempty" doc:"A recipe as it was pasted from a page, a message or notes, up to 100,000 characters."`
	Recipe   json.RawMessage `json:"recipe,omitempty" doc:"A schema.org Recipe object. To import, also a list of them or a whole export."`
	Language string          `json:"language,omitempty" maxLength:"35" doc:"The language to assume for a text that shows none. By default the server's."`
}

type importRequest struct {
	User string `json:"user,omitempty" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	URL  string `json:"url,omitempty" doc:"The address as it was pasted or shared, with any text around it, up to 4,096 characters. With text or recipe it is optional, and only the link to show."`
	HTML string `json:"html,omitempty" doc:"The page as the person's phone loaded it, up to 10 MB. Then no request is sent."`
	OwnWords
	Overwrite bool `json:"overwrite,omitempty" doc:"Replace the person's edit of this recipe, which is otherwise a 409."`
}

type saveInput struct{ Body importRequest }

func (in *saveInput) named() string { return in.Body.User }

type editRequest struct {
	User string `json:"user,omitempty" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
	URL  string `json:"url,omitempty" doc:"Another link to show, up to 4,096 characters."`
	OwnWords
}

// Owner names the person in a query. Huma reads only an exported embedded type.
type Owner struct {
	User string `query:"user" maxLength:"256" doc:"The app's own id for the person. With a token it may be left out."`
}

func (in *Owner) named() string { return in.User }

// OneImport names one of a person's imports.
type OneImport struct {
	Owner
	ByID
}

type editInput struct {
	OneImport
	Body editRequest
}

func (in *editInput) named() string { return cmp.Or(in.Body.User, in.User) }

type exportInput struct {
	Owner
	ID string `query:"id" maxLength:"100" doc:"Only this import, as an app needs it to offer an edit."`
}

type importListInput struct {
	Owner
	Seeking
	Cursor string `query:"cursor" maxLength:"100" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20" doc:"The most items in the answer."`
}

type importInput struct {
	OneImport
	Cooking
}

// forUser gives a handler the user that the request acts for.
func forUser[In interface{ named() string }, Out any](handle func(context.Context, string, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (none Out, err error) {
		user, err := actingUser(ctx, in.named())
		if err != nil {
			return none, err
		}
		return handle(ctx, user, in)
	}
}

func (s *server) importRoutes() {
	save := importing.operation("import", "POST /v1/imports", "Save a recipe for one person", http.StatusConflict)
	save.Description = "From `url`, `text` or `recipe`. Saving a URL again updates it, unless the person has edited it. A video gives the recipes that its description links to. A 422 has a `reason`, and a `detail` to show."
	save.DefaultStatus = http.StatusCreated
	save.MaxBodyBytes = maxImportBytes
	route(s, save, forUser(s.saveImport))

	list := importing.operation("list-imports", "GET /v1/imports", "List or search a person's recipes, newest first")
	list.Description = "`q` and the filters are read as by /v1/search. Only exact matches come, and `q`'s words may also be among the lines or in the publisher's name."
	route(s, list, forUser(s.listImports))

	route(s, importing.operation("get-import", "GET /v1/imports/{id}", "Read one of a person's recipes"), forUser(s.getImport))

	edit := importing.operation("edit-import", "PUT /v1/imports/{id}", "Edit one of a person's recipes")
	edit.Description = "`text` or `recipe` replaces it. It keeps its id, its place in the list and its link. A failed edit changes nothing."
	edit.MaxBodyBytes = maxImportBytes
	route(s, edit, forUser(s.editImport))

	export := importing.operation("export-imports", "GET /v1/imports/export", "Export a person's recipes as schema.org JSON-LD")
	export.Description = "`recipe` takes back the whole export, or any recipe of it, with nothing lost."
	route(s, export, forUser(func(ctx context.Context, user string, in *exportInput) (importer.Export, error) {
		return s.Importer.Export(ctx, user, in.ID)
	}))

	register(s, importing.operation("delete-import", "DELETE /v1/imports/{id}", "Delete one of a person's recipes"),
		forUser(func(ctx context.Context, user string, in *OneImport) (*struct{}, error) {
			return nil, s.Store.Imports.Delete(ctx, user, in.ID)
		}))
	register(s, importing.operation("delete-imports", "DELETE /v1/imports", "Delete all of a person's recipes"),
		forUser(func(ctx context.Context, user string, _ *Owner) (*struct{}, error) {
			return nil, s.Store.Imports.DeleteAll(ctx, user)
		}))
	// Else the router would send an empty id on to the route that deletes everything.
	s.router.DELETE("/v1/imports/", func(c *gin.Context) { abort(c, s.problemOf(kv.ErrNotFound)) })
}

func (s *server) saveImport(ctx context.Context, user string, in *saveInput) (importer.Result, error) {
	asked := in.Body
	words, brought, err := s.wordsOf(asked.OwnWords, asked.URL)
	var result importer.Result
	switch {
	case err != nil:
	case brought && asked.HTML != "":
		err = invalid("html: expected only one of html, text and recipe")
	case brought:
		result, err = s.Importer.Bring(ctx, user, words, asked.Overwrite)
	default:
		result, err = s.Importer.Import(ctx, user, asked.URL, asked.HTML, asked.Overwrite)
	}
	if err != nil {
		p := s.problemOf(err)
		p.Links = result.Links
		return importer.Result{}, p
	}
	return result, nil
}

func (s *server) editImport(ctx context.Context, user string, in *editInput) (importer.Saved, error) {
	words, brought, err := s.wordsOf(in.Body.OwnWords, in.Body.URL)
	switch {
	case err != nil:
		return importer.Saved{}, err
	case in.User != "" && in.User != user:
		return importer.Saved{}, invalid("user: the query and the body name different people")
	case !brought:
		return importer.Saved{}, invalid("text: expected text or recipe")
	}
	return s.Importer.Edit(ctx, user, in.ID, words)
}

// wordsOf returns what a request brings itself. Beside a link, an empty text is a form's unused field.
func (s *server) wordsOf(own OwnWords, link string) (words importer.Words, brought bool, err error) {
	reader, err := s.readerOf(own.Language)
	if err != nil {
		return words, false, err
	}
	words = importer.Words{Link: link, Language: reader.Code}
	if own.Text != nil {
		words.Text = *own.Text
	}
	hasText := strings.TrimSpace(words.Text) != ""
	switch {
	case own.Recipe == nil || string(own.Recipe) == "null":
		return words, hasText || own.Text != nil && link == "", nil
	case hasText:
		return words, false, invalid("text: expected only one of text and recipe")
	case own.Recipe[0] != '{' && own.Recipe[0] != '[':
		return words, false, invalid("recipe: expected a schema.org Recipe object. Send words as text")
	}
	words.Object = own.Recipe
	return words, true, nil
}

func (s *server) listImports(ctx context.Context, user string, in *importListInput) (importer.List, error) {
	request, err := s.searchOf(ctx, &in.Seeking)
	if err != nil {
		return importer.List{}, err
	}
	request.Cursor, request.Limit = in.Cursor, in.Limit
	return s.Importer.List(ctx, user, request)
}

func (s *server) getImport(ctx context.Context, user string, in *importInput) (importer.Saved, error) {
	wanted, err := s.adjustment(ctx, &in.Cooking)
	if err != nil {
		return importer.Saved{}, err
	}
	saved, err := s.Importer.Get(ctx, user, in.ID)
	if err != nil {
		return importer.Saved{}, err
	}
	r, err := wanted.applyTo(&saved.Recipe)
	if err != nil {
		return importer.Saved{}, err
	}
	saved.Recipe = *r
	return saved, nil
}
