package parse

import (
	"testing"

	"larder/internal/kitchen/food"
)

func TestListsThatLostTheirLineBreaks(t *testing.T) {
	for _, c := range []struct {
		code, text string
		holds      food.Tags
		doubtful   bool
	}{
		{"pt", "2 colheres (sopa) de azeite1 cebola picadasalsinha a gostopimenta síria a gostosal a gosto", 0, false},
		{"pt", "1 cenoura1 xícara (chá) de águacamarão a gosto", food.Tag("crustacean"), false},
		{"pt", "100 g de queijo raladosal e pimenta a gosto", food.Dairy, false},
		{"pt", "2 batatas- creme de leite- sal- azeite", food.Dairy, false},
		{"pt", "óleo para untar200 g de bacon", food.Vegetarian, false},
		{"pt", "2 xícaras de arroz sal a gosto", 0, false},
		{"pt", "sal a gosto 2 ovos Recheio", food.Tag("egg"), false},
		{"pt", "2 ovos queijo ralado a gosto", food.Tag("egg", "dairy"), false},
		{"pt", "2 gemas• Azeite a gosto • Farinha de trigo", food.Tag("egg", "gluten"), false},
		{"pt", "Molho BechamelQueijo brie", food.Dairy, false},
		{"pt", "2 gemas• Zorbo", 0, true},
		{"en", "oil for frying2 eggs1 cup milk", food.Tag("egg", "dairy"), false},
		{"pt", "óleo para untar200 g de zorbo", 0, true},
		{"pt", "1 cebola2 tomateszorbo a gosto", 0, true},
		{"pt", "1 cebola2 tomates- molho", 0, true},
		{"pt", "sal a gosto 2 zorbos", 0, true},
		{"pt", "1 xícara de arrozleite", 0, true},
	} {
		line := (reader{food.ReaderFor(c.code)}).read(c.text)
		if line.RulesOut&c.holds != c.holds || (line.Doubts != 0) != c.doubtful {
			t.Errorf("%s: %q rules out %v and may hide %v", c.code, c.text, line.RulesOut.Names(), line.Doubts.Names())
		}
	}
}
