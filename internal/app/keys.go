package app

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"larder/internal/kv"
)

// loadKeys fills in the keys that were not given, and returns the secret that replicas share.
func (a *App) loadKeys(ctx context.Context) ([]byte, error) {
	s := &a.Settings
	if err := errors.Join(a.defaultKey(&s.APIKey, "api-key"), a.defaultKey(&s.AdminKey, "admin-key")); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(s.APIKey, func(key string) bool { return slices.Contains(s.AdminKey, key) }) {
		a.log.Warn("--api-key and --admin-key are the same: whoever has the app's key can lift opt-outs")
	}
	return a.Store.Coordination.UpdateSecret(ctx, "seal", func(stored []byte) ([]byte, error) {
		if stored != nil {
			return nil, nil
		}
		return json.Marshal(rand.Text() + rand.Text())
	})
}

// generatedKey tells a key that Larder wrote from one that an operator put in a new folder.
var generatedKey = regexp.MustCompile(`^[A-Z2-7]{26}\n$`)

// refuseKeysWithoutStore catches a folder that has lost its lock file too. Keys are generated only after the store is made.
func (s *Settings) refuseKeysWithoutStore() error {
	if _, err := os.Stat(filepath.Join(s.Data, kv.FileName)); s.Postgres != "" || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, name := range []string{"api-key", "admin-key"} {
		if key, _ := os.ReadFile(filepath.Join(s.Data, name)); generatedKey.Match(key) {
			return fmt.Errorf("%w: %s has a generated %s but no %s, and so no record of who has opted out: "+
				"restore it from a backup, which `larder check` can test, or to start afresh use a new folder", kv.ErrDamaged, s.Data, name, kv.FileName)
		}
	}
	return nil
}

func (a *App) defaultKey(keys *[]string, name string) error {
	if len(*keys) > 0 {
		return nil
	}
	path := filepath.Join(a.Settings.Data, name)
	key, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		key = []byte(rand.Text() + "\n")
		err = os.MkdirAll(a.Settings.Data, 0o700)
		if err == nil {
			err = renameio.WriteFile(path, key, 0o600)
		}
	}
	if err != nil {
		return fmt.Errorf("--%s was not given, and its file cannot be used: %w", name, err)
	}
	*keys = strings.Fields(string(key))
	if len(*keys) == 0 {
		return fmt.Errorf("%s is empty: delete it to have a key generated", path)
	}
	a.log.Info("--"+name+" was not given: using the one in the data folder", "file", path)
	if a.Store.DB.Replicated() {
		a.log.Warn("only this replica knows that key: give every replica the same --" + name)
	}
	return nil
}
