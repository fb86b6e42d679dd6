-- +goose Up
CREATE TABLE larder_records (
    kind  text  NOT NULL,
    key   bytea NOT NULL,
    value bytea NOT NULL,
    PRIMARY KEY (kind, key)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- Uncompressed, so that an erasure can be checked with grep.
ALTER TABLE larder_records ALTER COLUMN value SET STORAGE EXTERNAL;

-- Names the mirrored records that were written. Their writers hold one lock
-- until they commit, so the order of sequence is the order of commits.
CREATE TABLE larder_changes (
    sequence bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind     text        NOT NULL,
    key      bytea       NOT NULL,
    at       timestamptz NOT NULL DEFAULT now()
);
