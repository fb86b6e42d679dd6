package scale

import (
	"testing"

	"larder/internal/kitchen/food"
)

func TestALineIsScaledInItsOwnLanguage(t *testing.T) {
	for _, c := range []struct{ code, line, want string }{
		{"de", "1 Zwiebel", "2 Zwiebeln"},
		{"de", "0,6 kg Mehl", "1,2 kg Mehl"},
		{"es", "1 lata de 400 g de tomate", "2 latas de 400 g de tomate"},
		{"it", "mezza cipolla", "1 cipolla"},
		{"pt", "⅓ de xícara de leite", "⅔ de xícara de leite"},
	} {
		if got, _ := For(food.ReaderFor(c.code)).ReadLine(c.line, 2, AsPublished); got.Display != c.want {
			t.Errorf("%q gives %q, want %q", c.line, got.Display, c.want)
		}
	}
}

func TestATranslationKeepsWhatItCannotWord(t *testing.T) {
	for line, want := range map[string]string{
		"1 cup milk":             "475 ml Milch",
		"1 onion, finely sliced": "2 Zwiebeln (finely sliced)",
		"1 tsp zorblax":          "2 tsp zorblax",
	} {
		r := stored("", 0, line)
		r.Language = "en"
		r, _ = Adjust(r, Size{Scale: 2}, Metric, food.ReaderFor("de"))
		if r.Ingredients[0].Display != want {
			t.Errorf("%q gives %q, want %q", line, r.Ingredients[0].Display, want)
		}
	}
}
