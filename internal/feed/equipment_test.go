package feed_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestACopyKeepsItsEquipmentWithoutItsSteps(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		page := strings.Replace(testkit.RecipePage("Frittata"), "Simmer gently", "Cook in the air fryer", 1)
		follow(t, l, site.Handle("/feed", rss(now(site.Handle("/frittata", testkit.HTML(page)))...)))
		time.Sleep(time.Minute)
		l.Restart()
		found := copies(t, l, "equipment=air_fryer&without_equipment=oven")
		if len(found) != 1 || found[0].Recipe.HasSteps || !slices.Equal(found[0].Recipe.Equipment, []string{"air_fryer"}) {
			t.Errorf("got %+v", found)
		}
	})
}
