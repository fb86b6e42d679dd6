package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// rewriteLimits gives the size up to which each table is rewritten, which makes all who use it wait: for some
// seconds on the recipes' text, and on the rest for too short a time to put a replica behind.
var rewriteLimits = []struct {
	table string
	bytes int64
}{{"larder_documents", 256 << 20}, {"larder_state", 8 << 20}}

// erasePatience is how long an erasure waits for other sessions, before it is left to the next try.
const erasePatience = 10 * time.Second

var errOldSnapshot = errors.New("a transaction from before the deletion is still open, such as a pg_dump")

// erase rewrites the tables, since a plain VACUUM leaves the bytes of dead rows in their files.
// The write-ahead log is out of any client's reach.
func (e *postgresEngine) erase(ctx context.Context) (map[string]int64, error) {
	left := map[string]int64{}
	return left, e.whileAlive(ctx, func(ctx, _ context.Context) error {
		conn, err := pgx.ConnectConfig(ctx, e.pool.Config().ConnConfig)
		if err != nil {
			return unreachable(err)
		}
		defer func() { _ = closeConn(conn) }()
		if err := awaitOldSnapshots(ctx, conn); err != nil {
			return err
		}
		// Every reader queues behind a rewrite that waits for its lock.
		if _, err := conn.Exec(ctx, "SET lock_timeout = '100ms'"); err != nil {
			return err
		}
		for _, limit := range rewriteLimits {
			if err := e.vacuum(ctx, conn, limit.table, limit.bytes, left); err != nil {
				return fmt.Errorf("vacuum %s: %w", limit.table, err)
			}
		}
		return nil
	})
}

// awaitOldSnapshots returns once no session can see what has been deleted so far, since a vacuum would keep that.
func awaitOldSnapshots(ctx context.Context, conn *pgx.Conn) error {
	var now string
	if err := conn.QueryRow(ctx, "SELECT pg_current_xact_id()::text").Scan(&now); err != nil {
		return err
	}
	return retry(ctx, errOldSnapshot, func() error {
		var open bool
		err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity
			WHERE (datname = current_database() OR datname IS NULL) AND backend_type IS DISTINCT FROM 'autovacuum worker'
				AND age(backend_xmin) > age($1::text::xid8::xid))`, now).Scan(&open)
		if err == nil && open {
			return errOldSnapshot
		}
		return err
	})
}

// vacuum adds a table that it does not rewrite to left.
func (e *postgresEngine) vacuum(ctx context.Context, conn *pgx.Conn, table string, rewriteLimit int64, left map[string]int64) error {
	var size, file int64
	if err := conn.QueryRow(ctx, "SELECT pg_table_size($1::text::regclass), "+fileOfTable, table).Scan(&size, &file); err != nil {
		return err
	}
	// ANALYZE replaces the planner's sample of the values.
	command := "VACUUM (FULL, ANALYZE) "
	if size > rewriteLimit {
		command, left[table] = "VACUUM (ANALYZE) ", file
		e.log.Warn("this table is too large to rewrite without a gap in service, so deleted rows stay readable in its files "+
			"until they are overwritten: run pg_repack on it, or VACUUM FULL in a quiet hour", "table", table)
	}
	return retry(ctx, errLockBusy, func() error {
		_, err := conn.Exec(ctx, command+table)
		if isLockTimeout(err) {
			return errLockBusy
		}
		return err
	})
}

// fileOfTable changes whenever the table is rewritten.
const fileOfTable = "pg_relation_filenode($1::text::regclass)::bigint"

func (db *DB) unerasedTables() (tables []string) {
	for _, limit := range rewriteLimits {
		if db.Counter(unerased+limit.table) != 0 {
			tables = append(tables, limit.table)
		}
	}
	return tables
}

// noticeRewrites counts a table as erased once the operator has rewritten it.
func (db *DB) noticeRewrites(ctx context.Context) error {
	e, inPostgres := db.engine.(*postgresEngine)
	if !inPostgres {
		return nil
	}
	for _, table := range db.unerasedTables() {
		left, file := db.Counter(unerased+table), int64(0)
		err := statement(ctx, func(ctx context.Context) error { return e.pool.QueryRow(ctx, "SELECT "+fileOfTable, table).Scan(&file) })
		if err == nil && file != left {
			err = db.Write(ctx, Under(unerased), func(tx *Tx) {
				// A later erasure may have had to leave the new file too.
				if stored, _ := Counters.Get(tx, unerased+table); stored == left {
					Counters.Delete(tx, unerased+table)
				}
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isLockTimeout(err error) bool {
	const lockNotAvailable = "55P03"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == lockNotAvailable
}

// retry repeats try while it fails with the passing error, for up to erasePatience.
func retry(ctx context.Context, passing error, try func() error) error {
	patience, stop := context.WithTimeout(ctx, erasePatience)
	defer stop()
	var err error
	repeat(patience, 2*followInterval, nil, func() {
		err = try()
		if !errors.Is(err, passing) {
			stop()
		}
	})
	return cmp.Or(err, ctx.Err())
}
