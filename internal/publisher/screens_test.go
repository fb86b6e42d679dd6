package publisher_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
)

func TestSendingOrCheckingTwiceCountsOnceAndStaysOnTheRequest(t *testing.T) {
	w, tab := inBrowser(t)
	w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))
	tab.Go(tab.root + "/publishers/kitchen.example")
	// This is a first tap whose answer was never shown.
	first := w.postForm(removalsPath, url.Values{"email": {"editor@kitchen.example"}})
	tab.Type("#email", "editor@kitchen.example")
	tab.submit("#send")
	link := tab.address()
	tab.Reload()
	tab.See("#status", "Pending")
	if waiting := w.queue(""); len(waiting) != 1 || link != tab.root+first.Header.Get("Location") || link != tab.Texts("#link")[0] {
		t.Fatalf("the browser is at %s, and the queue is %+v", link, waiting)
	}

	file := tab.Texts("#code")[0] + "\nUser-agent: *\nDisallow: /hummus\n"
	asked, answer := make(chan struct{}), make(chan struct{})
	w.kitchen.Handle("/robots.txt", func(out http.ResponseWriter, _ *http.Request) {
		close(asked)
		<-answer
		_, _ = out.Write([]byte(file))
	})
	var firstTap sync.WaitGroup
	firstTap.Go(func() { w.postForm(strings.TrimPrefix(link, tab.root), nil) })
	<-asked
	time.AfterFunc(100*time.Millisecond, func() { close(answer) })
	tab.submit("#recheck")
	firstTap.Wait()
	tab.arrive("status-rechecked", "#code-check", "We found your code")
	tab.See("#rechecked", "We withdrew 1 copy, and now hold 1")
	if tab.address() != link || !slices.Equal(tab.Texts("#withdrawn li"), []string{w.kitchen.URL("/hummus")}) {
		t.Errorf("the browser is at %s, with %q withdrawn", tab.address(), tab.Texts("#withdrawn li"))
	}

	w.decide(w.queue("")[0].ID, "approve", "")
	tab.Reload()
	tab.See("#status", "Approved")
	tab.ExpectClean()
}

func TestTheSameFormIsANewRequestOnlyAfterARejectionOrAnHour(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		send := func(message string) string {
			return w.postForm(removalsPath, url.Values{"email": {"a@kitchen.example"}, "urls": {"/a"}, "message": {message}}).Header.Get("Location")
		}
		var taps sync.WaitGroup
		for range 5 {
			taps.Go(func() { send("") })
		}
		taps.Wait()
		first := send("")
		if len(w.queue("")) != 1 || send("Also this") == first {
			t.Fatalf("the queue is %+v", w.queue(""))
		}
		w.decide(w.queue("")[0].ID, "reject", "")
		second := send("")
		w.decide(w.queue("")[2].ID, "approve", "")
		if second == first || send("") != second {
			t.Error("a rejected request should be sent anew, and an approved one not")
		}
		if time.Sleep(time.Hour); send("") == second {
			t.Error("the form is remembered for too long")
		}
	})
}

func TestPastedLinesAreSafeAndARecheckWarnsOfThoseThatAreNot(t *testing.T) {
	w, tab := inBrowser(t)
	const above = "User-agent: *\nCrawl-delay: 1\n"
	careful, mixed := w.Web.Site("careful.example"), w.Web.Site("mixed.example")
	w.Keep("pancakes", careful.Recipe("/pancakes", "Pancakes"))
	w.Keep("guacamole", mixed.Recipe("/recipes/guacamole", "Guacamole"))
	recheck := func(site string) []string {
		tab.Go(tab.root + "/publishers/" + site)
		tab.submit("#recheck")
		return tab.Texts(".warning")
	}

	tab.Go(tab.root + "/bot")
	careful.Robots(above + tab.Texts("#out ~ pre")[0])
	if warnings := recheck("careful.example"); len(warnings) != 0 {
		t.Errorf("our own lines give %q", warnings)
	}
	tab.See("#rechecked", "We withdrew 1 copy")

	w.kitchen.Robots(above + "\nUser-agent: LarderBot\nUser-agent: LarderImport\nDisallow: /\n")
	if warnings := recheck("kitchen.example"); len(warnings) != 1 {
		t.Errorf("the warnings are %q", warnings)
	}
	tab.arrive("merged-groups", ".warning", "Line 6 (“Disallow: /”) also refuses every search engine")

	mixed.Robots("User-agent: LarderBot\nAllow: /recipes/\n\nUser-agent: LarderBot\nDisallow: /\n")
	recheck("mixed.example")
	tab.See(".warning", "Line 2 (“Allow: /recipes/”) wins over line 5")
	tab.ExpectClean()
}

