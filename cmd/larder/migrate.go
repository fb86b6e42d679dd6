package main

import (
	"fmt"
	"os"

	"larder/internal/kitchen/scale"
	"larder/internal/store"
)

type migrateCommand struct {
	Data     string `default:"larder-data" placeholder:"DIR" help:"The data folder, with its server stopped (default: ${default})."`
	Postgres string `required:"" placeholder:"URL" help:"The database to move it into."`
}

func (c *migrateCommand) Run() error {
	ctx, stop := untilSignalled()
	defer stop()
	done, err := store.Migrate(ctx, c.Data, c.Postgres, scale.Annotate, func(table string, records int) {
		fmt.Fprintf(os.Stderr, "%s: %d copied\n", table, records)
	})
	switch {
	case err != nil:
		return err
	case done.AlreadyDone:
		fmt.Printf("These %d records were moved and verified before. Nothing was changed.\n", done.Records)
	default:
		fmt.Printf("Moved and verified %d records. The data folder is unchanged.\n", done.Records)
	}
	return nil
}
