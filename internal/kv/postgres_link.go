package kv

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	heartbeatInterval = 200 * time.Millisecond
	// longestSilence is how long the database may leave a trivial statement unanswered before it counts as lost.
	longestSilence = 1500 * time.Millisecond
	// claimsOutlast is when the database frees the claims of a silent replica: well after that replica has stopped their work.
	claimsOutlast = "4s"
)

var errClosed = errors.New("the store is closed")

// link is the connection by which a replica knows that the database is there. It also holds
// the replica's claims, as advisory locks, which the database frees when the replica dies.
type link struct {
	pool    *pgxpool.Pool
	log     *slog.Logger
	session atomic.Pointer[session]
}

// session is one connection of a link. When it fails, alive ends, and with it all work on the database and under its claims.
type session struct {
	alive context.Context
	end   context.CancelCauseFunc
	// claims tells this process's claims apart, since one session may take an advisory lock twice.
	claims sync.Map

	mu   mutex
	conn *pgx.Conn
}

func (l *link) alive() context.Context { return l.session.Load().alive }

func (l *link) connect(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, statementTime)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, l.pool.Config().ConnConfig)
	if err != nil {
		return unreachable(err)
	}
	if _, err := conn.Exec(ctx, "SET idle_session_timeout = '"+claimsOutlast+"'"); err != nil {
		return errors.Join(unreachable(err), conn.Close(ctx))
	}
	// The pool's idle connections may have died with the old session.
	l.pool.Reset()
	s := &session{conn: conn, mu: newMutex()}
	s.alive, s.end = context.WithCancelCause(context.Background())
	l.session.Store(s)
	return nil
}

func (l *link) watch(ctx context.Context) {
	var lastLogged string
	repeat(ctx, heartbeatInterval, nil, func() {
		s := l.session.Load()
		if s.run(ctx, func(ctx context.Context) error { return s.conn.Ping(ctx) }) == nil || ctx.Err() != nil {
			return
		}
		if lastLogged == "" {
			lastLogged = context.Cause(s.alive).Error()
			l.log.Error("lost the database: nothing is served or fetched until it is back", "error", lastLogged)
			s.close()
		}
		err := refuseTransactionPooler(ctx, l.pool.Config().ConnConfig)
		if err == nil {
			err = l.connect(ctx)
		}
		if err == nil {
			lastLogged = ""
			l.log.Info("the database is back")
		} else if err.Error() != lastLogged && ctx.Err() == nil {
			lastLogged = err.Error()
			l.log.Error("the database is still not there", "error", err)
		}
	})
}

// run ends the session at any failure. ctx bounds only the wait for the connection.
func (s *session) run(ctx context.Context, exchange func(context.Context) error) error {
	return s.mu.with(ctx, func() error {
		if s.alive.Err() == nil {
			ctx, cancel := context.WithTimeout(s.alive, longestSilence)
			defer cancel()
			if err := exchange(ctx); err != nil {
				if ctx.Err() != nil {
					err = fmt.Errorf("it has not answered for %v", longestSilence)
				}
				s.end(unreachable(err))
			}
		}
		return context.Cause(s.alive)
	})
}

func (s *session) close() {
	s.end(errClosed)
	_ = s.mu.with(context.Background(), func() error { return closeConn(s.conn) })
}

func closeConn(conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(context.Background(), closeTime)
	defer cancel()
	return conn.Close(ctx)
}

func (l *link) tryClaim(ctx context.Context, name string) (alive context.Context, release func(), err error) {
	s := l.session.Load()
	_, held := s.claims.LoadOrStore(name, struct{}{})
	if held {
		return nil, nil, context.Cause(s.alive)
	}
	var ok bool
	lock := "larder claim " + name
	err = s.run(ctx, func(ctx context.Context) error {
		return s.conn.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtextextended($1, 0))", lock).Scan(&ok)
	})
	if err != nil || !ok {
		s.claims.Delete(name)
		return nil, nil, err
	}
	return s.alive, func() {
		defer s.claims.Delete(name)
		// A failure ends the session, which frees the lock too.
		_ = s.run(context.Background(), func(ctx context.Context) error {
			_, err := s.conn.Exec(ctx, "SELECT pg_advisory_unlock(hashtextextended($1, 0))", lock)
			return err
		})
	}, nil
}
