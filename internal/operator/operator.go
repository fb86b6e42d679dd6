// Package operator does what the operator decides about their own server: confirming a restore,
// hiding sites and recipes, and looking at what is held and served.
package operator

import (
	"fmt"
	"log/slog"

	"larder/internal/publisher"
	"larder/internal/store"
	"larder/internal/web/botauth"
)

// Config is what a Console is made of.
type Config struct {
	Store *store.Store
	// Census counts the copies in the index.
	Census      *Census
	SigningKeys *botauth.Ring
	// Bot is the role of the agent that fetches for searches.
	Bot string
	Log *slog.Logger
}

// Console is safe for concurrent use.
type Console struct{ config Config }

// New returns a console.
func New(config Config) *Console { return &Console{config: config} }

func faultIn(field, format string, args ...any) error {
	return publisher.Faults{{Field: field, Message: fmt.Sprintf(format, args...)}}
}
