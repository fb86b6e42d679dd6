package server

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/gin-gonic/gin"

	"larder/cache"
	"larder/internal/publisher"
	"larder/internal/weburl"
)

const (
	copiesPerPage = 25
	// One client may see this many site and status pages at once, and then one in each interval.
	pageViewBurst    = 120
	pageViewInterval = 500 * time.Millisecond
)

// limitViews stands before the public pages that read the store.
func (p *htmlPages) limitViews() gin.HandlerFunc {
	views := newLimiter(pageViewInterval, pageViewBurst)
	return func(c *gin.Context) {
		if wait := views.wait(p.clientOf(c)); wait > 0 {
			p.showError(c, tooMany("Too many pages have been asked for from your address. Try again in a moment.", wait))
		}
	}
}

type findView struct {
	Typed  string
	Faults []string
}

// findSite turns what was typed or pasted into the address of a site's page.
func (p *htmlPages) findSite(c *gin.Context) {
	if typed, asked := c.GetQuery("site"); asked {
		p.goToSite(c, typed)
	} else {
		showPage(p, c, http.StatusOK, "find.html", findView{})
	}
}

func (p *htmlPages) goToSite(c *gin.Context, typed string) {
	if domain, ok := p.domainOrFind(c, typed); ok {
		p.redirect(c, sitePath(weburl.MainSite(domain)))
	}
}

// domainOrFind answers with the search form and the cause when typed names no site.
func (p *htmlPages) domainOrFind(c *gin.Context, typed string) (domain string, ok bool) {
	domain, err := publisher.Domain(typed)
	if faults, wrong := errors.AsType[publisher.Faults](err); wrong {
		showPage(p, c, http.StatusUnprocessableEntity, "find.html", findView{Typed: typed, Faults: faults.Of("domain")})
	}
	return domain, err == nil
}

type siteView struct {
	publisher.Overview
	Page         []*cache.Entry
	Pager        pager
	Chart        chart
	RobotsMaxAge time.Duration
	// The rest is the outcome of a form.
	Rechecked *recheckView
	Refusal   string
	Typed     publisher.Form
	Faults    publisher.Faults
	// Ticked holds the ticked pages, by URL. Unsent says that the removal form was sent and not taken.
	Ticked map[string]bool
	Unsent bool
}

// tickedOffPage returns the ticked pages that have no box any more, as after a recheck has withdrawn them.
// They go into the form's list, since a form that lost them all would ask for the whole site.
func (v siteView) tickedOffPage() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.Ticked)), func(url string) bool {
		return slices.ContainsFunc(v.Page, func(entry *cache.Entry) bool { return entry.URL == url })
	})
}

func (p *htmlPages) sitePage(c *gin.Context) { p.showSite(c, http.StatusOK, siteView{}) }

func (p *htmlPages) showSite(c *gin.Context, status int, view siteView) {
	domain, ok := p.domainOrFind(c, c.Param("domain"))
	if !ok {
		return
	}
	var err error
	view.Overview, err = p.Publishers.Overview(c.Request.Context(), domain)
	if err != nil {
		p.showError(c, err)
		return
	}
	at, offset := pagerOf(c, p.base+sitePath(domain), view.Copies, copiesPerPage)
	view.Page, view.Pager = p.Store.Copies.PageOfEntries(domain, offset, copiesPerPage), at
	view.Typed.URLs = append(view.Typed.URLs, view.tickedOffPage()...)
	view.Chart = countChart("Requests", view.Days, func(d publisher.Day) (time.Time, int) { return d.Date, d.Requests })
	view.RobotsMaxAge = p.RobotsMaxAge
	showPage(p, c, status, "site.html", view)
}

// showSiteAgain keeps what was typed, and says why it was not taken.
func (p *htmlPages) showSiteAgain(c *gin.Context, view siteView, err error) {
	failure := p.pageProblem(c, err)
	if !errors.As(err, &view.Faults) && view.Rechecked == nil {
		view.Refusal = failure.Detail
	}
	p.showSite(c, failure.Status, view)
}

// recheckForm is sent the removal form as it stands, and gives it back unchanged.
func (p *htmlPages) recheckForm(c *gin.Context) {
	view := siteView{Ticked: map[string]bool{}}
	err := parseForm(c)
	if err == nil {
		view.Typed = typedForm(c.Request.PostForm, nil)
		for _, url := range c.Request.PostForm["ticked"] {
			view.Ticked[url] = true
		}
		view.Rechecked, err = p.recheck(c, c.Param("domain"))
	}
	if err != nil {
		p.showSiteAgain(c, view, err)
		return
	}
	p.showSite(c, http.StatusOK, view)
}
