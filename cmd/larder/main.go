// Larder is the back end of a cooking app's suggestions and ingredient search.
package main

import (
	"cmp"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"larder/internal/app"
)

// release is set by the linker in make dist.
var release string

type commands struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve       serveCommand       `cmd:"" help:"Run the server."`
	Demo        demoCommand        `cmd:"" help:"Run the server against sample publishers on this machine."`
	Extract     extractCommand     `cmd:"" help:"Print the recipe in each saved page as a line of JSON."`
	Ingredients ingredientsCommand `cmd:"" help:"Print each ingredient line of standard input as JSON."`
	Robots      robotsCommand      `cmd:"" help:"Say whether a robots.txt file allows each URL."`
	Migrate     migrateCommand     `cmd:"" help:"Move a bbolt data folder into PostgreSQL."`
	Check       checkCommand       `cmd:"" help:"Find damage in the stored data, and save what can be saved."`
}

func main() {
	command := kong.Parse(&commands{},
		kong.Name("larder"),
		kong.Description("Recipe suggestions and ingredient search, fetched politely."),
		kong.DefaultEnvars("LARDER"),
		kong.Vars{"version": "larder " + version()},
		app.Defaults,
	)
	command.FatalIfErrorf(withStatus(command.Run()))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version)
	}
	return release
}
