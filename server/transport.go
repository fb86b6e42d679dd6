package server

import (
	"compress/gzip"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/rs/cors"

	"larder/internal/web/botauth"
)

// preflightAge is the longest that Chromium keeps the answer to a preflight.
const preflightAge = 2 * time.Hour

// compressing gzips the answers of next for clients that ask. Other requests pay for one header lookup.
func compressing(next http.Handler) (http.Handler, error) {
	wrap, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))
	if err != nil {
		return nil, err
	}
	compressed := wrap(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Accept-Encoding") == "" || staysPlain(r) {
			next.ServeHTTP(w, r)
		} else {
			compressed(w, r)
		}
	}), nil
}

func staysPlain(r *http.Request) bool {
	switch path := r.URL.Path; {
	case path == streamPath, acceptsStream(r.Header.Get("Accept")):
		// Each event must leave at once.
		return true
	case path == botauth.DirectoryPath:
		// Its signature covers the bytes as they are sent.
		return true
	case strings.HasPrefix(path, adminPrefix):
		// A backup's length is how its reader knows that it is whole.
		return path == adminPrefix+"backup"
	default:
		// A reviewer's pages hold a CSRF token beside text from outside, so their compressed size could give it away.
		return strings.HasPrefix(path, adminHome)
	}
}

// sharingWith lets pages of these origins call the app's routes and read their document. The operator's routes are never shared.
func sharingWith(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next
	}
	shared := cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete},
		AllowedHeaders: []string{"Accept", "Authorization", "Content-Type"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         int(preflightAge.Seconds()),
	}).Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, apiPrefix) || strings.HasPrefix(r.URL.Path, "/openapi") {
			shared.ServeHTTP(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}
