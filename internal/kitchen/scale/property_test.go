package scale

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/testkit"
)

// realLines returns lines of real recipes, or under the race detector a tenth of them.
func realLines(t *testing.T) (lines []string) {
	for _, name := range []string{"amounts.jsonl", "weights.jsonl"} {
		data, err := os.ReadFile(testkit.Shared(t, "data", "lines", name))
		if err != nil {
			t.Fatal(err)
		}
		for row := range bytes.Lines(data) {
			var texts struct{ Line, Text, Published string }
			if err := json.Unmarshal(row, &texts); err != nil {
				t.Fatal(err)
			}
			lines = append(lines, cmp.Or(texts.Published, texts.Line, texts.Text))
		}
	}
	if testkit.Racing() {
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		return lines[:len(lines)/10]
	}
	return lines
}

var tooSmallToMeasure = regexp.MustCompile(`pinch|a dash|a few drops`)

// The display is read back by the line parser, which knows nothing of how it was written.
func TestDisplayReadBackIsNearTheExactAmount(t *testing.T) {
	const mostOff = 0.13
	random, reader, checked := rand.New(rand.NewPCG(16, 13)), food.English(), 0
	for _, text := range realLines(t) {
		given, givenLine := parse.ReadLine(reader, text)
		unit := reader.Unit(given.Unit)
		if given.Quantity == 0 || !unit.Measures() {
			continue
		}
		for range 4 {
			factor := float64(1+random.IntN(16)) / float64(1+random.IntN(12))
			to := []System{AsPublished, Metric, US}[random.IntN(3)]
			got := adjusted(text, factor, to)
			back, backLine := parse.ReadLine(reader, got.Display)
			backUnit := reader.Unit(back.Unit)
			read, exact := back.Quantity*backUnit.Base, given.Quantity*unit.Base*factor
			switch {
			case got.NotScaled || tooSmallToMeasure.MatchString(got.Display):
				continue
			case unit.System != backUnit.System && to != AsPublished && len(figures.FindAllString(text, 2)) > 1:
				continue // the publisher's own second measure may differ from the first by more
			case given.Unit == "oz" && backUnit.Kind == language.Volume:
				exact = given.Quantity * reader.Unit("fl oz").Base * factor
			case backUnit.Measures() && backUnit.Kind != unit.Kind:
				read, exact = backLine.Grams(), givenLine.Grams()*factor
			}
			if checked++; offBy(read, exact) > mostOff || !backUnit.Measures() {
				t.Errorf("%q × %.3f %s gives %q: %.3g for %.3g", text, factor, to, got.Display, read, exact)
			}
		}
	}
	t.Logf("%d displays read back", checked)
	if checked < 500 {
		t.Errorf("only %d displays were read back", checked)
	}
}

var (
	figures    = regexp.MustCompile(`[\d¼-¾⅐-⅞]+(?:[ ./]*[\d¼-¾⅐-⅞]+)*`)
	anyMeasure = regexp.MustCompile(`(?i)(?:^|[^\d/.¼-¾⅐-⅞])(` + figures.String() + ` ?(?:g|grams?|kg|ml|cups?|tbsp|tsp|tablespoons?|teaspoons?|oz|ounces?|lbs?|pounds?|sticks?|large|medium|small)\b)`)
	// sized finds a line that may give the size of a tin, a piece or a pan.
	sized = regexp.MustCompile(`(?i)\b(cans?|tins?|jars?|packs?|packages?|packets?|pkg|bags?|box(es)?|bottles?|cartons?|containers?|tubs?|tubes?|blocks?|envelopes?|sachets?|pots?|each|per|apiece|into|dish|pan)\b|^\S+( to \S+)? \(|\d x \d`)
)

// Amounts are found by pattern, so that one which the reader overlooks is found too.
func TestNoAmountIsLeftStaleWithoutAMark(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(16, 17)), 0
	for _, text := range realLines(t) {
		factor := float64(5 + 2*random.IntN(2))
		got := adjusted(text, factor, AsPublished)
		if got.NotScaled || got.Heading {
			continue
		}
		if got.Quantity > 0 && got.Display == adjusted(text, 1, AsPublished).Display {
			t.Errorf("%q × %v is unchanged", text, factor)
		}
		before, after := anyMeasure.FindAllStringSubmatch(text, -1), anyMeasure.FindAllStringSubmatch(got.Display, -1)
		if sized.MatchString(text) || len(before) != len(after) {
			continue
		}
		for i := range before {
			if checked++; strings.EqualFold(before[i][1], after[i][1]) && !isOfEachItem(text) {
				t.Errorf("%q × %v gives %q, with %q as it was", text, factor, got.Display, before[i][1])
			}
		}
	}
	t.Logf("%d amounts checked", checked)
}

// isOfEachItem finds "4 salmon fillets (6 oz)", whose weight is far less than that of four.
func isOfEachItem(text string) bool {
	ing, line := parse.ReadLine(food.English(), text)
	return ing.Quantity > 1 && food.English().Unit(ing.Unit).Kind == language.NoUnit && line.Main.SizeOfEach != nil
}
