package sitekey

import (
	"slices"
	"strings"
	"testing"
)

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
		{"/menu.php?m=5", "/menu.php?m=5&print=1", true},
		{"/menu.php?m=5", "/menu.php?m=6", false},
		{"/menu.php?m=5", "/menu.php", false},
		{"/menu.php?m=1", "/menu.php?m=6", false},
		{"/menu.php?m=1&lang=de", "/menu.php?lang=de&m=6", false},
		{"/r.php?print=12", "/r.php?print=13", false},
		{"/r.php?amp=12", "/r.php?amp=13", false},
		{"/r?a=1&b=2", "/r?b=2&m=5&a=1", true},
		{"/pie?amp", "/pie?print=TRUE", true},
		{"/pie", "/pie/amp/", true},
		{"/pie/amp", "/amp/pie", true},
		{"/pie", "/pie/ample", false},
		{"/", "/amp/pie", false},
	} {
		if got := ListOf("https://www.a.example" + c.listed).Covers("http://a.example" + c.met); got != c.covered {
			t.Errorf("%s covers %s: %v", c.listed, c.met, got)
		}
	}
}

func TestAListedURLCoversItsSitesOtherViewsAndNoOtherHost(t *testing.T) {
	for hosts, covered := range map[[2]string]bool{
		{"a.example", "m.a.example"}: true, {"amp.a.example", "www.a.example"}: true, {"a.example:81", "mobile.a.example:81"}: true,
		{"a.example", "blog.a.example"}: false, {"m.blogspot.com", "amp.blogspot.com"}: false, {"m.co.uk", "amp.co.uk"}: false,
	} {
		if got := ListOf("https://" + hosts[0] + "/pie").Covers("https://" + hosts[1] + "/pie"); got != covered {
			t.Errorf("%s covers %s: %v", hosts[0], hosts[1], got)
		}
	}
}

func TestEveryListedPageThatCoversAnAddressLiesUnderItsPrefixes(t *testing.T) {
	var addresses []string
	for _, host := range []string{"a.example", "www.a.example", "m.a.example", "www.m.a.example", "amp.a.example:81", "a.example:81", "[::1]:81"} {
		for _, path := range []string{"/", "/amp", "/amp/amp", "/pie", "/pie/amp/", "/amp/pie", "/amp/pie/amp", "/cr%c3%a8me", "/amp/cr%C3%A8me", "/100%", "/100%/amp"} {
			addresses = append(addresses, "https://"+host+path, "http://"+host+path+"?m=1&p=2")
		}
	}
	covered := 0
	for _, listed := range addresses {
		holdsListed := func(prefix string) bool { return strings.HasPrefix(Loose(listed), prefix) }
		for _, met := range addresses {
			if !ListOf(listed).Covers(met) {
				continue
			}
			covered++
			if !slices.ContainsFunc(CoveringPrefixes(met), holdsListed) {
				t.Errorf("%s covers %s, but is not under %q", listed, met, CoveringPrefixes(met))
			}
		}
	}
	if covered <= len(addresses) {
		t.Errorf("only %d pairs were compared", covered)
	}
}

// Formats 1 and 2 stored a listed page without m, amp and print, whatever their values.
func TestAPageThatAnEarlierFormatBarredStaysBarred(t *testing.T) {
	for stored, listed := range map[string]string{
		"a.example/menu.php":   "https://a.example/menu.php?m=5",
		"a.example/r?a=1&b=2":  "https://a.example/r?b=2&print=9&a=1",
		"m.a.example/pie/amp":  "http://m.a.example/pie/amp/?amp=1",
		"a.example?p=12":       "https://www.a.example/?m=7&p=12",
		"a.example/cr%C3%A8me": "https://a.example/cr%c3%a8me",
	} {
		if !NewListed([]string{stored}).Covers(listed) {
			t.Errorf("%s does not cover %s", stored, listed)
		}
	}
}
