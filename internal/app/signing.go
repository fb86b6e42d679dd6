package app

import (
	"context"

	"larder/internal/botauth"
)

func (a *App) newSigner(context.Context) (*botauth.Signer, error) {
	keys := []botauth.Key{botauth.GenerateKey()}
	return botauth.NewSigner(botauth.Options{AgentURL: a.Settings.PublicURL, Keys: func() []botauth.Key { return keys }})
}
