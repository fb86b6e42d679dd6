package rank

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

const (
	// LongestTitle is how many characters of a title count. The API takes a dish of this length back.
	LongestTitle = 200
	longestName  = 80
)

// Describe returns a recipe's profile as text, for Index.Put. It is valid for one kitchen.Version.
func Describe(r *recipe.Recipe) string {
	// A Profile holds nothing that JSON cannot say.
	described, _ := json.Marshal(ProfileOf(r))
	return string(described)
}

// ProfileOf returns the profile of a recipe that is not in an index.
func ProfileOf(r *recipe.Recipe) *Profile {
	reader := parse.ReaderOf(r)
	read := parse.ReadRecipe(reader, r)
	p := &Profile{
		Title: titleKey(r.Title), Dishes: dishesOf(reader, r.Title),
		Minutes: small(minutesOf(r)), Calories: small(parse.Calories(r)), Rating: ratingOf(r.Rating), Published: daysOf(r.PublishedAt),
	}
	p.Courses, p.Cuisines = dish.Classify(r, read.Lines)
	lines := slices.DeleteFunc(read.Lines, func(line parse.Line) bool { return line.Heading || strings.TrimSpace(line.Name) == "" })
	p.Size, p.Stub = uint8(min(len(lines), math.MaxUint8)), isStub(r, lines, read.Unlisted())
	p.RulesOut, p.Certain = read.RulesOut, len(lines) > 0 && read.Bounded()
	if p.Certain {
		p.RulesOut |= read.Doubts
	}
	if code := languageOf(r, reader, lines); code != food.English().Code {
		p.Foreign = &foreign{Language: code, Stems: stemsOf(reader, field(r.Title, LongestTitle), p.Title)}
	}
	p.setNutrients(r)
	p.setEquipment(r, read)
	name := readDishName(reader, r.Title, p.Title)
	if d := p.Dish(); d != nil {
		// A frittata is as much named after eggs as egg salad is.
		name.foods = append(name.foods, d.Core[0])
	}
	p.addWants(withUnlisted(lines, read), len(lines), name)
	p.weigh(name)
	p.Digest = digestOf(r)
	return p
}

// withUnlisted adds the foods that the lines lack. The meat or fish of the title is
// needed like any line's. The others are only mentioned.
func withUnlisted(lines []parse.Line, read *parse.Reading) []parse.Line {
	for _, f := range read.InTitle {
		if f.RulesOut&food.Vegetarian != 0 {
			name := read.Reader.Name(f)
			lines = append(lines, parse.Line{Needs: []parse.Need{{AnyOf: []*food.Food{f}}}, Known: true, Name: name, Words: read.Reader.Words(name)})
		}
	}
	if len(lines) > 0 {
		lines[0].Also = slices.Concat(lines[0].Also, read.Unlisted())
	}
	return lines
}

// titleKey is the same for every way of typing one title.
func titleKey(title string) string {
	return strings.Join(dish.TitleWords(language.Bare(field(title, LongestTitle))), " ")
}

func dishesOf(reader *food.Reader, title string) (indexes []uint16) {
	for _, d := range dish.In(reader).Titled(title) {
		indexes = append(indexes, uint16(d.Index))
	}
	return indexes
}

func small(n int) uint16 { return uint16(min(max(n, 0), math.MaxUint16)) }

// minutesOf returns 0 when the page does not give the whole time.
func minutesOf(r *recipe.Recipe) int {
	if r.TotalMinutes <= 0 && r.PrepMinutes > 0 && r.CookMinutes > 0 {
		return r.PrepMinutes + r.CookMinutes
	}
	return r.TotalMinutes
}

// ratingOf adds one middling vote, so that a lone five stars does not beat 4.8 from hundreds.
func ratingOf(r *recipe.Rating) uint16 {
	if r == nil {
		return 0
	}
	const middling, usualVotes = 3.5, 10
	votes := float64(cmp.Or(r.Count, usualVotes))
	return small(int(math.Round(100 * (r.Value*votes + middling) / (votes + 1))))
}

func daysOf(t time.Time) uint16 { return small(int(t.Unix() / (24 * 60 * 60))) }

// isStub knows a list such as "Chicken": too short to cook from, and without
// amounts or with a method that uses several foods that it lacks.
func isStub(r *recipe.Recipe, lines []parse.Line, unlisted []*food.Food) bool {
	const shortestList = 3
	measured := func(i recipe.Ingredient) bool { return i.Quantity > 0 }
	return len(lines) < shortestList && !slices.ContainsFunc(r.Ingredients, measured) ||
		len(lines) <= shortestList && len(unlisted) >= shortestList
}

// digestOf covers the publisher's words and figures that a filter goes by.
func digestOf(r *recipe.Recipe) uint32 {
	sum := uint64(r.TotalMinutes) ^ uint64(r.PrepMinutes)<<20 ^ uint64(r.CookMinutes)<<40
	add := func(text string) { sum = bits.RotateLeft64(sum, 7)*31 + xxhash.Sum64String(text) }
	add(r.Title)
	for i := range r.Ingredients {
		add(r.Ingredients[i].Text)
	}
	for i := range r.Steps {
		add(r.Steps[i].Text)
	}
	if len(r.Steps) == 0 {
		for _, id := range r.StepFoods {
			add(id)
		}
	}
	// A sum, since a map has no order.
	for name, value := range r.Nutrition {
		sum += xxhash.Sum64String(name) * (xxhash.Sum64String(value) | 1)
	}
	return uint32(sum ^ sum>>32)
}

// field puts outside text on one line, and cuts it to a length.
func field(text string, mostRunes int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r <= ' ' })
	return fmt.Sprintf("%.*s", mostRunes, strings.Join(words, " "))
}
