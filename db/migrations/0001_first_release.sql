-- Times are Unix seconds. Direct messages are kept under the server id 0.

CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    rules         TEXT    NOT NULL DEFAULT 'one',
    clock         INTEGER NOT NULL DEFAULT 60,
    threads       INTEGER NOT NULL DEFAULT 0,
    announcements INTEGER NOT NULL DEFAULT 1,
    season        INTEGER NOT NULL DEFAULT 1,
    removed_at    REAL                          -- when the bot was taken off the server
) STRICT;
CREATE INDEX removed_servers ON servers (removed_at) WHERE removed_at IS NOT NULL;

-- The last moment at which every shard is known to have been connected.
CREATE TABLE uptime (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    online_at REAL NOT NULL
) STRICT;

-- AUTOINCREMENT, because old buttons carry game ids and must never find another game.
CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL REFERENCES servers,
    channel_id    INTEGER NOT NULL,
    owner_id      INTEGER,                      -- the player of a solo game; NULL for a shared one
    rules         TEXT    NOT NULL,
    clock         INTEGER NOT NULL,
    ending        TEXT,                         -- NULL while the game is open
    active_at     REAL    NOT NULL,
    board_id      INTEGER,
    reminder_id   INTEGER,
    reminder_turn TEXT
) STRICT;
CREATE UNIQUE INDEX one_solo_game ON games (guild_id, owner_id)
    WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE UNIQUE INDEX one_shared_table ON games (channel_id)
    WHERE ending IS NULL AND owner_id IS NULL;
CREATE INDEX idle_solo_games ON games (active_at) WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE INDEX closed_games ON games (active_at) WHERE ending IS NOT NULL;
CREATE INDEX games_of_server ON games (guild_id);

CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER,                          -- NULL for a computer or a forgotten person
    name      TEXT    NOT NULL,
    level     TEXT,
    host      INTEGER NOT NULL,
    presence  TEXT    NOT NULL,
    missed    INTEGER NOT NULL,
    ready     INTEGER NOT NULL,
    took_part INTEGER NOT NULL,
    total     INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_of_user ON seats (user_id) WHERE user_id IS NOT NULL;

-- The move log. With the game's rules and seats, a row rebuilds its deal.
CREATE TABLE deals (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    dealer   INTEGER NOT NULL,
    moves    TEXT    NOT NULL,                  -- notation, separated by spaces
    covered  TEXT    NOT NULL,                  -- places in `moves` played by a person's stand-in
    hinted   INTEGER NOT NULL,
    moved_at REAL    NOT NULL,
    ended_at REAL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;
-- So that a move in mid-deal takes one statement.
CREATE TRIGGER moves_are_activity AFTER UPDATE OF moved_at ON deals BEGIN
    UPDATE games SET active_at = NEW.moved_at WHERE id = NEW.game_id;
END;

CREATE TABLE players (
    guild_id INTEGER NOT NULL REFERENCES servers,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    barred   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id);
CREATE INDEX barred_players ON players (guild_id, user_id) WHERE barred;

-- The record. It outlives the move log, so game_id is no foreign key.
CREATE TABLE results (
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    nth         INTEGER NOT NULL,               -- counts this player's results in this server
    game_id     INTEGER NOT NULL,
    deal        INTEGER NOT NULL,
    season      INTEGER NOT NULL,
    at          REAL    NOT NULL,
    against     TEXT    NOT NULL,               -- a level, or 'people'
    won         INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    best        INTEGER NOT NULL,               -- the score of a standard solo win, otherwise 0
    streak      INTEGER NOT NULL,
    mu          REAL,                           -- the rating afterwards, if this deal was rated
    sigma       REAL,
    rank_before INTEGER,
    rank_after  INTEGER,
    PRIMARY KEY (guild_id, user_id, nth),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX one_result_a_deal ON results (game_id, deal, user_id);

CREATE TABLE match_wins (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, game_id),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;

-- Sums of `results`, kept for speed; db/totals.py can rebuild them.
CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    period   TEXT    NOT NULL,                  -- 'all', a month as 2026-01, or a week's Monday
    points   INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    best     INTEGER NOT NULL,
    rated    INTEGER NOT NULL,                  -- this and the rest are kept for 'all' only
    mu       REAL,
    sigma    REAL,
    skill    INTEGER,                           -- NULL until enough deals are rated
    PRIMARY KEY (guild_id, user_id, season, period),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX by_points ON totals (guild_id, season, period, points DESC);
CREATE INDEX by_wins ON totals (guild_id, season, period, wins DESC);
CREATE INDEX by_best ON totals (guild_id, season, period, best DESC);
CREATE INDEX by_skill ON totals (guild_id, season, period, skill DESC);
