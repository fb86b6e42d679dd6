// Package language holds each language's words as data, and cuts text into
// tokens by them. data/about.txt describes the files.
package language

import (
	"embed"
	"io/fs"
)

//go:embed data
var embedded embed.FS

// Files returns the data in the binary: data/CODE/*.txt for each language.
func Files() fs.FS { return embedded }
