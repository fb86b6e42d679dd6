package kv

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
)

func TestWritesThatShareACommitSucceedAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, err := OpenBolt(t.TempDir(), slog.Default())
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		e := db.engine.(*boltEngine)
		commits := func() (id int) {
			_ = e.db.Load().View(func(tx *bolt.Tx) error { id = tx.ID(); return nil })
			return id
		}
		before, errRefused := commits(), errors.New("refused")
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		// Each adds its name to one row and writes a row of its own. The first keeps the others waiting.
		outcomes := map[string]chan string{}
		for _, name := range []string{"slow", "a", "fails", "panics", "hasty", "b"} {
			ctx, outcome := t.Context(), make(chan string, 1)
			if outcomes[name] = outcome; name == "hasty" {
				ctx = hasty
			}
			go func() {
				defer func() {
					if recover() != nil {
						outcome <- "panic"
					}
				}()
				outcome <- fmt.Sprint(e.update(ctx, Locks{}, func(r rows) error {
					all, _ := r.get("t", "all")
					err := errors.Join(r.put("t", "all", fmt.Appendf(nil, "%s %s", all, name)), r.put("t", name, []byte("1")))
					switch name {
					case "slow":
						time.Sleep(time.Second)
					case "fails":
						return errRefused
					case "panics":
						panic("bad recipe")
					}
					return err
				}))
			}()
			synctest.Wait()
		}
		for name, want := range map[string]string{"slow": "<nil>", "a": "<nil>", "b": "<nil>", "fails": "refused", "panics": "panic", "hasty": "context deadline exceeded"} {
			if got := <-outcomes[name]; got != want {
				t.Errorf("%s: %s, want %s", name, got, want)
			}
		}
		_ = e.view(t.Context(), func(r rows) error {
			all, _ := r.get("t", "all")
			if keys, _ := r.keys("t", []string{""}, 10); string(all) != " slow a b" || !slices.Equal(keys, []string{"a", "all", "b", "slow"}) || commits() != before+2 {
				t.Errorf("%d commits left %q and the rows %q", commits()-before, all, keys)
			}
			return nil
		})
	})
}
