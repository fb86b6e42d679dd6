package app

import (
	"errors"

	"larder/internal/search"
)

func (a *App) newSites() (search.Provider, error) { return nil, errors.ErrUnsupported }
