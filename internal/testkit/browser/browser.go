// Package browser drives headless Chromium for tests of the pages. Every method
// waits for its condition and fails the test when that does not come.
package browser

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is long because CI runs under the race detector on few cores.
const patience = 60 * time.Second

// Page is one tab.
type Page struct {
	tb  testing.TB
	ctx context.Context
	log *record
}

// Open returns a tab with a phone's viewport, whose cookies and storage are the test's own.
func Open(tb testing.TB) *Page {
	tb.Helper()
	return openTab(running(tb), tb, chromedp.WithNewBrowserContext())
}

// Tab opens another tab, with the same cookies and local storage.
func (p *Page) Tab() *Page {
	p.tb.Helper()
	return openTab(p.ctx, p.tb)
}

// Front makes this the tab on show. One behind another is slow to take clicks.
func (p *Page) Front() {
	p.tb.Helper()
	call(p, page.BringToFront, cdp.Empty{})
}

func openTab(parent context.Context, tb testing.TB, options ...chromedp.ContextOption) *Page {
	tb.Helper()
	log := &record{}
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithListener(log.add))...)
	tb.Cleanup(closeTab)
	// The first call opens the tab, which lives as long as that call's context.
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("opening a tab: %v", err)
	}
	p := &Page{tb: tb, ctx: ctx, log: log}
	p.Viewport(390, 844)
	p.Dark(false)
	return p
}

// BeforeEachLoad runs a script ahead of each page's own, from now on.
func (p *Page) BeforeEachLoad(script string) {
	p.tb.Helper()
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func try[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Run performs any chromedp action that Page has no method for.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.tb.Helper()
	value, err := try(p, action)
	if err != nil {
		p.tb.Fatalf("in the browser: %v", err)
	}
	return value
}

func call[Params, Result any](p *Page, command cdp.Command[Params, Result], params Params) (result Result) {
	p.tb.Helper()
	Run(p, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) (err error) {
		result, err = chromedp.Call(ctx, command, params)
		return err
	}))
	return result
}

// Eval returns the value of a JavaScript expression, or of its promise.
func Eval[T any](p *Page, expression string) T {
	p.tb.Helper()
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Go loads a page.
func (p *Page) Go(url string) {
	p.tb.Helper()
	Run(p, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.tb.Helper()
	Run(p, chromedp.Reload())
}

// Viewport sets the window's size in CSS pixels.
func (p *Page) Viewport(width, height int64) {
	p.tb.Helper()
	Run(p, chromedp.EmulateViewport(width, height))
}

// Dark sets the preferred colour scheme. Motion is always reduced, so that nothing moves under a click.
func (p *Page) Dark(dark bool) {
	p.tb.Helper()
	scheme := "light"
	if dark {
		scheme = "dark"
	}
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Offline cuts or restores the tab's network.
func (p *Page) Offline(offline bool) {
	p.tb.Helper()
	const unlimited = -1
	call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: offline, DownloadThroughput: unlimited, UploadThroughput: unlimited}},
	})
	call(p, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: offline, DownloadThroughput: unlimited, UploadThroughput: unlimited})
}
