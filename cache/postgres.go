package cache

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	// statementTime bounds every exchange with the database, so that one that hangs fails.
	statementTime = 30 * time.Second
	connectTime   = 5 * time.Second
	defaultPool   = 10
)

//go:embed migrations/*.sql
var migrations embed.FS

// OpenPostgres opens the store in a PostgreSQL database, which any number of processes can share.
func OpenPostgres(ctx context.Context, url string, options Options) (*Store, error) {
	e, err := openPostgresEngine(ctx, url, options.Log)
	if err != nil {
		return nil, err
	}
	return open(ctx, e, options)
}

type postgresEngine struct {
	*session
}

func openPostgresEngine(ctx context.Context, url string, log *slog.Logger) (*postgresEngine, error) {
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
	if err := migrateSchema(ctx, config.ConnConfig); err != nil {
		return nil, fmt.Errorf("prepare the PostgreSQL database: %w", err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	single := config.Copy()
	single.MaxConns, single.MinConns, single.MinIdleConns = 1, 0, 0
	ordered, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), single)
	if err != nil {
		pool.Close()
		return nil, err
	}
	return &postgresEngine{newSession(log, pool, ordered)}, nil
}

func migrateSchema(ctx context.Context, config *pgx.ConnConfig) error {
	db := stdlib.OpenDB(*config)
	defer db.Close()
	files, _ := fs.Sub(migrations, "migrations")
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName("larder_schema_versions"))
	if err != nil {
		return err
	}
	// Goose's own locking leaves out the creation of its version table, on which replicas would race.
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := locker.SessionLock(ctx, conn); err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err == nil && found > known {
		err = fmt.Errorf("its schema has version %d, but this Larder knows versions up to %d: run a newer Larder", found, known)
	}
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return errors.Join(err, locker.SessionUnlock(context.WithoutCancel(ctx), conn))
}

func (e *postgresEngine) replicated() bool { return true }

func (e *postgresEngine) view(ctx context.Context, read func(rows) error) error {
	return transact(ctx, e.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		return read(&postgresRows{tx: tx, clock: time.Now()})
	})
}

func (e *postgresEngine) update(ctx context.Context, lock string, change func(rows) error) error {
	pool, r := e.pool, &postgresRows{}
	if lock == orderedLock {
		pool = e.ordered
	}
	err := transact(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		r.tx = tx
		if err := r.lock(lock); err != nil {
			return err
		}
		if err := change(r); err != nil {
			return err
		}
		return r.flush()
	})
	if err != nil || !r.logged {
		return err
	}
	return e.catchUp(context.WithoutCancel(ctx))
}

// transact lets ctx end only the wait for a connection: cutting a statement
// short costs the connection, and leaves a commit in doubt.
func transact(ctx context.Context, pool *pgxpool.Pool, options pgx.TxOptions, use func(pgx.Tx) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return unreachable(err)
	}
	defer conn.Release()
	var tx pgx.Tx
	err = statement(func(ctx context.Context) (err error) {
		tx, err = conn.BeginTx(ctx, options)
		return err
	})
	if err != nil {
		return err
	}
	if err := use(tx); err != nil {
		_ = statement(tx.Rollback)
		return err
	}
	return statement(tx.Commit)
}

func statement(run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), statementTime)
	defer cancel()
	if err := run(ctx); err != nil {
		// Not wrapped: our own timeout must not pass for the caller's deadline.
		return errors.New("PostgreSQL failed: " + err.Error())
	}
	return nil
}

func unreachable(err error) error { return fmt.Errorf("PostgreSQL cannot be reached: %w", err) }

// erase frees the dead rows for reuse. Overwriting them takes VACUUM FULL, which would stop every replica.
func (e *postgresEngine) erase(ctx context.Context) error {
	_, err := e.pool.Exec(ctx, "VACUUM larder_records")
	return err
}

func (e *postgresEngine) close() error {
	e.end()
	e.pool.Close()
	e.ordered.Close()
	return nil
}
