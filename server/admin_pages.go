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
	"larder/internal/store/removals"
)

const (
	adminHome      = "/admin"
	optOutsPath    = adminHome + "/opt-outs"
	reviewsPerPage = 25
	barredPerPage  = 100
)

func (p *htmlPages) adminPageRoutes() {
	sessions := newAdminSessions(p)
	open := p.router.Group(adminHome, sessions.readOwnForm)
	open.POST("/sign-in", sessions.signIn)
	open.GET("/sign-in", func(c *gin.Context) { p.redirect(c, adminHome) })

	private := open.Group("", sessions.require)
	private.POST("/sign-out", sessions.signOut)
	private.GET("", p.queuePage)
	private.POST("/restore", p.restoreForm)
	private.GET("/decided", p.decidedPage)
	private.GET("/removals/:id", func(c *gin.Context) { p.showReview(c, http.StatusOK, c.Param("id"), reviewView{}) })
	for verb, status := range verdicts {
		private.POST("/removals/:id/"+verb, p.decisionForm(status))
	}
	private.POST("/removals/:id/verify", p.lookForCodeForm)
	private.GET("/overview", p.overviewPage)
	private.GET("/copies", p.copiesPage)
	private.POST("/copies", p.hidingForm)
	private.GET("/opt-outs", p.optOutsPage)
	private.POST("/opt-outs", p.optOutForm)
	private.POST("/opt-outs/lift", p.liftForm)
}

type queueView struct {
	Decided bool
	Restore restoreView
	Reviews []publisher.Review
	Pager   pager
}

func (p *htmlPages) queuePage(c *gin.Context) {
	p.showQueue(c, http.StatusOK, queueView{}, p.Store.Removals.Pending)
}

func (p *htmlPages) decidedPage(c *gin.Context) {
	p.showQueue(c, http.StatusOK, queueView{Decided: true}, p.Store.Removals.Decided)
}

type removalsPage func(ctx context.Context, offset, limit int) (page []removals.Request, total int, err error)

func (p *htmlPages) showQueue(c *gin.Context, status int, view queueView, read removalsPage) {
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
	view.Restore.restoreState = p.restoreState()
	showPage(p, c, status, "queue.html", view)
}

type reviewView struct {
	publisher.Review
	Pages []publisher.ListedPage
	// The rest is the outcome of a form.
	Rereads            []publisher.Reread
	TypedNote, Refusal string
}

func (p *htmlPages) showReview(c *gin.Context, status int, id string, view reviewView) {
	var err error
	view.Review, err = p.Publishers.Review(c.Request.Context(), id)
	if err == nil {
		view.Pages, err = p.Publishers.ListedPages(c.Request.Context(), id)
	}
	if err != nil {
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

// refuseDraft gives the posted form back, with the cause.
func (p *htmlPages) refuseDraft(c *gin.Context, err error) {
	status, why := p.formRefusal(c, err)
	p.showDraft(c, status, draftOf(c), why)
}

func (p *htmlPages) decisionForm(verdict removals.Status) gin.HandlerFunc {
	return func(c *gin.Context) {
		ctx, form := c.Request.Context(), draftOf(c)
		_, err := p.Publishers.Decide(ctx, form.Request, verdict, form.Note)
		if errors.Is(err, removals.ErrDecided) {
			if review, _ := p.Publishers.Review(ctx, form.Request); review.Repeats(verdict, form.Note) {
				err = nil
			}
		}
		if err != nil {
			p.refuseDraft(c, err)
			return
		}
		p.redirect(c, form.path())
	}
}

func (p *htmlPages) lookForCodeForm(c *gin.Context) {
	form := draftOf(c)
	_, rereads, err := p.Publishers.LookForCode(c.Request.Context(), form.Request)
	if err != nil {
		p.refuseDraft(c, err)
		return
	}
	p.showReview(c, http.StatusOK, form.Request, reviewView{Rereads: rereads, TypedNote: form.Note})
}

type optOutsView struct {
	optOutsAnswer
	// Pager places the barred pages.
	Pager pager
	// Proposed is a site whose opt-out awaits confirmation, with what it would remove.
	Proposed                      *publisher.OptedOut
	TypedSite, TypedNote, Refusal string
	// Again is the opt-out that was just asked for a second time.
	Again *cache.OptOut
}

// optOutsPage previews the opt-out of the query's site, if it has one.
func (p *htmlPages) optOutsPage(c *gin.Context) {
	status, view := http.StatusOK, optOutsView{Again: p.Store.Copies.OptOutOf(c.Query("again"))}
	if typed, asked := c.GetQuery("site"); asked {
		var err error
		view.Proposed, err = p.Publishers.PreviewOptOut(c.Request.Context(), typed)
		if err != nil {
			status, view.Refusal = p.formRefusal(c, err)
		}
		view.TypedSite = typed
	}
	p.showOptOuts(c, status, view)
}

func (p *htmlPages) showOptOuts(c *gin.Context, status int, view optOutsView) {
	var err error
	view.optOutsAnswer, err = p.listOptOuts(c.Request.Context())
	if err != nil {
		p.showError(c, err)
		return
	}
	slices.Reverse(view.Changes)
	at, offset := pagerOf(c, p.base+optOutsPath, len(view.BarredPages), barredPerPage)
	view.Pager, view.BarredPages = at, view.BarredPages[offset:at.Last]
	showPage(p, c, status, "optouts.html", view)
}

func (p *htmlPages) optOutForm(c *gin.Context) {
	form := draftOf(c)
	done, err := p.Publishers.OptOutOnce(c.Request.Context(), form.Site, form.Note)
	switch {
	case err != nil:
		p.refuseDraft(c, err)
	case done.Again:
		p.redirect(c, optOutsPath+"?again="+url.QueryEscape(done.Domain))
	default:
		p.redirect(c, optOutsPath+"#"+url.PathEscape(done.Domain))
	}
}

func (p *htmlPages) liftForm(c *gin.Context) {
	err := p.Publishers.Lift(c.Request.Context(), c.Request.PostForm.Get("site"))
	// After a second tap there is nothing left to lift, and the record shows how the site stands.
	if _, gone := errors.AsType[publisher.NotOptedOut](err); err != nil && !gone {
		status, why := p.formRefusal(c, err)
		p.showOptOuts(c, status, optOutsView{Refusal: why})
		return
	}
	p.redirect(c, optOutsPath+"#record")
}
