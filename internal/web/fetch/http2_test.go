package fetch_test

import (
	"compress/gzip"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"

	"larder/budget"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// getOverTLS starts a site, and fetches a page of it through a gate that trusts its certificate.
func getOverTLS(t *testing.T, site *httptest.Server) error {
	site.EnableHTTP2 = true
	site.StartTLS()
	t.Cleanup(site.Close)
	l := apptest.Start(t, testkit.NewWeb(t))
	g := fetch.New(fetch.Config{
		Store: l.Store,
		Turns: budget.NewTurns(l.Store.Coordination), Rulebook: fetch.NewRulebook(l.Agents), Sign: func(*http.Request) {}, Log: l.Log,
		Network: fetch.Network{Allow: []netip.Prefix{l.Settings.AllowNetwork[0].Prefix}}, RobotsMaxAge: time.Hour, MaxInFlight: 1,
	})
	g.Trust(site.Certificate())
	u, _ := url.Parse(site.URL + "/soup")
	response, err := g.Get(t.Context(), fetch.Request{Agent: l.Agents.Bot, URL: u})
	if err == nil && string(response.Body) != "HTTP/2.0 /soup" {
		t.Errorf("the body is %q", response.Body)
	}
	return err
}

func TestHTTP2IsOffered(t *testing.T) {
	err := getOverTLS(t, httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		defer packer.Close()
		fmt.Fprint(packer, r.Proto, " ", r.URL.Path)
	})))
	if err != nil {
		t.Error(err)
	}
}

// Go's own transport repeats a request after either of these.
func TestARequestThatHTTP2TurnsAwayIsNotRepeated(t *testing.T) {
	for name, turnAway := range map[string]func(*http2.Framer, uint32) error{
		"refused stream": func(f *http2.Framer, stream uint32) error {
			return f.WriteRSTStream(stream, http2.ErrCodeRefusedStream)
		},
		"go away": func(f *http2.Framer, _ uint32) error { return f.WriteGoAway(0, http2.ErrCodeNo, nil) },
	} {
		var requests atomic.Int32
		site := httptest.NewUnstartedServer(nil)
		site.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
			_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
			framer := http2.NewFramer(conn, conn)
			for err := framer.WriteSettings(); err == nil; {
				var frame http2.Frame
				if frame, err = framer.ReadFrame(); err == nil && frame.Header().Type == http2.FrameHeaders {
					requests.Add(1)
					err = turnAway(framer, frame.Header().StreamID)
				}
			}
		}}
		if err := getOverTLS(t, site); err == nil || requests.Load() != 1 {
			t.Errorf("%s: %d requests, %v", name, requests.Load(), err)
		}
	}
}
