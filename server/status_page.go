package server

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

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
		typed = typedForm(c.Request.PostForm, c.Request.PostForm["ticked"])
		request, err = send(c.Request.Context(), p.clientOf(c), c.Param("domain"), typed)
	}
	switch {
	case wantsJSON(c) && err != nil:
		abort(c, p.problemOf(err))
	case wantsJSON(c):
		c.JSON(http.StatusAccepted, p.receipt(c, request))
	case err != nil:
		p.showSiteAgain(c, siteView{Typed: typed, Unsent: true}, err)
	default:
		p.redirect(c, statusPath(request.Domain, request.ID))
	}
}

// typedForm reads the removal form, and adds these ticked pages to its list.
func typedForm(fields url.Values, ticked []string) publisher.Form {
	// What was typed comes before what was ticked, so that a fault's line number is the same when the form comes back.
	urls := slices.DeleteFunc(slices.Concat(fields["urls"], ticked), func(text string) bool { return text == "" })
	return publisher.Form{Email: fields.Get("email"), Message: fields.Get("message"), URLs: urls}
}

// justNow is long enough for the redirect that follows a recheck.
const justNow = 5 * time.Second

type statusView struct {
	publisher.Progress
	Link  string
	Check *recheckView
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
	view = statusView{Progress: progress, Link: p.statusURL(c, progress.Domain, progress.ID)}
	if progress.Rechecked != nil {
		view.Check = &recheckView{Rechecked: *progress.Rechecked, JustNow: time.Since(progress.Rechecked.At) < justNow}
	}
	return view, true
}

// statusRecheckForm is posted to the status page itself, so that the address bar keeps the request's link whatever happens.
func (p *htmlPages) statusRecheckForm(c *gin.Context) {
	view, ok := p.statusView(c)
	if !ok {
		return
	}
	check, err := p.recheck(c, view.Domain)
	if check == nil {
		failure := p.pageProblem(c, err)
		view.Refusal = failure.Detail
		showPage(p, c, failure.Status, "status.html", view)
		return
	}
	if check.JustNow {
		p.redirect(c, statusPath(view.Domain, view.ID))
		return
	}
	// The check may have ended only while this request waited for it.
	view, ok = p.statusView(c)
	if ok {
		view.Check = check
		showPage(p, c, http.StatusOK, "status.html", view)
	}
}

// recheckView is a recheck as a page tells of it.
type recheckView struct {
	publisher.Rechecked
	// Repeated says that this request came too soon after it to make another. Only otherwise can it be JustNow.
	JustNow, Repeated bool
}

// recheck returns the outcome of a new recheck or, if it is too soon for that, of the last. It may do so beside an error.
func (p *htmlPages) recheck(c *gin.Context, site string) (*recheckView, error) {
	began := time.Now()
	done, err := p.Publishers.Recheck(c.Request.Context(), p.clientOf(c), site)
	if err == nil {
		repeated := done.At.Before(began)
		return &recheckView{Rechecked: done, JustNow: !repeated, Repeated: repeated}, nil
	}
	if _, tooOften := errors.AsType[publisher.TooOften](err); tooOften {
		// A site that was no domain would have given another error.
		domain, _ := publisher.Domain(site)
		if last := p.Publishers.LastRecheck(domain); last != nil && last.Wait() > 0 {
			return &recheckView{Rechecked: *last, Repeated: true}, err
		}
	}
	return nil, err
}

// AnyRead reports whether a look for the code has read any robots.txt.
func (v reviewView) AnyRead() bool {
	return slices.ContainsFunc(v.Rereads, func(r publisher.Reread) bool { return r.Read })
}
