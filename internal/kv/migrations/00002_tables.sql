-- +goose Up
-- No table of version 1 keeps its name, so a replica of that version that still runs
-- fails every statement: it stops serving, and cannot write what this version would miss.
-- Its writers' lock is taken first, so that none of them deadlocks with this.
SELECT pg_advisory_xact_lock(hashtextextended('larder lock 7fdbf2f7e97fe77abfa3b119', 0));
DROP TABLE larder_changes;

-- The large values stay where they are, and only the small ones are copied.
ALTER TABLE larder_records RENAME TO larder_documents;
ALTER INDEX larder_records_pkey RENAME TO larder_documents_pkey;

CREATE TABLE larder_state (LIKE larder_documents INCLUDING ALL) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- Half of each page is left free, so that rewriting a row touches no index.
CREATE TABLE larder_turns (LIKE larder_documents INCLUDING ALL) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0.02);

WITH moved AS (DELETE FROM larder_documents WHERE kind IN ('turns', 'tallies', 'visits') RETURNING *)
INSERT INTO larder_turns SELECT * FROM moved;

WITH moved AS (
    DELETE FROM larder_documents
    WHERE kind NOT IN ('contents', 'thumbnails', 'imports', 'feed_progress', 'sitemaps', 'removals') RETURNING *
)
INSERT INTO larder_state SELECT * FROM moved;

-- Names the mirrored records that were written, and by which transaction. Writers commit in
-- any order, so a replica asks for the transactions that its last snapshot could not see.
CREATE TABLE larder_log (
    writer   xid8        NOT NULL DEFAULT pg_current_xact_id(),
    position bigint      GENERATED ALWAYS AS IDENTITY,
    kind     text        NOT NULL,
    key      bytea       NOT NULL,
    at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (writer, position)
);
