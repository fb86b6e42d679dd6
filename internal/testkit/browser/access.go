package browser

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp/kb"
)

// maxTabs is more stops than any page has.
const maxTabs = 200

var controlRoles = []string{"button", "checkbox", "combobox", "dialog", "link", "progressbar", "searchbox", "switch", "textbox"}

func spoken(value *accessibility.Value) string {
	if value == nil {
		return ""
	}
	return strings.Trim(string(value.Value), `" `)
}

// UnnamedControls returns the role of each control that a screen reader would have no name for.
func (p *Page) UnnamedControls() (roles []string) {
	p.tb.Helper()
	for _, node := range call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if role := spoken(node.Role); !node.Ignored && slices.Contains(controlRoles, role) && spoken(node.Name) == "" {
			roles = append(roles, role)
		}
	}
	return roles
}

// SmallTargets describes each control on show that is under 44 px either way. A
// box counts with its label, and a link within a sentence is exempt, as in WCAG 2.5.5.
func (p *Page) SmallTargets() []string {
	p.tb.Helper()
	return Eval[[]string](p, `[...document.querySelectorAll("a, button, input, select, textarea, summary, [role=option]")].flatMap(control => {
		const stretched = getComputedStyle(control, "::after").position === "absolute";
		const boxed = control.matches("[type=checkbox], [type=radio]") && control.closest("label");
		const {width, height} = (stretched ? control.offsetParent ?? control : boxed || control).getBoundingClientRect();
		const inSentence = getComputedStyle(control).display === "inline" && control.parentElement.textContent.trim() !== control.textContent.trim();
		return !control.checkVisibility() || inSentence || Math.round(Math.min(width, height)) >= 44 ? []
			: control.cloneNode().outerHTML + " is " + Math.round(width) + " by " + Math.round(height);
	})`)
}

// TabTo presses Tab until the focus is on an element that matches the selector and holds the text.
func (p *Page) TabTo(selector, text string) {
	p.tb.Helper()
	p.See(selector, text)
	for range maxTabs {
		if Eval[bool](p, `(e => e.matches(`+quote(selector)+`) && e.textContent.includes(`+quote(text)+`))(document.activeElement)`) {
			return
		}
		p.Press(kb.Tab)
	}
	p.tb.Fatalf("Tab never reaches %s with %q", selector, text)
}
