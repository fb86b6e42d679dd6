package server

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/gin-gonic/gin"
)

var (
	// pastedSite allows for a proxy that has merged the scheme's slashes.
	pastedSite = regexp.MustCompile(`(?i)^/publishers/(?:https?:?/+)?([^/]+)/`)
	// loggedLink is /bot with what follows it in a line of a server's log.
	loggedLink = regexp.MustCompile(`(?i)^/bot\b`)
)

// catchStrayLink helps a person whose link matches no route. Programs get the usual problem.
func (p *htmlPages) catchStrayLink(c *gin.Context) {
	if c.FullPath() != "" || c.Request.Method != http.MethodGet && c.Request.Method != http.MethodHead {
		return
	}
	path := c.Request.URL.Path
	switch site := pastedSite.FindStringSubmatch(path + "/"); {
	case site != nil:
		c.Writer.Header().Del("Allow")
		p.goToSite(c, site[1])
	case loggedLink.MatchString(path):
		p.redirect(c, "/bot")
	case c.Writer.Status() == http.StatusNotFound && strings.Contains(c.GetHeader("Accept"), gin.MIMEHTML):
		showPage(p, c, http.StatusNotFound, "find.html", findView{Faults: []string{"There is no page at this address. If you are looking for what we hold from your site, find it here."}})
	}
}
