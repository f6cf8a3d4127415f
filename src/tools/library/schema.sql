CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    stamp       INTEGER NOT NULL,  -- a random number that every change replaces
    changed     INTEGER,           -- milliseconds since 1970; NULL until it is changed on the board
    is_deleted  INTEGER NOT NULL DEFAULT 0,
    imported_as BLOB,              -- its fingerprint when it was imported
    fingerprint BLOB NOT NULL,

    -- To search by. Texts are folded (names.rs), and a date is YYYYMMDD with zeros where it is unknown.
    red         TEXT NOT NULL,
    black       TEXT NOT NULL,
    event       TEXT NOT NULL,
    date        INTEGER NOT NULL,
    result      INTEGER NOT NULL,
    plies       INTEGER NOT NULL,

    -- The game itself (stored.rs).
    variant     TEXT NOT NULL,
    fen         TEXT NOT NULL,
    tags        TEXT NOT NULL,
    moves       TEXT NOT NULL,
    comments    TEXT NOT NULL,
    play        TEXT               -- the board's JSON for a game against the engine: the side, level and clocks
) STRICT;
CREATE INDEX games_by_stamp ON games (stamp);
CREATE INDEX games_by_change ON games (changed) WHERE changed IS NOT NULL;
CREATE INDEX games_by_import ON games (imported_as);
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_by_red ON games (red);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX games_by_date ON games (date);

-- Each folded name once, since a search for part of a name has to read them all.
CREATE TABLE names (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Each position of each main line, and the move played in it (positions.rs). A segment is a range of game ids.
-- It comes first so that an import writes at the end of the table, and not all over it.
CREATE TABLE positions (
    segment INTEGER NOT NULL,
    key     INTEGER NOT NULL,
    move    INTEGER NOT NULL,
    result  INTEGER NOT NULL,
    game    INTEGER NOT NULL,
    PRIMARY KEY (segment, key, move, result, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
