package listing

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// maxNoticeBytes is how much a server may print before the document.
const maxNoticeBytes = 64 << 10

var (
	gzipMagic        = []byte{0x1f, 0x8b}
	declaredEncoding = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)["']`)
	documentStart    = regexp.MustCompile(`(?i)<\?xml\s|<(?:\w+:)?(?:rss|rdf|feed|urlset|sitemapindex)[\s>]|(?m:^)[\x{feff} \t]*\{\s*"|<(?:!doctype html|html|head|body|script)\b`)

	errUndeclaredEncoding = errors.New("the text is not valid UTF-8, and neither its XML declaration nor its Content-Type names another encoding")
)

// openText unpacks and decodes a document into UTF-8 that XML allows.
func openText(r io.Reader, contentType string) (*bufio.Reader, error) {
	packed := bufio.NewReaderSize(&source{r: r, left: MaxBytes}, maxNoticeBytes)
	raw := packed
	if bytes.Equal(peek(packed, len(gzipMagic)), gzipMagic) {
		unpacked, err := gzip.NewReader(packed)
		if err != nil {
			return nil, fmt.Errorf("unpack gzip: %w", err)
		}
		raw = bufio.NewReaderSize(&source{r: unpacked, left: MaxBytes}, maxNoticeBytes)
	}
	skipNotices(raw)
	decoder, err := decoderFor(peek(raw, raw.Size()), contentType)
	if err != nil {
		return nil, err
	}
	clean := transform.NewReader(transform.NewReader(raw, decoder), runes.Remove(runes.Predicate(isNotText)))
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

// decoderFor trusts a byte order mark, then the XML declaration, then the
// header, which servers often set without looking at the file.
func decoderFor(head []byte, contentType string) (transform.Transformer, error) {
	if match := declaredEncoding.FindSubmatch(head); match != nil {
		declared, name := charset.Lookup(string(match[1]))
		if declared == nil {
			return nil, fmt.Errorf("the XML declaration names an unknown encoding, %.40q", match[1])
		}
		// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
		if !strings.HasPrefix(name, "utf-16") {
			return declared.NewDecoder(), nil
		}
	}
	if declared, _, certain := charset.DetermineEncoding(head, contentType); certain {
		return declared.NewDecoder(), nil
	}
	return utf8Only{encoding.UTF8Validator}, nil
}

// utf8Only words the validator's error for an operator.
type utf8Only struct{ transform.Transformer }

func (u utf8Only) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = u.Transformer.Transform(dst, src, atEOF)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = errUndeclaredEncoding
	}
	return nDst, nSrc, err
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

// A source fails once more than its allowance has been read, and repeats its first error.
type source struct {
	r    io.Reader
	left int
	err  error
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	n, s.err = s.r.Read(p)
	if s.left -= n; s.left < 0 {
		s.err = fmt.Errorf("%w: it is over 50 MB unpacked", ErrTooLarge)
	}
	return n, s.err
}
