package kv

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"slices"
)

const progressStep = 10_000

// lastMigration holds the fingerprints of what Migrate last read, and of what it left in the database.
var lastMigration = NewTable[string]("last_migration", Plain)

// startupTables are written by a server that has only been started.
var startupTables = []string{string(Counters), "secrets", "feeds"}

var errTargetInUse = errors.New("the database already holds other Larder data, which this would overwrite: migrate into an empty database")

// Migration is the outcome of Migrate.
type Migration struct {
	Records int
	// AlreadyDone says that the same data had been moved before, so nothing was written.
	AlreadyDone bool
}

// Migrate copies a data folder into PostgreSQL and upgrades it there, in one transaction.
// progress is told how many records of a table have been copied.
func Migrate(ctx context.Context, dir, url string, schema Schema, progress func(table string, records int)) (done Migration, err error) {
	quiet := slog.New(slog.DiscardHandler)
	folder, err := openBoltEngine(dir)
	if err != nil {
		return done, err
	}
	source := newDB(folder, quiet)
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := openPostgres(ctx, url, quiet, migrateUnusedSchema)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	target.schema = schema

	err = source.View(ctx, func(from *Tx) error {
		if format, _ := Counters.GetIntact(from, formatCounter); format > Format {
			return errNewerFormat(format)
		}
		wanted := survey(from)
		done.Records = wanted.records
		if from.err != nil {
			return from.err
		}
		return target.Update(ctx, Everything(), func(to *Tx) error {
			last, _ := lastMigration.Get(to, "fingerprint")
			done.AlreadyDone = last == wanted.fingerprint
			if done.AlreadyDone {
				return nil
			}
			return replaceAll(ctx, from, to, wanted, progress)
		})
	})
	return done, err
}

func replaceAll(ctx context.Context, from, to *Tx, wanted inventory, progress func(string, int)) error {
	left, _ := lastMigration.Get(to, "result")
	if present := survey(to); present.used && present.fingerprint != left {
		return errTargetInUse
	}
	for _, name := range dataTables() {
		Table[struct{}](name).DeleteUnder(to, "")
		copied := 0
		from.scanStored(name, "", func(key string, value []byte) bool {
			to.do(ctx.Err)
			to.write(name, key, value)
			copied++
			if copied%progressStep == 0 {
				progress(name, copied)
			}
			return to.err == nil
		})
		if err := errors.Join(from.err, to.err); err != nil {
			return err
		}
		if copied%progressStep != 0 {
			progress(name, copied)
		}
	}
	if arrived := survey(to); arrived != wanted {
		return fmt.Errorf("the %d records read back differ from the %d written, so nothing was changed", arrived.records, wanted.records)
	}
	if place, underWay := upgradePlaces.GetIntact(from, upgradeKey); underWay {
		upgradePlaces.Put(to, upgradeKey, place)
	}
	for done := false; !done && to.err == nil; {
		var err error
		done, err = to.db.upgradeSome(to)
		if err != nil {
			return err
		}
	}
	if lineage, _ := lineages.Get(from, lineageKey); lineage == restoredLineage || lineage == salvagedLineage {
		backupAt, _ := moments.Get(from, lastRunKey)
		to.db.changeLineage(to, lineage, "", backupAt)
	}
	lastMigration.Put(to, "fingerprint", wanted.fingerprint)
	lastMigration.Put(to, "result", survey(to).fingerprint)
	return from.err
}

func dataTables() []string {
	return slices.DeleteFunc(TableNames(), func(name string) bool { return name == housekeeping || name == string(lastMigration) })
}

type inventory struct {
	fingerprint string
	records     int
	// used says that there is more than a mere start leaves.
	used bool
}

func survey(tx *Tx) (found inventory) {
	sum := sha256.New()
	for _, name := range dataTables() {
		tx.scanStored(name, "", func(key string, value []byte) bool {
			fmt.Fprintf(sum, "%s %q %d %s", name, key, len(value), value)
			found.records++
			found.used = found.used || !slices.Contains(startupTables, name)
			return true
		})
	}
	found.fingerprint = hex.EncodeToString(sum.Sum(nil))
	return found
}
