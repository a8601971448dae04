-- What was erased or purged, so that no sync, import or restore brings it back. No row holds a name or a place.

CREATE TABLE tombstones (
    -- A vest's id, a track of an imported file, or a column of a provider's tracking.
    source TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL,
    reason TEXT NOT NULL CHECK (reason IN ('erased', 'purged', 'expired')),
    -- Of an imported track, to know it in another file.
    fingerprint BLOB,
    -- 0 until the stored files have been cut.
    applied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (source, start_s, end_s, reason)
);

CREATE INDEX tombstones_unapplied ON tombstones (source) WHERE NOT applied;

-- A player's id may be another child's in a library that was restored from an older backup. Her token never is.
CREATE TABLE player_tokens (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    token BLOB NOT NULL DEFAULT (randomblob(12))
);

CREATE TRIGGER give_token AFTER INSERT ON players
    BEGIN INSERT OR IGNORE INTO player_tokens (player_id) VALUES (new.id); END;

CREATE TABLE erased_players (
    token BLOB PRIMARY KEY,
    -- 0 until free pages and automatic backups are clean too.
    finished INTEGER NOT NULL DEFAULT 0
);

-- Vests that were labelled with an erased player's name.
CREATE TABLE erased_labels (
    vest_id TEXT PRIMARY KEY,
    -- 1 until the vest itself has been given another label.
    on_vest INTEGER NOT NULL
);

-- One row.
CREATE TABLE retention (
    away_days INTEGER NOT NULL,
    -- NULL keeps sessions until they are erased.
    session_years INTEGER,
    -- 1 while the files may differ from their rows, as after a restore.
    stock_due INTEGER NOT NULL,
    -- When a backup file was last made.
    backed_up_s REAL
);

INSERT INTO retention VALUES (30, NULL, 0, NULL);
