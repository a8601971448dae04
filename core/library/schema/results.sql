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
    -- NULL while the figures, and the columns below, are out of date
    zones TEXT,
    team_id INTEGER REFERENCES teams ON DELETE SET NULL,
    available_minutes REAL NOT NULL DEFAULT 0,
    even_minutes REAL NOT NULL DEFAULT 0,
    distance_m REAL NOT NULL DEFAULT 0,
    unconfirmed INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX sessions_by_time ON sessions (start_s);

CREATE TABLE session_vests (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    vest TEXT NOT NULL,
    PRIMARY KEY (session_id, vest)
);

CREATE TABLE figures (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    -- NULL for a vest whose wearer is not confirmed
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    minutes REAL NOT NULL,
    distance_m REAL,
    distance_m_per_min REAL,
    top_speed_ms REAL,
    fast_distance_m REAL,
    fast_runs INTEGER,
    sprints INTEGER,
    minutes_by_hand REAL NOT NULL,
    role TEXT,
    -- JSON objects: by role, and by the window's minutes
    role_minutes TEXT NOT NULL,
    peaks_m_per_min TEXT NOT NULL
);

CREATE INDEX figures_by_session ON figures (session_id);

CREATE INDEX figures_by_player ON figures (player_id);
