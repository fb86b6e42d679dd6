// Larder is the back end of a cooking app's suggestions and ingredient search.
package main

import (
	"github.com/alecthomas/kong"
)

type commands struct {
	Extract     extractCommand     `cmd:"" help:"Print the recipe in each saved page as a line of JSON."`
	Ingredients ingredientsCommand `cmd:"" help:"Print each ingredient line of standard input as JSON."`
	Robots      robotsCommand      `cmd:"" help:"Say whether a robots.txt file allows each URL."`
}

func main() {
	command := kong.Parse(&commands{},
		kong.Name("larder"),
		kong.Description("Recipe suggestions and ingredient search, fetched politely."),
		kong.DefaultEnvars("LARDER"),
	)
	command.FatalIfErrorf(command.Run())
}
