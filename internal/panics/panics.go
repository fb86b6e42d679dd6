// Package panics keeps a fault in the code that reads one foreign document from ending the process.
package panics

import (
	"log/slog"
	"runtime/debug"

	"larder/internal/recipe"
)

// ErrTripped is what a contained panic becomes. It is held against the document, which would trip us again.
var ErrTripped = recipe.Refuse(recipe.Unreadable, "Larder failed while reading this. The server's log has the cause.")

// Contain runs work. If that panics, it logs the stack and returns ErrTripped.
func Contain(log *slog.Logger, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("a panic was contained", "cause", cause, "stack", string(debug.Stack()))
			err = ErrTripped
		}
	}()
	return work()
}
