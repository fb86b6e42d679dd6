package robots

import (
	"strconv"
	"strings"
)

// A pattern is the path of an Allow or Disallow line.
type pattern struct {
	pieces   []string // the normalized text around each "*"; never empty
	anchored bool     // it ends in "$"
	length   int
}

func compile(value string) pattern {
	body, anchored := strings.CutSuffix(value, "$")
	// Splitting comes first, so that "%2A" stays a literal star.
	p := pattern{pieces: strings.Split(body, "*"), anchored: anchored, length: len(value)}
	for i, piece := range p.pieces {
		p.pieces[i] = normalize(piece)
		p.length += len(p.pieces[i]) - len(piece)
	}
	return p
}

// matches takes each piece at its earliest place. That leaves the most room
// for the rest, so there is never a reason to backtrack.
func (p *pattern) matches(path string) bool {
	rest, ok := strings.CutPrefix(path, p.pieces[0])
	if !ok {
		return false
	}
	floating := p.pieces[1:]
	if p.anchored {
		if len(floating) == 0 {
			return rest == ""
		}
		last := len(floating) - 1
		if rest, ok = strings.CutSuffix(rest, floating[last]); !ok {
			return false
		}
		floating = floating[:last]
	}
	for _, piece := range floating {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return true
}

// reserved are the characters that mean something else when escaped. It lacks
// "*" and "$", which a rule can only name by escaping them.
const reserved = ":/?#[]@!&'()+,;=%"

// normalize gives every spelling of a path one form (RFC 9309, 2.2.2): bytes
// outside printable ASCII are escaped, reserved characters stay as they came,
// all else is bare, and hex digits are upper case.
func normalize(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r == '%' || !printable(r) }) {
		return path
	}
	const hexDigits = "0123456789ABCDEF"
	var out strings.Builder
	out.Grow(len(path))
	for i := 0; i < len(path); i++ {
		c, keepEscaped := path[i], false
		if c == '%' && i+2 < len(path) {
			if decoded, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c = byte(decoded)
				keepEscaped = strings.IndexByte(reserved, c) >= 0
				i += 2
			}
		}
		if keepEscaped || !printable(rune(c)) {
			out.Write([]byte{'%', hexDigits[c>>4], hexDigits[c&0xf]})
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func printable(r rune) bool { return ' ' < r && r <= '~' }
