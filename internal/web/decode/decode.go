// Package decode is where the bytes of a page, a feed or a sitemap become text.
package decode

import (
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// Encoding returns a document's encoding and its name, as the HTML standard chooses it: by a byte
// order mark, the content type, or else a meta element or UTF-8 text in the first 1,024 bytes.
func Encoding(start []byte, contentType string) (e encoding.Encoding, name string) {
	e, name, _ = charset.DetermineEncoding(start, contentType)
	return e, name
}
