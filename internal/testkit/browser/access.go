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
