-- A dump of a database in format 2 in which nothing is finished, made by playing through SimCord.
-- Discord's ids in it are shifted, so that they are not those of the next simulated server.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1127760952;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE dailies (
    guild_id INTEGER NOT NULL REFERENCES servers,
    day      INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    par      INTEGER NOT NULL,
    line     TEXT    NOT NULL,                  -- Master's moves
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;
INSERT INTO "dailies" VALUES(1356074443980800073,20454,X'ECC2998F7874D22978DD718409D815CEF91E3F7B17E206E558500796E48D15AE',10,'draw draw JD JC AC 7S 9C 3C 3S 8C>H 5H');
CREATE TABLE deals (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    dealer   INTEGER NOT NULL,
    moves    TEXT    NOT NULL,                  -- notation, separated by spaces
    stand_in_moves  TEXT    NOT NULL,                  -- places in `moves` played by a person's stand-in
    hinted   INTEGER NOT NULL,
    moved_at REAL    NOT NULL,
    ended_at REAL, counts TEXT NOT NULL DEFAULT '', seconds_played REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "deals" VALUES(1767225600000,1,X'1C3D9780992BB4FB40E88B278B3A99F9742F0FFDD42724ACF16956D8F781CBEE',1,'7D 9D','',0,1767225600.2,NULL,'',0.0);
INSERT INTO "deals" VALUES(1767225600400,1,X'ECC2998F7874D22978DD718409D815CEF91E3F7B17E206E558500796E48D15AE',1,'','',0,1767225600.4,NULL,'',0.0);
INSERT INTO "deals" VALUES(1767225601000,1,X'BCE47468B4E21661160CA651FA2962D7082B3F07DF65A629B6F73195EC2C246C',1,'AD AH 7H','',0,1767225602.2,NULL,'',0.0);
INSERT INTO "deals" VALUES(1767225603800,1,X'5C59D3874DB5D97539A022CCECC99CC39ECA26A0103E40B12EC53D9A5974D475',3,'3C 8C>S','',0,1767225605.2,NULL,'',1.40000000000000079936e+00);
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
INSERT INTO "drafts" VALUES(1767225600000,1356074443980800082,1767225600.0,'solo',0,'one,short,call,wild=J,skip=8,draw2=7',60,'normal',1);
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
INSERT INTO "entrants" VALUES(1767225603000,0,1356074443980800078,'Ann',7.19924402876709335075e-01,0,0,0,0,0,0);
INSERT INTO "entrants" VALUES(1767225603000,1,1356074443980800080,'Bob',3.51024797408353239625e-01,0,0,0,0,0,0);
INSERT INTO "entrants" VALUES(1767225603000,2,1356074443980800082,'Cat',7.01830871042454340624e-01,0,0,0,0,0,0);
INSERT INTO "entrants" VALUES(1767225603000,3,1356074443980800084,'Dan',4.69959984060755786572e-01,0,0,0,0,0,0);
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
, kind TEXT NOT NULL DEFAULT 'shared', parent_id INTEGER, tournament_id INTEGER, round INTEGER, is_final INTEGER, day INTEGER, par INTEGER, language TEXT NOT NULL DEFAULT 'en', board_is_moving INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "games" VALUES(1767225600000,1356074443980800073,1356074443980800076,1356074443980800078,'one',0,NULL,1767225600.2,NULL,NULL,NULL,'solo',NULL,NULL,NULL,NULL,NULL,NULL,'en',0);
INSERT INTO "games" VALUES(1767225600400,1356074443980800073,1356074443980800076,1356074443980800080,'one',0,NULL,1767225600.4,NULL,NULL,NULL,'daily',NULL,NULL,NULL,NULL,20454,10,'en',0);
INSERT INTO "games" VALUES(1767225601000,1356074443980800073,1356074443980800085,NULL,'one,deals=3',15,NULL,1767225602.2,1356074448175104002,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',0);
INSERT INTO "games" VALUES(1767225602400,1356074443980800073,1356074443980800086,NULL,'one',60,NULL,1767225602.8,1356074454047129601,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',0);
INSERT INTO "games" VALUES(1767225603800,1356074443980800073,1356074443980800087,NULL,'one',30,NULL,1767225605.2,NULL,NULL,NULL,'tournament',NULL,1767225603000,1,0,NULL,NULL,'en',0);
CREATE TABLE match_wins (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    game_id  INTEGER NOT NULL, season INTEGER, at REAL, points INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id, game_id),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE TABLE players (
    guild_id INTEGER NOT NULL REFERENCES servers,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    barred   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(1356074443980800073,1356074443980800080,'Bob',0);
CREATE TABLE preferences (
    user_id   INTEGER PRIMARY KEY,
    level     TEXT    NOT NULL DEFAULT 'normal',  -- this and the next are of their last solo game
    opponents INTEGER NOT NULL DEFAULT 1,
    reminders INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO "preferences" VALUES(1356074443980800078,'normal',1,1);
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
INSERT INTO "seats" VALUES(1767225600000,1,0,1356074443980800078,'Ann',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225600000,1,1,NULL,'Bolt','normal',0,'present',0,0,0,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225600400,1,0,1356074443980800080,'Bob',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225600400,1,1,NULL,'Bolt','expert',0,'present',0,0,0,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225601000,1,0,1356074443980800078,'Ann',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225601000,1,1,1356074443980800080,'Bob',NULL,0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225602400,0,0,1356074443980800084,'Dan',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225602400,0,1,NULL,'Bolt','easy',0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225603800,1,0,1356074443980800080,'Bob',NULL,0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225603800,1,1,1356074443980800084,'Dan',NULL,0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225603800,1,2,1356074443980800082,'Cat',NULL,0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225603800,1,3,1356074443980800078,'Ann',NULL,0,'present',0,0,1,1,0,0,0,0,1);
CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    rules         TEXT    NOT NULL DEFAULT 'one',
    clock         INTEGER NOT NULL DEFAULT 60,
    threads       INTEGER NOT NULL DEFAULT 0,
    announcements INTEGER NOT NULL DEFAULT 1,
    season        INTEGER NOT NULL DEFAULT 1,
    removed_at    REAL                          -- when the bot was taken off the server
, daily_channel_id INTEGER, daily_channel_lost INTEGER NOT NULL DEFAULT 0, daily_posted_day INTEGER NOT NULL DEFAULT 0, language TEXT, daily_language TEXT NOT NULL DEFAULT 'en') STRICT;
INSERT INTO "servers" VALUES(1356074443980800073,'one',60,0,1,1,NULL,NULL,0,0,NULL,'en');
CREATE TABLE synced_commands (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    digest TEXT    NOT NULL
) STRICT;
INSERT INTO "synced_commands" VALUES(1,'e508aca39f4e1c91e886cedbc4d1e081456bd4043d8d11e40f49b1ea0ef09f8a');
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
, language TEXT NOT NULL DEFAULT 'en', board_is_moving INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "tournaments" VALUES(1767225603000,1356074443980800073,1356074443980800087,1356074443980800078,'one',1,'playing',1,0,NULL,NULL,1356074456563712001,1,'en',0);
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
INSERT INTO "tries" VALUES(1356074443980800073,1356074443980800080,20454,1767225600400,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE INDEX removed_servers ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX idle_solo_games ON games (active_at) WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE INDEX closed_games ON games (active_at) WHERE ending IS NOT NULL;
CREATE INDEX games_of_server ON games (guild_id);
CREATE TRIGGER moves_are_activity AFTER UPDATE OF moved_at ON deals BEGIN
    UPDATE games SET active_at = NEW.moved_at WHERE id = NEW.game_id;
END;
CREATE INDEX players_by_user ON players (user_id);
CREATE INDEX barred_players ON players (guild_id, user_id) WHERE barred;
CREATE UNIQUE INDEX one_result_a_deal ON results (game_id, deal, user_id);
CREATE INDEX by_points ON totals (guild_id, season, period, points DESC);
CREATE INDEX by_wins ON totals (guild_id, season, period, wins DESC);
CREATE INDEX by_best ON totals (guild_id, season, period, best DESC);
CREATE INDEX by_skill ON totals (guild_id, season, period, skill DESC);
CREATE UNIQUE INDEX one_own_game ON games (guild_id, owner_id, kind)
    WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE INDEX open_tries ON games (day) WHERE ending IS NULL AND day IS NOT NULL;
CREATE UNIQUE INDEX one_shared_table ON games (channel_id) WHERE ending IS NULL AND kind = 'shared';
CREATE INDEX tables_in_threads ON games (parent_id) WHERE ending IS NULL AND parent_id IS NOT NULL;
CREATE INDEX games_of_tournament ON games (tournament_id, round) WHERE tournament_id IS NOT NULL;
CREATE INDEX games_with_messages ON games (id)
    WHERE ending IS NOT NULL AND (board_id IS NOT NULL OR reminder_id IS NOT NULL);
CREATE INDEX seats_of_user ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX drafts_of_user ON drafts (user_id);
CREATE INDEX drafts_by_age ON drafts (made_at);
CREATE UNIQUE INDEX one_tournament ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX by_merit ON tries (guild_id, day, merit DESC);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1767225603800);
INSERT INTO "sqlite_sequence" VALUES('drafts',1767225600000);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1767225603000);
COMMIT;
