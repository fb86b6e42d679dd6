package food

import (
	"errors"
	"slices"

	"larder/internal/kitchen/language"
)

// anything is what an unknown food may rule out.
const anything = ^Tags(0)

// doubt says what an unknown word in front of a food may hide.
type doubt struct {
	hides Tags
	// whenRaw is set for foods that give their name to dishes, which may hide anything.
	whenRaw bool
}

func (l *loader) loadDoubts(rows []language.Row) {
	for _, r := range rows {
		d := &doubt{hides: anything}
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
				d.hides = c.rulesOut()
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

// hiddenByKind returns what an unknown kind of the food may rule out, in a line with these tokens.
func (f *Food) hiddenByKind(tokens []token) Tags {
	for ; f != nil; f = f.Parent {
		if f.doubt != nil && (!f.doubt.whenRaw || looksRaw(tokens)) {
			return f.doubt.hides
		}
		if f.doubt != nil || f.apart {
			break
		}
	}
	return anything
}

// looksRaw reports whether a line prepares its food, or counts or weighs it. A dish comes by the cup or the tin.
func looksRaw(tokens []token) bool {
	var counted, prepared, poured bool
	for _, t := range tokens {
		if t.unit == language.Packaged {
			return false
		}
		counted, prepared = counted || language.IsNumber(t.text), prepared || t.is(language.Preparation)
		poured = poured || t.unit == language.Volume
	}
	return prepared || counted && !poured
}

// hiddenBefore returns what the unknown words among the pieces before a food may rule out.
func (rd *Reader) hiddenBefore(tokens []token, before []piece, f *Food) (hidden Tags) {
	for i, p := range before {
		if !p.role.unknown() {
			continue
		}
		// "Glazed" and "zorb-roasted" say that something was done to it, with something.
		done := func(p piece) bool {
			return rd.IsParticiple(tokens[p.from].text) && !tokens[p.from].is(language.Preparation)
		}
		if p.role == roleLabel || slices.ContainsFunc(before[i:min(i+2, len(before))], done) {
			return anything
		}
		hidden = f.hiddenByKind(tokens)
	}
	return hidden
}

// endsInStrangeFood reports whether the segment ends in an unknown word where
// a food is likely: "(or smen)", "fried in manteca", "salt, smen".
func (rd *Reader) endsInStrangeFood(tokens []token, s segment) bool {
	last := s.last()
	if !last.role.unknown() || rd.IsParticiple(tokens[last.from].text) {
		return false
	}
	switch s.joiner {
	case roleOr, roleWith, roleSwap:
		return true
	case roleRemark:
		return s.joinedBy == rd.marks['+']
	case roleComma, roleAnd, roleColon:
		return !slices.ContainsFunc(s.pieces, func(p piece) bool { return p != last && p.role != roleNumber })
	}
	return false
}
