package cache

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	followInterval = 100 * time.Millisecond
	// mostLag is under the promised second by the time that it takes to send an answer.
	mostLag = 900 * time.Millisecond
	// changeRetention far outlasts the 30 s after which the database ends a silent session, which then loads afresh.
	changeRetention = 10 * time.Minute
)

var errDisconnected = unreachable(errors.New("reconnecting"))

// session is a replica's one lasting connection. It follows the change log, and
// holds claims as advisory locks, which the database frees when the replica dies.
type session struct {
	pool *pgxpool.Pool
	// ordered has one connection, for the writes under orderedLock. They go one at a time for the
	// whole fleet, so they must not each queue behind the traffic of the hosts' turns as well.
	ordered *pgxpool.Pool
	log     *slog.Logger
	// seenAt is a time before which every committed change has been applied.
	seenAt atomic.Pointer[time.Time]
	claims sync.Map

	stop    context.CancelFunc
	stopped sync.WaitGroup

	// mu guards the rest.
	mu       mutex
	conn     *pgx.Conn
	follower follower
	sequence int64
}

func newSession(log *slog.Logger, pool, ordered *pgxpool.Pool) *session {
	return &session{pool: pool, ordered: ordered, log: log, mu: newMutex(), stop: func() {}}
}

func (s *session) current() bool {
	seenAt := s.seenAt.Load()
	return seenAt != nil && time.Since(*seenAt) < mostLag
}

func (s *session) follow(ctx context.Context, f follower) error {
	s.follower = f
	if err := s.connect(ctx); err != nil {
		return err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.stopped.Go(func() { repeat(ctx, followInterval, s.poll) })
	s.stopped.Go(func() { repeat(ctx, changeRetention, s.pruneChanges) })
	return nil
}

func repeat(ctx context.Context, interval time.Duration, job func(context.Context)) {
	for {
		job(ctx)
		select {
		case <-time.After(interval):
		case <-ctx.Done():
			return
		}
	}
}

func (s *session) poll(ctx context.Context) {
	if errors.Is(s.catchUp(ctx), errDisconnected) && s.connect(ctx) == nil {
		s.log.Info("the database is back")
	}
}

func (s *session) pruneChanges(ctx context.Context) {
	// A failure is made up for next time.
	_, _ = s.pool.Exec(ctx, "DELETE FROM larder_changes WHERE at < now() - $1::interval", changeRetention)
}

// connect loads everything afresh, since the database may have been restored or failed over.
func (s *session) connect(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
	if err != nil {
		return unreachable(err)
	}
	var sequence int64
	err = pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		err := statement(func(ctx context.Context) error {
			return tx.QueryRow(ctx, "SELECT coalesce(max(sequence), 0), set_config('idle_session_timeout', '30s', false) FROM larder_changes").Scan(&sequence, nil)
		})
		if err != nil {
			return err
		}
		// Nobody else calls the follower while there is no connection.
		return s.follower.load(&postgresRows{tx: tx})
	})
	if err != nil {
		return errors.Join(err, statement(conn.Close))
	}
	// The pools' idle connections died with the old session.
	s.pool.Reset()
	s.ordered.Reset()
	return s.mu.with(context.Background(), func() error {
		s.conn, s.sequence = conn, sequence
		return s.run(s.applyChanges)
	})
}

// run is called with mu held. Any failure ends the connection, and with it the replica's readiness.
func (s *session) run(use func(context.Context) error) error {
	if s.conn == nil {
		return errDisconnected
	}
	err := statement(use)
	if err != nil {
		s.seenAt.Store(nil)
		s.log.Error("lost the database: nothing is served or fetched until it is back", "error", err)
		s.disconnect()
	}
	return err
}

func (s *session) disconnect() {
	if s.conn != nil {
		_ = statement(s.conn.Close)
		s.conn = nil
	}
}

func (s *session) catchUp(ctx context.Context) error {
	if s.follower == nil {
		return nil
	}
	asked := time.Now()
	return s.mu.with(ctx, func() error {
		if seenAt := s.seenAt.Load(); seenAt != nil && seenAt.After(asked) {
			return nil
		}
		return s.run(s.applyChanges)
	})
}

func (s *session) applyChanges(ctx context.Context) error {
	began := time.Now()
	found, _ := s.conn.Query(ctx, `SELECT sequence, kind, key, (SELECT value FROM larder_records r WHERE r.kind = c.kind AND r.key = c.key)
		FROM larder_changes c WHERE sequence > $1 ORDER BY sequence`, s.sequence)
	sequence := s.sequence
	changes, err := pgx.CollectRows(found, func(row pgx.CollectableRow) (c change, err error) {
		var key []byte
		err = row.Scan(&sequence, &c.table, &key, &c.value)
		c.key = string(key)
		return c, err
	})
	if err != nil {
		return err
	}
	s.follower.apply(changes)
	s.sequence = sequence
	s.seenAt.Store(&began)
	return nil
}

func (s *session) tryClaim(ctx context.Context, name string) (release func(), ok bool, err error) {
	// One session may take an advisory lock twice, so this process's claims are told apart here.
	if _, held := s.claims.LoadOrStore(name, struct{}{}); held {
		return nil, false, nil
	}
	var holder *pgx.Conn
	lock := "larder claim " + name
	err = s.mu.with(ctx, func() error {
		holder = s.conn
		return s.run(func(ctx context.Context) error {
			if err := s.conn.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtextextended($1, 0))", lock).Scan(&ok); err != nil || !ok {
				return err
			}
			return s.applyChanges(ctx)
		})
	})
	if err != nil || !ok {
		s.claims.Delete(name)
		return nil, false, err
	}
	return func() {
		defer s.claims.Delete(name)
		// A failure ends the connection, which frees the lock too.
		_ = s.mu.with(context.Background(), func() error {
			if s.conn != holder {
				return nil
			}
			return s.run(func(ctx context.Context) error {
				_, err := s.conn.Exec(ctx, "SELECT pg_advisory_unlock(hashtextextended($1, 0))", lock)
				return err
			})
		})
	}, true, nil
}

func (s *session) end() {
	s.stop()
	s.stopped.Wait()
	_ = s.mu.with(context.Background(), func() error {
		s.disconnect()
		return nil
	})
}
