package sitekey

import "testing"

func TestAListedURLCoversItsOtherSpellingsAndNoOtherPage(t *testing.T) {
	for _, c := range []struct {
		listed, met string
		covered     bool
	}{
		{"/cr%C3%A8me-pie/", "/cr%c3%a8me-pie", true},
		{"/mom's-pie", "/mom%27s-pie", true},
		{"/pie.html", "/pie.html?utm=1&share=email", true},
		{"/pie.html?m=1", "/pie.html", true},
		{"/r?a=x+y&b=2", "/r?b=2&a=x%20y", true},
		{"/?p=12", "/?lang=en&p=12", true},
		{"/100%", "/100%", true},
		{"/pie", "/pie-crust", false},
		{"/pie", "/pie/crust", false},
		{"/r?id=1", "/r?id=12", false},
		{"/r?id=1", "/r", false},
		{"/", "/?p=12", false},
	} {
		listed := Loose("https://www.a.example" + c.listed)
		if got := IsListed("http://a.example"+c.met, func(loose string) bool { return loose == listed }); got != c.covered {
			t.Errorf("%s covers %s: %v", c.listed, c.met, got)
		}
	}
}
