package browser

import (
	"context"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"larder/internal/testkit"
)

// loopbackOnly makes every other name fail before it is looked up.
const loopbackOnly = "MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

// process is the one Chromium of a test binary. It runs while anyone holds it.
var process struct {
	sync.Mutex
	holders int
	ctx     context.Context
	stop    func()
}

// Hold keeps Chromium running between tests, once one has started it, until release is called. It is for TestMain.
func Hold() (release func()) {
	process.Lock()
	defer process.Unlock()
	process.holders++
	return func() {
		process.Lock()
		defer process.Unlock()
		process.holders--
		if process.holders == 0 && process.ctx != nil {
			process.stop()
			process.ctx = nil
		}
	}
}

// running returns the context of Chromium, which runs at least until the test ends.
func running(tb testing.TB) context.Context {
	tb.Helper()
	path := testkit.Program(tb, "chromium", "chromium-browser", "google-chrome")
	tb.Cleanup(Hold())
	process.Lock()
	defer process.Unlock()
	if process.ctx != nil {
		return process.ctx
	}
	// chromedp adds --no-sandbox by itself, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", loopbackOnly))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	stop := func() {
		closeTab()
		release()
	}
	// The first call starts the browser, which lives as long as that call's context.
	if err := chromedp.Do(ctx); err != nil {
		stop()
		tb.Fatalf("starting Chromium: %v", err)
	}
	process.ctx, process.stop = ctx, stop
	return ctx
}
