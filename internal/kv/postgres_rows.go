package kv

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	scanPage      = 1000
	largeScanPage = 50
	// These bound the memory of a large transaction.
	flushRows  = 2000
	flushBytes = 8 << 20
)

// sqlTable returns the PostgreSQL table that holds one of ours.
func sqlTable(table string) string {
	switch tables[table].class {
	case Busy:
		return "larder_turns"
	case Large:
		return "larder_documents"
	default:
		return "larder_state"
	}
}

// postgresRows holds writes back, to send many in one exchange.
type postgresRows struct {
	conn  *pgx.Conn
	alive context.Context
	clock time.Time

	pending      []change
	pendingBytes int
	// position finds a row in pending.
	position  map[[2]string]int
	preloaded map[string]map[string][]byte
	// id is the transaction's, once it has written.
	id string
	// logged says that a mirrored row was written.
	logged bool
}

func (r *postgresRows) now() time.Time { return r.clock }

func (r *postgresRows) send(batch *pgx.Batch) error {
	return statement(r.alive, func(ctx context.Context) error { return r.conn.SendBatch(ctx, batch).Close() })
}

func (r *postgresRows) exec(sql string) error {
	return statement(r.alive, func(ctx context.Context) error {
		_, err := r.conn.Exec(ctx, sql)
		return err
	})
}

func (r *postgresRows) beginReading() error {
	r.clock = time.Now()
	return r.exec("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
}

// rollBack ends a transaction that is still open. If it cannot, the pool drops the connection.
func (r *postgresRows) rollBack() {
	if !r.conn.IsClosed() && r.conn.PgConn().TxStatus() != 'I' {
		_ = r.exec("ROLLBACK")
	}
}

// query sees the writes that were held back.
func query[V any](r *postgresRows, read pgx.RowToFunc[V], sql string, args ...any) (found []V, err error) {
	if err := r.flush(); err != nil {
		return nil, err
	}
	err = statement(r.alive, func(ctx context.Context) (err error) {
		answer, _ := r.conn.Query(ctx, sql, args...)
		found, err = pgx.CollectRows(answer, read)
		return err
	})
	return found, err
}

type storedRow struct{ Key, Value []byte }

func (r *postgresRows) get(table, key string) (value []byte, err error) {
	if i, ok := r.position[[2]string{table, key}]; ok {
		return r.pending[i].value, nil
	}
	if value, ok := r.preloaded[table][key]; ok {
		return value, nil
	}
	err = statement(r.alive, func(ctx context.Context) error {
		return r.conn.QueryRow(ctx, "SELECT (SELECT value FROM "+sqlTable(table)+" WHERE kind = $1 AND key = $2)", table, []byte(key)).Scan(&value)
	})
	return value, err
}

func (r *postgresRows) preload(table string, keys []string) error {
	if len(keys) < 2 {
		return nil
	}
	found, err := query(r, pgx.RowToStructByPos[storedRow],
		"SELECT wanted, (SELECT value FROM "+sqlTable(table)+" WHERE kind = $1 AND key = wanted) FROM unnest($2::bytea[]) wanted", table, asBytes(keys))
	if r.preloaded == nil {
		r.preloaded = map[string]map[string][]byte{}
	}
	r.preloaded[table] = map[string][]byte{}
	for _, row := range found {
		r.preloaded[table][string(row.Key)] = row.Value
	}
	return err
}

func (r *postgresRows) put(table, key string, value []byte) error {
	delete(r.preloaded[table], key)
	if i, ok := r.position[[2]string{table, key}]; ok {
		r.pending[i].value = value
		return nil
	}
	if r.position == nil {
		r.position = map[[2]string]int{}
	}
	r.position[[2]string{table, key}] = len(r.pending)
	r.pending = append(r.pending, change{table, key, value})
	r.pendingBytes += len(value)
	if len(r.pending) >= flushRows || r.pendingBytes >= flushBytes {
		return r.flush()
	}
	return nil
}

// columns is a list of changes as the arrays that unnest takes.
type columns struct {
	kinds        []string
	keys, values [][]byte
}

func (c columns) with(written change) columns {
	return columns{append(c.kinds, written.table), append(c.keys, []byte(written.key)), append(c.values, written.value)}
}

func (r *postgresRows) flush() error {
	if len(r.pending) == 0 {
		return nil
	}
	batch, put := &pgx.Batch{}, map[string]columns{}
	var mirrored columns
	for _, c := range r.pending {
		if into := sqlTable(c.table); c.value == nil {
			batch.Queue("DELETE FROM "+into+" WHERE kind = $1 AND key = $2", c.table, []byte(c.key))
		} else {
			put[into] = put[into].with(c)
		}
		if tables[c.table].class == Mirrored {
			mirrored = mirrored.with(c)
		}
	}
	r.pending, r.pendingBytes, r.position = nil, 0, nil
	for into, c := range put {
		batch.Queue("INSERT INTO "+into+` SELECT * FROM unnest($1::text[], $2::bytea[], $3::bytea[])
			ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value`, c.kinds, c.keys, c.values)
	}
	if mirrored.keys != nil {
		batch.Queue("INSERT INTO larder_log (kind, key) SELECT * FROM unnest($1::text[], $2::bytea[])", mirrored.kinds, mirrored.keys)
		r.logged = true
	}
	batch.Queue("SELECT pg_current_xact_id()::text").QueryRow(func(row pgx.Row) error { return row.Scan(&r.id) })
	return r.send(batch)
}

func (r *postgresRows) scan(table, from, to string, expected int, each func(string, []byte) bool) error {
	size := scanPage
	if tables[table].class == Large {
		size = largeScanPage
	}
	if expected > 0 {
		size = min(size, expected)
	}
	for {
		page, err := query(r, pgx.RowToStructByPos[storedRow],
			"SELECT key, value FROM "+sqlTable(table)+" WHERE kind = $1 AND key >= $2 AND key < $3 ORDER BY key LIMIT $4",
			table, []byte(from), []byte(to), size)
		for _, row := range page {
			if !each(string(row.Key), row.Value) {
				return nil
			}
		}
		if len(page) < size {
			return err
		}
		from = string(page[size-1].Key) + "\x00"
	}
}

func (r *postgresRows) keys(table string, prefixes []string, most int) ([]string, error) {
	asText := func(row pgx.CollectableRow) (string, error) {
		key, err := pgx.RowTo[[]byte](row)
		return string(key), err
	}
	return query(r, asText,
		`SELECT key FROM unnest($2::bytea[]) prefix, LATERAL (
			SELECT key FROM `+sqlTable(table)+` WHERE kind = $1 AND key >= prefix AND key < prefix || $3::bytea ORDER BY key LIMIT $4) found`,
		table, asBytes(prefixes), []byte(EndOfKeys), most)
}

func (r *postgresRows) count(table, prefix string) (int, error) {
	counts, err := query(r, pgx.RowTo[int], "SELECT count(*) FROM "+sqlTable(table)+" WHERE kind = $1 AND key >= $2 AND key < $3",
		table, []byte(prefix), []byte(prefix+EndOfKeys))
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

func asBytes(keys []string) (all [][]byte) {
	for _, key := range keys {
		all = append(all, []byte(key))
	}
	return all
}
