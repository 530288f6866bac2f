-- Idle solo games end unrecorded, so the length of an outage no longer matters.
DROP TABLE uptime;

ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'shared';
UPDATE games SET kind = 'solo' WHERE owner_id IS NOT NULL;
ALTER TABLE games ADD COLUMN parent_id INTEGER;     -- for a table in a thread, the thread's channel
ALTER TABLE games ADD COLUMN tournament_id INTEGER;
ALTER TABLE games ADD COLUMN round INTEGER;
ALTER TABLE games ADD COLUMN is_final INTEGER;
ALTER TABLE games ADD COLUMN day INTEGER;           -- this and the next are for the daily deal
ALTER TABLE games ADD COLUMN par INTEGER;
-- A person can have a try at the daily deal beside a solo game.
DROP INDEX one_solo_game;
CREATE UNIQUE INDEX one_own_game ON games (guild_id, owner_id, kind)
    WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE INDEX open_tries ON games (day) WHERE ending IS NULL AND day IS NOT NULL;
-- A tournament has many tables in its channel.
DROP INDEX one_shared_table;
CREATE UNIQUE INDEX one_shared_table ON games (channel_id) WHERE ending IS NULL AND kind = 'shared';
CREATE INDEX tables_in_threads ON games (parent_id) WHERE ending IS NULL AND parent_id IS NOT NULL;
CREATE INDEX games_of_tournament ON games (tournament_id, round) WHERE tournament_id IS NOT NULL;

-- A closed game keeps the ids of its messages only until they show that it is over. Format 1 kept
-- them for good, so those of its last day are drawn once more and the rest are taken as done.
UPDATE games SET board_id = NULL, reminder_id = NULL
    WHERE ending IS NOT NULL AND active_at < (SELECT max(active_at) FROM games) - 24 * 3600;
CREATE INDEX games_with_messages ON games (id)
    WHERE ending IS NOT NULL AND (board_id IS NOT NULL OR reminder_id IS NOT NULL);

ALTER TABLE deals RENAME COLUMN covered TO stand_in_moves;
-- In Countdown, each seat's count when the cards were dealt, separated by spaces.
ALTER TABLE deals ADD COLUMN counts TEXT NOT NULL DEFAULT '';
-- In a tournament, for how long play has been possible.
ALTER TABLE deals ADD COLUMN seconds_played REAL NOT NULL DEFAULT 0;

-- Each deal has its own seats, as they were when it was last changed. A lobby's are deal 0.
ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE seats (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal           INTEGER NOT NULL,
    seat           INTEGER NOT NULL,
    user_id        INTEGER,                     -- NULL for a computer or a forgotten person
    name           TEXT    NOT NULL,
    level          TEXT,
    host           INTEGER NOT NULL,
    presence       TEXT    NOT NULL,
    missed         INTEGER NOT NULL,
    ready          INTEGER NOT NULL,
    took_part      INTEGER NOT NULL,
    saw_the_end    INTEGER NOT NULL,
    total          INTEGER NOT NULL,
    turns          INTEGER NOT NULL,            -- in the game's finished deals
    stand_in_turns INTEGER NOT NULL,            -- how many of those the stand-in played
    wins           INTEGER NOT NULL,            -- in this run of rematches
    seated         INTEGER NOT NULL,            -- 0 for someone who is not dealt in
    PRIMARY KEY (game_id, deal, seat)
) STRICT, WITHOUT ROWID;
INSERT INTO seats
    SELECT game_id, coalesce(number, 0), seat, user_id, name, level, host, presence, missed, ready,
           took_part, presence = 'present', total, 0, 0, 0, 1
    FROM old_seats LEFT JOIN deals USING (game_id);
DROP TABLE old_seats;
-- Computers have names now.
WITH names (seat, name) AS (
    VALUES (0, 'Gadget'), (1, 'Bolt'), (2, 'Gizmo'), (3, 'Pixel'), (4, 'Rivet'), (5, 'Servo'),
           (6, 'Widget'), (7, 'Diode'), (8, 'Turbo'), (9, 'Dynamo'), (10, 'Relay'), (11, 'Piston'),
           (12, 'Laser'), (13, 'Magnet'), (14, 'Radar'), (15, 'Sprocket'))
UPDATE seats SET name = (SELECT name FROM names WHERE names.seat = seats.seat)
    WHERE level IS NOT NULL;
CREATE INDEX seats_of_user ON seats (user_id) WHERE user_id IS NOT NULL;

