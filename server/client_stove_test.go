package server_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

// phoneAtTheStove shows a recipe of four steps, of which the third has four timers.
func phoneAtTheStove(t *testing.T) (phone, *apptest.Larder) {
	t.Helper()
	p, l := phoneOnWeb(t)
	page := strings.Replace(testkit.RecipePage("Omelette"), `"Simmer gently for 10 minutes."`,
		`"Beat the eggs.", "Fry the onion for 5 minutes. Add the eggs and stir for 6 minutes. Bake for 20 minutes, then leave to rest for 15 minutes.", "Serve."`, 1)
	id := l.Keep("omelette", l.Web.Site("a.example").Handle("/omelette", testkit.HTML(page)))
	p.signIn()
	p.visit("#/recipes/" + id)
	return p, l
}

func (p phone) cookToStep3() {
	p.t.Helper()
	p.Click("button", "Start cooking")
	p.Click("button", "Next step")
	p.Click("button", "Next step")
	p.See(".eyebrow", "Step 3 of 4")
}

// awaitOutOfCooking waits until the browser's history has stepped back too.
func (p phone) awaitOutOfCooking() {
	p.t.Helper()
	p.Wait(`!document.querySelector(".cooking") && !history.state`)
}

// expectReadable fails unless the element can be scrolled into view with all its corners uncovered.
func (p phone) expectReadable(selector string) {
	p.t.Helper()
	p.Wait(`(e => {
		e.scrollIntoView({block: "center", behavior: "instant"});
		const {left, right, top, bottom} = e.getBoundingClientRect();
		return [left + 1, right - 1].every(x => [top + 1, bottom - 1].every(y => e.contains(document.elementFromPoint(x, y))));
	})(document.querySelector("` + selector + `"))`)
}

func TestServingsAndTheStepOutlastAReloadAndALookAtTheIngredients(t *testing.T) {
	p, _ := phoneAtTheStove(t)
	p.Click(`[aria-label="More servings"]`, "")
	p.See(".ingredients li", "5 eggs")
	p.cookToStep3()
	p.Reload()
	p.See(".cooking .eyebrow", "Step 3 of 4")
	p.Click(".cooking summary", "All ingredients")
	p.See(".cooking details li", "5 eggs")

	p.Press(kb.Escape)
	p.expectSize("Serves", 5)
	p.Click("button", "Resume at step 3")
	p.Click("button", "Next step")
	p.Click("button", "Finish")
	p.See("button", "Start cooking")
	p.ExpectClean()
}

func TestCookingResumesOnATapStraightAfterLeaving(t *testing.T) {
	p, _ := phoneAtTheStove(t)
	p.cookToStep3()
	// Each pair runs in one task, so the tap comes before the dialog's close event.
	for _, leave := range []string{
		`document.querySelector(".cooking").requestClose()`,
		`document.querySelector('[aria-label="Leave cooking mode"]').click()`,
	} {
		if !browser.Eval[bool](p.Page, leave+`; document.querySelector("button.cook").click(); document.querySelector(".cooking").open`) {
			t.Fatalf("the tap after %s was lost", leave)
		}
		p.See(".cooking .eyebrow", "Step 3 of 4")
	}
	p.Click(".start", "20 min")
	p.See(".cooking [role=timer]", ":")
	p.Wait("history.state")
	p.Reload()
	p.See(".cooking .eyebrow", "Step 3 of 4")
	p.ExpectClean()
}

func TestATimerGoesOnAndRingsAfterAReload(t *testing.T) {
	p, _ := phoneAtTheStove(t)
	// As on a phone, there is no sound before a tap on this very page. The clock can be put forward.
	p.BeforeEachLoad(`{
		const {start} = OscillatorNode.prototype, {now} = Date;
		let tapped = false;
		addEventListener("click", event => tapped ||= event.isTrusted, true);
		window.AudioContext = class extends AudioContext {
			get state() { return tapped ? super.state : "suspended" }
		};
		OscillatorNode.prototype.start = function (at) { window.rang = true; start.call(this, at) };
		Date.now = () => now() + (window.later ?? 0);
	}`)
	p.cookToStep3()
	p.Click(".start", "20 min")
	p.See("[role=timer]", ":")
	p.Reload()
	p.See(".timers button", "Tap for sound")
	p.inspect("cooking-silent")

	browser.Eval[int](p.Page, "window.later = 10 * 60_000")
	p.Click(`.start[aria-disabled="true"]`, "20 min")
	p.expect(".timers .silent")
	p.Wait(`/^[89]:/.test(document.querySelector("[role=timer]").textContent)`)
	browser.Eval[int](p.Page, "window.later *= 2")
	p.See("[role=timer]", "Time's up")
	p.Wait("window.rang")
	p.ExpectClean()
}

func TestTimersLeaveTheStepReadable(t *testing.T) {
	p, _ := phoneAtTheStove(t)
	p.cookToStep3()
	for range 4 {
		p.Click(`.start[aria-disabled="false"]`, "")
	}
	p.expectReadable(".instruction")
	p.inspect("cooking-timers")
	p.Viewport(740, 320)
	p.expectReadable(".instruction")
	p.inspect("cooking-sideways")

	p.Press(kb.Escape)
	p.expectReadable(".steps li:nth-child(3)")
	p.Viewport(390, 844)
	p.expectReadable(".steps li:last-child")
	p.inspect("recipe-timers")
	p.ClickTwice(`.timers [aria-label^="Stop"]`, "")
	if left := p.Texts("[role=timer]"); len(left) != 3 {
		t.Errorf("after a double tap on one of four: %q", left)
	}
	p.ExpectClean()
}

func TestARecipeWithdrawnWhileCookingMayBeFinishedAndThenIsGone(t *testing.T) {
	p, l := phoneAtTheStove(t)
	p.Click("button", "Add to shopping list")
	p.cookToStep3()
	p.Click(".start", "5 min")
	optOut(t, l, "a.example")
	p.Click("button", "Next step")
	p.See(".cooking .notice", "has withdrawn this recipe")
	p.See(`.cooking .notice a[href="http://a.example/omelette"]`, "a.example")
	p.See(".instruction", "Serve.")
	p.inspect("cooking-withdrawn")

	p.Click("button", "Finish")
	p.awaitOutOfCooking()
	p.See("h1", "This recipe was withdrawn")
	p.See("body > .timers [role=timer]", ":")
	p.visit("#/shopping")
	p.See(".listed", "Not available")
	p.expectForgotten("Omelette", "Beat the eggs")
	p.ExpectClean("status of 410")
}
