//go:build linux

package soak

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// A write returns the path at which it must be readable from then on, or "" if it was not acknowledged.
type write func(p *process, n int) (path string)

var writes = map[string]write{"copies": writeCopy, "imports": writeImport, "removal requests": writeRemoval, "opt-outs": writeOptOut}

func writeCopy(p *process, n int) string {
	var answer suggest.Answer
	if p.call(http.MethodPost, "/v1/suggestions", fmt.Sprintf(`{"dishes":[%q]}`, dish(n)), &answer); len(answer.Suggestions) == 0 {
		return ""
	}
	return "/v1/recipes/" + answer.Suggestions[0].Recipe.ID
}

func phoneImport(n int) string {
	body, _ := json.Marshal(map[string]string{"user": "cook", "url": fmt.Sprint("https://phone.example/", n), "html": testkit.RecipePage(dish(n))})
	return string(body)
}

func writeImport(p *process, n int) string {
	var answer struct{ Recipes []recipe.Card }
	if p.call(http.MethodPost, "/v1/imports", phoneImport(n), &answer) != http.StatusCreated {
		return ""
	}
	return "/v1/imports/" + answer.Recipes[0].ID + "?user=cook"
}

func writeRemoval(p *process, n int) string {
	var answer struct{ ID string }
	client := fmt.Sprintf("10.%d.%d.%d", byte(n>>16), byte(n>>8), byte(n))
	if p.call(http.MethodPost, fmt.Sprintf("/publishers/site%d.example/removals", n), `{"email":"editor@site.example"}`, &answer, "X-Forwarded-For", client) != http.StatusAccepted {
		return ""
	}
	return "/admin/v1/removals/" + answer.ID
}

func writeOptOut(p *process, n int) string {
	domain := fmt.Sprintf("gone%d.example", n)
	if p.call(http.MethodPut, "/admin/v1/opt-outs/"+domain, "{}", nil) != http.StatusOK {
		return ""
	}
	return "/admin/v1/opt-outs#" + domain
}

// checkKept reads each path. What follows a # must be in the answer.
func checkKept(t *testing.T, p *process, paths []string) {
	t.Helper()
	bodies := map[string]string{}
	for _, path := range paths {
		path, needle, _ := strings.Cut(path, "#")
		body, read := bodies[path]
		if !read {
			if status := p.call(http.MethodGet, path, "", &body); status != http.StatusOK {
				t.Errorf("%s: %d %s", path, status, body)
			}
			bodies[path] = body
		}
		if !strings.Contains(body, needle) {
			t.Errorf("%s has lost %s", path, needle)
		}
	}
}

func TestFiftyKillsLoseNothingThatWasAcknowledged(t *testing.T) {
	web := newWeb(t, 40)
	p := serve(t, web)
	random := rand.New(rand.NewPCG(9, 9))
	var serial atomic.Int64
	var mu sync.Mutex
	kept, midCompaction := map[string][]string{}, 0
	copies := func() int {
		mu.Lock()
		defer mu.Unlock()
		return len(kept["copies"])
	}
	for round := range testkit.Rounds(50) {
		before := copies()
		var killed atomic.Bool
		var writers sync.WaitGroup
		for kind, write := range writes {
			for range map[bool]int{true: 6, false: 1}[kind == "copies"] {
				writers.Go(func() {
					for !killed.Load() {
						if path := write(p, int(serial.Add(1))); path != "" {
							mu.Lock()
							kept[kind] = append(kept[kind], path)
							mu.Unlock()
						}
						time.Sleep(5 * time.Millisecond)
					}
				})
			}
		}
		time.Sleep(time.Duration(50+random.IntN(600)) * time.Millisecond)
		if round%10 == 0 {
			// On a slow machine no fetch would finish before a kill.
			testkit.Soon(func() bool { return copies() > before })
		}
		p.kill()
		killed.Store(true)
		writers.Wait()
		if scratch, _ := filepath.Glob(filepath.Join(p.data, "*.compacting")); len(scratch) > 0 {
			midCompaction++
		}
		p.start()
	}
	for kind := range writes {
		if t.Logf("%d %s", len(kept[kind]), kind); len(kept[kind]) == 0 {
			t.Errorf("no %s were acknowledged", kind)
		}
		checkKept(t, p, kept[kind])
	}
	t.Logf("%d kills fell in a compaction", midCompaction)
	web.checkGaps()
}

// The kernel's limit on a file's size stands in for the disk, since mounting a small one needs root.
func TestAFullDiskGivesAClearErrorAndHarmsNothing(t *testing.T) {
	p := serve(t, newWeb(t, 2))
	kept := []string{writeCopy(p, 0), writeRemoval(p, 0)}
	limit := func(bytes uint64) {
		if err := unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.Stat(filepath.Join(p.data, kv.FileName))
	if err != nil {
		t.Fatal(err)
	}
	limit(uint64(file.Size()))
	n := 1
	for path := writeImport(p, n); path != ""; path = writeImport(p, n) {
		if kept, n = append(kept, path), n+1; n > 20_000 {
			t.Fatal("the disk never filled")
		}
	}
	limit(0)
	var problem struct{ Detail, Reason string }
	if status := p.call(http.MethodPost, "/v1/imports", phoneImport(n), &problem); status != http.StatusServiceUnavailable ||
		problem.Reason != "unavailable" || !strings.Contains(problem.Detail, "cannot be written") {
		t.Errorf("an import on a full disk: %d %+v", status, problem)
	}
	var answer suggest.Answer
	p.call(http.MethodPost, "/v1/suggestions", fmt.Sprintf(`{"dishes":[%q,%q]}`, dish(0), dish(1)), &answer)
	if len(answer.Suggestions) != 1 || len(answer.Unfilled) != 1 || answer.Unfilled[0].Reason != recipe.Unavailable {
		t.Errorf("a copy and a new dish on a full disk: %+v", answer)
	}
	if writeOptOut(p, 0) != "" {
		t.Error("an opt-out was acknowledged on a full disk")
	}
	checkKept(t, p, kept)

	limit(unix.RLIM_INFINITY)
	for kind, write := range writes {
		if kept = append(kept, write(p, 1)); kept[len(kept)-1] == "" {
			t.Fatalf("%s still fail with room on the disk", kind)
		}
	}
	p.kill()
	p.start()
	checkKept(t, p, kept)
}