-- Choices that a person has made on a form or in menus, and not yet applied.
CREATE TABLE drafts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      INTEGER NOT NULL,
    made_at      REAL    NOT NULL,
    purpose      TEXT    NOT NULL,              -- 'solo', 'table' or 'server'
    game_id      INTEGER NOT NULL,              -- of the table; otherwise 0
    rules        TEXT    NOT NULL,
    turn_seconds INTEGER NOT NULL,
    level        TEXT    NOT NULL,
    opponents    INTEGER NOT NULL
) STRICT;
CREATE INDEX drafts_of_user ON drafts (user_id);
CREATE INDEX drafts_by_age ON drafts (made_at);

-- A person's own choices, which hold in every server.
CREATE TABLE preferences (
    user_id   INTEGER PRIMARY KEY,
    level     TEXT    NOT NULL DEFAULT 'normal',  -- this and the next are of their last solo game
    opponents INTEGER NOT NULL DEFAULT 1,
    reminders INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE TABLE tournaments (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id        INTEGER NOT NULL REFERENCES servers,
    channel_id      INTEGER NOT NULL,
    organiser_id    INTEGER,
    rules           TEXT    NOT NULL,
    rounds          INTEGER NOT NULL,           -- before the final
    stage           TEXT    NOT NULL,
    round           INTEGER NOT NULL DEFAULT 0, -- the latest that has been dealt
    missed_value    INTEGER NOT NULL DEFAULT 0, -- what having missed every closed round counts as
    champion_id     INTEGER,
    ended_at        REAL,
    board_id        INTEGER,
    announced_round INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX one_tournament ON tournaments (channel_id) WHERE ended_at IS NULL;

-- The standings after the last closed round.
CREATE TABLE entrants (
    tournament_id  INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    place          INTEGER NOT NULL,            -- in the order of entering
    user_id        INTEGER NOT NULL,
    name           TEXT    NOT NULL,
    lot            REAL    NOT NULL,
    joined_in      INTEGER NOT NULL,
    dropped        INTEGER NOT NULL,
    wins           INTEGER NOT NULL,
    value          INTEGER NOT NULL,
    turns          INTEGER NOT NULL,
    stand_in_turns INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id);

-- Part of the record, like `results`, so it outlives the tournament's own rows.
CREATE TABLE titles (
    guild_id      INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL UNIQUE,
    season        INTEGER NOT NULL,
    at            REAL    NOT NULL,
    points        INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, tournament_id),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;

-- A match can earn points of its own.
ALTER TABLE match_wins ADD COLUMN season INTEGER;
ALTER TABLE match_wins ADD COLUMN at REAL;
ALTER TABLE match_wins ADD COLUMN points INTEGER NOT NULL DEFAULT 0;

-- Days are whole UTC days since 1970.
ALTER TABLE servers ADD COLUMN daily_channel_id INTEGER;
ALTER TABLE servers ADD COLUMN daily_channel_lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN daily_posted_day INTEGER NOT NULL DEFAULT 0;

CREATE TABLE dailies (
    guild_id INTEGER NOT NULL REFERENCES servers,
    day      INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    par      INTEGER NOT NULL,
    line     TEXT    NOT NULL,                  -- Master's moves
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;

-- Part of the record. From `season` on, the columns are NULL until the try is played to its end.
CREATE TABLE tries (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    game_id  INTEGER NOT NULL UNIQUE,
    shared   INTEGER NOT NULL DEFAULT 0,
    season   INTEGER,
    at       REAL,
    won      INTEGER,
    turns    INTEGER,
    score    INTEGER,                           -- the winner's, and so negative for a loss
    points   INTEGER,
    streak   INTEGER,
    -- Orders the tries, highest first. Were it a generated column, SQLite could not read the
    -- ranking from its index alone.
    merit    INTEGER,
    PRIMARY KEY (guild_id, user_id, day),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX by_merit ON tries (guild_id, day, merit DESC);

-- A language is the name of a folder in bot/locales, or 'en'. A server's is NULL for Automatic.
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN daily_language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE games ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE tournaments ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

-- Set from just before a board is posted again until the new message's id is stored.
ALTER TABLE games ADD COLUMN board_is_moving INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN board_is_moving INTEGER NOT NULL DEFAULT 0;

-- At most one row, which tells whether the slash commands have changed since they were synced.
CREATE TABLE synced_commands (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    digest TEXT    NOT NULL
) STRICT;
