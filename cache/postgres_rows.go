package cache

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	scanPage = 1000
	// flushRows bounds the memory of a large transaction.
	flushRows = 2000
)

// postgresRows holds writes back, to send many in one statement.
type postgresRows struct {
	tx    pgx.Tx
	clock time.Time

	pending []change
	// position finds a row in pending.
	position map[[2]string]int
	// logged says that a mirrored row was written.
	logged bool
}

func (r *postgresRows) now() time.Time { return r.clock }

func (r *postgresRows) lock(name string) error {
	batch := &pgx.Batch{}
	// A replica that freezes must not keep the lock from the others.
	batch.Queue("SELECT set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock(hashtextextended($1, 0))", "larder lock "+digest(name))
	batch.Queue("SELECT clock_timestamp()").QueryRow(func(row pgx.Row) error { return row.Scan(&r.clock) })
	return r.send(batch)
}

func (r *postgresRows) send(batch *pgx.Batch) error {
	return statement(func(ctx context.Context) error { return r.tx.SendBatch(ctx, batch).Close() })
}

func (r *postgresRows) get(table, key string) (value []byte, err error) {
	if i, ok := r.position[[2]string{table, key}]; ok {
		return r.pending[i].value, nil
	}
	err = statement(func(ctx context.Context) error {
		err := r.tx.QueryRow(ctx, "SELECT value FROM larder_records WHERE kind = $1 AND key = $2", table, []byte(key)).Scan(&value)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		return err
	})
	return value, err
}

func (r *postgresRows) put(table, key string, value []byte) error {
	if i, ok := r.position[[2]string{table, key}]; ok {
		r.pending[i].value = value
		return nil
	}
	if r.position == nil {
		r.position = map[[2]string]int{}
	}
	r.position[[2]string{table, key}] = len(r.pending)
	if r.pending = append(r.pending, change{table, key, value}); len(r.pending) >= flushRows {
		return r.flush()
	}
	return nil
}

func (r *postgresRows) delete(table, key string) error { return r.put(table, key, nil) }

// columns is a list of changes as the arrays that unnest takes.
type columns struct {
	kinds        []string
	keys, values [][]byte
}

func (c *columns) add(written change) {
	c.kinds, c.keys, c.values = append(c.kinds, written.table), append(c.keys, []byte(written.key)), append(c.values, written.value)
}

func (r *postgresRows) flush() error {
	if len(r.pending) == 0 {
		return nil
	}
	var put, deleted, mirrored columns
	for _, c := range r.pending {
		if c.value == nil {
			deleted.add(c)
		} else {
			put.add(c)
		}
		if isMirrored(c.table) {
			mirrored.add(c)
		}
	}
	r.pending, r.position = nil, nil
	batch := &pgx.Batch{}
	if put.keys != nil {
		batch.Queue(`INSERT INTO larder_records SELECT * FROM unnest($1::text[], $2::bytea[], $3::bytea[])
			ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value`, put.kinds, put.keys, put.values)
	}
	for i, key := range deleted.keys {
		batch.Queue("DELETE FROM larder_records WHERE kind = $1 AND key = $2", deleted.kinds[i], key)
	}
	if mirrored.keys != nil {
		batch.Queue("INSERT INTO larder_changes (kind, key) SELECT * FROM unnest($1::text[], $2::bytea[])", mirrored.kinds, mirrored.keys)
		r.logged = true
	}
	return r.send(batch)
}

func (r *postgresRows) scan(table, from, to string, each func(string, []byte) bool) error {
	if err := r.flush(); err != nil {
		return err
	}
	for {
		var page []struct{ Key, Value []byte }
		err := statement(func(ctx context.Context) (err error) {
			found, _ := r.tx.Query(ctx, "SELECT key, value FROM larder_records WHERE kind = $1 AND key >= $2 AND key < $3 ORDER BY key LIMIT $4",
				table, []byte(from), []byte(to), scanPage)
			page, err = pgx.CollectRows(found, pgx.RowToStructByPos[struct{ Key, Value []byte }])
			return err
		})
		for _, row := range page {
			if !each(string(row.Key), row.Value) {
				return nil
			}
		}
		if len(page) < scanPage {
			return err
		}
		from = string(page[scanPage-1].Key) + "\x00"
	}
}
