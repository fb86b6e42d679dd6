package publisher_test

import (
	"slices"
	"testing"

	"larder/internal/testkit/browser"
)

func TestTheSiteBoxTakesQuotesAndPastedAddresses(t *testing.T) {
	_, tab := inBrowser(t)
	for _, typed := range []string{
		"‘kitchen.example’", "« kitchen.example »", "„kitchen.example“.", "(「kitchen.example」)", "\u200bkitchen.example",
		"kitchen.example/hummus?from=https://other.example/", "https://kitchen.example/50%-off#100%", "m.kitchen.example/to/https://other.example",
	} {
		tab.Go(tab.root + "/publishers")
		tab.leaving(func() { tab.Type("#site", typed+"\r") })
		if got := tab.address(); got != tab.root+"/publishers/kitchen.example" {
			t.Errorf("%s led to %s", typed, got)
		}
	}
	tab.See("#standing", "1 recipe held")
	tab.ExpectClean()
}

func TestTicksAndTypingOutlastACheckOfRobotsTxt(t *testing.T) {
	w, tab := inBrowser(t)
	w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))
	w.Keep("frittata", w.kitchen.Recipe("/frittata", "Frittata"))
	tab.Go(tab.root + "/publishers/kitchen.example")
	tab.Click(".tick", "Hummus")
	tab.Click(".tick", "Pancakes")
	tab.Type("#email", "editor@kitchen.example")
	tab.Type("#urls", "“/50%-off”")
	tab.Type("#message", "These are <not> ours.")
	w.kitchen.Robots("User-agent: *\nDisallow: /pancakes")
	tab.submit("#recheck")
	tab.arrive("ticks-kept", "#rechecked", "We withdrew 1 copy")
	ticked := browser.Eval[[]string](tab.Page, `[...document.querySelectorAll(":checked")].map(box => box.value)`)
	if !slices.Equal(ticked, []string{w.kitchen.URL("/hummus")}) || len(w.queue("")) != 0 {
		t.Errorf("ticked %q, with the queue %+v", ticked, w.queue(""))
	}

	// Enter sends the request, and does not check robots.txt again.
	tab.leaving(func() { tab.Type("#email", tab.valueOf("#email")+"\r") })
	tab.arrive("held-pages", "#held-pages", w.kitchen.URL("/hummus"))
	sent := w.queue("")[0]
	want := []string{"https://kitchen.example/50%25-off", w.kitchen.URL("/pancakes"), w.kitchen.URL("/hummus")}
	if !slices.Equal(sent.URLs, want) || sent.Message != "These are <not> ours." || sent.Email != "editor@kitchen.example" {
		t.Errorf("%+v", sent)
	}
	tab.ExpectClean()
}
