package robots_test

import (
	"testing"

	"larder/internal/robots"
)

func TestContentSignal(t *testing.T) {
	for body, want := range map[string]robots.Signals{
		"Allow: /": {},
		"Content-Signal: search=yes,ai-train=no,use=reference":                             {Use: robots.UseReference},
		"content-signal : Search = No , USE = Full":                                        {NoSearch: true, Use: robots.UseFull},
		"Content-Signal: ai-search=no, ai-use=immediate, use=whatever":                     {},
		"# Content-Signal: search=no":                                                      {},
		"Content-Signal: search=no\nContent-Signal: search=yes":                            {NoSearch: true},
		"Content-Signal: use=immediate\nAllow: /\nUser-agent: *\nContent-Signal: use=full": {Use: robots.UseImmediate},
		"Allow: /\nUser-agent: GPTBot\nContent-Signal: search=no":                          {},
		"Content-Signal: search=no\nAllow: /\nUser-agent: LarderBot\nAllow: /":             {},
	} {
		if got := rulesOf("User-agent: *\n" + body).Signals(); got != want {
			t.Errorf("%q: %+v, want %+v", body, got, want)
		}
	}
}

func TestASignalAboveAllGroupsIsForEveryone(t *testing.T) {
	for _, groups := range []string{"", "User-agent: *\nAllow: /", "User-agent: LarderBot\nAllow: /"} {
		if !rulesOf("Content-Signal: search=no\n" + groups).Signals().NoSearch {
			t.Errorf("it is lost above %q", groups)
		}
	}
}

func TestXRobotsTag(t *testing.T) {
	for header, want := range map[string]string{
		"NoIndex":            "noindex",
		"nofollow,noarchive": "noarchive",
		"nofollow noindex":   "noindex",
		"larderbot: none":    "none",
		"otherbot: nofollow, LarderBot : noindex":                      "noindex",
		"max-snippet:0, noindex":                                       "noindex",
		"unavailable_after: Friday, 25-Jun-27 15:00:00 PST, noarchive": "noarchive",
		"unavailable_after: 2027-06-25T15:00:00+01:00, noarchive":      "noarchive",
		"googlebot: nofollow, noindex":                                 "",
		"LarderBotX: noindex":                                          "",
		"index, max-image-preview: none":                               "",
		"noimageindex, nosnippet":                                      "",
	} {
		// An agent named in one header line does not reach into the next.
		got, forbidden := robots.HeaderDirectives(token, []string{"otherbot: noindex", header, "all"}).ForbidKeeping()
		if got != want || forbidden != (want != "") {
			t.Errorf("%q: %q, %v", header, got, forbidden)
		}
	}
}

func TestMetaRobots(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{" ROBOTS ", "NOINDEX, follow", "noindex"},
		{"larderbot", "none", "none"},
		{"googlebot", "noindex", ""},
		{"description", "none", ""},
		{"robots", "index, follow, max-image-preview:none, max-snippet:-1", ""},
	} {
		if got, forbidden := robots.MetaDirectives(token, c.name, c.content).ForbidKeeping(); got != c.want || forbidden != (c.want != "") {
			t.Errorf("%+v: %q, %v", c, got, forbidden)
		}
	}
}
