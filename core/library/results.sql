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
