package server

import (
	"cmp"
	"strings"

	"larder/internal/kitchen/food"
)

// languageOr returns the language that a request names, or else the server's.
func (s *server) languageOr(asked string) string {
	return cmp.Or(strings.TrimSpace(asked), s.Language)
}

// readerOf returns the reader of languageOr, or a 422 that lists the languages there are.
func (s *server) readerOf(asked string) (*food.Reader, error) {
	reader, err := food.ParseLanguage(s.languageOr(asked))
	if err != nil {
		return nil, invalid("language: %v", err)
	}
	return reader, nil
}
