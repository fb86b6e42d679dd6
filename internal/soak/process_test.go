//go:build linux

package soak

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/testkit"
)

const key = "soak-key"

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "larder-soak-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "larder")
	if output, err := exec.Command("go", "build", fmt.Sprint("-race=", testkit.Racing()), "-o", binary, "larder/cmd/larder").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	m.Run()
}

// process is one larder serve, which can be killed and started again at the same URL.
type process struct {
	tb     testing.TB
	url    string
	data   string
	args   []string
	client *http.Client
	cmd    *exec.Cmd
	log    bytes.Buffer
}

func serve(tb testing.TB, web *web, args ...string) *process {
	p := prepare(tb, web, args...)
	p.start()
	return p
}

// prepare is serve without the start, so that a trial can fill the data folder first.
func prepare(tb testing.TB, web *web, args ...string) *process {
	address := fmt.Sprint("127.0.0.1:", testkit.FreePort(tb))
	p := &process{tb: tb, url: "http://" + address, data: tb.TempDir()}
	p.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}, Timeout: time.Minute}
	p.args = append([]string{
		"serve", "--listen", address, "--data", p.data, "--api-key", key, "--admin-key", key, "--log-level", "error", "--public-url", p.url,
		"--searxng-url", web.searching.URL, "--allow-network", publishersRange, "--trusted-proxies", "127.0.0.1",
	}, args...)
	tb.Cleanup(p.stop)
	return p
}

func (p *process) start() {
	p.cmd = exec.Command(binary, p.args...)
	p.cmd.Stderr = &p.log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		p.tb.Fatal(err)
	}
	p.await("/readyz", http.StatusOK)
}

func (p *process) await(path string, status int) {
	p.tb.Helper()
	if !testkit.Soon(func() bool { return p.call(http.MethodGet, path, "", nil) == status }) {
		p.kill()
		p.tb.Fatalf("%s never answered %d:\n%s", path, status, &p.log)
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	p.client.CloseIdleConnections()
}

func (p *process) stop() {
	if p.cmd != nil && p.cmd.ProcessState == nil {
		p.client.CloseIdleConnections()
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		if err := p.cmd.Wait(); err != nil {
			p.tb.Errorf("shutting down: %v", err)
		}
	}
	if at := regexp.MustCompile("DATA RACE|panic").FindIndex(p.log.Bytes()); at != nil {
		p.tb.Errorf("the log holds: %.5000s", p.log.Bytes()[at[0]:])
	}
}

// call decodes the answer into into, unless that is nil. The status is 0 when no whole answer came.
func (p *process) call(method, path, body string, into any, header ...string) (status int) {
	request, _ := http.NewRequest(method, p.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+key)
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := p.client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return 0
	}
	if text, ok := into.(*string); ok {
		*text = string(answer)
	} else if into != nil {
		if err := json.Unmarshal(answer, into); err != nil {
			p.tb.Errorf("%s %s: %v in %.200s", method, path, err, answer)
		}
	}
	return response.StatusCode
}

func figure(text, name string) int {
	found := regexp.MustCompile(`(?m)^` + name + `\s+(\d+)`).FindStringSubmatch(text)
	value, _ := strconv.Atoi(found[1])
	return value
}

func (p *process) goroutines() int {
	p.client.CloseIdleConnections()
	var metrics string
	p.call(http.MethodGet, "/metrics", "", &metrics)
	return figure(metrics, "go_goroutines")
}

// peakMemory is the most that the process ever had resident, in MB.
func (p *process) peakMemory() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	return float64(figure(string(status), "VmHWM:")) * 1024 / 1e6
}

// withStore opens the data folder of a process that does not run.
func (p *process) withStore(use func(*store.Store)) {
	store, err := store.Open(p.tb.Context(), p.data, "", cache.Options{
		Index: noIndex{}, Log: slog.Default(), Judge: func(*cache.Robots, string, string) cache.Ruling { return cache.Ruling{} },
	})
	if err != nil {
		p.tb.Fatal(err)
	}
	defer store.DB.Close()
	use(store)
}

// noIndex leaves the matching of copies to the server's next start.
type noIndex struct{}

func (noIndex) Version() string               { return "none" }
func (noIndex) Profile(*recipe.Recipe) string { return "" }
func (noIndex) Annotate(*recipe.Recipe)       {}
func (noIndex) Put(_, _ string)               {}
func (noIndex) Remove(...string)              {}
