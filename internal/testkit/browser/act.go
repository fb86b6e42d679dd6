package browser

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const (
	pollInterval = 25 * time.Millisecond
	// maxMisses allows for a page that is still settling. One that dodges more clicks would dodge a finger too.
	maxMisses = 5
)

// quote returns text as a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// visible is an expression for the first element on show that matches the selector and holds the text.
func visible(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].find(e => e.checkVisibility() && e.textContent.includes(%s))`,
		quote(selector), quote(text))
}

// await polls from outside the page, so that it lasts through a navigation.
func await[T comparable](p *Page, what, expression string) T {
	p.tb.Helper()
	var nothing T
	for deadline := time.Now().Add(patience); ; time.Sleep(pollInterval) {
		value, err := try(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
		if err == nil && value != nothing {
			return value
		}
		if time.Now().After(deadline) {
			text, _ := try(p, chromedp.Evaluate[string](`document.body.innerText`))
			p.tb.Fatalf("gave up waiting for %s (last error: %v)\nconsole errors: %q\nthe page says:\n%s", what, err, p.Errors(), text)
		}
	}
}

// Wait returns once a JavaScript expression, or its promise, is truthy.
func (p *Page) Wait(expression string) {
	p.tb.Helper()
	await[bool](p, expression, "Promise.resolve("+expression+").then(Boolean)")
}

// See returns once an element that matches the CSS selector and holds the text is on show.
func (p *Page) See(selector, text string) {
	p.tb.Helper()
	await[bool](p, fmt.Sprintf("%s with %q", selector, text), "Boolean("+visible(selector, text)+")")
}

// Texts returns the text of each element that matches the selector now.
func (p *Page) Texts(selector string) []string {
	p.tb.Helper()
	return Eval[[]string](p, `[...document.querySelectorAll(`+quote(selector)+`)].map(e => e.textContent.trim())`)
}

// Click presses the mouse on the first element that matches the selector and
// holds the text, once it is enabled and nothing covers it.
func (p *Page) Click(selector, text string) {
	p.tb.Helper()
	p.hit(selector, text)
}

// ClickTwice is Click, and then a second press on that spot, whatever is there by then.
func (p *Page) ClickTwice(selector, text string) {
	p.tb.Helper()
	at := p.hit(selector, text)
	Run(p, chromedp.MouseClickXY(at.X, at.Y))
}

type point struct{ X, Y float64 }

// hit clicks again when the page moved between aiming and pressing. Such a click is kept from the page.
func (p *Page) hit(selector, text string) point {
	p.tb.Helper()
	for range maxMisses {
		at := p.aim(selector, text)
		Run(p, chromedp.MouseClickXY(at.X, at.Y))
		// An error means that the click led to another page.
		if missed, _ := try(p, chromedp.Evaluate[bool](`Boolean(window.clickMissed)`)); !missed {
			return at
		}
	}
	p.tb.Fatalf("%d clicks in a row missed %s with %q: it moves under the pointer", maxMisses, selector, text)
	return point{}
}

func (p *Page) aim(selector, text string) point {
	p.tb.Helper()
	return await[point](p, fmt.Sprintf("a clickable %s with %q", selector, text), `(e => {
		if (!e || e.disabled) return {};
		e.scrollIntoView({block: "center", behavior: "instant"});
		const box = e.getClientRects()[0], X = box.x + box.width / 2, Y = box.y + box.height / 2;
		if (!e.contains(document.elementFromPoint(X, Y))) return {};
		window.clickMissed = false;
		addEventListener("click", (event) => {
			if (e.contains(event.target)) return;
			window.clickMissed = true;
			event.preventDefault();
			event.stopImmediatePropagation();
		}, {capture: true, once: true});
		return {X, Y};
	})(`+visible(selector, text)+`)`)
}

// Type replaces the text of a field by typing. "\r" is the Enter key.
func (p *Page) Type(selector, keys string) {
	p.tb.Helper()
	await[bool](p, "the field "+selector,
		`(e => { e?.focus(); e?.select(); return Boolean(e) && document.activeElement === e })(`+visible(selector, "")+`)`)
	// Plain text goes in at once, as from a phone's keyboard. Key by key it takes three round trips a letter.
	plain := keys
	if i := strings.IndexFunc(keys, unicode.IsControl); i >= 0 {
		plain = keys[:i]
	}
	if plain != "" {
		call(p, input.InsertText, input.InsertTextParams{Text: plain})
	}
	p.Press(keys[len(plain):])
}

// Press sends keys to whatever has the focus. chromedp's package kb names the special ones.
func (p *Page) Press(keys string) {
	p.tb.Helper()
	Run(p, chromedp.KeyEvent(keys))
}
