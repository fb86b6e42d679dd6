package app

import (
	"context"
	"fmt"
	"os"
	"time"

	"larder/internal/clock"
	"larder/internal/web/botauth"
)

// keyReload is how soon a replica learns of another's rotation.
const keyReload = 5 * time.Second

func (a *App) newSigner(ctx context.Context) (*botauth.Signer, error) {
	s := a.Settings
	given, err := readSigningKey(s.SigningKey)
	if err != nil {
		return nil, fmt.Errorf("--signing-key: %w", err)
	}
	ring, err := botauth.OpenRing(ctx, a.Store.Coordination, given)
	if err != nil {
		return nil, err
	}
	a.signingKeys = ring
	if a.Store.DB.Replicated() {
		a.jobs = append(a.jobs, func(ctx context.Context) {
			for ctx.Err() == nil {
				clock.Sleep(ctx, keyReload)
				// The store logs a lost database itself, and the keys that we have stay good.
				_ = ring.Reload(ctx)
			}
		})
	}
	if s.PublicURL == "" {
		a.log.Warn("requests to publishers go unsigned, since a signature must name --public-url")
	} else if !isURL(s.PublicURL, "https") {
		a.log.Warn("--public-url is not https, so verifiers will not fetch our keys and our signatures prove nothing")
	}
	keys := func() []botauth.Key {
		// A backup's keys may have leaked since. Confirming the restore replaces them.
		if a.Store.DB.Restored() != nil {
			return nil
		}
		return ring.Keys()
	}
	return botauth.NewSigner(botauth.Options{AgentURL: s.PublicURL, Dictionary: s.SignatureDictionary, Keys: keys})
}

func readSigningKey(path string) (*botauth.Key, error) {
	if path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	key, err := botauth.ParseKey(text)
	return &key, err
}