func TestListedPagesAreMarkedTickedAndThenShownAsBarred(t *testing.T) {
	w, tab := inBrowser(t)
	kept := w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))
	tab.Go(tab.root + "/publishers/kitchen.example")
	tab.Click(".tick", "Hummus")
	tab.See(".if-ticked", "added to this list")
	tab.Type("#email", "editor@kitchen.example")
	tab.Type("#urls", "/humus\r12")
	tab.submit("#send")
	tab.arrive("bad-line", "#urls-fault", "Line 2: “12” is not a web address")
	tab.Type("#urls", strings.Replace(tab.valueOf("#urls"), "\n12\n", " ", 1))
	tab.submit("#send")
	expectMarks := func() {
		t.Helper()
		if got := tab.Texts("#listed li"); !slices.Equal(got, []string{"https://kitchen.example/humus Matches no copy", w.kitchen.URL("/hummus")}) {
			t.Errorf("%s lists %q", tab.address(), got)
		}
	}
	tab.arrive("marked", "#effect", "1 copy")
	expectMarks()
	link := tab.address()

	tab.Go(tab.root + "/admin/removals/" + w.queue("")[0].ID)
	tab.signIn()
	expectMarks()
	tab.submit("#approve")
	w.expectCopy(w.id, http.StatusGone, recipe.Removed)
	w.expectCopy(kept, http.StatusOK, "")
	tab.Go(link)
	expectMarks()
	tab.Go(tab.root + "/publishers/kitchen.example")
	tab.arrive("barred", "#barred", "kitchen.example/hummus")
	tab.Go(tab.root + "/admin/opt-outs")
	tab.arrive("all-barred", "#barred", "kitchen.example/humus")
	w.get("/publishers/otherkitchen.example").omits("humus")
	tab.ExpectClean("status of 422", "status of 401")
}

func TestASiteThatOnlyAnImportVisitedCanBeRechecked(t *testing.T) {
	w, tab := inBrowser(t)
	diary := w.Web.Site("diary.example")
	w.saveImport(diary.Recipe("/cake", "Cake"), "Cake", "3 eggs")
	diary.Robots("User-agent: LarderImport\nDisallow: /")
	tab.Go(tab.root + "/publishers/diary.example")
	tab.arrive("import-only", "#saved", "they keep those that they have saved")
	tab.submit("#recheck")
	tab.arrive("import-only-rechecked", "#rechecked", "its rules bind us")
	testkit.Eventually(t, "the new rules are stored", func() bool {
		return w.Gate.Refuses(w.Agents.Import, storetest.Must(url.Parse(diary.URL("/pie")))) != nil
	})
	last := diary.Requests()[len(diary.Requests())-1]
	if reason := w.fetch(w.Agents.Import, diary.URL("/pie")); reason != recipe.RobotsDisallowed || last.Header.Get("User-Agent") != w.Agents.Import.UserAgent {
		t.Errorf("the next import gives %q, and the file was read by %s", reason, last.Header.Get("User-Agent"))
	}
	tab.ExpectClean()
}

func TestAMistypedSiteOrLinkLeadsToTheSiteOrToHelp(t *testing.T) {
	_, tab := inBrowser(t)
	for _, typed := range []string{"m.kitchen.example", "https//kitchen.example"} {
		tab.Go(tab.root + "/publishers")
		tab.Type("#site", typed+"\r")
		tab.See(".records", "Hummus")
	}
	tab.Go(tab.root + "/publishers/m.kitchen.example")
	tab.arrive("subdomain", "#parent", "from which we hold 1 recipe")
	for _, path := range []string{"/bot)", `/bot)"`, "/Bot);"} {
		tab.Go(tab.root + path)
		tab.See("h1", "Why Larder visited")
	}
	tab.Type("#site", "example\r")
	tab.arrive("no-ending", "[role=alert]", "such as example.com")
	tab.Go(tab.root + "/robot")
	tab.arrive("no-page", "[role=alert]", "There is no page at this address")
	tab.ExpectClean("status of 422", "status of 404")
}

