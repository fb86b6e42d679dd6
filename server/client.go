package server

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
)

//go:embed client
var clientFiles embed.FS

// clientPolicy admits pictures from anywhere, since a recipe's is loaded from its publisher. Trusted Types
// make the browser refuse to parse any string as markup. Their one policy gives the service worker's address.
const clientPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' https: http:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types worker"

const (
	indexFile  = "index.html"
	workerFile = "worker.js"
	// blankRelease stands in workerFile where the page's version and files go.
	blankRelease = `{ version: "", files: [""] }`
)

// clientRoutes serves the cook's screen at /app and the API's docs at /docs.
func (s *server) clientRoutes() {
	methods := []string{http.MethodGet, http.MethodHead}
	for page, files := range map[string]map[string][]byte{"app": s.appFiles(), "docs": embeddedFiles("docs")} {
		for name, body := range files {
			s.router.Match(methods, strings.TrimSuffix(path.Join("/", page, name), "/"+indexFile), clientFile(name, body))
		}
		// The router's own redirect would leave out the public URL's path.
		s.router.Match(methods, "/"+page+"/", func(c *gin.Context) {
			c.Header("Location", "../"+page)
			c.Status(http.StatusMovedPermanently)
		})
	}
}

// embeddedFiles returns a page's files by name. Embedded files cannot fail to be read.
func embeddedFiles(page string) map[string][]byte {
	files := map[string][]byte{}
	names, _ := fs.Glob(clientFiles, path.Join("client", page, "*"))
	for _, name := range names {
		files[path.Base(name)], _ = clientFiles.ReadFile(name)
	}
	return files
}

// appFiles tells the page whether this is the demo, and its service worker which files to keep.
func (s *server) appFiles() map[string][]byte {
	files := embeddedFiles("app")
	if s.Demo != nil {
		files[indexFile] = bytes.Replace(files[indexFile], []byte("<body>"), []byte("<body data-demo>"), 1)
	}
	var kept []string
	version := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		version.Write(files[name])
		if name != indexFile && name != workerFile {
			kept = append(kept, strconv.Quote(name))
		}
	}
	release := fmt.Appendf(nil, `{ version: "%.12x", files: [%s] }`, version.Sum(nil), strings.Join(kept, ", "))
	files[workerFile] = bytes.Replace(files[workerFile], []byte(blankRelease), release, 1)
	return files
}

func clientFile(name string, body []byte) gin.HandlerFunc {
	// Weak, since it also stands for the compressed file.
	etag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))
	return func(c *gin.Context) {
		c.Header("Content-Security-Policy", clientPolicy)
		if name == workerFile {
			// By default a worker serves only its own folder, and the page lies beside that.
			c.Header("Service-Worker-Allowed", "../app")
		}
		c.Header("Referrer-Policy", "strict-origin")
		c.Header("X-Robots-Tag", "noindex")
		c.Header("Cache-Control", "no-cache")
		c.Header("ETag", etag)
		http.ServeContent(c.Writer, c.Request, name, time.Time{}, bytes.NewReader(body))
	}
}
