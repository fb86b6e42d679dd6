package sitekey

import (
	"net/url"
	"slices"
	"strings"
)

// Loose drops the differences of spelling that a publisher who lists a page does not mean: the scheme,
// "www.", a last slash, the spelling of escapes, and the order of parameters. It is the stored form of a listed page.
func Loose(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	page, query, _ := strings.Cut(strings.TrimPrefix(rest, "www."), "?")
	var pairs []string
	for pair := range strings.FieldsFuncSeq(strings.ReplaceAll(query, "+", "%20"), func(r rune) bool { return r == '&' }) {
		pairs = append(pairs, respell(pair))
	}
	slices.Sort(pairs)
	return strings.TrimSuffix(respell(strings.TrimRight(page, "/"))+"?"+strings.Join(pairs, "&"), "?")
}

// LoosePath is the part of Loose between the host and the query.
func LoosePath(address string) string {
	_, path := Split(address)
	path, _, _ = strings.Cut(path, "?")
	return respell(strings.TrimRight(path, "/"))
}

func isPlain(path string) bool {
	for i := range len(path) {
		if c := path[i]; (c < 'a' || c > 'z') && (c < '-' || c > '9') && (c < 'A' || c > 'Z') && c != '_' {
			return false
		}
	}
	return true
}

func respell(escaped string) string {
	if isPlain(escaped) {
		return escaped
	}
	plain, err := url.PathUnescape(escaped)
	if err != nil {
		return escaped
	}
	return (&url.URL{Path: plain}).EscapedPath()
}
