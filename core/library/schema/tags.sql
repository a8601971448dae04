-- What was tapped in at the side of the pitch or in the replay.

CREATE TABLE tags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time_s REAL NOT NULL,
    event TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    vest TEXT,
    team_id INTEGER REFERENCES teams ON DELETE SET NULL,
    -- For a live tag, the computer's clock at the tap. `time_s` follows from it and the nearest reading.
    computer_s REAL
);

CREATE INDEX tags_by_time ON tags (time_s);

CREATE INDEX tags_by_player ON tags (player_id);

CREATE INDEX tags_by_computer_time ON tags (computer_s);

-- How far GPS time was ahead of the computer's clock, whenever a vest has told it.
CREATE TABLE clock_readings (computer_s REAL PRIMARY KEY, offset_s REAL NOT NULL);
