package main

import (
	"errors"
	"fmt"

	"larder/internal/kitchen/scale"
	"larder/internal/kv"
	"larder/internal/store"
)

// damagedStatus is EX_DATAERR. It tells a service manager that starting again will not help.
const damagedStatus = 65

// damageError gives an error that status.
type damageError struct{ error }

func (damageError) ExitCode() int { return damagedStatus }

func withStatus(err error) error {
	if errors.Is(err, kv.ErrDamaged) {
		return damageError{err}
	}
	return err
}

type checkCommand struct {
	Data         string `default:"larder-data" placeholder:"DIR" help:"The data folder, with its server stopped (default: ${default})."`
	Postgres     string `placeholder:"URL" help:"Check this database instead."`
	Repair       bool   `env:"-" help:"Save what can be saved, and drop the rest."`
	TrustOptOuts bool   `env:"-" help:"With --repair: let fetching go on although an opt-out may be lost."`
	Restored     bool   `env:"-" help:"The data was restored from a snapshot or a copy: serve nothing after the next start until that is confirmed."`
}

func (c *checkCommand) Validate() error {
	if c.TrustOptOuts && !c.Repair {
		return errors.New("--trust-opt-outs needs --repair")
	}
	return nil
}

func (c *checkCommand) Run() error {
	ctx, stop := untilSignalled()
	defer stop()
	report, err := store.Check(ctx, store.CheckOptions{
		Dir: c.Data, Postgres: c.Postgres, Repair: c.Repair, TrustOptOuts: c.TrustOptOuts, Restored: c.Restored, Annotate: scale.Annotate,
	})
	for _, fault := range report.Faults {
		fmt.Println("Damage:", fault)
	}
	if err != nil {
		return err
	}
	for _, what := range report.Dropped {
		fmt.Println("Dropped:", what)
	}
	return c.conclude(report)
}

func (c *checkCommand) conclude(report store.CheckReport) error {
	switch {
	case len(report.Faults) == 0:
		fmt.Printf("All %d records are sound.\n", report.Records)
	case !c.Repair:
		return fmt.Errorf("%w: restore a backup, or run `larder check --repair` to save what can be saved", kv.ErrDamaged)
	default:
		fmt.Println("Repaired: the indexes and opt-outs were rebuilt from what could be read.")
	}
	if report.Upgraded {
		fmt.Printf("The repair upgraded the data from format %d to %d, which an older Larder cannot open.\n", report.Format, kv.Format)
	} else if report.Format < kv.Format && len(report.Faults) == 0 {
		fmt.Printf("The data stays in format %d. The next `larder serve` upgrades it to %d.\n", report.Format, kv.Format)
	}
	if report.DamagedFile != "" {
		fmt.Printf("Records on a broken page are named above only if an index knew them. The old file is now %s, "+
			"and the server deletes it at its next erasure, which may be at the start.\n", report.DamagedFile)
	}
	if c.Restored {
		fmt.Println("After the next start, nothing is served or fetched until you have entered the later removals and confirmed, on /admin.")
	}
	if report.OptOutsInDoubt {
		return fmt.Errorf("%w: an opt-out may be lost, so the server will serve its copies but fetch nothing. "+
			"Compare GET /admin/v1/opt-outs with your own records, PUT any that is missing, "+
			"and then run `larder check --repair --trust-opt-outs`", kv.ErrDamaged)
	}
	return nil
}
