package robots_test

import (
	"strings"
	"testing"
)

// Each case is our own, written from a rule of RFC 9309. A path after "+" is allowed, and one after "-" is not.
func TestTheRulesOfRFC9309(t *testing.T) {
	for rule, c := range map[string]struct{ file, paths string }{
		"an empty file allows all":            {"", "+/ +/soup"},
		"our group replaces that for all":     {"User-agent: *\nDisallow: /\nUser-agent: LarderBot\nDisallow: /pie", "+/soup -/pie"},
		"* applies when no group is ours":     {"User-agent: Other\nDisallow: /pie\nUser-agent: *\nDisallow: /soup", "-/soup +/pie"},
		"a token is matched whole":            {"User-agent: Larder\nUser-agent: LarderBot-News\nDisallow: /", "+/soup"},
		"tokens and fields ignore case":       {"USER-AGENT: larderbot\ndisallow: /soup", "-/soup"},
		"paths keep their case":               {"User-agent: *\nDisallow: /Soup", "-/Soup +/soup"},
		"our groups are merged":               {"User-agent: LarderBot\nDisallow: /a\nUser-agent: X\nDisallow: /b\nUser-agent: LarderBot\nDisallow: /c", "-/a +/b -/c"},
		"our group may have no rules":         {"User-agent: *\nDisallow: /\nUser-agent: LarderBot", "+/soup"},
		"blank lines end no group":            {"User-agent: LarderBot\n\nUser-agent: X\n\nDisallow: /soup", "-/soup"},
		"other records end no group":          {"User-agent: LarderBot\nSitemap: https://a.example/s\nUser-agent: X\nDisallow: /soup", "-/soup"},
		"an empty rule ends the agents":       {"User-agent: LarderBot\nDisallow:\nUser-agent: X\nDisallow: /", "+/soup"},
		"rules before any group are skipped":  {"Disallow: /soup\nUser-agent: *\nDisallow: /pie", "+/soup -/pie"},
		"a rule matches from the start":       {"User-agent: *\nDisallow: /soup", "-/soups -/soup/leek +/leek/soup"},
		"the longest match wins":              {"User-agent: *\nAllow: /a\nDisallow: /a/b\nAllow: /a/b/c", "+/a/x -/a/b +/a/b/c"},
		"Allow wins a tie":                    {"User-agent: *\nDisallow: /soup\nAllow: /soup", "+/soup"},
		"* is any run, and $ the end":         {"User-agent: *\nDisallow: /*.pdf$\nDisallow: /p*/print", "-/a/b.pdf +/b.pdf?x -/pie/print +/soup/print"},
		"the query is part of the path":       {"User-agent: *\nDisallow: /*?s=", "-/find?s=leek +/find"},
		"robots.txt is always allowed":        {"User-agent: *\nDisallow: /", "+/robots.txt -/"},
		"comments and spaces mean nothing":    {"# hello\n User-agent\t: * # all\nDisallow : /soup# no\n#Disallow: /pie", "-/soup +/pie"},
		"CR, LF and both end a line":          {"User-agent: *\rDisallow: /a\r\nDisallow: /b\nDisallow: /c", "-/a -/b -/c"},
		"a bad line spoils no other":          {"\ufeffUser-agent: *\n\xff\xfe what?\nDisallow: /soup", "-/soup"},
		"the first 500 KiB are always obeyed": {"User-agent: *\n" + strings.Repeat("# filler!\n", 51_000) + "Disallow: /soup\n", "-/soup"},
	} {
		for marked := range strings.FieldsSeq(c.paths) {
			if allowed := rulesOf(c.file).Check(marked[1:]).Allowed; allowed != (marked[0] == '+') {
				t.Errorf("%s: %s is allowed: %v", rule, marked[1:], allowed)
			}
		}
	}
}
