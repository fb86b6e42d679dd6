package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
)

const progressStep = 10_000

// lastMigration holds the fingerprint of what Migrate last brought in.
const lastMigration = table[string]("last_migration")

// startupTables are written by a server that has only been started.
var startupTables = []string{string(counters), string(secrets), string(feeds)}

// Migration is the outcome of Migrate.
type Migration struct {
	Records int
	// AlreadyDone says that the same data had been moved before, so nothing was written.
	AlreadyDone bool
}

// Migrate copies a bbolt data folder into PostgreSQL in one transaction, which it
// commits only after reading everything back. It never overwrites what servers
// have stored there, since that could bring back what a publisher had removed.
// progress is told how many records of a table have been copied.
func Migrate(ctx context.Context, dir, url string, progress func(table string, records int)) (done Migration, err error) {
	if _, err := os.Stat(filepath.Join(dir, FileName)); err != nil {
		return done, fmt.Errorf("%s is not a Larder data folder: %w", dir, err)
	}
	source, err := openBoltEngine(dir)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, source.close()) }()
	target, err := openPostgresEngine(ctx, url, slog.New(slog.DiscardHandler))
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, target.close()) }()

	err = source.view(ctx, func(from rows) error {
		if err := run(from, refuseNewerFormat); err != nil {
			return err
		}
		wanted, err := survey(from)
		if err != nil {
			return err
		}
		done.Records = wanted.records
		return target.update(ctx, orderedLock, func(to rows) error {
			return run(to, func(tx *txn) error {
				last, _ := lastMigration.get(tx, "fingerprint")
				if done.AlreadyDone = last == wanted.fingerprint; done.AlreadyDone {
					return nil
				}
				lastMigration.put(tx, "fingerprint", wanted.fingerprint)
				return replaceAll(ctx, from, tx, last, wanted, progress)
			})
		})
	})
	return done, err
}

func replaceAll(ctx context.Context, from rows, to *txn, last string, wanted inventory, progress func(string, int)) error {
	present, err := survey(to.rows)
	if err != nil {
		return err
	}
	if present.used && present.fingerprint != last {
		return errors.New("the database already holds other Larder data, which this would overwrite: migrate into an empty database")
	}
	for _, name := range allTables {
		deleteUnder(to, name, "")
		copied := 0
		to.do(func() error {
			return from.scan(name, "", endOfKeys, func(key string, value []byte) bool {
				to.do(func() error { return errors.Join(ctx.Err(), to.rows.put(name, key, value)) })
				if copied++; copied%progressStep == 0 {
					progress(name, copied)
				}
				return to.err == nil
			})
		})
		if to.err != nil {
			return to.err
		}
		if copied%progressStep != 0 {
			progress(name, copied)
		}
	}
	arrived, err := survey(to.rows)
	if err == nil && arrived != wanted {
		err = fmt.Errorf("the %d records read back differ from the %d written, so nothing was changed", arrived.records, wanted.records)
	}
	return err
}

type inventory struct {
	fingerprint string
	records     int
	// used says that there is more than a mere start leaves.
	used bool
}

func survey(r rows) (found inventory, err error) {
	sum := sha256.New()
	for _, name := range allTables {
		err := r.scan(name, "", endOfKeys, func(key string, value []byte) bool {
			fmt.Fprintf(sum, "%s %q %d %s", name, key, len(value), value)
			found.records++
			found.used = found.used || !slices.Contains(startupTables, name)
			return true
		})
		if err != nil {
			return found, err
		}
	}
	found.fingerprint = hex.EncodeToString(sum.Sum(nil))
	return found, nil
}
