package dish

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"larder/internal/kitchen/food"
)

//go:embed data
var dataFiles embed.FS

type dishCatalogue struct {
	dishes                  []*Dish
	byID, bySpelling, byKey map[string]*Dish
	byFirstWord             map[string][]*Dish
}

// theCatalogue serves whatever could be read; a test holds the files to no faults.
var theCatalogue = sync.OnceValue(func() *dishCatalogue {
	c, _ := readCatalogue(dataFiles)
	return c
})

// readCatalogue reads one file for each cuisine, and reports every fault with its line.
func readCatalogue(files fs.FS) (*dishCatalogue, error) {
	c := &dishCatalogue{
		byID: map[string]*Dish{}, bySpelling: map[string]*Dish{}, byKey: map[string]*Dish{},
		byFirstWord: map[string][]*Dish{},
	}
	paths, err := fs.Glob(files, "data/dishes/*.txt")
	faults := []error{err}
	for _, file := range paths {
		text, err := fs.ReadFile(files, file)
		faults = append(faults, err)
		cuisine := setNamed[Cuisines](cuisineNames[:], strings.TrimSuffix(path.Base(file), ".txt"))
		for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			d, problems := readDish(line, cuisine)
			if d != nil {
				problems = append(problems, c.add(d)...)
			}
			for _, problem := range problems {
				faults = append(faults, fmt.Errorf("%s:%d: %s", file, i+1, problem))
			}
		}
	}
	return c, errors.Join(faults...)
}

// readDish reads "names | course | family | core | optional | lookalikes".
func readDish(line string, cuisine Cuisines) (d *Dish, problems []string) {
	line, everyday := strings.CutPrefix(line, "*")
	line, regional := strings.CutPrefix(line, "~")
	columns := strings.Split(line, "|")
	if len(columns) < 4 || len(columns) > 6 {
		return nil, []string{"want names | course | family | core foods | optional foods | lookalikes (the last two may be left out)"}
	}
	columns = append(columns, "", "")
	names := dishColumn(columns[0])
	if len(names) == 0 || dishKey(names[0]) == "" {
		return nil, []string{"the dish has no name"}
	}
	course := strings.ToLower(strings.TrimSpace(columns[1]))
	d = &Dish{
		ID: dishID(names[0]), Name: names[0], OtherNames: names[1:], Cuisine: cuisine, Everyday: everyday, Regional: regional,
		Course: setNamed[Courses](courseNames[:], course), Family: strings.ToLower(strings.TrimSpace(columns[2])),
	}
	if d.Course == 0 {
		problems = append(problems, fmt.Sprintf("%q is not a course: use %s", course, strings.Join(courseNames[:], ", ")))
	}
	if d.Family == "" {
		problems = append(problems, "the dish has no family")
	}
	for i, foods := range []*[]*food.Food{&d.Core, &d.Optional} {
		for _, name := range dishColumn(columns[3+i]) {
			switch f := food.Named(name); {
			case f == nil:
				problems = append(problems, fmt.Sprintf("%q is not in the food vocabulary", name))
			case slices.Contains(d.Core, f) || slices.Contains(d.Optional, f):
				problems = append(problems, fmt.Sprintf("%q is listed twice", name))
			default:
				*foods = append(*foods, f)
			}
		}
	}
	if len(d.Core) == 0 {
		problems = append(problems, "the dish has no core food")
	}
	for _, phrase := range dishColumn(columns[5]) {
		d.lookalikes = append(d.lookalikes, readTitle(phrase).texts())
	}
	return d, problems
}

func (c *dishCatalogue) add(d *Dish) (problems []string) {
	d.Index = len(c.dishes)
	c.dishes = append(c.dishes, d)
	c.byID[d.ID], c.bySpelling[d.ID] = d, d
	for _, name := range append([]string{d.Name}, d.OtherNames...) {
		key := dishKey(name)
		if key == "" {
			problems = append(problems, fmt.Sprintf("the name %q has no words", name))
			continue
		}
		if other := c.byKey[key]; other != nil && other != d {
			problems = append(problems, fmt.Sprintf("%q is already a name of %s", name, other.Name))
			continue
		}
		c.byKey[key], c.bySpelling[name], c.bySpelling[strings.ToLower(name)] = d, d, d
		n := readDishName(name)
		d.names = append(d.names, n)
		for _, first := range []string{n.words[0], n.joined} {
			if !slices.Contains(c.byFirstWord[first], d) {
				c.byFirstWord[first] = append(c.byFirstWord[first], d)
			}
		}
	}
	return problems
}

func dishColumn(column string) []string {
	var items []string
	for item := range strings.SplitSeq(column, ",") {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// dishID spells a name in lower-case ASCII with hyphens.
func dishID(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			return r
		case r == ' ', r == '-':
			return '-'
		}
		return -1
	}, norm.NFD.String(strings.ToLower(name)))
}
