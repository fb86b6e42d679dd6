package shopping

import (
	"fmt"
	"slices"
	"strconv"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// localSense is one row of senses.txt.
type localSense struct {
	means             *food.Food
	country, language string
	beside            []*food.Food
	unless            string
	mostGrams         float64
	ground, spooned   bool
}

func (s *localSense) set(setting language.Setting) (err error) {
	switch setting.Key {
	case "means", "beside":
		f := food.ByID(setting.Value)
		switch {
		case f == nil:
			return fmt.Errorf("unknown food %q", setting.Value)
		case setting.Key == "means":
			s.means = f
		default:
			s.beside = append(s.beside, f)
		}
	case "country":
		s.country = setting.Value
	case "language":
		s.language = setting.Value
	case "unless":
		s.unless = language.Fold(setting.Value)
	case "most grams":
		s.mostGrams, err = strconv.ParseFloat(setting.Value, 64)
	case "spooned":
		s.spooned = true
	case "ground":
		s.ground = true
	default:
		return setting.Unknown()
	}
	return err
}

// localSenseOf returns what a line means by a food where its recipe is from, or nil if that is nothing else.
func localSenseOf(read *parse.Reading, line *parse.Line, need parse.Need) *localSense {
	s := senses()[need.AnyOf[0]]
	if s == nil {
		return nil
	}
	local := s.language == read.Reader.Code || read.Country != nil && read.Country == read.Reader.Country(s.country)
	spooned := line.Main != nil && line.Main.Unit.IsSpoon() && len(need.States) == 0
	local = local || (spooned || !s.spooned) && slices.ContainsFunc(read.Lines, func(l parse.Line) bool { return l.Known && slices.Contains(s.beside, l.Needs[0].AnyOf[0]) })
	excepted := s.unless != "" && slices.ContainsFunc(read.Reader.Words(s.unless), func(key string) bool {
		return slices.ContainsFunc(line.Tokens, func(t language.Token) bool { return t.Key == key })
	})
	small := line.Main != nil && line.Main.Unit.Measures() && need.Grams > 0 && need.Grams <= s.mostGrams
	if !local || excepted || s.mostGrams > 0 && !small {
		return nil
	}
	return s
}

// apply turns a use into one of the food that is meant.
func (s *localSense) apply(u *use) {
	u.Food, u.named = s.means, false
	if u.taken != nil && senses()[u.taken] != nil {
		u.taken = senses()[u.taken].means
	}
	if s.ground {
		u.States = []language.Cue{language.Powdered}
	}
}
