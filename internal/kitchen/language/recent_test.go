package language

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRememberedWordsAreReadAsNewOnesAre(t *testing.T) {
	pieces := strings.Fields("t T cup Cups CUPS tomatoes zorbs Zorbs die EL el Kaese Käse d'huile cook's cook’s tablespoonful tablespoonfuls 1b 2 ½ ( - é a\u00adb")
	languages, random, reused := []*Language{load(t, "en"), load(t, "de"), load(t, "fr")}, rand.New(rand.NewPCG(1, 2)), ForManyScans()
	for range 3000 {
		var source strings.Builder
		for range 6 {
			source.WriteString(pieces[random.IntN(len(pieces))] + strings.Repeat(" ", random.IntN(3)))
		}
		reused.Language = languages[random.IntN(len(languages))]
		reused.Scan(source.String())
		if want := reused.Language.Scan(source.String()); !slices.Equal(reused.Tokens, want.Tokens) {
			t.Fatalf("%s, %q:\n got %+v\nwant %+v", reused.Language.Code, source.String(), reused.Tokens, want.Tokens)
		}
	}
}
