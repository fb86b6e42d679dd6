package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"larder/internal/recipe"
)

// maxMicrodataWork bounds the elements visited and the bytes of text gathered,
// which nested properties and itemref could otherwise multiply.
const maxMicrodataWork = 2 * MaxPageBytes

// visitCost is about the fewest bytes that an element takes up.
const visitCost = 4

var contentKeys = slices.Concat(ingredientKeys, stepKeys)

// microdataReader turns items into the nodes that the same data has in JSON-LD.
type microdataReader struct {
	root *html.Node
	byID map[string]*html.Node
	// open holds the items being read, which itemref must not lead back to.
	open         map[*html.Node]bool
	roots        []*node
	values, work int
	err          error
}

func newMicrodataReader(body []byte) (*microdataReader, error) {
	doc, err := buildTree(body)
	if err != nil {
		return nil, err
	}
	m := &microdataReader{root: doc.Nodes[0], byID: map[string]*html.Node{}, open: map[*html.Node]bool{}}
	for _, element := range doc.Find("[id]").Nodes {
		if id := attribute(element, "id"); m.byID[id] == nil {
			m.byID[id] = element
		}
	}
	return m, nil
}

// attribute returns the value of an element's attribute, or "".
func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

func hasAttribute(element *html.Node, name string) bool {
	return slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func (m *microdataReader) spend(work int) bool {
	m.work += work
	if m.work > maxMicrodataWork && m.err == nil {
		m.err = recipe.Refuse(recipe.TooLarge, "The page's microdata comes to more than %d MB.", maxMicrodataWork>>20)
	}
	return m.err == nil
}

// properties gathers an item's values by name, in the page's order.
type properties struct {
	item   *node
	byName map[string]*node
}

func (p properties) add(name string, value *node) {
	switch earlier := p.byName[name]; {
	case earlier == nil:
		p.byName[name] = value.named(name)
		p.item.children = append(p.item.children, p.byName[name])
	case earlier.kind == listKind:
		earlier.children = append(earlier.children, value)
	default:
		*earlier = node{kind: listKind, key: name, children: []*node{earlier.named(""), value}}
	}
}

func (p properties) count(name string) int {
	if values := p.byName[name]; values != nil {
		if values.kind == listKind {
			return len(values.children)
		}
		return 1
	}
	return 0
}

func (m *microdataReader) item(element *html.Node, depth int) *node {
	m.open[element] = true
	defer delete(m.open, element)
	item := object(textMember("@type", collapseSpace(attribute(element, "itemtype"))), textMember("@id", attribute(element, "itemid")))
	found := properties{item, map[string]*node{}}
	m.collectChildren(element, found, depth)
	for ref := range strings.FieldsSeq(attribute(element, "itemref")) {
		if target := m.byID[ref]; target != nil {
			m.collect(target, found, depth)
		}
	}
	// An item that marks up none of its words, such as a bare HowToStep, means all of them.
	if hasAttribute(element, "itemprop") && !item.is("Recipe") &&
		item.get("name", "text", "description", "itemListElement", "url", "contentUrl", "ratingValue", "calories", "value") == nil {
		found.add("@value", textMember("", m.value(element, "")))
	}
	return item
}

func (m *microdataReader) collectChildren(element *html.Node, into properties, depth int) {
	for child := range element.ChildNodes() {
		m.collect(child, into, depth)
	}
}

func (m *microdataReader) collect(element *html.Node, into properties, depth int) {
	if !m.spend(visitCost+len(element.Attr)) || element.Type != html.ElementNode || m.open[element] {
		return
	}
	names := attribute(element, "itemprop")
	// Publishers forget itemscope.
	scoped := hasAttribute(element, "itemscope") || sameTerm(attribute(element, "itemtype"), "Recipe")
	if scoped && (names == "" || depth == 0) {
		if m.count(depth + 1) {
			root := m.item(element, depth+1)
			m.roots = append(m.roots, root)
		}
		return
	}
	// Where both a list's box and its entries are marked, the entries count.
	if !scoped && !strings.Contains(names, " ") && (&node{key: names}).keyed(contentKeys...) {
		before := into.count(names)
		m.collectChildren(element, into, depth)
		if into.count(names) == before && m.count(depth+1) {
			into.add(names, textMember("", m.value(element, names)))
		}
		return
	}
	// An item with several names is read for each, so that every copy counts against the limits.
	for name := range strings.FieldsSeq(names) {
		switch {
		case !m.count(depth + 1):
			return
		case scoped:
			into.add(name, m.item(element, depth+1))
		default:
			into.add(name, textMember("", m.value(element, name)))
		}
	}
	if !scoped {
		m.collectChildren(element, into, depth)
	}
}

func (m *microdataReader) count(depth int) bool {
	m.values++
	m.err = cmp.Or(m.err, checkDataLimits(depth, m.values))
	return m.err == nil
}

// value returns the text of an element's property.
func (m *microdataReader) value(element *html.Node, property string) string {
	sources := []string{"content"}
	switch publishedTag(element) {
	case atom.Img, atom.Source, atom.Video, atom.Audio, atom.Embed, atom.Iframe:
		sources = append(sources, "data-lazy-src", "data-src", "src")
	case atom.Link:
		sources = append(sources, "href")
	case atom.A, atom.Area:
		// Publishers put words such as an author's name on a link too, and then mean its text.
		if (&node{key: property}).keyed("url", "image", "photo", "contentUrl", "thumbnailUrl", "mainEntityOfPage", "sameAs", accessKey) {
			sources = append(sources, "href")
		}
	case atom.Data, atom.Meter, atom.Input, atom.Meta:
		sources = append(sources, "value")
	}
	for _, source := range append(sources, "datetime") {
		if value := attribute(element, source); value != "" && m.spend(len(value)) {
			return value
		}
	}
	var text strings.Builder
	if element.DataAtom == atom.Ol && element.FirstChild != element.LastChild {
		text.WriteString("<ol>") // it numbers its parts
	}
	m.writeText(&text, element, hasBlocks(element))
	return strings.TrimSpace(text.String())
}

func hasBlocks(element *html.Node) bool {
	for child := range element.ChildNodes() {
		if separator(child.DataAtom) != "" {
			return true
		}
	}
	return false
}

var sourceBreaks = strings.NewReplacer("\n", " ", "\r", " ")

// writeText writes an element's text. Where tags make the lines, the source's own breaks mean nothing.
func (m *microdataReader) writeText(out *strings.Builder, element *html.Node, tagsMakeLines bool) {
	for child := range element.ChildNodes() {
		switch {
		case !m.spend(1 + len(child.Data)):
			return
		case child.Type == html.TextNode && tagsMakeLines:
			out.WriteString(sourceBreaks.Replace(child.Data))
		case child.Type == html.TextNode:
			out.WriteString(child.Data)
		case slices.Contains(headingTags, child.DataAtom) || child.DataAtom == atom.Ol:
			out.WriteString("<" + child.Data + ">")
			m.writeText(out, child, true)
			out.WriteString("</" + child.Data + ">")
		case child.Type == html.ElementNode && !slices.Contains(hiddenTags, child.DataAtom):
			if startsCell(child, out.String()) {
				out.WriteByte(' ')
			}
			out.WriteString(separator(child.DataAtom))
			m.writeText(out, child, tagsMakeLines)
			out.WriteString(separator(child.DataAtom))
		}
	}
}

// startsCell reports whether only a style sheet parts a span from the one before, as in
// <span>2</span><span>leeks</span>. A letter or two after a word is its plural ending.
func startsCell(span *html.Node, before string) bool {
	followsSpan := span.PrevSibling != nil && span.PrevSibling.DataAtom == atom.Span
	startsWithText := span.FirstChild != nil && span.FirstChild.Type == html.TextNode
	if span.DataAtom != atom.Span || !followsSpan || !startsWithText {
		return false
	}
	text := span.FirstChild.Data
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && (unicode.IsNumber(last) || unicode.IsLetter(last) && len(text) > 2)
}
