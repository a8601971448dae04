-- Vests and their logs.
CREATE TABLE vests (
    vest_id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    synced_s REAL
);

CREATE TABLE logs (
    vest_id TEXT NOT NULL REFERENCES vests,
    recording_id TEXT NOT NULL,
    -- The stored file, relative to the library, with forward slashes.
    path TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    first_s REAL,
    last_s REAL,
    -- How much of the vest's own file has been taken in. It is kept apart from the stored file's size and
    -- CRC, so that a pull can resume and verify even if the two files differ by damage or erasure.
    pulled_size INTEGER NOT NULL,
    pulled_crc INTEGER NOT NULL,
    PRIMARY KEY (vest_id, recording_id)
);

-- One row. Vests know their home library by it.
CREATE TABLE library_identity (library_id BLOB NOT NULL);

-- The newest is given to new vests. The others still open the vests that hold them.
CREATE TABLE club_keys (position INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE);

CREATE TABLE imports (
    sha256 TEXT NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    device TEXT,
    first_s REAL NOT NULL,
    last_s REAL NOT NULL,
    PRIMARY KEY (sha256, number)
);
