package parse

import (
	"encoding/json"
	"testing"

	"larder/internal/recipe"
)

func TestCalories(t *testing.T) {
	for text, want := range map[string]int{
		"320 kcal": 320, "320": 320, "Calories: 320": 320, "320.4 calories": 320, "319,6 KCAL": 320, "320kcal": 320,
		"1,250 kcal": 1250, "1.250 kcal": 1250, "1 250 kcal": 1250, "1.250,5 kcal": 1251, "1,250.4": 1250, "245.123 kcal": 245,
		"1850 kJ": 442, "1.850 kJ": 442, "1850 kilojoules": 442, "1850 kJ / 440 kcal": 440, "440 kcal (1850 kJ)": 440,
		"kJ: 1850": 442, "kJ 1850 kcal 440": 440, "300-350 kcal": 350, "Energy - 320 kcal": 320,
		"0 kcal": 0, "kcal": 0, "": 0, "-5": 0, "999999 kcal": 0, "1/0": 0,
	} {
		if got := Calories(&recipe.Recipe{Nutrition: map[string]string{"calories": text}}); got != want {
			t.Errorf("%q gives %d, want %d", text, got, want)
		}
	}
}

func TestNutrients(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"fat_content", "12,5 g", `{"fat_g":12.5}`},
		{"fat_content", "1.250 g", `{"fat_g":1.25}`},
		{"fat_content", "9g fat (3g saturated fat)", `{"fat_g":9}`},
		{"fat_content", "1 1/2", `{"fat_g":1.5}`},
		{"fat_content", "500 mg", `{"fat_g":0.5}`},
		{"fat_content", "15%", `null`},
		{"trans_fat_content", "0 grams", `{"trans_fat_g":0}`},
		{"protein_content", "Protein .5g", `{"protein_g":0.5}`},
		{"sodium_content", "0,8 g", `{"sodium_mg":800}`},
		{"sodium_content", "1,200 milligrams sodium", `{"sodium_mg":1200}`},
		{"sodium_content", "640", `{"sodium_mg":640}`},
		{"sodium_content", "1.2", `null`},
		{"sodium_content", "2 g Salz", `{"sodium_mg":800}`},
		{"sodium_content", "640 g", `null`},
		{"serving_size", "1 bowl", `null`},
	} {
		if got, _ := json.Marshal(Nutrients(&recipe.Recipe{Nutrition: map[string]string{c.name: c.text}})); string(got) != c.want {
			t.Errorf("%s %q gives %s, want %s", c.name, c.text, got, c.want)
		}
	}
}

func TestFiguresFor100GramsAreNoServing(t *testing.T) {
	label := map[string]string{"calories": "250 kcal", "serving_size": "per 100 g"}
	if Nutrients(&recipe.Recipe{Nutrition: label}) != nil || Calories(&recipe.Recipe{Nutrition: label}) != 0 {
		t.Error("a label's figures passed as a serving's")
	}
}
