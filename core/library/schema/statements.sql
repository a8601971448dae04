-- What the coach says of sessions. `vest` is a vest's id, or the name of an imported track.

CREATE TABLE wearers (
    vest TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL CHECK (end_s > start_s),
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);

CREATE INDEX wearers_by_time ON wearers (start_s);

CREATE TABLE roles (
    vest TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL CHECK (end_s > start_s),
    role TEXT NOT NULL
);

CREATE INDEX roles_by_time ON roles (start_s);

-- A row for each vest, so that the others' keep the session as it was corrected when one child is erased.

CREATE TABLE told_sessions (
    vest TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL CHECK (end_s > start_s),
    -- NULL says only that there was a session.
    kind TEXT,
    -- As JSON. NULL leaves them to be found.
    periods TEXT
);

CREATE INDEX told_sessions_by_time ON told_sessions (start_s);

CREATE TABLE told_stints (
    vest TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL CHECK (end_s > start_s),
    kind TEXT NOT NULL,
    playing INTEGER NOT NULL
);

CREATE INDEX told_stints_by_time ON told_stints (start_s);

-- These two are about the session of that vest nearest to that time, so they outlive its re-detection.

CREATE TABLE minutes_by_hand (
    vest TEXT NOT NULL,
    time_s REAL NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    minutes REAL NOT NULL CHECK (minutes >= 0)
);

CREATE TABLE given_pitches (
    vest TEXT NOT NULL,
    time_s REAL NOT NULL,
    pitch TEXT NOT NULL
);

CREATE TABLE venues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pitch TEXT NOT NULL
);
