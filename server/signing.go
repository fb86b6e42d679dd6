package server

import (
	"context"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"larder/internal/web/botauth"
)

type rotationInput struct {
	Immediately bool `query:"immediately" doc:"For a key that has leaked: the new key signs at once, and no earlier one stays published."`
}

type rotation struct {
	KeyID     string    `json:"key_id" doc:"The new key's kid in the key directory."`
	SignsFrom time.Time `json:"signs_from" doc:"When requests start to be signed with it."`
}

func (s *server) signingRoutes() {
	s.router.GET(botauth.DirectoryPath, gin.WrapH(s.Signer.Directory()))

	rotate := operating.operation("rotate-signing-key", "POST /admin/v1/signing-key/rotate", "Rotate the signing key")
	rotate.Description = "The new key is published now and signs after a day. The old one stays published for two more. 409 with --signing-key."
	route(s, rotate, func(ctx context.Context, in *rotationInput) (rotation, error) {
		if !s.SigningKeys.Generated() {
			return rotation{}, newProblem(http.StatusConflict, "The key comes from --signing-key. Start the server with another file to rotate it.")
		}
		id, signsFrom, err := s.SigningKeys.Rotate(ctx, in.Immediately)
		return rotation{id, signsFrom}, err
	})
}
