package robots_test

import (
	"strings"
	"testing"

	"larder/internal/web/robots"
)

func TestBystandersAreTheAgentsThatAPastedGroupRefusesByMistake(t *testing.T) {
	const ours = "User-agent: LarderBot\nDisallow: /\n"
	for file, want := range map[string]string{
		"User-agent: *\nCrawl-delay: 10\n\n" + ours:                             "*",
		"User-agent: *\n\n" + ours:                                              "*",
		"User-agent: *\nContent-Usage: train-ai=n\n" + ours:                     "*",
		"User-agent: Bingbot\nSitemap: /s.xml\nUser-agent: GPTBot\n" + ours:     "Bingbot",
		"User-agent: GPTBot\n# and\nUser-agent: CCBot\n" + ours:                 "",
		"User-agent: *\nCrawl-delay: 10\nDisallow:\n" + ours:                    "",
		"User-agent: *\nCrawl-delay: 10\nUser-agent: LarderBot\nAllow: /\n":     "",
		"User-agent: *\nCrawl-delay: 10\nUser-agent: OtherBot\nDisallow: /\n":   "",
		ours + "User-agent: *\nCrawl-delay: 10\nUser-agent: A\nDisallow: /shop": "",
	} {
		var got []string
		for _, bystander := range robots.Parse([]byte(file)).For("LarderBot").Bystanders() {
			got = append(got, bystander.Agent)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func TestOverruledNamesOnlyADisallowThatLoses(t *testing.T) {
	rules := robots.Parse([]byte("User-agent: *\nAllow: /recipes/\nDisallow: /r\nAllow: /about")).For("LarderBot")
	for path, want := range map[string]int{"/recipes/soup": 3, "/rota": 0, "/about": 0, "/": 0} {
		if loser, found := rules.Overruled(path); loser.Number != want || found != (want > 0) {
			t.Errorf("%s: %+v, %v", path, loser, found)
		}
	}
}
