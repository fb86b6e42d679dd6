package server

import (
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"larder/cache"
	"larder/internal/publisher"
	"larder/internal/recipe"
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
			refusal := recipe.Refuse(recipe.RateLimited, "Too many pages have been asked for from your address. Try again in a moment.")
			p.showError(c, refused(http.StatusTooManyRequests, refusal.For(wait)))
			c.Abort()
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
		p.redirect(c, sitePath(publisher.MainSite(domain)))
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
	Chart        requestChart
	RobotsMaxAge time.Duration
	// The rest is the outcome of a form.
	Rechecked *publisher.Rechecked
	Refusal   string
	Typed     publisher.Form
	Faults    publisher.Faults
}

func (p *htmlPages) sitePage(c *gin.Context) { p.showSite(c, http.StatusOK, siteView{}) }

func (p *htmlPages) showSite(c *gin.Context, status int, view siteView) {
	domain, ok := p.domainOrFind(c, c.Param("domain"))
	if !ok {
		return
	}
	var err error
	if view.Overview, err = p.Publishers.Overview(c.Request.Context(), domain); err != nil {
		p.showError(c, err)
		return
	}
	at, offset := pagerOf(c, p.base+sitePath(domain), view.Copies, copiesPerPage)
	view.Page, view.Pager = p.Publishers.Copies(domain, offset, copiesPerPage), at
	view.Chart, view.RobotsMaxAge = chartOf(view.Days), p.RobotsMaxAge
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

func (p *htmlPages) recheckForm(c *gin.Context) {
	done, err := p.Publishers.Recheck(c.Request.Context(), p.clientOf(c), c.Param("domain"))
	if err != nil {
		p.showSiteAgain(c, siteView{Rechecked: p.justRechecked(c.Param("domain"), err)}, err)
		return
	}
	p.showSite(c, http.StatusOK, siteView{Rechecked: &done})
}

type requestChart struct {
	Bars     []requestBar
	From, To time.Time
	Peak     int
}

type requestBar struct {
	publisher.Day
	bar
}

func chartOf(days []publisher.Day) requestChart {
	chart := requestChart{From: days[0].Date, To: days[len(days)-1].Date}
	for _, day := range days {
		chart.Peak = max(chart.Peak, day.Requests)
	}
	for i, day := range days {
		chart.Bars = append(chart.Bars, requestBar{day, barAt(i, len(days), day.Requests, chart.Peak)})
	}
	return chart
}
