package robots_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"testing"
	"time"

	"larder/internal/testkit"
	"larder/internal/web/robots"
)

func sharedFile(t *testing.T, elem ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(testkit.Shared(t, append([]string{"data", "robots"}, elem...)...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGoogleConformance(t *testing.T) {
	count := 0
	for line := range bytes.Lines(sharedFile(t, "conformance.jsonl")) {
		count++
		var c struct {
			File, URL, Agent string
			Body             []byte `json:"robots_b64"`
			Allowed          bool
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		u, err := url.Parse(c.URL)
		if err != nil {
			t.Fatal(err)
		}
		if got := robots.Parse(c.Body).For(c.Agent).Check(u.RequestURI()); got.Allowed != c.Allowed {
			t.Errorf("case %d (%s): %q at %s: got %+v", count, c.File, c.Agent, c.URL, got)
		}
	}
	if count != 392 {
		t.Errorf("ran %d cases, want 392", count)
	}
}

func TestRealFiles(t *testing.T) {
	for _, c := range []struct {
		site, allowed, disallowed string
		delay                     time.Duration
		sitemaps                  int
	}{
		{"bitbucket.org", "/robots.txt", "/anything", 120 * time.Second, 0}, // a delay does not end a group
		{"food.ndtv.com", "/recipes/dal", "/recipes/email/1", 0, 0},
		{"simplyrecipes.com", "/wp-admin/admin-ajax.php", "/?s=soup", 0, 1},
		{"www.bettycrocker.com", "/recipes/pie", "/%7E/media/files/a", 0, 1},
		{"www.bonappetit.com", "/recipe/soup", "/print/soup", 0, 2}, // only others are given a delay
		{"www.cookinglight.com", "/recipes/soup", "/admin/", 500 * time.Millisecond, 2},
		{"www.epicurious.com", "/recipes/food/views/pie", "/recipes/food/views/pie?print=1", 0, 2},
		{"www.fontsquirrel.com", "/fonts", "", 0, 0}, // HTML
		{"www.foodandwine.com", "/recipes/soup", "/admin/", 500 * time.Millisecond, 1},
		{"www.foodnetwork.com", "/content/dam/a.jpg", "/recipes/pie.recipePrint", 0, 3},
		{"www.justonecookbook.com", "/ramen/", "/wp-admin/", 0, 1},
		{"www.kxan.com", "/news", "/wp-admin/", 10 * time.Second, 2},
		{"www.lonelyplanet.com", "/italy", "/italy/search?q=x", 0, 3},
		{"www.marthastewart.com", "/recipes", "/admin/", 20 * time.Second, 6},
		{"www.mathway.com", "/algebra", "/settings/", 0, 0}, // UTF-8 byte order mark
		{"www.mofa.go.kr", "/robots.txt", "", 0, 0},
		{"www.myvue.com", "/films", "/login", 0, 1},  // UTF-16
		{"www.prometric.com", "/anything", "", 0, 1}, // CR line ends
		{"www.thespruceeats.com", "/pie?utm_medium=social", "/pie?a=b", 0, 1},
		{"www.x-plane.org", "/robots.txt", "/forum", 0, 0}, // a delay before any group
		{"www.yummly.com", "/recipe/pie", "/profile/a", 0, 1},
	} {
		t.Run(c.site, func(t *testing.T) {
			file := robots.Parse(sharedFile(t, "sites", c.site+".txt"))
			rules := file.For(token)
			if got := rules.Check(c.allowed); !got.Allowed {
				t.Errorf("%s: %+v", c.allowed, got)
			}
			if c.disallowed != "" && rules.Check(c.disallowed).Allowed {
				t.Errorf("%s is allowed", c.disallowed)
			}
			if rules.CrawlDelay() != c.delay || len(file.Sitemaps()) != c.sitemaps {
				t.Errorf("delay %v, sitemaps %q", rules.CrawlDelay(), file.Sitemaps())
			}
		})
	}
}
