package demo

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

const (
	recipePrefix  = "/recipes/"
	picturePrefix = "/pictures/"

	htmlType = "text/html; charset=utf-8"
	textType = "text/plain; charset=utf-8"
	svgType  = "image/svg+xml"
)

// A site is one sample publisher. The exported fields are read by templates.
type site struct {
	Name      string
	About     string
	Language  string
	Accent    string
	Microdata bool // It marks recipes up with microdata instead of JSON-LD.
	Paywalled bool
	Samples   []*sample

	label      string // The NAME of NAME.localhost, and of recipes/NAME.json.
	port       int
	crawlDelay int // In seconds.
	disallow   atomic.Bool
}

func newSites(port int) []*site {
	forbidding := &site{label: "no-bots", Name: "Sample No-Bots Kitchen", Language: "en-US", Accent: "#5b5560",
		About: "Its robots.txt starts out forbidding every bot, so its pages are not requested."}
	forbidding.disallow.Store(true)
	sites := []*site{
		{label: "weeknight", Name: "Sample Weeknight Kitchen", Language: "en-US", Accent: "#b4432a",
			About: "Open to bots. Quick dinners in US measures."},
		{label: "supper", Name: "Sample Supper Table", Language: "en-GB", Accent: "#2d5a86",
			About: "Open to bots. Family suppers in UK measures."},
		{label: "greens", Name: "Sample Green Plate", Language: "en-US", Accent: "#36703f",
			About: "Open to bots. Vegetables, beans and salads."},
		{label: "harbour", Name: "Sample Harbour Kitchen", Language: "en", Accent: "#1f6a80",
			About: "Open to bots. Fish and shellfish."},
		{label: "skillet", Name: "Sample Skillet", Language: "en-US", Accent: "#7d3b2e",
			About: "Open to bots. Hearty dinners, most from one pan."},
		{label: "bakehouse", Name: "Sample Bakehouse", Language: "en-US", Accent: "#8a5a22", Microdata: true,
			About: "Open to bots. Breakfasts and baking, marked up with microdata."},
		{label: "kueche", Name: "Sample Küche", Language: "de-DE", Accent: "#7a5c1e",
			About: "Open to bots. It writes in German, so it is not suggested to a cook who reads English."},
		{label: "members", Name: "Sample Members' Club", Language: "en-US", Accent: "#6b3a78", Paywalled: true,
			About: "Its pages are marked as paywalled, so nothing of them is kept."},
		forbidding,
		{label: "slow", Name: "Sample Slow Cooker", Language: "en-GB", Accent: "#22696b", crawlDelay: 600,
			About: "It asks for ten minutes between requests, so it is skipped while a person waits."},
	}
	for _, s := range sites {
		s.port = port
	}
	return sites
}

func (s *site) host() string { return s.label + ".localhost" }

func (s *site) url(path string) string {
	return fmt.Sprintf("http://%s:%d%s", s.host(), s.port, path)
}

func (s *site) robots() string {
	rules := "User-agent: *\nAllow: /\n"
	if s.disallow.Load() {
		rules = "User-agent: *\nDisallow: /\n"
	}
	if s.crawlDelay > 0 {
		rules += fmt.Sprintf("Crawl-delay: %d\n", s.crawlDelay)
	}
	return rules
}

type answer struct {
	status      int
	contentType string
	body        []byte
}

func plainText(status int, text string) answer { return answer{status, textType, []byte(text)} }

func (s *site) answer(r *http.Request) answer {
	path := strings.TrimSuffix(r.URL.Path, "/")
	switch path {
	case "":
		return render("home.html", page{Site: s})
	case "/robots.txt":
		return plainText(http.StatusOK, s.robots())
	}
	for _, recipe := range s.Samples {
		switch path {
		case recipe.Path():
			return render("recipe.html", page{Site: s, Recipe: recipe})
		case recipe.PicturePath():
			return answer{http.StatusOK, svgType, recipe.svg}
		}
	}
	return plainText(http.StatusNotFound, "This sample publisher has no such page.\n")
}
