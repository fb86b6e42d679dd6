package food

import (
	"testing"

	"larder/internal/kitchen/language"
)

func TestEveryLanguageIsValidAndFull(t *testing.T) {
	for _, code := range language.Codes() {
		rd, err := Load(language.Files(), code)
		if err != nil {
			t.Errorf("%s:\n%v", code, err)
			continue
		}
		named := 0
		for _, f := range All() {
			named += min(len(rd.Names(f)), 1)
		}
		if named < 900 || len(rd.Rows("signs")) == 0 {
			t.Errorf("%s names %d foods: want 900, and a signs.txt", code, named)
		}
	}
}
