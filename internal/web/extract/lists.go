package extract

import (
	"slices"
	"strings"
)

// asList returns the list that n stands for, else n. PHP writes a list with gaps as an object
// with numbers for names, and some templates write a list's JSON into a string.
func asList(n *node) *node {
	switch {
	case n.kind == objectKind && len(n.children) > 0 && !slices.ContainsFunc(n.children, hasName):
		return &node{kind: listKind, key: n.key, children: n.children}
	case n.kind == stringKind && (strings.HasPrefix(n.text, `["`) || strings.HasPrefix(n.text, `[{"`)):
		var parser jsonParser
		if lists, err := parser.parse(n.text); err == nil && len(lists) == 1 && !parser.cutShort {
			return lists[0].named(n.key)
		}
	}
	return n
}

func hasName(member *node) bool { return strings.Trim(member.key, "0123456789") != "" }

// withoutSecondCopy halves a list that a page gives twice, as for the screen and for print.
func withoutSecondCopy[T comparable](list []T) []T {
	if half := len(list) / 2; half > 0 && slices.Equal(list[:half], list[half:]) {
		return list[:half]
	}
	return list
}
