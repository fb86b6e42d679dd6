package food

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"larder/internal/kitchen/language"
)

// Table holds facts about foods, such as their densities.
type Table[Facts any] map[*Food]*Facts

// LazyTable reads a file of rows "food, food | key: value" on first use, and gives each setting to set.
// The file is embedded and a test uses it, so a mistake panics, with its file and line.
func LazyTable[Facts any](files fs.FS, path string, set func(*Facts, language.Setting) error) func() Table[Facts] {
	return sync.OnceValue(func() Table[Facts] {
		table := Table[Facts]{}
		var mistakes language.Mistakes
		for _, row := range mistakes.ReadRows(files, path) {
			facts := new(Facts)
			for _, s := range row.Settings {
				mistakes.Check(row, set(facts, s))
			}
			foods, err := NamedAll(row.Names)
			mistakes.Check(row, err)
			for _, f := range foods {
				if table[f] != nil {
					mistakes.Check(row, fmt.Errorf("%s is listed twice", f.ID))
				}
				table[f] = facts
			}
		}
		return must(table, errors.Join(mistakes...))
	})
}

// Of returns a food's own row, or else that of the nearest food that it is a kind of, or else no facts.
func (t Table[Facts]) Of(f *Food) (facts Facts) {
	for ; f != nil; f = f.Parent {
		if row := t[f]; row != nil {
			return *row
		}
	}
	return facts
}

// ownTable reads one of this package's tables on first use, and works out what Of gives for every food.
func ownTable[Facts any](path string, set func(*Facts, language.Setting) error) func(*Food) *Facts {
	none, byIndex := new(Facts), sync.OnceValue(func() (all []Facts) {
		table := LazyTable(dataFiles, path, set)()
		for _, f := range All() {
			all = append(all, table.Of(f))
		}
		return all
	})
	return func(f *Food) *Facts {
		if f == nil {
			return none
		}
		return &byIndex()[f.Index]
	}
}
