package app_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/kitchen"
	"larder/internal/kitchen/scale"
	"larder/internal/kv"
	"larder/internal/store"
	"larder/internal/testkit"
)

// damage returns a file with a byte changed, a page lost or misplaced, or its end cut off.
func damage(random *rand.Rand, whole []byte) (file []byte, how string) {
	file, size := slices.Clone(whole), os.Getpagesize()
	at := random.IntN(len(file))
	for file[at] == 0 {
		at = random.IntN(len(file))
	}
	page := file[at/size*size:][:size]
	switch random.IntN(8) {
	case 0:
		clear(page)
		return file, fmt.Sprint("zeroed page ", at/size)
	case 1:
		copy(page, whole[random.IntN(len(whole)/size)*size:])
		return file, fmt.Sprint("another page in place of ", at/size)
	case 2:
		return file[:at], fmt.Sprint("cut off at ", at)
	case 3, 4:
		// The start of a page says where all else in it is.
		at = at/size*size + random.IntN(64)
	case 5:
		text := []string{"opt_outs", "removed_urls", "leaving.example", "trimming.example/omelette", "bars_checksum", "format"}[random.IntN(6)]
		at = (at + strings.Index(string(whole[at:])+string(whole), text) + random.IntN(len(text)+8)) % len(whole)
	}
	file[at] ^= byte(1 + random.IntN(255))
	return file, fmt.Sprint("changed byte ", at)
}

// idleIndex lets a store be opened without the server.
type idleIndex struct{ cache.Index }

func (idleIndex) Version() string  { return kitchen.Version() }
func (idleIndex) Put(_, _ string)  {}
func (idleIndex) Remove(...string) {}

func TestADamagedFileIsRefusedOrServedAndUndoesNoOptOut(t *testing.T) {
	t.Parallel()
	ways := testkit.Rounds(200)
	if testkit.Racing() {
		ways = 25
	}
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		l.Log = slog.New(slog.DiscardHandler)
		staying, leaving, trimming := l.Web.Site("staying.example"), l.Web.Site("leaving.example"), l.Web.Site("trimming.example")
		barred := []string{leaving.Recipe("/frittata", "Frittata"), trimming.Recipe("/omelette", "Omelette")}
		for i := range 12 {
			title := fmt.Sprintf("Zupa %c", 'a'+i)
			page := staying.Recipe(fmt.Sprint("/", i), title)
			l.Keep(title, page)
			l.Call(http.MethodPost, "/v1/imports", `{"user":"cook","url":"`+page+`"}`)
		}
		l.Keep("frittata", barred[0])
		l.Keep("omelette", barred[1])
		id := apptest.JSON[struct{ ID string }](t, l.Call(http.MethodPost, "/publishers/trimming.example/removals", `{"email":"a@b.example","urls":["/omelette"]}`), http.StatusAccepted).ID
		l.Call(http.MethodPost, "/admin/v1/removals/"+id+"/approve", "")
		synctest.Wait()
		l.Stop()
		// With no server running, the opt-out is the file's last write, which is the easiest to lose.
		path := filepath.Join(l.Config.Data, kv.FileName)
		opened, err := store.Open(t.Context(), l.Config.Data, "", cache.Options{Index: idleIndex{}, Log: l.Log})
		if err == nil {
			_, err = opened.Removals.OptOut(t.Context(), "leaving.example", "")
			err = errors.Join(err, opened.DB.Close())
		}
		whole, readErr := os.ReadFile(path)
		if err := errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		whole = withoutUnusedEnd(whole)
		visits := func() int { return len(leaving.Requests()) + len(requestsFor(trimming, "/omelette")) }
		before, outcomes := visits(), map[string]int{}

		for seed := range ways {
			file, how := damage(rand.New(rand.NewPCG(uint64(seed), 0)), whole)
			// The lock file would tell that the last round's deletions are missing.
			if err := errors.Join(os.WriteFile(path, file, 0o600), os.Truncate(filepath.Join(l.Config.Data, "larder.lock"), 0)); err != nil {
				t.Fatal(err)
			}
			outcome := startDamaged(t, l, how)
			if outcomes[outcome]++; l.App != nil {
				useDamaged(t, l, barred, how)
				l.Stop()
				if report, err := store.Check(t.Context(), store.CheckOptions{Dir: l.Config.Data}); err != nil || report.Records == 0 {
					t.Errorf("%s: after use, the file cannot be opened: %v %q", how, err, report.Faults)
				}
			}
			if visits() != before {
				t.Fatalf("%s (%s): a publisher who had opted out was visited", how, outcome)
			}
		}
		if t.Log(outcomes); outcomes["served"] == 0 || outcomes["repaired"] == 0 {
			t.Errorf("the damage was too mild or too harsh to show anything: %v", outcomes)
		}
	})
}

func TestAFolderWithOnlyItsGeneratedKeysLeftIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t), withGeneratedKeys)
		l.Stop()
		err := errors.Join(os.Remove(filepath.Join(l.Config.Data, kv.FileName)), os.Remove(filepath.Join(l.Config.Data, "larder.lock")))
		if refusal := l.TryRestart(); err != nil || !errors.Is(refusal, kv.ErrDamaged) {
			t.Errorf("%v; starting gave %v", err, refusal)
		}
	})
}

// startDamaged starts the server or, if that is refused, does so after a repair.
func startDamaged(t *testing.T, l *apptest.Larder, how string) (outcome string) {
	err := l.TryRestart()
	if err == nil {
		return "served"
	}
	if !errors.Is(err, kv.ErrDamaged) || !strings.Contains(err.Error(), "larder check") {
		t.Errorf("%s: the refusal is %v", how, err)
	}
	if _, err := store.Check(t.Context(), store.CheckOptions{Dir: l.Config.Data, Repair: true, Annotate: scale.Annotate}); err != nil {
		if !strings.Contains(err.Error(), "restore it from a backup") {
			t.Errorf("%s: the repair gave %v", how, err)
		}
		return "needs a backup"
	}
	if err := l.TryRestart(); err != nil {
		t.Errorf("%s: after the repair: %v", how, err)
	}
	return "repaired"
}

func useDamaged(t *testing.T, l *apptest.Larder, barred []string, how string) {
	l.Call(http.MethodPost, "/v1/suggestions", `{"dishes":["frittata","omelette"]}`)
	for _, page := range barred {
		l.Call(http.MethodPost, "/v1/imports", `{"user":"other","url":"`+page+`"}`)
	}
	for _, call := range [][2]string{
		{http.MethodGet, "/v1/search?ingredient=eggs&fetch=false"}, {http.MethodGet, "/v1/imports?user=cook"},
		{http.MethodDelete, "/v1/imports?user=cook"}, {http.MethodPut, "/admin/v1/opt-outs/staying.example"},
	} {
		if answer := l.Call(call[0], call[1], ""); answer.Status/100 != 2 {
			t.Errorf("%s: %s gave %+v", how, call, answer)
		}
	}
	if synctest.Wait(); l.Store.Copies.CountCopies("staying.example", nil) > 0 || l.Store.DB.Erasing() {
		t.Errorf("%s: an opt-out left copies, or was not erased", how)
	}
}
