// Package decode is where the bytes of a page, a feed or a sitemap become text.
package decode

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var xmlDeclaration = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)["']`)

// Page returns a page's encoding and its name: by a byte order mark, the content type or a meta element, or else by its text.
func Page(body []byte, contentType string) (e encoding.Encoding, name string) {
	e, name, certain := charset.DetermineEncoding(body, contentType)
	// The library guesses from 1,024 bytes, which on many UTF-8 pages are all ASCII.
	if name == "windows-1252" && !certain && utf8.Valid(body) {
		return unicode.UTF8, "utf-8"
	}
	return e, name
}

// Listing returns the encoding of a feed or a sitemap: by a byte order mark, the XML declaration or the content type, or else UTF-8.
func Listing(start []byte, contentType string) encoding.Encoding {
	if match := xmlDeclaration.FindSubmatch(start); match != nil {
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if e, name := charset.Lookup(string(match[1])); e != nil && !strings.HasPrefix(name, "utf-16") {
			return e
		}
	}
	if e, _, certain := charset.DetermineEncoding(start, contentType); certain {
		return e
	}
	return unicode.UTF8
}
