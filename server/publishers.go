package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"larder/internal/publisher"
	"larder/internal/store/removals"
)

func (s *server) publisherRoutes() {
	p := newHTMLPages(s)
	pageMethods := []string{http.MethodGet, http.MethodHead}
	s.router.Match(pageMethods, "/", func(c *gin.Context) { c.Redirect(http.StatusFound, p.base+"/bot") })
	s.router.Match(pageMethods, "/bot", p.botPage)
	s.router.Match(pageMethods, "/publishers", p.findSite)
	limited := p.limitViews()
	s.router.Match(pageMethods, "/publishers/:domain", limited, p.sitePage)
	s.router.Match(pageMethods, "/publishers/:domain/removals/:id", limited, p.statusPage)
	s.router.POST("/publishers/:domain/removals/:id", limited, p.statusRecheckForm)
	s.router.Use(p.catchStrayLink)

	removal := publishing.operation("request-removal", "POST /publishers/{domain}/removals", "Ask for a site or some of its pages to be removed", http.StatusTooManyRequests)
	removal.Description = "The request waits for a person. The same fields may come as an HTML form, which is answered with a redirect to the status page."
	removal.DefaultStatus = http.StatusAccepted
	removal.Middlewares = orPage(isForm, p.removalForm)
	route(s, removal, p.requestRemoval)

	recheck := publishing.operation("recheck-robots", "POST /publishers/{domain}/recheck", "Reread a site's robots.txt now, and withdraw what it forbids", http.StatusTooManyRequests)
	recheck.Description = "At most once a minute for a site. Without `Accept: application/json` the answer is a page."
	recheck.Middlewares = orPage(func(c *gin.Context) bool { return !wantsJSON(c) }, p.recheckForm)
	route(s, recheck, func(ctx context.Context, in *ByDomain) (publisher.Rechecked, error) {
		return s.Publishers.Recheck(ctx, s.clientOf(requestOf(ctx)), in.Domain)
	})

	s.adminRoutes()
	p.adminPageRoutes()
}

// ByDomain names a site.
type ByDomain struct {
	Domain string `path:"domain" maxLength:"2048" doc:"A host name, in any case and with or without www., or an IP address."`
}

type removalRequest struct {
	Email   string   `json:"email" doc:"Where the reviewer can reach the sender, in up to 254 characters."`
	Message string   `json:"message,omitempty" doc:"Up to 4,000 characters."`
	URLs    []string `json:"urls,omitempty" doc:"Up to 100 pages of the site. None means the whole site and its subdomains."`
}

type removalInput struct {
	ByDomain
	Body removalRequest
}

type removalReceipt struct {
	ID        string          `json:"id" doc:"Names the request. Keep it secret: whoever has it can see the decision."`
	Status    removals.Status `json:"status" enum:"pending" doc:"A new request always waits for a person."`
	StatusURL string          `json:"status_url" doc:"A page that shows the decision. Its address cannot be guessed."`
	HeldPages []string        `json:"held_pages,omitempty" doc:"The page of every shared copy that urls covers."`
	Code      string          `json:"code" doc:"May be put in a robots.txt comment, to show that the site is the sender's."`
}

func (p *htmlPages) requestRemoval(ctx context.Context, in *removalInput) (removalReceipt, error) {
	c := requestOf(ctx)
	request, err := p.Publishers.Request(ctx, p.clientOf(c), in.Domain, publisher.Form(in.Body))
	return p.receipt(c, request), err
}

func (p *htmlPages) receipt(c *gin.Context, request removals.Request) removalReceipt {
	return removalReceipt{
		ID: request.ID, Status: request.Status, StatusURL: p.statusURL(c, request.Domain, request.ID),
		HeldPages: p.Publishers.HeldPages(request), Code: request.Code,
	}
}

func (p *htmlPages) statusURL(c *gin.Context, domain, id string) string {
	return p.root(c) + statusPath(domain, id)
}

func sitePath(domain string) string { return "/publishers/" + url.PathEscape(domain) }

// orPage lets a page's handler answer some of a JSON operation's requests.
func orPage(when func(*gin.Context) bool, handle gin.HandlerFunc) huma.Middlewares {
	return huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if c := humagin.Unwrap(ctx); when(c) {
			handle(c)
		} else {
			next(ctx)
		}
	}}
}

func wantsJSON(c *gin.Context) bool { return strings.Contains(c.GetHeader("Accept"), gin.MIMEJSON) }

// isForm looks at the body too, since curl -d calls JSON a form. It labels all else as JSON.
func isForm(c *gin.Context) bool {
	body := bufio.NewReader(c.Request.Body)
	c.Request.Body = struct {
		io.Reader
		io.Closer
	}{body, c.Request.Body}
	start, _ := body.Peek(body.Size())
	if kind := c.ContentType(); kind == gin.MIMEMultipartPOSTForm || kind == gin.MIMEPOSTForm && !bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		return true
	}
	c.Request.Header.Set("Content-Type", gin.MIMEJSON)
	return false
}

// subscriberBits is the size of the IPv6 network that one customer gets.
const subscriberBits = 64

// clientOf names a client for the rate limits. They are stored, so the name gives no address away.
func (s *server) clientOf(c *gin.Context) string {
	client := c.ClientIP()
	if address, err := netip.ParseAddr(client); err == nil && address.Unmap().Is6() {
		client = netip.PrefixFrom(address, subscriberBits).Masked().String()
	}
	return hex.EncodeToString(newSeal(s.Secret, "client").mac(client)[:12])
}
