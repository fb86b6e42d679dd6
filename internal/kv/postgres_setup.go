package kv

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations/*.sql
var migrations embed.FS

var errTransactionPooler = errors.New("it is behind a transaction pooler, which would let two replicas hold one claim: " +
	"connect to PostgreSQL directly, or through a pool in session mode")

// insistOnPrimary refuses a standby, which may not have heard of an opt-out. Of several hosts in a URL, the next is then tried.
func insistOnPrimary(ctx context.Context, conn *pgconn.PgConn) error {
	if err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn); err != nil {
		return fmt.Errorf("it is a standby or read-only, and Larder needs the primary: %w", err)
	}
	return nil
}

// refuseTransactionPooler checks that each of two connections has a server process to itself. While one
// is inside a transaction, a pooler has either lent it the other's process, or must find the other a new one.
func refuseTransactionPooler(ctx context.Context, config *pgx.ConnConfig) error {
	ctx, cancel := context.WithTimeout(ctx, 2*config.ConnectTimeout)
	defer cancel()
	var conns [2]*pgx.Conn
	for i := range conns {
		conn, err := pgx.ConnectConfig(ctx, config)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		conns[i] = conn
	}
	const rounds = 3
	owners := map[uint32]*pgx.Conn{}
	ask := func(conn *pgx.Conn) error {
		var process uint32
		// Not prepared, which a pooler may fail in ways of its own.
		if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&process); err != nil {
			return err
		}
		owner, known := owners[process]
		owners[process] = conn
		lentToBoth, replaced := known && owner != conn, len(owners) > len(conns)
		if lentToBoth || replaced {
			return errTransactionPooler
		}
		return nil
	}
	for range rounds {
		if err := ask(conns[0]); err != nil {
			return err
		}
		err := pgx.BeginFunc(ctx, conns[1], func(pgx.Tx) error {
			if err := ask(conns[1]); err != nil {
				return err
			}
			return ask(conns[0])
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func requireSchema(ctx context.Context, db *sql.DB) error {
	files, _ := migrations.ReadDir("migrations")
	var version int
	if err := db.QueryRowContext(ctx, "SELECT max(version_id) FROM larder_schema_versions").Scan(&version); err != nil {
		return fmt.Errorf("it is not Larder's: %w", err)
	}
	if version != len(files) {
		return fmt.Errorf("its schema has version %d, and this Larder's has %d: use the release that serves it", version, len(files))
	}
	return nil
}

// migrateUnusedSchema leaves alone a database of version 1 that is in use: upgrading it would stop its replicas.
func migrateUnusedSchema(ctx context.Context, db *sql.DB) error {
	var found bool
	err := db.QueryRowContext(ctx, "SELECT to_regclass('larder_records') IS NOT NULL").Scan(&found)
	if err == nil && found {
		err = db.QueryRowContext(ctx, "SELECT EXISTS (SELECT FROM larder_records WHERE kind <> ALL ($1))", startupTables).Scan(&found)
	}
	switch {
	case err != nil:
		return err
	case found:
		return errTargetInUse
	}
	return migrateSchema(ctx, db)
}

func migrateSchema(ctx context.Context, db *sql.DB) error {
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
