package kv

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	followInterval = 100 * time.Millisecond
	// mostLag is under the promised second by the time that it takes to send an answer.
	mostLag = 900 * time.Millisecond
	// logRetention far outlasts the silence after which a follower loads afresh.
	logRetention = 10 * time.Minute
)

var errReloading = unreachable(errors.New("this replica is loading its data afresh"))

// logFollower keeps a replica's mirrors true, by reading the change log on a connection of its own.
type logFollower struct {
	pool    *pgxpool.Pool
	log     *slog.Logger
	mirrors *mirrors
	// seenAt is a time before which every committed change has been applied.
	seenAt atomic.Pointer[time.Time]
	// next is the round that has not yet begun, or nil while there is no connection.
	next atomic.Pointer[round]
	wake Signal

	// The rest belongs to the goroutine that follows.
	conn *pgx.Conn
	// snapshot tells the transactions that have been applied from the others.
	snapshot string
	// logTable is the log's identity, which changes when a dump is restored under us.
	logTable   uint32
	lastLogged string
}

// round is one reading of the log, which any number of callers may wait for.
type round struct {
	done chan struct{}
	err  error
}

func newRound() *round { return &round{done: make(chan struct{})} }

func (r *round) finish(err error) {
	r.err = err
	close(r.done)
}

func (e *postgresEngine) follow(ctx context.Context, followed *mirrors) error {
	f := &logFollower{pool: e.pool, log: e.log, mirrors: followed, wake: NewSignal()}
	if err := f.connect(ctx); err != nil {
		return err
	}
	e.changes = f
	e.background.Go(func() {
		defer f.disconnect()
		repeat(e.open, followInterval, f.wake, func() { f.poll(e.open) })
	})
	e.background.Go(func() {
		repeat(e.open, logRetention/10, nil, func() {
			// A failure is made up for next time.
			_, _ = e.pool.Exec(e.open, `DELETE FROM larder_log WHERE at < now() - $1::interval
				AND (SELECT pg_try_advisory_xact_lock(hashtextextended('larder log', 0)))`, logRetention)
		})
	})
	return nil
}

func (f *logFollower) current() bool {
	seenAt := f.seenAt.Load()
	return seenAt != nil && time.Since(*seenAt) < mostLag
}

// fallBehind makes current false until the next round has ended.
func (f *logFollower) fallBehind() {
	if f != nil {
		f.seenAt.Store(nil)
	}
}

func (f *logFollower) catchUp(ctx context.Context) error {
	next := f.next.Load()
	if next == nil {
		return errReloading
	}
	f.wake.Raise()
	select {
	case <-next.done:
		return next.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *logFollower) poll(ctx context.Context) {
	var err error
	if f.conn == nil {
		err = f.connect(ctx)
	} else {
		begun := f.next.Swap(newRound())
		err = f.applyChanges(ctx)
		if err != nil {
			f.disconnect()
		}
		begun.finish(err)
	}
	if err == nil {
		f.lastLogged = ""
	} else if err.Error() != f.lastLogged && ctx.Err() == nil {
		f.lastLogged = err.Error()
		f.log.Error("the database's changes cannot be followed: nothing is served or fetched until they can", "error", err)
	}
}

// connect loads everything afresh, since the database may have been restored or failed over.
func (f *logFollower) connect(ctx context.Context) (err error) {
	if err := f.mirrors.prepare(ctx); err != nil {
		return err
	}
	f.conn, err = pgx.ConnectConfig(ctx, f.pool.Config().ConnConfig)
	if err != nil {
		return unreachable(err)
	}
	err = f.load(ctx)
	if err == nil {
		f.next.Store(newRound())
		err = f.applyChanges(ctx)
	}
	if err != nil {
		f.disconnect()
	}
	return err
}

func (f *logFollower) load(ctx context.Context) error {
	r := &postgresRows{conn: f.conn, alive: ctx}
	// The plan is made once, perhaps while the log is empty, and must stay good when it is long.
	if err := r.exec("SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off; SET idle_session_timeout = '1min'"); err != nil {
		return err
	}
	if err := r.beginReading(); err != nil {
		return err
	}
	defer r.rollBack()
	err := statement(ctx, func(ctx context.Context) error {
		return f.conn.QueryRow(ctx, "SELECT pg_current_snapshot()::text, 'larder_log'::regclass::oid").Scan(&f.snapshot, &f.logTable)
	})
	if err != nil {
		return err
	}
	return f.mirrors.load(r)
}

func (f *logFollower) disconnect() {
	f.fallBehind()
	next := f.next.Swap(nil)
	if next != nil {
		next.finish(errReloading)
	}
	if f.conn != nil {
		_ = closeConn(f.conn)
		f.conn = nil
	}
}

// changesSince gives a row with the new snapshot, and then the present value of each record
// that was written by a transaction which the last snapshot could not see and this one can.
const changesSince = `
	SELECT 0 AS position, pg_current_snapshot()::text, 'larder_log'::regclass::oid, '', ''::bytea, NULL::bytea
	UNION ALL
	SELECT position, '', 0, kind, key, (SELECT value FROM larder_state s WHERE s.kind = l.kind AND s.key = l.key)
	FROM larder_log l
	WHERE writer >= pg_snapshot_xmax($1::text::pg_snapshot) AND writer < pg_snapshot_xmax(pg_current_snapshot())
		OR writer = ANY (ARRAY(SELECT pg_snapshot_xip($1::text::pg_snapshot)))
	ORDER BY position`

type logRow struct {
	Position   int64
	Snapshot   string
	LogTable   uint32
	Kind       string
	Key, Value []byte
}

func (f *logFollower) applyChanges(ctx context.Context) error {
	began := time.Now()
	found, err := query(&postgresRows{conn: f.conn, alive: ctx}, pgx.RowToStructByPos[logRow], changesSince, f.snapshot)
	if err != nil {
		return err
	}
	if found[0].LogTable != f.logTable {
		return errors.New("the database has been restored")
	}
	changes := make([]change, len(found)-1)
	for i, row := range found[1:] {
		changes[i] = change{row.Kind, string(row.Key), row.Value}
	}
	f.mirrors.apply(changes)
	f.snapshot = found[0].Snapshot
	f.seenAt.Store(&began)
	return nil
}
