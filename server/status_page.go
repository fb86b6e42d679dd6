package server

import (
	"errors"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"larder/internal/kv"
	"larder/internal/publisher"
	"larder/internal/store/removals"
)

func statusPath(domain, id string) string { return sitePath(domain) + "/removals/" + id }

func (p *htmlPages) removalForm(c *gin.Context) {
	var request removals.Request
	var typed publisher.Form
	send := p.Publishers.RequestOnce
	if wantsJSON(c) {
		send = p.Publishers.Request
	}
	err := parseForm(c)
	if err == nil {
		fields := c.Request.PostForm
		// What was typed comes before what was ticked, so that a fault's line number is the same when the form comes back.
		typed = publisher.Form{Email: fields.Get("email"), Message: fields.Get("message"), URLs: slices.Concat(fields["urls"], fields["ticked"])}
		typed.URLs = slices.DeleteFunc(typed.URLs, func(text string) bool { return text == "" })
		request, err = send(c.Request.Context(), p.clientOf(c), c.Param("domain"), typed)
	}
	switch {
	case wantsJSON(c) && err != nil:
		abort(c, p.problemOf(err))
	case wantsJSON(c):
		c.JSON(http.StatusAccepted, p.receipt(c, request))
	case err != nil:
		p.showSiteAgain(c, siteView{Typed: typed}, err)
	default:
		p.redirect(c, statusPath(request.Domain, request.ID))
	}
}

type statusView struct {
	publisher.Progress
	Link string
	// Refusal says why a recheck was not made.
	Refusal string
}

func (p *htmlPages) statusPage(c *gin.Context) {
	if view, ok := p.statusView(c); ok {
		showPage(p, c, http.StatusOK, "status.html", view)
	}
}

// statusView has answered with the cause unless it reports true.
func (p *htmlPages) statusView(c *gin.Context) (view statusView, ok bool) {
	progress, err := p.Publishers.Progress(c.Request.Context(), c.Param("domain"), c.Param("id"))
	if errors.Is(err, kv.ErrNotFound) {
		err = newProblem(http.StatusNotFound, "There is no request at this address. Check that the whole link was copied.")
	}
	if err != nil {
		p.showError(c, err)
		return view, false
	}
	return statusView{Progress: progress, Link: p.statusURL(c, progress.Domain, progress.ID)}, true
}

// statusRecheckForm is posted to the status page itself, so that the address bar keeps the request's link whatever happens.
func (p *htmlPages) statusRecheckForm(c *gin.Context) {
	view, ok := p.statusView(c)
	if !ok {
		return
	}
	if _, err := p.Publishers.Recheck(c.Request.Context(), p.clientOf(c), view.Domain); err != nil && p.justRechecked(view.Domain, err) == nil {
		failure := p.pageProblem(c, err)
		view.Refusal = failure.Detail
		showPage(p, c, failure.Status, "status.html", view)
		return
	}
	p.redirect(c, statusPath(view.Domain, view.ID))
}

// justRechecked returns the recheck that err says it is too soon after, as at a second tap, or nil.
func (p *htmlPages) justRechecked(site string, err error) *publisher.Rechecked {
	if _, tooOften := errors.AsType[publisher.TooOften](err); !tooOften {
		return nil
	}
	// A site that was no domain would have given another error.
	domain, _ := publisher.Domain(site)
	if last := p.Publishers.LastRecheck(domain); last != nil && last.Wait() > 0 {
		return last
	}
	return nil
}
