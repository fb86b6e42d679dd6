package robots_test

import (
	"net/http"
	"testing"
	"time"

	"larder/internal/web/robots"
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
		"Content-Signal: /members search=no":                                               {},
		"Content-Signal: /so search=no":                                                    {NoSearch: true},
		"Content-Signal: search=no, use=reference\nContent-Signal: /*p$ search=yes":        {Use: robots.UseReference},
		"Content-Signal: search=no\nContent-Signal: / search=yes":                          {NoSearch: true},
		"Content-Usage: train-ai=n, search=y":                                              {},
		"content-usage: train-ai=n,search=n":                                               {NoSearch: true},
		"Content-Usage: search=no, ai-search=n":                                            {},
		"Content-Usage: search=n\nContent-Usage: /soup train-ai=n":                         {},
		"Content-Usage: /soup search=y\nContent-Usage: /soup\tsearch=n;why=1":              {NoSearch: true},
		"Content-Usage: /members search=n":                                                 {},
		"Content-Usage: search=n\nContent-Signal: /soup search=yes":                        {NoSearch: true},
		"Content-Usage: train-ai=n\nUser-agent: GPTBot\nContent-Usage: search=n":           {},
		"Content-Signal: search=no\nAllow: /\nUser-agent: LarderBot\nAllow: /":             {},
	} {
		if got := rulesOf("User-agent: *\n" + body).Signals("/soup"); got != want {
			t.Errorf("%q: %+v, want %+v", body, got, want)
		}
	}
}

func TestASignalAboveAllGroupsIsForEveryone(t *testing.T) {
	for _, groups := range []string{"", "User-agent: *\nAllow: /", "User-agent: LarderBot\nAllow: /"} {
		if !rulesOf("Content-Signal: search=no\n" + groups).Signals("/soup").NoSearch {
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
		got, forbidden := tagged("otherbot: noindex", header, "all").ForbidKeeping()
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
		var d robots.Directives
		d.AddMeta(token, c.name, c.content)
		if got, forbidden := d.ForbidKeeping(); got != c.want || forbidden != (c.want != "") {
			t.Errorf("%+v: %q, %v", c, got, forbidden)
		}
	}
}

func tagged(lists ...string) robots.Directives {
	return robots.HeaderDirectives(token, "/soup", http.Header{"X-Robots-Tag": lists})
}

func TestLimitsOnPreviews(t *testing.T) {
	for list, want := range map[string]robots.Directives{
		"NoSnippet":                              {NoDescription: true},
		"max-snippet: 0, max-image-preview:None": {NoDescription: true, NoImage: true},
		"max-snippet:-1, max-image-preview:large, max-video-preview:0":                {},
		"googlebot: nosnippet, max-image-preview:none, unavailable_after: 2020-01-01": {},
		"noimageindex":                       {NoThumbnail: true},
		"unavailable_after: soon, nosnippet": {NoDescription: true},
	} {
		if got := tagged(list); got != want {
			t.Errorf("%q: %+v, want %+v", list, got, want)
		}
	}
}

func TestUnavailableAfterInItsSpellings(t *testing.T) {
	want := time.Date(2027, 11, 25, 23, 0, 0, 0, time.UTC)
	for _, date := range []string{
		"25 Nov 2027 15:00:00 PST", "Thursday, 25-Nov-27 23:00:00 GMT", "Thu, 25 Nov 2027 23:00:00 GMT", "2027-11-25T23:00:00Z",
		"2027-11-26T00:00:00+01:00", "25-Nov-2027 18:00:00 EST", "November 25, 2027 23:00", `"2027-11-25 23:00:00"`,
	} {
		for _, rest := range []string{"", ", nofollow", " max-snippet:20", ", googlebot: noindex", ", unavailable_after: 2030-01-01"} {
			if got := tagged("unavailable_after: " + date + rest).UnavailableAfter; !got.Equal(want) {
				t.Errorf("%q: %v", date+rest, got)
			}
		}
	}
}
