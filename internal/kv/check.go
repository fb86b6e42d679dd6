package kv

import (
	"context"
	"errors"
	"fmt"
)

// DamagedRecord names a record that cannot be read.
type DamagedRecord struct {
	Table, Key string
	Cause      error
}

// Name says which record it is.
func (r DamagedRecord) Name() string { return fmt.Sprintf("the record %q in %s", r.Key, r.Table) }

func (r DamagedRecord) String() string { return r.Name() + " cannot be read: " + r.Cause.Error() }

// Inspection is what reading every record showed.
type Inspection struct {
	Records int
	Damaged []DamagedRecord
	// Format is the stored one or, if that is lost, the oldest that the records can be in.
	Format     int64
	FormatLost bool
}

// Inspect reads every record. It needs no Start, and changes nothing.
func (db *DB) Inspect(ctx context.Context) (found Inspection, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		format, ok := Counters.Get(tx, formatCounter)
		if format > Format {
			return errNewerFormat(format)
		}
		found.Format, found.FormatLost = max(format, 1), !ok || format < 1
		mayBeBare := format < firstFormatWithoutBareRecords || upgradePlaces.Has(tx, upgradeKey)
		for _, name := range TableNames() {
			tx.scanStored(name, "", func(key string, stored []byte) bool {
				found.Records++
				whole := stored
				if mayBeBare {
					whole = withChecksum(name, key, stored)
				}
				if err := tables[name].validate(key, whole); err != nil {
					found.Damaged = append(found.Damaged, DamagedRecord{name, key, err})
				} else if found.FormatLost && len(whole) == len(stored) && !isFormatRecord(name, key) {
					found.Format = 2 // the first with checksums; later upgrades can be repeated
				}
				return ctx.Err() == nil
			})
		}
		return nil
	})
	return found, errors.Join(err, ctx.Err())
}

// DropDamaged deletes what Inspect could not read, so that Start can follow.
func (db *DB) DropDamaged(ctx context.Context, found Inspection) error {
	return db.Write(ctx, Everything(), func(tx *Tx) {
		for _, r := range found.Damaged {
			// A running replica may have written it anew.
			if stored := Table[struct{}](r.Table).stored(tx, r.Key); tables[r.Table].validate(r.Key, stored) != nil {
				tx.write(r.Table, r.Key, nil)
				tx.EraseAtOnce()
			}
		}
		if found.FormatLost {
			Counters.Put(tx, formatCounter, found.Format)
		}
	})
}

// RunSteps runs each step to its end, a batch in each transaction.
func (db *DB) RunSteps(ctx context.Context, steps []Step) error {
	for _, step := range steps {
		for from, more := "", true; more; {
			var next string
			if err := db.Write(ctx, Everything(), func(tx *Tx) { next = step(tx, from) }); err != nil {
				return err
			}
			from, more = next, next != ""
		}
	}
	return nil
}
