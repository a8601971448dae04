-- A cache, like all results: finding a match's roles is a third of the time that it takes to open.

CREATE TABLE lineups (
    session_id INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    -- Of the positions and the coach's word on roles that it was found from.
    digest BLOB NOT NULL,
    spells TEXT NOT NULL,
    arrays BLOB NOT NULL
);

CREATE INDEX lineups_by_digest ON lineups (digest);
