package browser

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// record holds what the tab has reported.
type record struct {
	mu               sync.Mutex
	errors, requests []string
}

func (r *record) add(event any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		r.requests = append(r.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		r.errors = append(r.errors, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			r.errors = append(r.errors, describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			r.errors = append(r.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

func describe(objects ...*runtime.RemoteObject) string {
	var parts []string
	for _, object := range objects {
		if object != nil {
			parts = append(parts, object.Description+string(object.Value))
		}
	}
	return strings.Join(parts, " ")
}

// Errors returns the console's errors so far: exceptions, failed loads, policy violations and console.error.
func (p *Page) Errors() []string {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return slices.Clone(p.log.errors)
}

// Requests returns the URL of every request so far, whether or not it was answered.
func (p *Page) Requests() []string {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return slices.Clone(p.log.requests)
}

// ExpectClean fails the test for a request that was meant to leave loopback, and
// for a console error that holds none of the expected texts, such as "status of 401".
func (p *Page) ExpectClean(expected ...string) {
	p.tb.Helper()
	for _, message := range p.Errors() {
		if !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(message, text) }) {
			p.tb.Errorf("console error: %s", message)
		}
	}
	for _, request := range p.Requests() {
		if !staysLocal(request) {
			p.tb.Errorf("a request left loopback: %s", request)
		}
	}
}

func staysLocal(request string) bool {
	if strings.HasPrefix(request, "data:") || strings.HasPrefix(request, "about:") {
		return true
	}
	parsed, err := url.Parse(request)
	if err != nil {
		return false
	}
	if address, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return address.IsLoopback()
	}
	return strings.HasSuffix("."+parsed.Hostname(), ".localhost")
}
