package extract

import (
	"bytes"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"larder/internal/recipe"
)

// maxHTMLDepth is the limit of x/net/html's tree builder.
const maxHTMLDepth = 512

// maxHTMLParts bounds a tree's memory, since a tag of three bytes becomes a node of over a hundred.
const maxHTMLParts = 500_000

// plainPrefix before a tag's name makes an element that the tree builder has no special rule for.
const plainPrefix = "x-"

// buildTree returns the page's tree, at a cost in proportion to the page's size.
func buildTree(body []byte) (*goquery.Document, error) {
	disarmed, parts := withoutCostlyTags(body)
	if parts > maxHTMLParts {
		return nil, recipe.Refuse(recipe.TooLarge, "The page's HTML has more than %d tags, attributes and texts.", maxHTMLParts)
	}
	doc, err := goquery.NewDocumentFromReader(disarmed)
	if err != nil {
		return nil, recipe.Refuse(recipe.TooLarge, "The page's HTML is nested deeper than %d elements.", maxHTMLDepth)
	}
	return doc, nil
}

// withoutCostlyTags disarms the two rules of HTML that let a small page cost gigabytes or minutes:
// unclosed formatting elements are copied into every later paragraph, and the attributes of
// every further html or body tag are merged into the first. It counts the parts up to the limit.
func withoutCostlyTags(body []byte) (out *bytes.Buffer, parts int) {
	const mostRootTags = 20
	out = bytes.NewBuffer(make([]byte, 0, len(body)))
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for rootTags, inCode := 0, false; parts <= maxHTMLParts; parts++ {
		token := tokens.Next()
		raw := tokens.Raw()
		switch token {
		case html.ErrorToken:
			return out, parts
		case html.TextToken:
			// Inside SVG, the tree builder would find tags in what the tokenizer took for text.
			if !inCode {
				out.Write(bytes.ReplaceAll(raw, []byte("<"), []byte("&lt;")))
			}
		case html.DoctypeToken:
			out.Write(raw)
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, hasAttribute := tokens.TagName()
			tag, selfClosing := atom.Lookup(name), token == html.SelfClosingTagToken
			inCode = token == html.StartTagToken && (tag == atom.Script || tag == atom.Style)
			if selfClosing {
				tokens.NextIsNotRawText()
			}
			if tag == atom.Html || tag == atom.Body {
				rootTags++
				if rootTags > mostRootTags {
					continue
				}
			}
			if slices.Contains(formattingTags, tag) || selfClosing && slices.Contains(rawTextTags, tag) {
				nameStart := len(raw) - len(bytes.TrimLeft(raw, "</"))
				out.Write(raw[:nameStart])
				out.WriteString(plainPrefix)
				raw = raw[nameStart:]
			}
			out.Write(raw)
			// Only now, since reading an attribute rewrites raw.
			for ; hasAttribute; parts++ {
				_, _, hasAttribute = tokens.TagAttr()
			}
		}
	}
	return out, parts
}

// HTML's formatting elements, and those whose content is raw text.
var (
	formattingTags = []atom.Atom{atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U}
	rawTextTags    = []atom.Atom{atom.Iframe, atom.Noembed, atom.Noframes, atom.Noscript, atom.Plaintext, atom.Script, atom.Style, atom.Textarea, atom.Title, atom.Xmp}
)

// publishedTag returns the element's tag as the page had it.
func publishedTag(element *html.Node) atom.Atom {
	return atom.Lookup(bytes.TrimPrefix([]byte(element.Data), []byte(plainPrefix)))
}
