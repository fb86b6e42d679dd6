package kv

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"
)

// A record is a line of plain JSON, which grep can search, and then a checksum of its table, key and JSON.
const checksumLength = 8

// maxReported bounds the memory of which records have been logged.
const maxReported = 10_000

// ErrDamaged is in every error that damaged data causes.
var ErrDamaged = errors.New("the stored data is damaged")

// Remedy ends every message about damage.
const Remedy = "stop the server and run `larder check`"

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s: %s", ErrDamaged, fmt.Sprintf(format, args...), Remedy)
}

func checksum(table, key string, line []byte) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(table+" "+key+" ")), crc32.IEEETable, line)
	return fmt.Appendf(nil, "%0*x", checksumLength, sum)
}

func encodeRecord[V any](table, key string, value V) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return withChecksum(table, key, line.Bytes()), err
}

// isFormatRecord names the one record without a checksum. Every release must be able to read it, to say that it is too old.
func isFormatRecord(table, key string) bool { return table == countersName && key == formatCounter }

// withChecksum completes a bare line, which is also what format 1 stored.
func withChecksum(table, key string, stored []byte) []byte {
	if !bytes.HasSuffix(stored, []byte("\n")) || isFormatRecord(table, key) {
		return stored
	}
	return slices.Concat(stored, checksum(table, key, stored))
}

func decodeRecord[V any](table, key string, stored []byte, into *V) error {
	line := stored
	if !isFormatRecord(table, key) {
		line = stored[:max(len(stored)-checksumLength, 0)]
		if !bytes.Equal(stored[len(line):], checksum(table, key, line)) {
			return errors.New("its checksum is wrong")
		}
	}
	return json.Unmarshal(line, into)
}

// OnDamage has handle told of each damaged record that is met in the table.
// Call it before Start. handle runs inside the read, so it must not use the store.
func (t Table[V]) OnDamage(db *DB, handle func(key string)) { db.onDamage[string(t)] = handle }

func (db *DB) reportDamage(table, key string, cause error) {
	if handle := db.onDamage[table]; handle != nil {
		handle(key)
	}
	_, isNews := db.loggedDamage.SetIfAbsent(table+" "+key, time.Now())
	if isNews {
		db.log.Error("a damaged record is set aside: "+Remedy, "table", table, "key", key, "cause", cause)
	}
}
