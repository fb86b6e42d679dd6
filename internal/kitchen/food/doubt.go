package food

import (
	"errors"

	"larder/internal/kitchen/language"
)

// Anything is what an unknown food may rule out.
const Anything = ^Tags(0)

// doubt says what an unknown word in front of a food may hide.
type doubt struct {
	hides Tags
	// whenRaw is set for foods that give their name to dishes, which may hide anything.
	whenRaw bool
}

func (l *loader) loadDoubts(rows []language.Row) {
	for _, r := range rows {
		d := &doubt{hides: Anything}
		for _, s := range r.Settings {
			switch {
			case s.Key == "when raw":
				d.whenRaw = true
			case s.Key != "may hide":
				l.Check(r, s.Unknown())
			case s.Value == "nothing":
				d.hides = 0
			default:
				c, err := parseContent(s.Value)
				d.hides = c.RulesOut()
				l.Check(r, err)
			}
		}
		foods, err := l.namedAll(r.Names)
		for _, f := range foods {
			if f.doubt != nil {
				err = errors.Join(err, errors.New(f.Name+" is listed twice"))
			}
			f.doubt = d
		}
		l.Check(r, err)
	}
}

// HiddenByKind returns what an unknown kind of the food may rule out. Raw says that the line does not mean a dish.
func (f *Food) HiddenByKind(raw bool) Tags {
	for ; f != nil; f = f.Parent {
		if f.doubt != nil && (!f.doubt.whenRaw || raw) {
			return f.doubt.hides
		}
		if f.doubt != nil || f.apart {
			break
		}
	}
	return Anything
}
