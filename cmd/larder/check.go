package main

import (
	"errors"
	"fmt"
	"io"
	"os"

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
	Restored     bool   `env:"-" help:"The data was restored from a snapshot or a copy: reread each robots.txt after the next start."`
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
		Dir: c.Data, Postgres: c.Postgres, Repair: c.Repair, TrustOptOuts: c.TrustOptOuts, Restored: c.Restored,
	})
	for _, fault := range report.Faults {
		fmt.Println("Damage:", fault)
	}
	if err != nil {
		return err
	}
	return c.conclude(os.Stdout, report)
}

func (c *checkCommand) conclude(out io.Writer, report store.CheckReport) error {
	switch {
	case len(report.Faults) == 0:
		fmt.Fprintf(out, "All %d records are sound.\n", report.Records)
	case !c.Repair:
		return fmt.Errorf("%w: restore a backup, or run `larder check --repair` to save what can be saved", kv.ErrDamaged)
	default:
		fmt.Fprintln(out, "Repaired: what could not be read was dropped, and the indexes and opt-outs were rebuilt from the rest.")
	}
	if report.DamagedFile != "" {
		fmt.Fprintf(out, "The old file is now %s. No removal erases it, so delete it when you no longer need it.\n", report.DamagedFile)
	}
	if c.Restored {
		fmt.Fprintln(out, "After the next start, each site's robots.txt is read again before its copies are served.")
	}
	if report.OptOutsInDoubt {
		return fmt.Errorf("%w: an opt-out may be lost, so the server will serve its copies but fetch nothing. "+
			"Compare GET /admin/v1/opt-outs with your own records, PUT any that is missing, "+
			"and then run `larder check --repair --trust-opt-outs`", kv.ErrDamaged)
	}
	return nil
}
