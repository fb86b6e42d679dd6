// Package demo runs sample recipe publishers on loopback, with a search
// provider that knows their pages, so that the real server and gate can be
// tried offline.
package demo

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

const headerTimeout = 10 * time.Second

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// Publishers is the running set of sample sites. They share one listener and
// are told apart by the Host header, because macOS has no 127.0.0.2.
type Publishers struct {
	sites    []*site
	samples  []*sample
	requests requestLog
	server   *http.Server
}

// Start serves the sample sites on a free port of 127.0.0.1.
func Start() (*Publishers, error) {
	listener, err := net.Listen("tcp", netip.AddrPortFrom(loopback, 0).String())
	if err != nil {
		return nil, fmt.Errorf("start the sample publishers: %w", err)
	}
	p := &Publishers{sites: newSites(listener.Addr().(*net.TCPAddr).Port)}
	p.samples, err = loadSamples(p.sites)
	if err != nil {
		listener.Close()
		return nil, fmt.Errorf("load the sample recipes: %w", err)
	}
	p.server = &http.Server{Handler: http.HandlerFunc(p.serve), ReadHeaderTimeout: headerTimeout}
	go func() { _ = p.server.Serve(listener) }() // It returns when Close is called.
	return p, nil
}

// Close stops the sites and drops their connections.
func (p *Publishers) Close() error { return p.server.Close() }

// siteAt finds a site by host name, with or without a port, or returns nil.
func (p *Publishers) siteAt(host string) *site {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	host = strings.TrimSuffix(host, ".")
	for _, s := range p.sites {
		if strings.EqualFold(s.host(), host) {
			return s
		}
	}
	return nil
}

func (p *Publishers) serve(w http.ResponseWriter, r *http.Request) {
	s := p.siteAt(r.Host)
	if s == nil {
		http.Error(w, "No sample publisher has this host name.", http.StatusMisdirectedRequest)
		return
	}
	answer := s.answer(r)
	// Logged first, so that whoever holds the answer also finds it in the panel.
	if !isPictureLoad(r) {
		p.requests.add(s, r, answer.status)
	}
	w.Header().Set("Content-Type", answer.contentType)
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.body) // A client that has left needs no answer.
}

func isPictureLoad(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, picturePrefix) || r.URL.Path == "/favicon.ico"
}
