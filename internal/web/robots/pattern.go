package robots

import (
	"strconv"
	"strings"
)

// A pattern is the normalized path of a rule. Its "*" and final "$" are control
// characters, which no normalized path holds, so that "%2A" stays a literal star.
// A plain path is its own pattern, and takes no memory beyond the file's text.
type pattern string

const (
	wildcard = "\x00"
	anchor   = "\x01"
)

func compile(value string) pattern {
	body, anchored := strings.CutSuffix(value, "$")
	pieces := strings.Split(body, "*")
	for i, piece := range pieces {
		pieces[i] = normalize(piece)
	}
	if anchored {
		pieces[len(pieces)-1] += anchor
	}
	return pattern(strings.Join(pieces, wildcard))
}

// matches takes each piece at its earliest place. That leaves the most room
// for the rest, so there is never a reason to backtrack.
func (p pattern) matches(path string) bool {
	body, anchored := strings.CutSuffix(string(p), anchor)
	piece, body, more := strings.Cut(body, wildcard)
	rest, ok := strings.CutPrefix(path, piece)
	for ok && more {
		piece, body, more = strings.Cut(body, wildcard)
		if anchored && !more {
			return strings.HasSuffix(rest, piece)
		}
		_, rest, ok = strings.Cut(rest, piece)
	}
	return ok && (!anchored || rest == "")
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

// normalizeTarget is normalize for the path and query that a rule is matched against.
func normalizeTarget(pathAndQuery string) string {
	path := normalize(pathAndQuery)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	return path
}

func printable(r rune) bool { return ' ' < r && r <= '~' }
