-- Vests and their logs.
CREATE TABLE vests (
    vest_id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    synced_s REAL,
    -- As it last said.
    firmware TEXT,
    battery_mv INTEGER,
    card_free_kb INTEGER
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
    -- How many fixes are left. The times above still cover those that were erased or purged.
    fixes INTEGER NOT NULL DEFAULT 1,
    -- Rises whenever its sessions must be found again.
    revision INTEGER NOT NULL DEFAULT 0,
    -- Whether it could not be read when it was last wanted.
    unreadable INTEGER NOT NULL DEFAULT 0,
    -- When the library last got new fixes of it, and whether those away from a venue have gone since.
    arrived_s REAL NOT NULL DEFAULT 0,
    purged INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (vest_id, recording_id)
);

CREATE INDEX logs_by_end ON logs (last_s, first_s);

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
    size INTEGER NOT NULL,
    -- As for logs.
    fixes INTEGER NOT NULL DEFAULT 1,
    revision INTEGER NOT NULL DEFAULT 0,
    unreadable INTEGER NOT NULL DEFAULT 0,
    arrived_s REAL NOT NULL DEFAULT 0,
    purged INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (sha256, number)
);

CREATE INDEX imports_by_end ON imports (last_s, first_s);

-- Both as one. `source` is what tombstones know it by, and `vest` what the coach's statements do.
CREATE VIEW recordings AS
    SELECT vest_id || '-' || recording_id AS key, vest_id AS source, vest_id AS vest, label AS name,
        recording_id, NULL AS device, path, size, first_s, last_s, fixes, revision, unreadable, arrived_s, purged
    FROM logs JOIN vests USING (vest_id) WHERE first_s NOT NULL
    UNION ALL
    SELECT sha256 || '-' || number, sha256 || '-' || number, coalesce(device, name), name,
        NULL, device, 'imports/' || sha256 || '-' || number || '.npz', size, first_s, last_s, fixes, revision,
        unreadable, arrived_s, purged
    FROM imports;
