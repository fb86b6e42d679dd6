package extract

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const jsonLDType = "application/ld+json"

// pageTags is what one pass of the tokenizer finds.
type pageTags struct {
	jsonLD                                    []string
	title, language, base, canonical, refresh string
	// nextScripts are those in which Next.js may have queued more JSON-LD.
	nextScripts []string
	// metas holds the first content of each name or property.
	metas  map[string]string
	images []*node
	robots []Meta
	feeds  []string
	// The microdata flags say whether building a tree could pay.
	microdataRecipe, microdataParts, microdataAccess, microdataVideo bool
	// attributes serves one element after another.
	attributes attributes
}

// attributes are those of one element, by their names.
type attributes map[string]string

func (a attributes) lower(name string) string { return strings.ToLower(a[name]) }

func scan(body []byte) *pageTags {
	tags := &pageTags{metas: map[string]string{}, attributes: attributes{}}
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return tags
		case html.SelfClosingTagToken:
			// In SVG and XHTML, <title/> does not swallow the rest of the page.
			tokens.NextIsNotRawText()
			tags.read(tokens, false)
		case html.StartTagToken:
			tags.read(tokens, true)
		}
	}
}

func (t *pageTags) read(tokens *html.Tokenizer, hasContent bool) {
	t.noteMicrodata(tokens.Raw())
	switch tagAtom(tokens.Raw()) {
	case atom.Script:
		if hasContent {
			t.readScript(tokens)
		}
	case atom.Title:
		if hasContent && t.title == "" {
			t.title = rawContent(tokens)
		}
	case atom.Meta:
		t.readMeta(t.readAttributes(tokens))
	case atom.Link:
		if raw := tokens.Raw(); containsFold(raw, "alternate") || containsFold(raw, "canonical") {
			t.readLink(t.readAttributes(tokens))
		}
	case atom.Html:
		a := t.readAttributes(tokens)
		t.language = cmp.Or(t.language, a["lang"], a["xml:lang"])
	case atom.Base:
		t.base = cmp.Or(t.base, t.readAttributes(tokens)["href"])
	}
}

func (t *pageTags) readScript(tokens *html.Tokenizer) {
	if mediaType(t.readAttributes(tokens)["type"]) == jsonLDType {
		t.jsonLD = append(t.jsonLD, rawContent(tokens))
		return
	}
	if tokens.Next() != html.TextToken {
		return
	}
	const queueWithin = 100 // bytes from the script's start
	script := tokens.Raw()
	if bytes.Contains(script[:min(len(script), queueWithin)], []byte(nextScriptQueue)) && bytes.Contains(script, []byte("ld+json")) {
		t.nextScripts = append(t.nextScripts, string(script))
	}
}

// tagAtom names a start tag by its source, since Tokenizer.TagName allocates for each of a page's thousands.
func tagAtom(tag []byte) atom.Atom {
	var name [len("script")]byte
	for i, c := range tag[1:] {
		if c <= ' ' || c == '/' || c == '>' {
			return atom.Lookup(name[:i])
		}
		if i == len(name) {
			break
		}
		name[i] = c | 0x20
	}
	return 0
}

func (t *pageTags) noteMicrodata(tag []byte) {
	if !containsFold(tag, "item") {
		return
	}
	if containsFold(tag, "itemtype") {
		t.microdataRecipe = t.microdataRecipe || containsFold(tag, "/recipe")
		t.microdataVideo = t.microdataVideo || containsFold(tag, "/videoobject")
	}
	t.microdataParts = t.microdataParts || containsFold(tag, "recipein") && containsFold(tag, "itemprop")
	t.microdataAccess = t.microdataAccess || containsFold(tag, "isaccessibleforfree")
}

// containsFold reports whether text holds the lower-case ASCII word, which ends in a letter, in any case.
func containsFold(text []byte, word string) bool {
	last := len(word) - 1
	for _, letter := range [...]byte{word[last], word[last] &^ 0x20} {
		for end := last; end < len(text); end++ {
			skipped := bytes.IndexByte(text[end:], letter)
			if skipped < 0 {
				break
			}
			end += skipped
			if text[end-last]|0x20 == word[0] && bytes.EqualFold(text[end-last:end+1], []byte(word)) {
				return true
			}
		}
	}
	return false
}

func rawContent(tokens *html.Tokenizer) string {
	if tokens.Next() != html.TextToken {
		return ""
	}
	return string(tokens.Raw())
}

func (t *pageTags) readAttributes(tokens *html.Tokenizer) attributes {
	clear(t.attributes)
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		t.attributes[atom.String(key)] = string(bytes.TrimSpace(value))
	}
	return t.attributes
}
