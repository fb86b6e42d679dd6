package weburl

import (
	"strings"
	"testing"
)

func TestParseGivesOneSpelling(t *testing.T) {
	for raw, want := range map[string]string{
		" HTTPS://WWW.Example.COM:443 ":                         "https://www.example.com/",
		"http://example.com.:80/a/../b/./c#top":                 "http://example.com/b/c",
		"http://example.com:8080/x?b=2&utm_source=z&a=1&FBCLID": "http://example.com:8080/x?b=2&a=1",
		"https://bücher.example/crème brûlée?q=a b":             "https://xn--bcher-kva.example/cr%C3%A8me%20br%C3%BBl%C3%A9e?q=a%20b",
		"http://[::FFFF:127.0.0.1]:81/":                         "http://127.0.0.1:81/",
		"http://[2001:DB8::1]/a%2Fb?":                           "http://[2001:db8::1]/a%2Fb",
		"http://my_blog.example.com/":                           "http://my_blog.example.com/",
	} {
		if got, err := Parse(raw); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", raw, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, raw := range []string{
		"", "/soup", "ftp://example.com/", "javascript:alert(1)", "http://", "http:example.com", "http://cook:secret@example.com/",
		"http://exa mple.com/", "http://a..example/", "http://<b>.example/", "http://example.com/" + strings.Repeat("a", MaxLength),
	} {
		if got, err := Parse(raw); err == nil {
			t.Errorf("Parse(%q) = %v", raw, got)
		}
	}
}

func TestDomain(t *testing.T) {
	for typed, want := range map[string]string{
		"WWW.Example.com": "example.com", "https://www.example.co.uk/soup?x=1": "example.co.uk", "Bücher.example": "xn--bcher-kva.example",
		"cook.blogspot.com": "cook.blogspot.com", "127.0.0.1:8080": "127.0.0.1", "::1": "::1", "www.com": "www.com",
		"co.uk": "", "blogspot.com": "", "com": "", "two words": "", "": "",
	} {
		if got, err := Domain(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("Domain(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestRegistrableAndWithin(t *testing.T) {
	for host, want := range map[string]string{"a.b.example.co.uk": "example.co.uk", "127.0.0.1": "127.0.0.1", "localhost": "localhost"} {
		if got := Registrable(host); got != want {
			t.Errorf("Registrable(%q) = %q", host, got)
		}
	}
	if !Within("a.example.com", "example.com") || Within("notexample.com", "example.com") {
		t.Error("Within does not go by whole labels")
	}
}