func TestAReviewersNoteOutlastsALookForTheCodeAndASignIn(t *testing.T) {
	w, tab := inBrowser(t)
	const note = "Done.\n<Sorry> & thanks."
	id := w.ask("kitchen.example").ID
	expectNote := func(when string) {
		t.Helper()
		if got := tab.valueOf("#note"); got != note {
			t.Fatalf("%s the note is %q", when, got)
		}
	}
	other := window{tab.Tab(), t, tab.root}
	signOutElsewhere := func() {
		other.Go(tab.root + "/admin")
		other.Front()
		other.submit("#sign-out")
	}
	tab.Front()
	tab.Go(tab.root + "/admin/removals/" + id)
	tab.signIn()
	tab.Type("#note", strings.ReplaceAll(note, "\n", "\r"))
	tab.submit("#verify")
	tab.arrive("looked", "#looked", "The code is not in")
	expectNote("after the look")

	signOutElsewhere()
	other.signIn()
	tab.Front()
	tab.submit("#approve")
	expectNote("after a sign-in in another tab")

	signOutElsewhere()
	tab.Front()
	tab.submit("#approve")
	tab.arrive("signed-out", "[role=alert]", "Your note will be there")
	tab.leaving(func() { tab.Type("#key", "a wrong key\r") })
	tab.signIn()
	tab.arrive("signed-in-again", "[role=alert]", "nothing has been done yet")
	expectNote("after the sign-in")
	w.expectCopy(w.id, http.StatusOK, "")
	tab.submit("#approve")
	if got := w.review(id); got.Status != "approved" || got.Note != note {
		t.Errorf("the record is %+v", got)
	}
	tab.ExpectClean("status of 401", "status of 403")
}

func TestALiftedSiteThatAParentStillCoversSaysSo(t *testing.T) {
	w, tab := inBrowser(t)
	request := w.ask("blog.kitchen.example")
	w.decide(request.ID, "approve", "")
	w.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
	tab.Go(tab.root + "/admin/opt-outs")
	tab.signIn()
	tab.Click(`[id="blog.kitchen.example"] summary`, "Lift")
	tab.arrive("lifting", "details", "The opt-out of kitchen.example will still cover it")
	tab.submit(`[id="blog.kitchen.example"] button`)
	tab.arrive("lifted", "#record + p + .records", "The opt-out of kitchen.example still covers it")
	tab.Go(request.StatusURL)
	tab.See("#status", "that of kitchen.example still covers the site")
	tab.Go(tab.root + "/publishers/blog.kitchen.example")
	tab.See("#standing", "The opt-out of kitchen.example covers this site")
	tab.ExpectClean("status of 401")
}

func TestAReviewersSecondTapIsNoErrorAndNoSecondRecord(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		session, review := w.signIn(), "/admin/removals/"+w.ask("kitchen.example").ID
		for _, path := range []string{review + "/approve", "/admin/opt-outs", "/admin/opt-outs/lift"} {
			for range 2 {
				if got := w.submit(session, path, "site", "other.example", "note", "Fine.\r\n"); got.Status != http.StatusSeeOther {
					t.Errorf("%s gives %d", path, got.Status)
				}
			}
		}
		if changes, _ := w.Store.Removals.OptOutChanges(t.Context()); len(changes) != 2 {
			t.Errorf("the record is %+v", changes)
		}
		w.html(w.submit(session, review+"/approve", "note", "Another"), http.StatusConflict).says("dl", "Your note, not sent", "Another")
		again := w.postForm("/admin/sign-in", url.Values{"key": w.Config.AdminKey, "site": {"other.example"}, "note": {"By phone"}})
		w.html(again, http.StatusOK).says("form.card", "Opting other.example out", "By phone")
	})
}
