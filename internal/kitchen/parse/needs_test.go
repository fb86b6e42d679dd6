package parse

import (
	"strings"
	"testing"

	"larder/internal/kitchen/food"
)

func TestWhatFollowsACommaIsAChoiceANeedOrAKind(t *testing.T) {
	for text, want := range map[string]string{
		"500 g penne, fusilli, or sausages, eggs":     "penne|fusilli|sausage|egg",
		"sour cream or yogurt, cilantro":              "sour-cream|yogurt cilantro",
		"green onions, sesame seeds, and lime wedges": "green-onion sesame-seed lime",
		"15 ounces artichokes (marinated)":            "marinated-artichoke",
	} {
		_, line := ReadLine(food.English(), text)
		var needs []string
		for _, need := range line.Needs {
			needs = append(needs, strings.Join(idsOf(need.AnyOf), "|"))
		}
		if got := strings.Join(needs, " "); got != want {
			t.Errorf("%s needs %s, want %s", text, got, want)
		}
	}
}
