-- Teams and their players.

CREATE TABLE teams (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    zones TEXT NOT NULL
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team_id INTEGER NOT NULL REFERENCES teams,
    name TEXT NOT NULL,
    standing TEXT NOT NULL DEFAULT 'member' CHECK (standing IN ('member', 'trialist', 'left')),
    UNIQUE (team_id, name)
);

-- Which vest each player is meant to get, as the coach last wrote it down.
CREATE TABLE hand_outs (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    vest TEXT NOT NULL,
    saved_s REAL NOT NULL
);
