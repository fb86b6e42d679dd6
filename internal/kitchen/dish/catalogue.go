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

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

//go:embed data
var dataFiles embed.FS

type catalogue struct {
	dishes []*Dish
	byID   map[string]*Dish
}

// theCatalogue serves whatever could be read; a test holds the files to no faults.
var theCatalogue = sync.OnceValue(func() *catalogue {
	c, _ := readCatalogue(dataFiles)
	return c
})

// readCatalogue reads one file for each cuisine, and reports every fault with its line.
func readCatalogue(files fs.FS) (*catalogue, error) {
	c := &catalogue{byID: map[string]*Dish{}}
	var mistakes language.Mistakes
	for _, r := range mistakes.ReadRows(files, "data/dishes/*.txt") {
		d, err := readDish(r)
		mistakes.Check(r, err)
		if d != nil {
			d.Index = len(c.dishes)
			c.dishes, c.byID[d.ID] = append(c.dishes, d), d
		}
	}
	c.linkLookalikes()
	return c, errors.Join(mistakes...)
}

func (c *catalogue) linkLookalikes() {
	byName := map[string]*Dish{}
	for _, d := range c.dishes {
		for _, name := range d.names() {
			byName[strings.ToLower(name)] = d
		}
	}
	for _, d := range c.dishes {
		for _, phrase := range d.lookalikes {
			if other := byName[strings.ToLower(phrase)]; other != nil {
				d.lookalikeDishes = append(d.lookalikeDishes, other)
			}
		}
	}
}

// readDish reads one row of the catalogue.
func readDish(r language.Row) (*Dish, error) {
	if len(r.Settings) < 3 {
		return nil, errors.New(`write "names | course | family | core foods | optional: foods | unlike: phrases"; the last two may be left out`)
	}
	name, everyday := strings.CutPrefix(r.Names[0], "* ")
	name, regional := strings.CutPrefix(name, "~ ")
	d := &Dish{
		ID: strings.ReplaceAll(language.Fold(name), " ", "-"), Name: name, OtherNames: r.Names[1:], Everyday: everyday, Regional: regional, row: r,
		Course: setNamed[Courses](courseNames[:], r.Settings[0].Key), Family: r.Settings[1].Key,
		Cuisine: setNamed[Cuisines](cuisineNames[:], strings.TrimSuffix(path.Base(r.File), ".txt")),
	}
	core, coreErr := food.NamedAll(language.SplitList(r.Settings[2].Key))
	optional, optionalErr := food.NamedAll(language.SplitList(r.Value("optional")))
	d.Core, d.Optional, d.lookalikes = core, optional, language.SplitList(r.Value("unlike"))
	err := errors.Join(coreErr, optionalErr, language.Row{Settings: r.Settings[3:]}.Allow("optional", "unlike"))
	if d.Course == 0 {
		err = errors.Join(err, fmt.Errorf("%q is not a course: use %s", r.Settings[0].Key, strings.Join(courseNames[:], ", ")))
	}
	foods := slices.Concat(d.Core, d.Optional)
	for i, f := range foods {
		if slices.Contains(foods[:i], f) {
			err = errors.Join(err, fmt.Errorf("%q is listed twice", f.Name))
		}
	}
	return d, err
}
