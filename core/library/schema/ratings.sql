-- What ratings need of past sessions. It can be emptied, and is then worked out again.

CREATE TABLE rated (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- a digest of all that the row was worked out from
    edition TEXT NOT NULL,
    match_rating REAL,
    match_line TEXT,
    -- a JSON object
    movement TEXT,
    PRIMARY KEY (session_id, player_id)
);

CREATE INDEX rated_by_player ON rated (player_id);
