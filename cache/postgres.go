package cache

import (
	"context"
	"errors"
)

// OpenPostgres opens the store in a PostgreSQL database.
func OpenPostgres(context.Context, string, Options) (*Store, error) { return nil, errors.ErrUnsupported }
