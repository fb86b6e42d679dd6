package coordination

import "context"

// TryClaim takes a name for this process, unless some process holds it. On success, whatever the last
// holder stored is visible here. It is held until release is called or the process loses its database, when
// another may take it. Do the work under held, which ends then.
func (s *Store) TryClaim(ctx context.Context, name string) (held context.Context, release func(), ok bool, err error) {
	return s.db.TryClaim(ctx, name)
}

// Claim waits until TryClaim succeeds.
func (s *Store) Claim(ctx context.Context, name string) (held context.Context, release func(), err error) {
	return s.db.Claim(ctx, name)
}
