package kv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
)

// DamagedRecord names a record that cannot be read.
type DamagedRecord struct {
	Table, Key string
	Cause      error
}

func (r DamagedRecord) String() string {
	return fmt.Sprintf("the record %q in %s cannot be read: %v", r.Key, r.Table, r.Cause)
}

// Inspection is what reading every record showed.
type Inspection struct {
	Records int
	Damaged []DamagedRecord
	// Format is the stored one or, if that is lost, the one that the records are in.
	Format     int64
	FormatLost bool
}

// Inspect reads every record. It needs no Start, and changes nothing.
func (db *DB) Inspect(ctx context.Context) (found Inspection, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		found.Format = 1
		for _, name := range TableNames() {
			tx.do(func() error {
				return tx.rows.scan(name, "", EndOfKeys+EndOfKeys, 0, func(key string, stored []byte) bool {
					found.Records++
					if err := tables[name].validate(key, stored); err != nil {
						found.Damaged = append(found.Damaged, DamagedRecord{name, key, err})
					} else if !bytes.HasSuffix(stored, []byte("\n")) {
						found.Format = Format
					}
					return ctx.Err() == nil
				})
			})
		}
		format, ok := Counters.Get(tx, formatCounter)
		if found.FormatLost = !ok; ok {
			found.Format = format
		}
		if format > Format {
			return errNewerFormat(format)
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
