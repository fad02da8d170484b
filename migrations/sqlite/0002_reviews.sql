-- Reviews of stored runs, in chunks of consecutive moves that are worked out when first asked for. `method` is the
-- version of the review; a chunk of another version is worked out again. `loss`, `stake` and `luck` are sums of `steps`.
CREATE TABLE reviews (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    chunk INTEGER NOT NULL,
    method INTEGER NOT NULL,
    loss REAL NOT NULL,
    stake REAL NOT NULL,
    luck REAL NOT NULL,
    steps BLOB NOT NULL,
    PRIMARY KEY (run, chunk)
) STRICT;
