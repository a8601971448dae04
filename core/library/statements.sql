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

-- These two are about whichever session holds that vest at that time, so they outlive its re-detection.

CREATE TABLE minutes_by_hand (
    vest TEXT NOT NULL,
    time_s REAL NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    minutes REAL NOT NULL CHECK (minutes > 0)
);

CREATE TABLE given_pitches (
    vest TEXT NOT NULL,
    time_s REAL NOT NULL,
    pitch TEXT NOT NULL
);

CREATE TABLE venues (
    id INTEGER PRIMARY KEY,
    pitch TEXT NOT NULL
);
