package coordination

import "context"

// TryClaimContext takes a name for this process, unless some process holds it. On success, whatever the last
// holder stored is visible here. It is held until release is called or the process loses its database, when
// another may take it. Do the work under held, which ends then.
func (s *Store) TryClaimContext(ctx context.Context, name string) (held context.Context, release func(), ok bool, err error) {
	return s.db.TryClaim(ctx, name)
}

// ClaimContext waits until TryClaimContext succeeds.
func (s *Store) ClaimContext(ctx context.Context, name string) (held context.Context, release func(), err error) {
	return s.db.Claim(ctx, name)
}

// TryClaim is TryClaimContext for a holder that need not know when the claim is lost.
func (s *Store) TryClaim(ctx context.Context, name string) (release func(), ok bool, err error) {
	_, release, ok, err = s.db.TryClaim(ctx, name)
	return release, ok, err
}

// Claim waits until TryClaim succeeds.
func (s *Store) Claim(ctx context.Context, name string) (release func(), err error) {
	_, release, err = s.db.Claim(ctx, name)
	return release, err
}
