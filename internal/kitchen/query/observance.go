package query

import (
	"embed"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

//go:embed data
var dataFiles embed.FS

// observances holds the rows of data/observances.txt by their key.
var observances = sync.OnceValue(func() map[string]language.Row {
	rows := map[string]language.Row{}
	var mistakes language.Mistakes // a test holds the file valid
	for _, row := range mistakes.ReadRows(dataFiles, "data/observances.txt") {
		key, _ := row.Keyed()
		rows[key] = row
	}
	return rows
})

// forbiddenBy returns what an observance leaves out, in the cook's language, and the note that says no more is promised.
func forbiddenBy(key string, cooks *food.Reader) (names []string, note string) {
	row := observances()[key]
	_, listed := row.Keyed()
	for _, name := range listed {
		if f := food.Named(name); f != nil {
			name = cooks.Name(f)
		}
		names = append(names, name)
	}
	return names, row.Settings[0].Value
}
