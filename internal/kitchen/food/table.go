package food

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"larder/internal/kitchen/language"
)

// Table holds facts about foods, such as their densities.
type Table[Facts any] map[*Food]*Facts

// ReadTable reads a file of rows "food, food | key: value", and gives each setting to set.
// The error names the file and line of each mistake.
func ReadTable[Facts any](files fs.FS, path string, set func(*Facts, language.Setting) error) (Table[Facts], error) {
	table := Table[Facts]{}
	var mistakes language.Mistakes
	for _, row := range mistakes.ReadRows(files, path) {
		facts := new(Facts)
		for _, s := range row.Settings {
			mistakes.Check(row, set(facts, s))
		}
		for _, id := range row.Names {
			f := cmp.Or(ByID(id), Named(id))
			if f == nil || table[f] != nil {
				mistakes.Check(row, fmt.Errorf("%q must be a food's name or id, listed once", id))
				continue
			}
			table[f] = facts
		}
	}
	return table, errors.Join(mistakes...)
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
		table := must(ReadTable(dataFiles, path, set))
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
