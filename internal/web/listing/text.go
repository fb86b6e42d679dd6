package listing

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"larder/internal/web/decode"
)

// maxNoticeBytes is how much a server may print before the document.
const maxNoticeBytes = 64 << 10

var (
	gzipMagic     = []byte{0x1f, 0x8b}
	documentStart = regexp.MustCompile(`(?i)<\?xml\s|<(?:\w+:)?(?:rss|rdf|feed|urlset|sitemapindex)[\s>]|(?m:^)[\x{feff} \t]*\{\s*"|<(?:!doctype html|html|head|body|script)\b`)
)

// openText unpacks and decodes a document into UTF-8 that XML allows.
func openText(r io.Reader, contentType string) (*bufio.Reader, error) {
	packed := bufio.NewReaderSize(limited(r), maxNoticeBytes)
	raw := packed
	if bytes.Equal(peek(packed, len(gzipMagic)), gzipMagic) {
		unpacked, err := gzip.NewReader(packed)
		if err != nil {
			return nil, fmt.Errorf("unpack gzip: %w", err)
		}
		raw = bufio.NewReaderSize(limited(unpacked), maxNoticeBytes)
	}
	skipNotices(raw)
	encoding := decode.Listing(peek(raw, raw.Size()), contentType)
	clean := transform.NewReader(transform.NewReader(raw, encoding.NewDecoder()), runes.Remove(runes.Predicate(isNotText)))
	return bufio.NewReader(clean), nil
}

// skipNotices drops the warnings that a site's software printed before the document.
// A web page counts as a document, so that a feed which it quotes is not taken for one.
func skipNotices(raw *bufio.Reader) {
	head := peek(raw, raw.Size())
	// A byte order mark alone is no notice, and is still needed.
	if at := documentStart.FindIndex(head); at != nil && bytes.ContainsFunc(head[:at[0]], unicode.IsLetter) {
		_, _ = raw.Discard(at[0])
	}
}

// isNotText matches byte order marks and the control characters that XML forbids.
func isNotText(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == '\uFEFF'
}

// peek returns up to n bytes. The readers here repeat an error, so the next read reports it.
func peek(r *bufio.Reader, n int) []byte {
	head, _ := r.Peek(n)
	return head
}

// limited fails once more than MaxBytes have been read, and repeats its first error.
func limited(r io.Reader) io.Reader { return http.MaxBytesReader(nil, io.NopCloser(r), MaxBytes) }
