package kv

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// A claim that another holds is tried again this often: less so the longer the wait has been.
const (
	claimPoll        = 25 * time.Millisecond
	slowestClaimPoll = 250 * time.Millisecond
)

// Digest stands for a text in keys and lock names: 24 hexadecimal digits.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// TryClaim takes a name for this process, unless some process holds it. On success, whatever the last
// holder stored is visible here. held ends with ctx, at release, or when the claim is lost with the database.
func (db *DB) TryClaim(ctx context.Context, name string) (held context.Context, release func(), ok bool, err error) {
	alive, free, err := db.engine.tryClaim(ctx, Digest(name))
	if free == nil {
		return ctx, nil, false, err
	}
	held, stop := endingWith(ctx, alive)
	return held, func() { free(); stop() }, true, nil
}

// Claim waits until TryClaim succeeds.
func (db *DB) Claim(ctx context.Context, name string) (held context.Context, release func(), err error) {
	for began := time.Now(); ; {
		held, release, ok, err := db.TryClaim(ctx, name)
		if ok || err != nil {
			return held, release, err
		}
		select {
		case <-time.After(max(claimPoll, min(time.Since(began)/8, slowestClaimPoll))):
		case <-ctx.Done():
			return ctx, nil, ctx.Err()
		}
	}
}

// endingWith returns ctx, but ending also when other does, with its cause.
func endingWith(ctx, other context.Context) (both context.Context, stop func()) {
	both, cancel := context.WithCancelCause(ctx)
	unhook := context.AfterFunc(other, func() { cancel(context.Cause(other)) })
	return both, func() { unhook(); cancel(nil) }
}
