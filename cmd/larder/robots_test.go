package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func savedRobots(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "robots.txt")
	body := "User-agent: *\nDisallow: /\n\nUser-agent: LarderBot\ndisallow: /private # ours\nAllow: /private/soup$\nDisallow: /a\x1b[2J\n"
	if err := os.WriteFile(path, []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRobotsCommandPrintsTheDecidingRule(t *testing.T) {
	const want = `disallowed disallow: /private (line 5)
allowed Allow: /private/soup$ (line 6)
disallowed disallow: /private (line 5)
allowed (no rule applies)
disallowed Disallow: /a [2J (line 7)
`
	for _, agent := range []string{"LarderBot", " larderbot ", "LarderBot/1.0 (+https://bot.example/bot)"} {
		var out strings.Builder
		command := robotsCommand{File: savedRobots(t), Agent: agent, URLs: []string{
			"https://site.example/private/x", " site.example:8080/private/soup#steps ", "/private/soup?page=2", "HTTP://site.example", "/a%1b[2J",
		}}
		if err := command.print(&out, &out); err != nil || out.String() != want {
			t.Errorf("as %q: %v\n%s", agent, err, &out)
		}
	}
}

func TestRobotsCommandNamesBadArguments(t *testing.T) {
	file := savedRobots(t)
	for cause, command := range map[string]robotsCommand{
		"no such file":   {File: file + ".missing", Agent: "LarderBot", URLs: []string{"/"}},
		"is a directory": {File: filepath.Dir(file), Agent: "LarderBot", URLs: []string{"/"}},
		"not a URL":      {File: file, Agent: "LarderBot", URLs: []string{"/", "http://[oops/"}},
	} {
		var out strings.Builder
		if err := command.print(&out, &out); err == nil || !strings.Contains(err.Error(), cause) || out.Len() > 0 {
			t.Errorf("want only an error with %q, got %v and %q", cause, err, &out)
		}
	}
}

func TestRobotsCommandWarnsOfAnAgentThatNoGroupCanName(t *testing.T) {
	var out, warnings strings.Builder
	command := robotsCommand{File: savedRobots(t), Agent: "LarderBot2", URLs: []string{"/soup"}}
	err := command.print(&out, &warnings)
	if err != nil || out.String() != "disallowed Disallow: / (line 2)\n" || !strings.Contains(warnings.String(), "not a product token") {
		t.Errorf("got %v, %q and %q", err, &out, &warnings)
	}
}
