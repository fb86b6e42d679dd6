package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/operator"
)

const copiesPath = adminHome + "/copies"

// ByName names what is hidden.
type ByName struct {
	Name string `path:"name" maxLength:"300" doc:"A domain, which covers its subdomains, or a shared recipe's id."`
}

type hideInput struct {
	ByName
	Body *hiddenNote
}

type hiddenNote struct {
	Note string `json:"note,omitempty" maxLength:"2000" doc:"The reason, which only the operator sees."`
}

type hiddenAnswer struct {
	Hidden []cache.Hidden `json:"hidden" doc:"The latest first."`
}

type copiesInput struct {
	Q    string `query:"q" required:"true" maxLength:"2000" doc:"A recipe's id, a page's address, a domain, or words of a title."`
	Page int    `query:"page" minimum:"1" maximum:"1000000" default:"1" doc:"Each has 50 copies."`
}

func (s *server) hiddenRoutes() {
	route(s, operating.operation("look-up-copies", "GET /admin/v1/copies", "Look shared copies up"),
		func(_ context.Context, in *copiesInput) (operator.Copies, error) {
			return s.Operator.LookUp(in.Q, in.Page), nil
		})
	route(s, operating.operation("list-hidden", "GET /admin/v1/hidden", "List the hidden sites and recipes"),
		func(ctx context.Context, _ *struct{}) (hiddenAnswer, error) {
			hidden, err := s.Store.Copies.AllHidden(ctx)
			return hiddenAnswer{hidden}, err
		})
	hide := operating.operation("hide", "PUT /admin/v1/hidden/{name}", "Stop suggesting, finding and fetching a site or a recipe", http.StatusNotFound)
	hide.Description = "It is no opt-out: nothing is deleted, and people can still import its pages."
	route(s, hide, func(ctx context.Context, in *hideInput) (cache.Hidden, error) {
		return s.Operator.Hide(ctx, in.Name, cmp.Or(in.Body, &hiddenNote{}).Note)
	})
	register(s, operating.operation("unhide", "DELETE /admin/v1/hidden/{name}", "Show a hidden site or recipe again", http.StatusNotFound),
		func(ctx context.Context, in *ByName) (*struct{}, error) {
			return nil, s.Operator.Unhide(ctx, in.Name)
		})
}

type copiesView struct {
	Query string
	Found operator.Copies
	Pager pager
	// SiteHiddenBy is the domain under which the site that was looked up is hidden.
	SiteHiddenBy string
	Hidden       []hiddenRow
	Refusal      string
}

type hiddenRow struct {
	cache.Hidden
	Title string
}

func (p *htmlPages) copiesPage(c *gin.Context) { p.showCopies(c, http.StatusOK, "") }

func (p *htmlPages) showCopies(c *gin.Context, status int, refusal string) {
	hidden, err := p.Store.Copies.AllHidden(c.Request.Context())
	if err != nil {
		p.showError(c, err)
		return
	}
	view := copiesView{Query: strings.TrimSpace(c.Query("q")), Refusal: refusal}
	view.Found = p.Operator.LookUp(view.Query, 1)
	at, offset := pagerOf(c, p.base+copiesPath, view.Found.Total, operator.CopiesPerPage)
	view.Pager = at
	if offset > 0 {
		view.Found = p.Operator.LookUp(view.Query, at.Number)
	}
	if site := p.Store.Copies.HiddenSite(view.Found.Site); site != nil {
		view.SiteHiddenBy = site.Domain
	}
	for _, choice := range hidden {
		row := hiddenRow{Hidden: choice}
		if entry := p.Store.Copies.Entry(choice.RecipeID); entry != nil {
			row.Title = entry.Title
		}
		view.Hidden = append(view.Hidden, row)
	}
	showPage(p, c, status, "copies.html", view)
}

// hidingForm has a button named hide or show, whose value is a domain or id. It leads back to the same place in the same look-up.
func (p *htmlPages) hidingForm(c *gin.Context) {
	ctx, form := c.Request.Context(), c.Request.PostForm
	var err error
	if form.Has("hide") {
		_, err = p.Operator.Hide(ctx, form.Get("hide"), form.Get("note"))
	} else {
		err = p.Operator.Unhide(ctx, form.Get("show"))
	}
	// After a second tap there is nothing left to undo.
	if undone := form.Has("show") && errors.Is(err, kv.ErrNotFound); err != nil && !undone {
		status, why := p.formRefusal(c, err)
		p.showCopies(c, status, why)
		return
	}
	p.redirect(c, copiesPath+"?"+c.Request.URL.Query().Encode()+"#at-"+url.PathEscape(form.Get("hide")+form.Get("show")))
}
