package scale

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
)

// composed is a line that was put together from known parts.
type composed struct {
	text, unit, name, note string
	quantity               float64
}

func compose(random *rand.Rand) composed {
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	numbers := map[string]float64{"1": 1, "2": 2, "3": 3, "1 1/2": 1.5, "1½": 1.5, "2.5": 2.5, "two": 2, "4": 4}
	number := pick("1", "2", "3", "1 1/2", "1½", "2.5", "two", "4")
	c := composed{quantity: numbers[number], name: pick("flour", "brown sugar", "milk", "olive oil", "rolled oats"), note: pick("", "", "divided", "for the top", "see note 2")}
	var amount string
	switch random.IntN(7) {
	case 0:
		c.unit, amount = "cup", number+" "+pick("cup", "cups", "Cups", "c.")
	case 1:
		c.unit, amount = "tbsp", number+" "+pick("tbsp", "Tablespoons", "T")
	case 2:
		c.unit, c.quantity, amount = "cup", c.quantity+0.125, pick(number+" cups plus 2 tbsp", "2 tbsp plus "+number+" cups", number+" cups + 6 tsp")
	case 3:
		c.unit, c.quantity, amount = "cup", c.quantity-0.25, number+" cups "+pick("minus", "less")+" 4 tbsp"
	case 4:
		c.unit, c.quantity = "g", float64(25*(1+random.IntN(30)))
		amount = fmt.Sprint(c.quantity, pick("g", " g", " grams"), pick("", fmt.Sprintf(" (%.1f oz)", c.quantity/28.35), fmt.Sprintf("/%.1foz", c.quantity/28.35)))
	case 5:
		c.unit, c.quantity, amount = "lb", 2.25, pick("2 lb 4 oz", "2 pounds plus 4 ounces", "2¼ lbs")
	case 6:
		c.name, amount = pick("eggs", "red onions", "carrots"), number
	}
	c.text = pick("", "", "- ", "About ") + amount + " " + c.name
	if c.note != "" {
		c.text += pick(", "+c.note, " ("+c.note+")")
	}
	return c
}

func TestALinesFieldsAgreeWithEachOther(t *testing.T) {
	random, rd := rand.New(rand.NewPCG(22, 1)), food.English()
	for range 2000 {
		c, factor := compose(random), float64(1+random.IntN(4))
		got := adjusted(c.text, factor, AsPublished)
		if offBy(got.Quantity, c.quantity*factor) > 0.005 || got.Unit != c.unit || got.Name != c.name || got.Note != c.note || got.NotScaled {
			t.Fatalf("%q × %v gives %+v", c.text, factor, got)
		}
		form := food.Form{Food: food.ByID(got.Foods[0])}
		if grams := got.Quantity * form.GramsIn(rd.Unit(got.Unit)); math.Abs(got.Grams-grams) > 1+grams/100 {
			t.Fatalf("%q × %v weighs %v, but its quantity %v", c.text, factor, got.Grams, grams)
		}
		// What a cook reads is the same line again, to within the marks of a spoon.
		back := adjusted(got.Display, 1, AsPublished)
		if offBy(back.Grams, got.Grams) > mostOff || back.Note != got.Note || !strings.HasPrefix(got.Name, strings.TrimSuffix(back.Name, "s")) {
			t.Fatalf("%q × %v gives %+v, whose display reads as %+v", c.text, factor, got, back)
		}
	}
}
