// Package importer saves single recipes for the people who ask.
package importer

// Importer is safe for concurrent use.
type Importer struct{}
