package server

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/gin-gonic/gin"
)

//go:embed client
var clientFiles embed.FS

// clientPolicy admits pictures from anywhere, since a recipe's is loaded from its
// publisher. Trusted Types make the browser refuse to parse any string as markup.
const clientPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' https: http:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// clientRoutes serves the cook's screen at /app and the API's docs at /docs.
func (s *server) clientRoutes() {
	for _, page := range []string{"app", "docs"} {
		// Embedded files cannot fail to be read.
		names, _ := fs.Glob(clientFiles, path.Join("client", page, "*"))
		for _, name := range names {
			body, _ := clientFiles.ReadFile(name)
			route := path.Join("/", page, path.Base(name))
			if path.Base(name) == "index.html" {
				route = "/" + page
				if s.Demo != nil {
					body = bytes.Replace(body, []byte("<body>"), []byte("<body data-demo>"), 1)
				}
			}
			s.router.Match([]string{http.MethodGet, http.MethodHead}, route, clientFile(name, body))
		}
	}
}

func clientFile(name string, body []byte) gin.HandlerFunc {
	// Weak, since it also stands for the compressed file.
	etag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))
	return func(c *gin.Context) {
		c.Header("Content-Security-Policy", clientPolicy)
		c.Header("Referrer-Policy", "strict-origin")
		c.Header("X-Robots-Tag", "noindex")
		c.Header("Cache-Control", "no-cache")
		c.Header("ETag", etag)
		http.ServeContent(c.Writer, c.Request, name, time.Time{}, bytes.NewReader(body))
	}
}
