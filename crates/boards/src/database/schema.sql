CREATE TABLE secrets (name TEXT PRIMARY KEY, secret TEXT NOT NULL) WITHOUT ROWID;

-- `mode` is empty for a game with none, and `day` is 0 for a lasting board.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    rules_hash TEXT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    ships INTEGER NOT NULL,
    day INTEGER NOT NULL,
    UNIQUE (day, rules_hash, mode, difficulty, ships)
);

-- Each run that was its team's best when it came. None is deleted, so a removed one can't come back.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    board INTEGER NOT NULL,
    team TEXT NOT NULL,
    score INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    is_won INTEGER NOT NULL,
    began INTEGER NOT NULL,
    players TEXT NOT NULL,
    signed_by TEXT NOT NULL,
    replay_hash BLOB NOT NULL UNIQUE,
    seed INTEGER NOT NULL,
    inputs_hash INTEGER NOT NULL,
    is_removed INTEGER NOT NULL DEFAULT 0,
    barred_keys INTEGER NOT NULL DEFAULT 0,
    UNIQUE (board, seed, inputs_hash)
);
CREATE INDEX entries_of_a_team ON entries (board, team, score DESC, id);
CREATE VIEW shown AS SELECT * FROM entries WHERE NOT is_removed AND barred_keys = 0;

CREATE TABLE replays (entry INTEGER PRIMARY KEY, bytes BLOB NOT NULL);

CREATE TABLE flown (
    key TEXT, board INTEGER, minus_score INTEGER, entry INTEGER,
    PRIMARY KEY (key, board, minus_score, entry)
) WITHOUT ROWID;

CREATE TABLE barred (key TEXT PRIMARY KEY) WITHOUT ROWID;

-- Each team's best entry that is shown. With the score negated, one comparison finds the next page.
CREATE TABLE standings (
    board INTEGER, minus_score INTEGER, entry INTEGER, team TEXT NOT NULL,
    PRIMARY KEY (board, minus_score, entry),
    UNIQUE (board, team)
) WITHOUT ROWID;

-- How many standings have a score that begins with each run of hexadecimal digits. So counting
-- those above a score reads at most 15 rows for each digit, however many teams there are.
CREATE TABLE shifts (shift INTEGER PRIMARY KEY);
INSERT INTO shifts VALUES (0), (4), (8), (12), (16), (20), (24), (28), (32), (36), (40), (44), (48), (52), (56), (60);
CREATE TABLE tallies (
    board INTEGER, shift INTEGER, prefix INTEGER, teams INTEGER NOT NULL,
    PRIMARY KEY (board, shift, prefix)
) WITHOUT ROWID;

CREATE TRIGGER count_in AFTER INSERT ON standings BEGIN
    INSERT INTO tallies SELECT new.board, shift, -new.minus_score >> shift, 1 FROM shifts WHERE true
    ON CONFLICT DO UPDATE SET teams = teams + 1;
END;
CREATE TRIGGER count_out AFTER DELETE ON standings BEGIN
    INSERT INTO tallies SELECT old.board, shift, -old.minus_score >> shift, 0 FROM shifts WHERE true
    ON CONFLICT DO UPDATE SET teams = teams - 1;
END;
