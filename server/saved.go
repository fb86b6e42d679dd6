package server

import (
	"context"

	"larder/internal/suggest"
)

// WithSaved asks for a person's own recipes beside the copies. Huma reads only an exported embedded type.
type WithSaved struct {
	IncludeSaved bool   `json:"include_saved,omitempty" query:"include_saved" doc:"Also rank the person's imports. Such a card has from: saved, and its id belongs to /v1/imports."`
	User         string `json:"user,omitempty" query:"user" maxLength:"256" doc:"Whose imports include_saved ranks. With a token it may be left out."`
}

// savedFor returns nil unless the request asks for imports.
func (s *server) savedFor(ctx context.Context, asked WithSaved) (saved *suggest.Saved, err error) {
	if !asked.IncludeSaved {
		return saved, nil
	}
	user, err := actingUser(ctx, asked.User)
	if err != nil {
		return nil, err
	}
	shelf, err := s.Importer.Shelf(ctx, user)
	if err != nil {
		return nil, err
	}
	return &suggest.Saved{Index: shelf.Index, Recipe: shelf.Recipe}, nil
}
