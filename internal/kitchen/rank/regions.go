package rank

import (
	_ "embed"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
)

//go:embed regions.txt
var regionsFile string

// regionalTitles holds the words of each region's dishes, by the region's name as a title has it.
var regionalTitles = sync.OnceValue(func() map[string][][]string {
	regions := map[string][][]string{}
	for key, dishes := range keyedLists(regionsFile) {
		region := titleKey(key)
		for _, name := range language.SplitList(dishes) {
			regions[region] = append(regions[region], titleWords(name))
		}
	}
	return regions
})

// keyedLists yields the rows "key: list" of a data file.
func keyedLists(file string) func(yield func(key, list string) bool) {
	return func(yield func(key, list string) bool) {
		for line := range strings.Lines(file) {
			if key, list, isRow := strings.Cut(line, ":"); isRow && !strings.HasPrefix(line, "#") && !yield(key, list) {
				return
			}
		}
	}
}
