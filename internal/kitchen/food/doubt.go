package food

import "larder/internal/kitchen/language"

// Anything is what an unknown food may rule out.
const Anything = ^Tags(0)

// doubt says what an unknown word in front of a food may hide.
type doubt struct {
	hides Tags
	// whenRaw is set for foods that give their name to dishes, which may hide anything.
	whenRaw bool
}

var doubts = LazyTable(dataFiles, "data/doubts.txt", (*doubt).set)

func (d *doubt) set(s language.Setting) error {
	switch {
	case s.Key == "when raw":
		d.whenRaw = true
	case s.Key != "may hide":
		return s.Unknown()
	case s.Value != "nothing":
		c, err := parseContent(s.Value)
		d.hides = c.RulesOut()
		return err
	}
	return nil
}

// HiddenByKind returns what an unknown kind of the food may rule out. Raw says that the line does not mean a dish.
func (f *Food) HiddenByKind(raw bool) Tags {
	for ; f != nil; f = f.Parent {
		d := doubts()[f]
		if d != nil && (!d.whenRaw || raw) {
			return d.hides
		}
		if d != nil || f.apart {
			break
		}
	}
	return Anything
}
