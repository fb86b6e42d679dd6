package kv

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// A replica that freezes must keep no lock from the others for more than 5 s. It loses those that it holds
// after frozenAfter. It stops waiting for others after lockWait, so it is handed none much later.
const (
	frozenAfter = "3s"
	lockWait    = "750ms"
)

// everythingLock is held alone by a write under Everything, and shared by all others but those Apart.
const everythingLock = "everything"

func lockName(name string) string { return "larder lock " + Digest(name) }

func (e *postgresEngine) update(ctx context.Context, locks Locks, change func(rows) error) error {
	var logged bool
	err := e.whileAlive(ctx, func(waiting, alive context.Context) error {
		return e.queue(waiting, locks, func() (err error) {
			logged, err = e.transact(waiting, alive, locks, change)
			if errors.Is(err, errLockBusy) {
				e.endFrozenWriters(alive)
			}
			return err
		})
	})
	if err == nil && logged && e.catchUp(context.WithoutCancel(ctx)) != nil {
		// The write stands. Until the mirror has it, nothing is served from there.
		e.changes.fallBehind()
	}
	return err
}

func (e *postgresEngine) queue(ctx context.Context, locks Locks, write func() error) error {
	switch {
	case locks.everything:
		return e.queues.with(ctx, []string{everythingLock}, write)
	case locks.apart:
		return e.queues.with(ctx, locks.names, write)
	}
	return e.queues.with(ctx, locks.names, func() error { return e.writers.with(ctx, write) })
}

func (e *postgresEngine) transact(waiting, alive context.Context, locks Locks, change func(rows) error) (logged bool, err error) {
	var inDoubt string
	err = e.withConnection(waiting, alive, func(r *postgresRows) error {
		if err := r.beginWriting(locks); err != nil {
			return err
		}
		if err := change(r); err != nil {
			return err
		}
		// Not sent with the COMMIT, or a database that stalls here would store later what we had reported as failed.
		if err := r.flush(); err != nil {
			return err
		}
		logged, inDoubt = r.logged, r.id
		return r.exec("COMMIT")
	})
	if err != nil && inDoubt != "" && e.wasCommitted(alive, inDoubt) {
		return logged, nil
	}
	return logged, err
}

func (r *postgresRows) beginWriting(locks Locks) error {
	batch := &pgx.Batch{}
	batch.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
	batch.Queue("SELECT set_config('idle_in_transaction_session_timeout', $1, true), set_config('lock_timeout', $2, true)", frozenAfter, lockWait)
	switch {
	case locks.everything:
		queueLock(batch, everythingLock)
	case !locks.apart:
		batch.Queue("SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 0))", lockName(everythingLock))
	}
	for _, name := range locks.names {
		queueLock(batch, name)
	}
	batch.Queue("SELECT clock_timestamp()").QueryRow(func(row pgx.Row) error { return row.Scan(&r.clock) })
	return r.send(batch)
}

func queueLock(batch *pgx.Batch, name string) {
	batch.Queue("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", lockName(name))
}

func (r *postgresRows) lock(name string) error {
	batch := &pgx.Batch{}
	queueLock(batch, name)
	return r.send(batch)
}

// wasCommitted asks after a transaction whose connection broke before the answer to its COMMIT came.
func (e *postgresEngine) wasCommitted(alive context.Context, id string) bool {
	ctx, cancel := context.WithTimeout(alive, connectTime)
	defer cancel()
	var status string
	repeat(ctx, followInterval, nil, func() {
		if e.pool.QueryRow(ctx, "SELECT pg_xact_status($1::text::xid8)", id).Scan(&status) == nil && status != "in progress" {
			cancel()
		}
	})
	return status == "committed"
}

// endFrozenWriters ends the sessions of replicas that froze halfway through sending a statement or reading
// its answer. Those do not count as idle, so the database would wait for them for good.
func (e *postgresEngine) endFrozenWriters(alive context.Context) {
	ctx, cancel := context.WithTimeout(alive, time.Second)
	defer cancel()
	// After a failure the next wait for the lock tries again.
	_, _ = e.pool.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user
			AND wait_event IN ('ClientRead', 'ClientWrite') AND state_change < clock_timestamp() - $1::text::interval
			AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted
				AND (classid::bigint << 32 | objid::bigint) = hashtextextended($2, 0))`, frozenAfter, lockName(everythingLock))
}
