package store

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/imports"
)

// CheckOptions says which store Check reads, and what it may change. With no change asked for, it writes nothing.
type CheckOptions struct {
	// Dir is a data folder whose server is stopped. It is used unless Postgres, a URL, is set.
	Dir, Postgres string
	// Repair drops what cannot be read, and rebuilds from the rest what can be rebuilt.
	Repair bool
	// TrustOptOuts, with Repair, lets fetching go on although an opt-out may be lost.
	TrustOptOuts bool
	// Restored says that the data is from a backup, where Larder cannot tell that itself.
	Restored bool
	// Annotate is Index.Annotate. A repair needs it to upgrade an older format.
	Annotate func(*recipe.Recipe)
}

// CheckReport is what Check found.
type CheckReport struct {
	Records int
	// Faults describes each piece of damage that there was, before any repair.
	Faults []string
	// Dropped names what a repair gave up because of that damage.
	Dropped []string
	// Format is the one that was found. Upgraded says that a repair had to raise it to kv.Format.
	Format   int64
	Upgraded bool
	// DamagedFile is the name under which a repair left the old file in the folder, if it made a new one.
	DamagedFile string
	// OptOutsInDoubt says that an opt-out may be lost even now. Nothing is fetched meanwhile.
	OptOutsInDoubt bool
}

// Check reads every page and record of a store, and reports or repairs its damage.
func Check(ctx context.Context, options CheckOptions) (report CheckReport, err error) {
	db, err := openForCheck(ctx, options, &report)
	if db == nil {
		return report, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	found, err := db.Inspect(ctx)
	if err != nil {
		return report, err
	}
	report.Records, report.Format = found.Records, found.Format
	for _, record := range found.Damaged {
		report.Faults = append(report.Faults, record.String())
	}
	if found.FormatLost {
		report.Faults = append(report.Faults, "the format version is lost")
	}
	// Format 1 has no checksum of its opt-outs.
	if found.Format > 1 {
		report.OptOutsInDoubt, err = optOutsInDoubt(ctx, db)
		if err != nil {
			return report, err
		}
	}
	if report.OptOutsInDoubt {
		report.Faults = append(report.Faults, "the opt-outs are not the ones that were stored")
	}
	// A repair upgrades the data, which the release that wrote it could then no longer open.
	soundAndOlder := len(report.Faults) == 0 && found.Format < kv.Format
	if options.Repair && !soundAndOlder {
		if err := repair(ctx, db, found, options, &report); err != nil {
			return report, err
		}
		report.OptOutsInDoubt, err = optOutsInDoubt(ctx, db)
	}
	if options.Restored && err == nil {
		err = db.MarkRestored(ctx)
	}
	return report, err
}

// openForCheck returns nil for a file that is too broken to open, and is not to be repaired.
func openForCheck(ctx context.Context, options CheckOptions, report *CheckReport) (*kv.DB, error) {
	quiet := slog.New(slog.DiscardHandler)
	if options.Postgres != "" {
		return kv.OpenPostgresAsItIs(ctx, options.Postgres, quiet)
	}
	faults, err := kv.CheckFile(options.Dir)
	for _, fault := range faults {
		report.Faults = append(report.Faults, kv.FileName+" "+fault)
	}
	if err != nil || len(faults) > 0 && !options.Repair {
		return nil, err
	}
	var salvaged kv.Salvaged
	if len(faults) > 0 {
		salvaged, err = kv.Salvage(options.Dir, cache.BlocklistTables())
		if err != nil {
			return nil, err
		}
		for _, record := range salvaged.Damaged {
			report.Faults = append(report.Faults, record.String())
			report.Dropped = append(report.Dropped, record.Name())
		}
		report.DamagedFile = kv.FileName + kv.DamagedSuffix
	}
	db, err := kv.OpenBolt(options.Dir, quiet)
	if err != nil || !salvaged.RolledBack {
		return db, err
	}
	report.Faults = append(report.Faults, "the last write is lost, and may have been an opt-out")
	if err := db.Write(ctx, kv.Everything(), cache.DoubtBlocklist); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func optOutsInDoubt(ctx context.Context, db *kv.DB) (bool, error) {
	return kv.Read(ctx, db, func(tx *kv.Tx) bool { return !cache.BlocklistIsWhole(tx) })
}

func repair(ctx context.Context, db *kv.DB, found kv.Inspection, options CheckOptions, report *CheckReport) error {
	s := assemble(db, cache.Options{Index: noIndex{}})
	if err := db.DropDamaged(ctx, found); err != nil {
		return err
	}
	dropped := func(what string) { report.Dropped = append(report.Dropped, what) }
	for _, record := range found.Damaged {
		dropped(record.Name())
	}
	report.Upgraded = found.Format < kv.Format && !found.FormatLost
	if err := db.Start(ctx, schema(options.Annotate, db.Log())); err != nil {
		return err
	}
	steps := slices.Concat(cache.Repair(dropped), imports.Repair(dropped), s.Removals.Repair(dropped))
	if options.TrustOptOuts {
		steps = append(steps, kv.Once(cache.TrustBlocklist))
	}
	err := db.RunSteps(ctx, steps)
	slices.Sort(report.Dropped)
	report.Dropped = slices.Compact(report.Dropped)
	return err
}

// noIndex stands in during a repair, which makes no profiles.
type noIndex struct{}

func (noIndex) Version() string               { return "" }
func (noIndex) Profile(*recipe.Recipe) string { return "" }
func (noIndex) Annotate(*recipe.Recipe)       {}
func (noIndex) Put(string, string)            {}
func (noIndex) Remove(...string)              {}
