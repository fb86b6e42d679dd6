package pantry

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"
)

// A cursor's bytes are a checksum of what follows it, a checksum of the search, and
// the rank and id of the last result.
const (
	queryAt = 4
	rankAt  = queryAt + 4
	idAt    = rankAt + 8
)

// cursor is where a search goes on.
type cursor struct {
	position
	query uint32
	// firstFormat marks a walk that began in a release with another order. The kind of checksum tells.
	firstFormat bool
}

func (c cursor) checksum(b []byte) uint32 {
	if c.firstFormat {
		return crc32.ChecksumIEEE(b[queryAt:])
	}
	return crc32.Checksum(b[queryAt:], crc32.MakeTable(crc32.Castagnoli))
}

func (c cursor) String() string {
	b := binary.BigEndian.AppendUint32(make([]byte, queryAt), c.query)
	b = append(binary.BigEndian.AppendUint64(b, c.rank), c.id...)
	binary.BigEndian.PutUint32(b, c.checksum(b))
	return base64.RawURLEncoding.EncodeToString(b)
}

// readCursor returns the place before all results for an empty text. search is the same for every way of typing one search.
func readCursor(text, search string) (cursor, error) {
	const accepted = ": send the next_cursor of the previous page with the same q, ingredients, pantry, filters and sort, or leave it out"
	c := cursor{query: crc32.ChecksumIEEE([]byte(search))}
	if text = strings.TrimSpace(text); text == "" {
		return c, nil
	}
	b, err := base64.RawURLEncoding.DecodeString(text)
	intact := func() bool { return err == nil && len(b) >= idAt && binary.BigEndian.Uint32(b) == c.checksum(b) }
	if c.firstFormat = !intact(); !intact() {
		return cursor{}, &FieldError{"cursor", "this is not a cursor that a search gave" + accepted}
	}
	// The first format's checksum of the search depends on a vocabulary that we no longer have.
	if !c.firstFormat && binary.BigEndian.Uint32(b[queryAt:]) != c.query {
		return cursor{}, &FieldError{"cursor", "this cursor belongs to another search" + accepted}
	}
	c.position = position{binary.BigEndian.Uint64(b[rankAt:]), string(b[idAt:])}
	return c, nil
}

// inFirstFormat returns the order that a first-format cursor points into, so that a list
// that an app began before an upgrade ends without a gap: fewest missing, then most used.
func inFirstFormat(o order) order {
	const countBits, most, distanceBits = 12, 1<<12 - 1, 9
	c := o.cook
	o.rerank = func(p *Profile, _ Fit) uint64 {
		n, distance := c.count(p), uint64(0)
		fit := most<<(2*countBits) | uint64(min(n.Missing, most))<<countBits | uint64(most-min(n.Used, most))
		if o.name != nil {
			distance = o.name.distance(p)
		}
		if c.Empty() {
			return distance<<(3*countBits) | fit
		}
		return fit<<distanceBits | distance
	}
	return o
}
