// Package publisher serves publishers: what we hold of theirs, and how they get out.
package publisher

// Desk is safe for concurrent use.
type Desk struct{}
