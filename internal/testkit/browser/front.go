package browser

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// Front makes this the tab on show. One behind another is slow to take clicks.
func (p *Page) Front() {
	p.tb.Helper()
	call(p, page.BringToFront, cdp.Empty{})
}
