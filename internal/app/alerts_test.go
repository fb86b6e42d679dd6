package app_test

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestTheAlertRulesFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	testkit.Program(t, "promtool")
	for _, args := range [][]string{{"check", "config", "--syntax-only", "prometheus.yml"}, {"test", "rules", "alerts_test.yml"}} {
		promtool := exec.CommandContext(t.Context(), "promtool", args...)
		promtool.Dir = testkit.Root("deploy")
		if output, err := promtool.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, output)
		}
	}
}

func TestTheAlertsHaveTheirMetricsAndADeadPublisherIsNotOverdue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		dead := l.Web.Site("dead.example")
		l.Keep("hummus", dead.Recipe("/hummus", "Hummus"))
		l.Keep("frittata", l.Web.Site("alive.example").Recipe("/frittata", "Frittata"))
		dead.Handle("/robots.txt", testkit.Status(http.StatusServiceUnavailable))
		time.Sleep(20 * time.Hour)
		rules, err := os.ReadFile(testkit.Root("deploy", "alerts.yml"))
		if err != nil {
			t.Fatal(err)
		}
		metrics := l.Call(http.MethodGet, "/metrics", "").Body
		for _, want := range append(regexp.MustCompile(`larder_\w+`).FindAllString(string(rules), -1),
			"larder_robots_files 2", "larder_robots_files_failing 1", "larder_robots_files_overdue 0", "larder_ready 1") {
			if !strings.Contains(metrics, "\n"+want) {
				t.Errorf("/metrics lacks %q", want)
			}
		}
	})
}
