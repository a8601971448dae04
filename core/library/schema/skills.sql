-- What the coach says of each player's skills.

CREATE TABLE skills (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    scale TEXT NOT NULL CHECK (scale IN ('rating', 'step')),
    value REAL NOT NULL,
    PRIMARY KEY (player_id, attribute)
);
