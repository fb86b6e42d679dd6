package rank

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"
)

// A cursor's bytes are a checksum of what follows it, a checksum of the search, and
// the stage, rank and id of the last result.
const (
	queryAt = 4
	stageAt = queryAt + 4
	rankAt  = stageAt + 1
	idAt    = rankAt + 8
)

// cursor is where a search goes on.
type cursor struct {
	position
	stage int
	query uint32
}

// checksum covers all that follows it. Change its kind with the order, so that older cursors are refused.
func checksum(b []byte) uint32 { return crc32.Checksum(b[queryAt:], crc32.MakeTable(crc32.Koopman)) }

func (c cursor) String() string {
	b := binary.BigEndian.AppendUint32(make([]byte, queryAt), c.query)
	b = append(binary.BigEndian.AppendUint64(append(b, byte(c.stage)), c.rank), c.id...)
	binary.BigEndian.PutUint32(b, checksum(b))
	return base64.RawURLEncoding.EncodeToString(b)
}

// readCursor returns the place before all results for an empty text. search is the same for every way of typing one search.
func readCursor(text, search string) (cursor, error) {
	const accepted = ": search again without it, or send the next_cursor of the previous page with the same q, ingredients, pantry, filters and sort"
	c := cursor{query: crc32.ChecksumIEEE([]byte(search))}
	text = strings.TrimSpace(text)
	if text == "" {
		return c, nil
	}
	b, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(b) < idAt || binary.BigEndian.Uint32(b) != checksum(b) {
		return cursor{}, &FieldError{"cursor", "this is not a cursor that a search of this release gave" + accepted}
	}
	if binary.BigEndian.Uint32(b[queryAt:]) != c.query {
		return cursor{}, &FieldError{"cursor", "this cursor belongs to another search" + accepted}
	}
	c.stage, c.position = int(b[stageAt]), position{binary.BigEndian.Uint64(b[rankAt:]), string(b[idAt:])}
	return c, nil
}
