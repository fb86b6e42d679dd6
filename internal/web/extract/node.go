package extract

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

type kind uint8

const (
	stringKind  kind = iota
	literalKind      // a number, true or false
	nullKind
	listKind
	objectKind
)

// node is one value of structured data, from JSON-LD or from microdata.
// Its reading methods accept nil, which stands for a missing value.
type node struct {
	kind kind
	// key is the property name as published, when the node is a member of an object.
	key      string
	text     string
	children []*node
}

func object(members ...*node) *node {
	n := &node{kind: objectKind}
	for _, member := range members {
		if !member.empty() {
			n.children = append(n.children, member)
		}
	}
	return n
}

func textMember(key, text string) *node { return &node{key: key, text: text} }

// named returns a shallow copy of n under another property name.
func (n *node) named(key string) *node {
	if n == nil {
		return nil
	}
	renamed := *n
	renamed.key = key
	return &renamed
}

// term strips what a context may add to a name: "schema:name", "https://schema.org/name", "@type".
func term(name string) string {
	name = strings.TrimRight(name, "/ ")
	for i := len(name) - 1; i >= 0; i-- {
		if c := name[i]; c == '/' || c == ':' || c == '#' || c == '@' || c == ' ' {
			return name[i+1:]
		}
	}
	return name
}

func sameTerm(published, name string) bool {
	// The first test turns most names away without a look for a prefix.
	if n := len(published); n < len(name) || published[n-1] > '/' && published[n-1]|0x20 != name[len(name)-1]|0x20 {
		return false
	}
	return strings.EqualFold(term(published), name)
}

// keyed reports whether the node's property name is one of names, in any spelling.
func (n *node) keyed(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return sameTerm(n.key, name) })
}

// get returns the first of the named properties that has a value.
func (n *node) get(names ...string) *node {
	if n == nil || n.kind != objectKind {
		return nil
	}
	for _, name := range names {
		for _, member := range n.children {
			if sameTerm(member.key, name) && !member.empty() {
				return member
			}
		}
	}
	return nil
}

func (n *node) empty() bool {
	switch {
	case n == nil:
		return true
	case n.kind == listKind:
		return n.first() == nil
	case n.kind == objectKind:
		return len(n.children) == 0
	}
	// Templates print a missing value under its name in their language.
	text := strings.TrimSpace(n.text)
	return text == "" || text == "null" || text == "undefined" || text == "None"
}

// hollow reports whether the node is only the frame of a list, such as steps without any text.
func (n *node) hollow() bool {
	if n == nil || len(n.children) == 0 {
		return n.empty()
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return !child.keyed("type", "position") && !child.hollow() })
}

// values yields the node itself or, of lists at any depth, each item that has a value.
func (n *node) values() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.eachValue(yield) }
}

func (n *node) eachValue(yield func(*node) bool) bool {
	if n == nil || n.kind != listKind {
		return n.empty() || yield(n)
	}
	for _, item := range n.children {
		if !item.eachValue(yield) {
			return false
		}
	}
	return true
}

func (n *node) first() (found *node) {
	n.eachValue(func(value *node) bool {
		found = value
		return false
	})
	return found
}

// raw returns the first value's text as published.
func (n *node) raw() string {
	n = n.first()
	switch {
	case n == nil:
		return ""
	case n.kind == objectKind:
		return n.get("value").raw()
	}
	return strings.TrimSpace(n.text)
}

// plain returns the first value as one line of plain text.
func (n *node) plain() string {
	n = n.first()
	if n == nil || n.kind == literalKind && (n.text == "true" || n.text == "false") {
		return ""
	}
	return plainText(n.raw())
}

// name returns the name of a thing that is given as text or as an object.
func (n *node) name() string {
	if name := n.get("name"); name != nil {
		return name.plain()
	}
	return n.plain()
}

func (n *node) id() string { return n.get("id").raw() }

// is reports whether the node has a schema.org type.
func (n *node) is(schemaType string) bool {
	return n.hasType(func(published string) bool { return strings.EqualFold(published, schemaType) })
}

func (n *node) hasType(match func(string) bool) bool {
	for value := range n.get("type").values() {
		for name := range strings.FieldsFuncSeq(value.text[:min(len(value.text), maxShortField)], func(r rune) bool { return r == ' ' || r == ',' }) {
			if match(term(name)) {
				return true
			}
		}
	}
	return false
}

func (n *node) appendJSON(out []byte) []byte {
	switch n.kind {
	case stringKind:
		return appendQuoted(out, n.text)
	case literalKind:
		return append(out, n.text...)
	case nullKind:
		return append(out, "null"...)
	}
	brackets := "[]"
	if n.kind == objectKind {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range n.children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.kind == objectKind {
			out = append(appendQuoted(out, child.key), ':')
		}
		out = child.appendJSON(out)
	}
	return append(out, brackets[1])
}

func appendQuoted(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(out, quoted...)
}
