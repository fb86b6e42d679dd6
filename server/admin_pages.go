package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/gin-gonic/gin"

	"larder/cache"
	"larder/internal/publisher"
)

const (
	adminHome      = "/admin"
	optOutsPath    = adminHome + "/opt-outs"
	reviewsPerPage = 25
)

func (p *htmlPages) adminPageRoutes() {
	sessions := newAdminSessions(p)
	open := p.router.Group(adminHome, sessions.readOwnForm)
	open.POST("/sign-in", sessions.signIn)
	open.GET("/sign-in", func(c *gin.Context) { p.redirect(c, adminHome) })

	private := open.Group("", sessions.require)
	private.POST("/sign-out", sessions.signOut)
	private.GET("", p.queuePage)
	private.GET("/decided", p.decidedPage)
	private.GET("/removals/:id", func(c *gin.Context) { p.showReview(c, http.StatusOK, reviewView{}) })
	for verb, status := range verdicts {
		private.POST("/removals/:id/"+verb, p.decisionForm(status))
	}
	private.POST("/removals/:id/verify", p.lookForCodeForm)
	private.GET("/opt-outs", p.optOutsPage)
	private.POST("/opt-outs", p.optOutForm)
	private.POST("/opt-outs/lift", p.liftForm)
}

type queueView struct {
	Decided bool
	Reviews []publisher.Review
	Pager   pager
}

func (p *htmlPages) queuePage(c *gin.Context) { p.showQueue(c, queueView{}, p.Store.PendingRemovals) }

func (p *htmlPages) decidedPage(c *gin.Context) {
	p.showQueue(c, queueView{Decided: true}, p.Store.DecidedRemovals)
}

type removalsPage func(ctx context.Context, offset, limit int) (page []cache.Removal, total int, err error)

func (p *htmlPages) showQueue(c *gin.Context, view queueView, read removalsPage) {
	ctx := c.Request.Context()
	// The total comes first, since it decides which page is the nearest to the one asked for.
	requests, total, err := read(ctx, 0, 0)
	if err == nil {
		at, offset := pagerOf(c, p.base+c.FullPath(), total, reviewsPerPage)
		view.Pager = at
		requests, _, err = read(ctx, offset, reviewsPerPage)
	}
	if err == nil {
		view.Reviews, err = p.Publishers.Reviews(ctx, requests)
	}
	if err != nil {
		p.showError(c, err)
		return
	}
	showPage(p, c, http.StatusOK, "queue.html", view)
}

type reviewView struct {
	publisher.Review
	// The rest is the outcome of a form.
	Rereads            []publisher.Reread
	TypedNote, Refusal string
}

func (p *htmlPages) showReview(c *gin.Context, status int, view reviewView) {
	var err error
	if view.Review, err = p.Publishers.Review(c.Request.Context(), c.Param("id")); err != nil {
		p.showError(c, err)
		return
	}
	showPage(p, c, status, "review.html", view)
}

// formRefusal says why a reviewer's form was not taken.
func (p *htmlPages) formRefusal(c *gin.Context, err error) (status int, why string) {
	failure := p.pageProblem(c, err)
	if faults, ok := errors.AsType[publisher.Faults](err); ok {
		return failure.Status, faults[0].Message
	}
	return failure.Status, failure.Detail
}

func (p *htmlPages) decisionForm(verdict cache.RemovalStatus) gin.HandlerFunc {
	return func(c *gin.Context) {
		note := c.Request.PostForm.Get("note")
		review, err := p.Publishers.Decide(c.Request.Context(), c.Param("id"), verdict, note)
		if err != nil {
			status, why := p.formRefusal(c, err)
			p.showReview(c, status, reviewView{TypedNote: note, Refusal: why})
			return
		}
		p.redirect(c, adminHome+"/removals/"+review.ID)
	}
}

func (p *htmlPages) lookForCodeForm(c *gin.Context) {
	status, view := http.StatusOK, reviewView{}
	var err error
	if _, view.Rereads, err = p.Publishers.LookForCode(c.Request.Context(), c.Param("id")); err != nil {
		status, view.Refusal = p.formRefusal(c, err)
	}
	p.showReview(c, status, view)
}

type optOutsView struct {
	optOutsAnswer
	// Proposed is a site whose opt-out awaits confirmation, with what it would remove.
	Proposed                      *publisher.OptedOut
	TypedSite, TypedNote, Refusal string
}

// optOutsPage previews the opt-out of the query's site, if it has one.
func (p *htmlPages) optOutsPage(c *gin.Context) {
	typed, asked := c.GetQuery("site")
	if !asked {
		p.showOptOuts(c, optOutsView{}, nil)
		return
	}
	proposed, err := p.Publishers.PreviewOptOut(c.Request.Context(), typed)
	p.showOptOuts(c, optOutsView{Proposed: proposed, TypedSite: typed}, err)
}

// showOptOuts shows the page, with the cause of failure if that is not nil.
func (p *htmlPages) showOptOuts(c *gin.Context, view optOutsView, failure error) {
	status := http.StatusOK
	if failure != nil {
		status, view.Refusal = p.formRefusal(c, failure)
	}
	var err error
	if view.optOutsAnswer, err = p.listOptOuts(c.Request.Context()); err != nil {
		p.showError(c, err)
		return
	}
	slices.Reverse(view.Changes)
	showPage(p, c, status, "optouts.html", view)
}

func (p *htmlPages) optOutForm(c *gin.Context) {
	ctx, site, note := c.Request.Context(), c.Request.PostForm.Get("site"), c.Request.PostForm.Get("note")
	done, err := p.Publishers.OptOut(ctx, site, note)
	if err != nil {
		// Whatever stops the preview has also stopped the opt-out, and is shown.
		proposed, _ := p.Publishers.PreviewOptOut(ctx, site)
		p.showOptOuts(c, optOutsView{Proposed: proposed, TypedSite: site, TypedNote: note}, err)
		return
	}
	p.redirect(c, optOutsPath+"#"+url.PathEscape(done.Domain))
}

func (p *htmlPages) liftForm(c *gin.Context) {
	if err := p.Publishers.Lift(c.Request.Context(), c.Request.PostForm.Get("site")); err != nil {
		p.showOptOuts(c, optOutsView{}, err)
		return
	}
	p.redirect(c, optOutsPath)
}
