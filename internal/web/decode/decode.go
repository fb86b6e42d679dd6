// Package decode is where the bytes of a page, a feed or a sitemap become text.
package decode

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Encoding returns a document's encoding and its name, as a browser would choose it: by a byte order
// mark, the content type, a meta element, or else the bytes. start is as much of the document as is at hand.
func Encoding(start []byte, contentType string) (e encoding.Encoding, name string) {
	e, name, certain := charset.DetermineEncoding(start, contentType)
	// The library guesses from the first 1,024 bytes alone. start may end within a character.
	if name == "windows-1252" && !certain && utf8.Valid(bytes.TrimRight(start, "\uFFFD")) {
		return unicode.UTF8, "utf-8"
	}
	return e, name
}
