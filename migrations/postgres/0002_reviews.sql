-- Reviews of stored runs, in chunks of consecutive moves that are worked out when first asked for. `method` is the
-- version of the review; a chunk of another version is worked out again. `loss`, `stake` and `luck` are sums of `steps`.
CREATE TABLE reviews (
    run BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
    chunk BIGINT NOT NULL,
    method BIGINT NOT NULL,
    loss DOUBLE PRECISION NOT NULL,
    stake DOUBLE PRECISION NOT NULL,
    luck DOUBLE PRECISION NOT NULL,
    steps BYTEA NOT NULL,
    PRIMARY KEY (run, chunk)
);
