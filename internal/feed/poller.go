// Package feed follows the publishers that the operator chose.
package feed

// Poller is safe for concurrent use.
type Poller struct{}
