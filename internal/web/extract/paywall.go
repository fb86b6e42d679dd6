package extract

import (
	"cmp"
	"slices"
	"strings"
)

const accessKey = "isAccessibleForFree"

// partKeys lead from a node to its parts and to what it is part of.
var partKeys = []string{"hasPart", "isPartOf", "mainEntity", "mainEntityOfPage", "mainContentOfPage"}

// paywalled reports whether isAccessibleForFree is false on a page-level node, the recipe, or a
// part or whole of one of them. A mark on a teaser for another page does not count.
func (g *graph) paywalled(main *node) bool {
	pending := slices.Clone(g.top)
	if main != nil {
		pending = append(pending, main)
	}
	for _, c := range g.recipes {
		if !c.listed() || main != nil && sameThing(main, c.node) {
			pending = append(append(pending, c.node), c.holders...)
		}
	}
	seen, seenID := map[*node]bool{}, map[string]bool{}
	for len(pending) > 0 {
		n := pending[0]
		pending = pending[1:]
		if seen[n] {
			continue
		}
		seen[n] = true
		if id := n.id(); !seenID[id] {
			seenID[id] = true
			pending = append(pending, g.byID[id]...)
		}
		for _, member := range n.children {
			if member.keyed(accessKey) && saysFalse(member) {
				return true
			}
			if member.keyed(partKeys...) {
				pending = slices.AppendSeq(pending, member.values())
			}
		}
	}
	return false
}

func saysFalse(property *node) bool {
	for value := range property.values() {
		switch strings.ToLower(term(plainText(cmp.Or(value.raw(), value.id())))) {
		case "false", "no", "0":
			return true
		}
	}
	return false
}
