package server

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"html/template"
	"maps"
	"net/http"
	"path"

	"github.com/gin-gonic/gin"

	"larder/internal/recipe"
)

//go:embed pages/*.html
var pageFiles embed.FS

//go:embed pages/pages.css
var pageStyle string

// pagePolicy allows our one style sheet and forms that post to us: no script, and nothing from elsewhere.
var pagePolicy = func() string {
	sum := sha256.Sum256([]byte(pageStyle))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) +
		"'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
}()

// htmlPages serves the pages for publishers and reviewers.
type htmlPages struct {
	*server
	base      string
	templates map[string]*template.Template
}

func newHTMLPages(s *server) *htmlPages {
	p := &htmlPages{server: s, base: s.basePath(), templates: map[string]*template.Template{}}
	layout := template.Must(template.New("layout.html").Funcs(p.templateFuncs()).ParseFS(pageFiles, "pages/layout.html"))
	files, _ := pageFiles.ReadDir("pages")
	for _, file := range files {
		p.templates[file.Name()] = template.Must(template.Must(layout.Clone()).ParseFS(pageFiles, path.Join("pages", file.Name())))
	}
	return p
}

// pageFrame is what the layout is given.
type pageFrame[View any] struct {
	View      View
	Indexable bool
	// CSRF is set for a reviewer who is signed in.
	CSRF string
}

// showPage renders a whole page before sending any of it, so that a failure is a clean 500.
func showPage[View any](p *htmlPages, c *gin.Context, status int, file string, view View) {
	frame := pageFrame[View]{View: view, Indexable: file == botPageFile, CSRF: c.GetString(csrfKey)}
	var page bytes.Buffer
	if err := p.templates[file].Execute(&page, frame); err != nil {
		panic(err)
	}
	c.Header("Content-Security-Policy", pagePolicy)
	// A status page's address is its secret.
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "no-store")
	if !frame.Indexable {
		c.Header("X-Robots-Tag", "noindex, nofollow")
	}
	c.Data(status, "text/html; charset=utf-8", page.Bytes())
	c.Abort()
}

// pageProblem is problemOf for a page: it sets the headers, and keeps the cause of our own faults for the log.
func (p *htmlPages) pageProblem(c *gin.Context, err error) *problem {
	failure := p.problemOf(err)
	maps.Copy(c.Writer.Header(), failure.GetHeaders())
	if failure.Reason == recipe.Unavailable {
		failure.Detail = "Something went wrong on our side. Please try again in a moment."
	}
	return failure
}

func (p *htmlPages) showError(c *gin.Context, err error) {
	failure := p.pageProblem(c, err)
	showPage(p, c, failure.Status, "error.html", failure)
}

func (p *htmlPages) redirect(c *gin.Context, path string) {
	c.Redirect(http.StatusSeeOther, p.base+path)
	c.Abort()
}

// maxFormBytes is far past the limits of the fields, so that a long text comes back to be shortened.
const maxFormBytes = 1 << 20

// parseForm fills c.Request.PostForm.
func parseForm(c *gin.Context) error {
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxFormBytes)
	err := c.Request.ParseForm()
	if err == nil && c.ContentType() == gin.MIMEMultipartPOSTForm {
		err = c.Request.ParseMultipartForm(maxFormBytes)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return newProblem(http.StatusRequestEntityTooLarge, "The form is larger than %d MB. Go back and shorten it.", maxFormBytes>>20)
	}
	if err != nil {
		return newProblem(http.StatusBadRequest, "The form could not be read: %v.", err)
	}
	return nil
}
