package pantry

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
)

// A cursor is a checksum of what follows it, a checksum of the query, and the
// rank and id of the last result.
const (
	queryAt = 4
	rankAt  = queryAt + 4
	idAt    = rankAt + 8
)

// queryChecksum is the same for every way of typing one search.
func queryChecksum(name *nameQuery, c *Cook) uint32 {
	var words []string
	if name != nil {
		words = name.whole.spellings[0]
	}
	return crc32.ChecksumIEEE(fmt.Appendln(nil, words, c.suppliesKey(), c.stockKey(true), c.FilterKey()))
}

func writeCursor(last position, name *nameQuery, c *Cook) string {
	b := binary.BigEndian.AppendUint32(make([]byte, queryAt), queryChecksum(name, c))
	b = append(binary.BigEndian.AppendUint64(b, last.rank), last.id...)
	binary.BigEndian.PutUint32(b, crc32.ChecksumIEEE(b[queryAt:]))
	return base64.RawURLEncoding.EncodeToString(b)
}

// readCursor returns the position before all results for an empty cursor.
func readCursor(cursor string, name *nameQuery, c *Cook) (position, error) {
	const accepted = ": send the next_cursor of the previous page with the same q, ingredients and filters, or leave it out"
	if cursor = strings.TrimSpace(cursor); cursor == "" {
		return position{}, nil
	}
	b, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || len(b) < idAt || binary.BigEndian.Uint32(b) != crc32.ChecksumIEEE(b[queryAt:]) {
		return position{}, &FieldError{"cursor", "this is not a cursor that a search gave" + accepted}
	}
	if binary.BigEndian.Uint32(b[queryAt:]) != queryChecksum(name, c) {
		return position{}, &FieldError{"cursor", "this cursor belongs to another search" + accepted}
	}
	return position{binary.BigEndian.Uint64(b[rankAt:]), string(b[idAt:])}, nil
}
