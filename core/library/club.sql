-- The club, as the coach tells it. `vest` is a vest's id, or the name of an imported track.

CREATE TABLE teams (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    zones TEXT NOT NULL
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team_id INTEGER NOT NULL REFERENCES teams,
    name TEXT NOT NULL,
    UNIQUE (team_id, name)
);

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

CREATE TABLE imports (
    sha256 TEXT NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    device TEXT,
    first_s REAL NOT NULL,
    last_s REAL NOT NULL,
    PRIMARY KEY (sha256, number)
);

-- What was detected. All below can be emptied, and is then worked out again.

CREATE TABLE analysed (
    recording TEXT PRIMARY KEY,
    edition TEXT NOT NULL,
    first_s REAL NOT NULL,
    last_s REAL NOT NULL
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL,
    periods INTEGER NOT NULL,
    simulated INTEGER NOT NULL,
    layout TEXT NOT NULL,
    -- NULL while the figures are out of date
    zones TEXT
);

CREATE TABLE session_vests (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    vest TEXT NOT NULL,
    PRIMARY KEY (session_id, vest)
);

CREATE TABLE figures (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    minutes REAL NOT NULL,
    distance_m REAL,
    fast_distance_m REAL,
    top_speed_ms REAL
);

CREATE INDEX figures_by_session ON figures (session_id);

CREATE INDEX figures_by_player ON figures (player_id);
