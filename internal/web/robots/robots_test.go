package robots_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/internal/web/robots"
)

const token = "LarderBot"

func rulesOf(body string) *robots.Rules { return robots.Parse([]byte(body)).For(token) }

func forbids(rule, path string) bool {
	return !rulesOf("User-agent: *\nDisallow: " + rule).Check(path).Allowed
}

func TestSpellingsOfAPath(t *testing.T) {
	for _, c := range []struct {
		rule, path string
		want       bool
	}{
		{"/crème", "/cr%c3%a8me", true},
		{"/cr%C3%A8me", "/crème", true},
		{"/%62ar", "/ba%72", true},
		{"/a b", "/a%20b", true},
		{"/a|b", "/a%7Cb", true},
		{"/a%2fb", "/a%2Fb", true},
		{"/a%2Fb", "/a/b", false},
		{"/a%2A", "/a*", true},
		{"/a%2A", "/ab", false},
		{"/a%24", "/a$b", true},
		{"/a$b", "/a$b", true},
		{"/*%", "/a%20b", true},
		{"/ab*b$", "/ab", false},
		{"/$", "", true},
		{"/?s=", "?s=soup", true},
		{"/", "/robots.txt", false},
	} {
		if got := forbids(c.rule, c.path); got != c.want {
			t.Errorf("rule %q forbids %q: %v", c.rule, c.path, got)
		}
	}
}

func TestGroupsMergeAndAreDescribed(t *testing.T) {
	file := robots.Parse([]byte("User-agent: *\r\nDisallow: /\r\n\r\nUser-agent: GPTBot\rUser-agent: larderbot/1.0\n" +
		"Disallow: /a # why\nUser-agent: Larder\nDisallow: /b\nUser-agent: LarderBot\nCrawl-delay: 2\nALLOW : /a/b"))
	want := robots.Description{Group: token, Lines: []robots.Line{
		{Number: 5, Text: "User-agent: larderbot/1.0"}, {Number: 6, Text: "Disallow: /a"},
		{Number: 9, Text: "User-agent: LarderBot"}, {Number: 10, Text: "Crawl-delay: 2"}, {Number: 11, Text: "ALLOW : /a/b"},
	}}
	if diff := cmp.Diff(want, file.For(token).Describe()); diff != "" {
		t.Error(diff)
	}
	if got := file.For(token).Check("/a/b/c"); got != (robots.Verdict{Allowed: true, Rule: "ALLOW : /a/b", Line: 11}) {
		t.Errorf("verdict %+v", got)
	}
	if got := file.For("LarderFeeds").Describe().Group; got != "*" {
		t.Errorf("another agent falls under %q", got)
	}
	if got := rulesOf("User-agent: GPTBot\nDisallow: /").Describe(); got.Group != "" || len(got.Lines) > 0 {
		t.Errorf("no group applies, yet %+v", got)
	}
}

func TestCrawlDelayValues(t *testing.T) {
	const year = 365 * 24 * time.Hour
	for value, want := range map[string]time.Duration{
		"10": 10 * time.Second, ".5": 500 * time.Millisecond, "1,5": 1500 * time.Millisecond, "5 Seconds": 5 * time.Second,
		"": 0, "-3": 0, "NaN": 0, "soon": 0, "1e999": year, "99999999999999999999": year,
	} {
		if got := rulesOf("User-agent: *\nCrawl-delay: " + value).CrawlDelay(); got != want {
			t.Errorf("%q: %v, want %v", value, got, want)
		}
	}
}

func TestCrawlDelayBelongsToTheAgentsAboveIt(t *testing.T) {
	for body, want := range map[string]time.Duration{
		"User-agent: Other\nCrawl-delay: 10\nUser-agent: LarderBot\nCrawl-delay: 1":         1,
		"User-agent: LarderBot\nCrawl-delay: 1\nUser-agent: Other\nCrawl-delay: 10":         1,
		"User-agent: LarderBot\nUser-agent: Other\nDisallow: /a\nCrawl-delay: 3":            3,
		"User-agent: *\nCrawl-delay: 4\nCrawl-delay: 2\nAllow: /\nUser-agent: *\nAllow: /a": 4,
		"User-agent: *\nCrawl-delay: 9\nAllow: /\nUser-agent: LarderBot\nAllow: /":          0,
	} {
		if got := rulesOf(body).CrawlDelay(); got != want*time.Second {
			t.Errorf("%q: %v", body, got)
		}
	}
}

