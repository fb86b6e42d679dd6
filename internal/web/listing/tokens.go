package listing

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

const (
	// maxTokenBytes bounds one tag or run of text, which is held whole in memory.
	maxTokenBytes = 4 << 20
	// maxSyntaxErrors allows a few in every entry of the longest document.
	maxSyntaxErrors = 4 * MaxURLs
)

var errLongToken = fmt.Errorf("%w: one tag, text or line is over 4 MB", ErrTooLarge)

// A tokenizer reads XML tokens and carries on after a syntax error, where an
// xml.Decoder would stop for good. Names keep their prefix in place of a namespace.
type tokenizer struct {
	text         *bufio.Reader
	decoder      *xml.Decoder
	tokenBytes   int
	lastByte     byte
	syntaxErrors int
	readErr      error
}

func (t *tokenizer) next() (xml.Token, error) {
	for {
		if t.decoder == nil {
			t.decoder = xml.NewDecoder(t)
			t.decoder.Strict = false
			t.decoder.Entity = xml.HTMLEntity
			t.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		}
		t.tokenBytes = 0
		token, err := t.decoder.RawToken()
		switch {
		case err == nil:
			return token, nil
		case t.readErr != nil:
			return nil, t.readErr
		case t.syntaxErrors == maxSyntaxErrors:
			return nil, errors.Join(errors.New("the XML has too many syntax errors"), err)
		}
		t.syntaxErrors++
		t.decoder = nil
		if t.lastByte == '<' { // The failed decoder took the start of the next tag.
			if err := t.text.UnreadByte(); err != nil {
				return nil, err
			}
		}
	}
}

// ReadByte keeps the decoder from buffering, so that a new one can take over.
func (t *tokenizer) ReadByte() (byte, error) {
	t.tokenBytes++
	if t.tokenBytes > maxTokenBytes {
		t.readErr = errLongToken
	} else {
		t.lastByte, t.readErr = t.text.ReadByte()
	}
	return t.lastByte, t.readErr
}

func (t *tokenizer) Read(p []byte) (int, error) { return t.text.Read(p) }
