// Package operator does what the operator decides about their own server: confirming a restore,
// hiding sites and recipes, and looking at what is held and served.
package operator

import (
	"log/slog"

	"larder/internal/store"
	"larder/internal/web/botauth"
)

// Console is safe for concurrent use.
type Console struct {
	Store *store.Store
	// Census counts the copies in the index.
	Census      *Census
	SigningKeys *botauth.Ring
	Log         *slog.Logger
}
