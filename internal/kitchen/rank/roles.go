package rank

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
)

//go:embed roles.txt
var rolesFile string

// role is what a food is to a dish.
type role uint8

const (
	ordinary role = iota
	seasoning
	base
)

type roles struct {
	// These go by food.Food.Index. listedAs is the ancestor that gave the food its role.
	of       []role
	listedAs []*food.Food
	groups   map[*food.Food]bool
}

// theRoles panics on a mistake in the file, which any test of this package then reports.
var theRoles = sync.OnceValue(func() *roles {
	listed, r := map[*food.Food]role{}, &roles{groups: map[*food.Food]bool{}}
	byName := map[string]role{"ordinary": ordinary, "seasoning": seasoning, "base": base}
	for line := range strings.Lines(strings.ReplaceAll(rolesFile, ",\n", ",")) {
		name, ids, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for id := range strings.SplitSeq(ids, ",") {
			f := food.ByID(strings.TrimSpace(id))
			switch role, isRole := byName[name]; {
			case f != nil && isRole:
				listed[f] = role
			case f != nil && name == "group":
				r.groups[f] = true
			default:
				panic(fmt.Sprintf("roles.txt: %s: %q is not known", name, id))
			}
		}
	}
	for _, f := range food.All() {
		for ; f != nil; f = f.Parent {
			if _, ok := listed[f]; ok {
				break
			}
		}
		r.of, r.listedAs = append(r.of, listed[f]), append(r.listedAs, f)
	}
	return r
})

func (r *roles) ofWant(w want) role {
	if !w.known() {
		return ordinary
	}
	return r.of[w.food()]
}

// baseOf returns what a recipe is built on, such as chicken or pasta, or nil.
func baseOf(p *Profile) (found *food.Food) {
	r := theRoles()
	for _, w := range p.Wants {
		switch {
		case r.ofWant(w) != base || w.is(optional|mentioned):
		case w.is(titled):
			return r.listedAs[w.food()]
		case found == nil:
			found = r.listedAs[w.food()]
		}
	}
	return found
}
