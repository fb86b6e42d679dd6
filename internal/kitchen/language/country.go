package language

import (
	"math"
	"strconv"
	"strings"
)

// Country is how one country's recipes measure. A nil Country is one that is not known.
type Country struct {
	// Fahrenheit is set where bare degrees are of that scale.
	Fahrenheit bool
	// sizes holds the millilitres of the units that it has a size for, by their names.
	sizes map[string]float64
}

func (l *loader) addCountry(r Row) error {
	c := &Country{sizes: map[string]float64{}}
	for _, code := range r.Names {
		l.countries[code] = c
	}
	for _, s := range r.Settings {
		size, err := strconv.ParseFloat(s.Value, 64)
		switch {
		case s.Key == "fahrenheit":
			c.Fahrenheit = true
		case l.Unit(s.Key).Kind == Volume && err == nil:
			c.sizes[s.Key] = size
		default:
			return s.Unknown()
		}
	}
	return nil
}

// Country returns the country with a code such as "GB", or nil if none is listed.
func (l *Language) Country(code string) *Country { return l.countries[strings.ToLower(code)] }

// CountryOf returns the one country whose recipes use the word at i, or nil.
func (t *Text) CountryOf(i int) *Country { return t.Language.cues().countries[t.At(i).Key] }

// Measure returns a unit as the country's cooks mean it.
func (c *Country) Measure(u *Unit) *Unit {
	switch {
	case u.Kind != Volume || u.stated:
		return u
	case c != nil && c.sizes[u.Name] > 0:
		return u.ofSize(c.sizes[u.Name])
	case u.varies:
		return &Unit{Name: u.Name, Kind: u.Kind, Base: u.Base, System: Unsure}
	}
	return u
}

// ofSize returns the unit with a size that no country changes.
func (u Unit) ofSize(base float64) *Unit {
	if math.Abs(base/u.Base-1) > 0.01 {
		u.Base, u.System = base, Local
	}
	u.stated = true
	return &u
}
