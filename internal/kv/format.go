package kv

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"larder/internal/recipe"
)

// Format rises when stored data needs an upgrade to be read, or an older Larder would misread it.
const Format = 3

const (
	formatCounter = "format"
	upgradeKey    = "upgrade"
	stepBatch     = 200
)

// housekeeping is about this database and not about its data, so Migrate leaves it behind.
var housekeeping = string(NewTable[json.RawMessage]("housekeeping", Plain))

var upgradePlaces = Table[upgradePlace](housekeeping) // one record, while an upgrade is under way

var errSuperseded = recipe.Refuse(recipe.Unavailable, "This server is older than its data, and has stopped serving.").For(time.Second)

// Schema is what the parts need done to the data as a whole.
type Schema struct {
	// Upgrades holds the steps from format 1 to 2, then those from 2 to 3, and so on. A released list never
	// changes, since a half-done upgrade names its step by number. Those after the first may be run twice.
	Upgrades [][]Step
	// AfterRestore runs once on data that has been restored from a backup.
	AfterRestore func(*Tx)
}

// Step works on a batch of records from the key from on. It returns where to go on, or "" when it is done.
type Step func(tx *Tx, from string) (next string)

// Once returns the step that does all its work in one batch.
func Once(work func(*Tx)) Step {
	return func(tx *Tx, _ string) string {
		work(tx)
		return ""
	}
}

// Each returns the step that calls work for each record under a prefix.
func (t Table[V]) Each(prefix string, work func(*Tx, Row[V])) Step {
	return func(tx *Tx, from string) string {
		batch := t.Between(tx, max(from, prefix), prefix+EndOfKeys, stepBatch)
		for _, r := range batch {
			work(tx, r)
		}
		if len(batch) < stepBatch {
			return ""
		}
		return batch[len(batch)-1].Key + "\x00"
	}
}

// upgradePlace is committed with each batch, so that after a crash any process goes on from there.
type upgradePlace struct {
	Step int    `json:"step"`
	From string `json:"from"`
	// Bare names the tables that may still have records without a checksum, the first from the key BareFrom on.
	// They come before any step, which could not read them.
	Bare     []string `json:"bare,omitempty"`
	BareFrom string   `json:"bare_from,omitempty"`
}

func (db *DB) upgrade(ctx context.Context) error {
	// Most starts have nothing to do, and must not make running replicas wait.
	done, err := Read(ctx, db, func(tx *Tx) bool {
		format, _ := Counters.GetIntact(tx, formatCounter)
		return format == Format && !upgradePlaces.Has(tx, upgradeKey)
	})
	for err == nil && !done {
		err = db.Update(ctx, Everything(), func(tx *Tx) (err error) {
			done, err = db.upgradeSome(tx)
			return err
		})
	}
	return err
}

// upgradeSome does one batch of the upgrade.
func (db *DB) upgradeSome(tx *Tx) (done bool, err error) {
	format, found := Counters.GetIntact(tx, formatCounter)
	place, underWay := upgradePlaces.GetIntact(tx, upgradeKey)
	steps := slices.Concat(db.schema.Upgrades...)
	switch {
	case !found:
		db.isNew = true
		return true, startAfresh(tx)
	case format > Format:
		return false, errNewerFormat(format)
	case format < 1:
		return false, damaged("it has the format version %d", format)
	case format < Format:
		db.log.Info("upgrading the stored data", "from_format", format, "to_format", Format)
		// Raised first, so that no older Larder opens what is half upgraded.
		Counters.Put(tx, formatCounter, Format)
		if !underWay {
			place.Step = len(slices.Concat(db.schema.Upgrades[:format-1]...))
		}
		if format < firstFormatWithoutBareRecords {
			place.Bare = TableNames()
		}
	case len(place.Bare) > 0:
		place.BareFrom = addChecksums(tx, place.Bare[0], place.BareFrom)
		if place.BareFrom == "" {
			place.Bare = place.Bare[1:]
		}
	case !underWay || place.Step >= len(steps):
		upgradePlaces.Delete(tx, upgradeKey)
		return true, nil
	default:
		place.From = steps[place.Step](tx, place.From)
		if place.From == "" {
			place.Step++
		}
	}
	upgradePlaces.Put(tx, upgradeKey, place)
	return false, nil
}

// Format 1 wrote no checksums, and format 2 added one only when it next wrote a record.
const firstFormatWithoutBareRecords = 3

// addChecksums is a Step for one table.
func addChecksums(tx *Tx, table, from string) (next string) {
	const mostRead = 25 * stepBatch
	var completed []change
	read := 0
	tx.scanStored(table, from, func(key string, stored []byte) bool {
		if read == mostRead || len(completed) == stepBatch {
			next = key
			return false
		}
		read++
		if whole := withChecksum(table, key, stored); len(whole) > len(stored) {
			completed = append(completed, change{table, key, whole})
		}
		return true
	})
	for _, c := range completed {
		tx.write(c.table, c.key, c.value)
	}
	return next
}

// startAfresh gives an empty store its format.
func startAfresh(tx *Tx) error {
	for _, name := range TableNames() {
		if len(Table[struct{}](name).FirstKeys(tx, "")) > 0 {
			return damaged("it has records but no format version")
		}
	}
	Counters.Put(tx, formatCounter, Format)
	return nil
}

func errNewerFormat(format int64) error {
	return fmt.Errorf("the stored data has format %d, but this Larder reads formats up to %d: run a newer Larder", format, Format)
}

func (db *DB) noticeFormat() {
	if format := db.Counter(formatCounter); format > Format && !db.superseded.Load() {
		db.superseded.Store(true)
		db.log.Error("nothing is served or fetched any more", "error", errNewerFormat(format))
	}
}