func TestOversizedFileEndsAtAWholeLine(t *testing.T) {
	const head, tail = "User-agent: *\nDisallow: /\n#", "\nAllow: /"
	exact := head + strings.Repeat("x", robots.MaxBytes-len(head)-len(tail)) + tail
	if !rulesOf(exact).Check("/a").Allowed {
		t.Error("the last line of a file of exactly MaxBytes was lost")
	}
	if rulesOf(exact + "public\nAllow: /a\n").Check("/a").Allowed {
		t.Error("a cut line, or one past the limit, was obeyed")
	}
}

func TestReadingAPlainPathDoesNotAllocate(t *testing.T) {
	file := robots.Parse([]byte("User-agent: *\nDisallow: /*?print=*$\nAllow: /recipes/"))
	rules := file.For(token)
	if n := testing.AllocsPerRun(100, func() { rules.Check("/recipes/soup?page=2") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// A backtracking matcher would not finish this.
func TestManyWildcards(t *testing.T) {
	rule, path := "/"+strings.Repeat("*a", 5000)+"*b$", "/"+strings.Repeat("a", 20_000)
	if forbids(rule, path) || forbids(rule, path[:5000]+"b") || !forbids(rule, path+"b") {
		t.Error("wrong verdict")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfUser-agent: *\rDisallow: /a*%2f$\nCrawl-delay: 1e9\nContent-Signal: use=full"), "/a%2F")
	f.Add([]byte("\xff\xfeU\x00\n"), "%")
	f.Fuzz(func(t *testing.T, body []byte, path string) {
		rules := robots.Parse(body).For(token)
		verdict := rules.Check(path)
		shown := verdict == robots.Verdict{Allowed: true}
		for _, line := range rules.Describe().Lines {
			shown = shown || line == robots.Line{Number: verdict.Line, Text: verdict.Rule}
		}
		if !shown || rules.CrawlDelay() < 0 {
			t.Errorf("verdict %+v is not among the described lines, or delay %v is negative", verdict, rules.CrawlDelay())
		}
	})
}

func FuzzWildcardsAgreeWithRegexp(f *testing.F) {
	f.Add([]byte{0, 3, 1, 4}, []byte{0, 1, 1})
	f.Add([]byte{3, 3, 4, 0}, []byte{4, 0})
	spell := func(picks []byte) string {
		text := []byte{'/'}
		for _, pick := range picks[:min(len(picks), 40)] {
			text = append(text, "ab/*$"[pick%5])
		}
		return string(text)
	}
	f.Fuzz(func(t *testing.T, rulePicks, pathPicks []byte) {
		rule, path := spell(rulePicks), spell(pathPicks)
		body, anchored := strings.CutSuffix(rule, "$")
		expr := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*")
		if anchored {
			expr += "$"
		}
		if want := regexp.MustCompile(expr).MatchString(path); forbids(rule, path) != want {
			t.Errorf("rule %q, path %q: want %v", rule, path, want)
		}
	})
}

// BenchmarkHostileFile holds the worst files that fit to linear time: eight
// times the bytes would take 64 times as long if it were quadratic.
func BenchmarkHostileFile(b *testing.B) {
	path := "/" + strings.Repeat("a", 2000)
	cost := func(line string, size int) time.Duration {
		body := "User-agent: *\n" + strings.Repeat(line, size/len(line))
		best := time.Hour
		for range 5 {
			start := time.Now()
			rulesOf(body).Check(path)
			best = min(best, time.Since(start))
		}
		return best
	}
	for name, line := range map[string]string{"wildcards": "Disallow: /*a*a*a*aab\n", "agents": "User-agent: *\nCrawl-delay: 1\n"} {
		full := cost(line, robots.MaxBytes)
		growth := float64(full) / float64(cost(line, robots.MaxBytes/8))
		b.ReportMetric(growth, name+"-growth")
		b.ReportMetric(full.Seconds()*1000, name+"-ms")
		if growth > 40 {
			b.Errorf("%s: 8 times the bytes took %.0f times as long", name, growth)
		}
	}
}
