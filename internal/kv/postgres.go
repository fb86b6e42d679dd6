package kv

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// statementTime bounds every exchange with a database that is otherwise answering.
	statementTime = 30 * time.Second
	connectTime   = 5 * time.Second
	// closeTime is how long a database that has stalled may hold up the end of the process.
	closeTime   = time.Second
	defaultPool = 14
	// keptForReads is how many of the pool's connections are not for writes that may wait on an opt-out.
	keptForReads = 2
)

// OpenPostgres opens a PostgreSQL database, which any number of processes can share.
func OpenPostgres(ctx context.Context, url string, log *slog.Logger) (*DB, error) {
	return openPostgres(ctx, url, log, migrateSchema)
}

// OpenPostgresAsItIs refuses a database whose schema would have to be made or upgraded, which stops older replicas.
func OpenPostgresAsItIs(ctx context.Context, url string, log *slog.Logger) (*DB, error) {
	return openPostgres(ctx, url, log, requireSchema)
}

func openPostgres(ctx context.Context, url string, log *slog.Logger, prepare func(context.Context, *sql.DB) error) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("the PostgreSQL URL cannot be read: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPool
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTime
	}
	config.ConnConfig.ValidateConnect = insistOnPrimary
	err = refuseTransactionPooler(ctx, config.ConnConfig)
	if err == nil {
		db := stdlib.OpenDB(*config.ConnConfig)
		err = errors.Join(prepare(ctx, db), db.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("prepare the PostgreSQL database: %w", err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	e := &postgresEngine{pool: pool, link: &link{pool: pool, log: log}, log: log, writers: make(mutex, max(config.MaxConns-keptForReads, 1))}
	if err := e.link.connect(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	e.open, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	e.background.Go(func() { e.link.watch(e.open) })
	return newDB(e, log), nil
}

type postgresEngine struct {
	pool *pgxpool.Pool
	link *link
	log  *slog.Logger
	// changes is nil until follow is called.
	changes *logFollower

	// Writes queue in the process first, so that those for one busy site take one connection and not all.
	queues  namedMutexes
	writers mutex

	// open ends with close, and the background work with it.
	open       context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

func (e *postgresEngine) replicated() bool { return true }

func (e *postgresEngine) current() bool {
	return e.link.alive().Err() == nil && e.changes != nil && e.changes.current()
}

// whileAlive runs work that waits only until ctx ends or the database is lost. Its statements are bound
// by alive and not by ctx: cutting one short costs the connection, and can leave a commit in doubt.
func (e *postgresEngine) whileAlive(ctx context.Context, work func(waiting, alive context.Context) error) error {
	alive := e.link.alive()
	if alive.Err() != nil {
		return context.Cause(alive)
	}
	waiting, stop := endingWith(ctx, alive)
	defer stop()
	err := work(waiting, alive)
	if errors.Is(err, context.Canceled) && alive.Err() != nil {
		return context.Cause(alive)
	}
	return err
}

func (e *postgresEngine) withConnection(waiting, alive context.Context, use func(*postgresRows) error) error {
	conn, err := e.pool.Acquire(waiting)
	if err != nil {
		return cmp.Or(waiting.Err(), unreachable(err))
	}
	defer conn.Release()
	r := &postgresRows{conn: conn.Conn(), alive: alive}
	defer r.rollBack()
	return use(r)
}

func (e *postgresEngine) view(ctx context.Context, read func(rows) error) error {
	return e.whileAlive(ctx, func(waiting, alive context.Context) error {
		return e.withConnection(waiting, alive, func(r *postgresRows) error {
			if err := r.beginReading(); err != nil {
				return err
			}
			return read(r)
		})
	})
}

func (e *postgresEngine) catchUp(ctx context.Context) error {
	if e.changes == nil {
		return nil
	}
	return e.whileAlive(ctx, func(waiting, _ context.Context) error { return e.changes.catchUp(waiting) })
}

func (e *postgresEngine) tryClaim(ctx context.Context, name string) (context.Context, func(), error) {
	alive, release, err := e.link.tryClaim(ctx, name)
	if release == nil {
		return nil, nil, err
	}
	if err := e.catchUp(ctx); err != nil {
		release()
		return nil, nil, err
	}
	return alive, release, nil
}

// lineage changes with the timeline, at a point-in-time recovery or a failover, and
// with the identity of our first row, which a restored dump writes anew.
func (e *postgresEngine) lineage(ctx context.Context) (lineage string, err error) {
	err = statement(ctx, func(ctx context.Context) error {
		var mayRead bool
		err := e.pool.QueryRow(ctx, `SELECT has_function_privilege('pg_walfile_name(pg_lsn)', 'EXECUTE')
			AND has_function_privilege('pg_current_wal_lsn()', 'EXECUTE')`).Scan(&mayRead)
		if err != nil {
			return err
		}
		timeline := "left(pg_walfile_name(pg_current_wal_lsn()), 8)"
		if !mayRead {
			timeline = "NULL"
			e.log.Warn("this account may not call pg_walfile_name and pg_current_wal_lsn, so only a running replica " +
				"notices a point-in-time recovery: after one, run `larder check --restored` before the start")
		}
		return e.pool.QueryRow(ctx, "SELECT concat_ws(' ', "+timeline+", tableoid, xmin) FROM larder_schema_versions ORDER BY id LIMIT 1").Scan(&lineage)
	})
	return lineage, err
}

func (e *postgresEngine) close() error {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		e.stop()
		e.background.Wait()
		e.link.session.Load().close()
		e.pool.Close()
	}()
	select {
	case <-closed:
	case <-time.After(closeTime):
	}
	return nil
}

// statement runs one exchange. Its error does not wrap the cause: our own timeout must not pass for the caller's deadline.
func statement(alive context.Context, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(alive, statementTime)
	defer cancel()
	err := run(ctx)
	if err == nil {
		return nil
	}
	if alive.Err() != nil {
		return context.Cause(alive)
	}
	if isLockTimeout(err) {
		return errLockBusy
	}
	return errors.New("PostgreSQL failed: " + err.Error())
}

func unreachable(cause error) error {
	return errors.New("PostgreSQL cannot be reached: " + cause.Error())
}
