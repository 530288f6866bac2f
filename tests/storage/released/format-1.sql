-- A dump of a database in format 1, made by playing through SimCord.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1127760952;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "deals" VALUES(1,1,X'C7BC9F02656366807CAE663C8E638BDC07488C8A404B73B1737647D4400BCCCE',1,'7D 8C>C 2C 4C draw 4S KS 7S draw 8S>C draw 9C 9H 6H QH draw draw draw draw draw draw QS JS 3S draw 10S draw 10C JC 5C 5D 2D 9D 4D','',0,1767225603.4,1767225603.4);
INSERT INTO "deals" VALUES(2,1,X'0E2DB0804A0F7AADB62AB8BB16EAB841C90211B1337A68F9EA4D955EFCF499F7',1,'3S draw 3H 7H','',0,1767225604.0,NULL);
INSERT INTO "deals" VALUES(3,1,X'31912D1A4496B19F521D0B90B9D45A3F9F5D87DB4958AF82514C81D82D587B0E',1,'10H 10S 6S 2S 7S 4S 4D 4H 6H 6C 3C 3D draw 3S draw draw KS draw draw draw draw draw 8S>C 4C 5C draw QC 10C draw draw 8C>H draw 2H 2D 9D','',0,1767225612.4,1767225612.4);
INSERT INTO "deals" VALUES(4,1,X'83C1E68D8F0C7C0063DEAD0CEBCDF8D01662BE34D8800B9A38FEF286D0311453',1,'5D JD JS AS','',0,1767225614.8,NULL);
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
INSERT INTO "games" VALUES(1,1099511627776,1456074443980800074,1456074443980800071,'one',0,'played out',1767225603.4,NULL,NULL,NULL);
INSERT INTO "games" VALUES(2,1099511627776,1456074443980800074,1456074443980800071,'one',0,NULL,1767225604.0,NULL,NULL,NULL);
INSERT INTO "games" VALUES(3,1099511627776,1456074443980800074,NULL,'one,to=1000',60,NULL,1767225612.4,1456074461596876801,NULL,NULL);
INSERT INTO "games" VALUES(4,1099511627776,1456074496829030400,NULL,'until,queens_skip,twos_draw',60,NULL,1767225614.8,1456074496829030402,NULL,NULL);
INSERT INTO "games" VALUES(5,1099511627776,1456074506895360000,NULL,'one',60,NULL,1767225615.0,1456074506895360002,NULL,NULL);
CREATE TABLE match_wins (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    game_id  INTEGER NOT NULL,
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
INSERT INTO "players" VALUES(1099511627776,1456074443980800071,'Ann',0);
INSERT INTO "players" VALUES(1099511627776,1456074443980800077,'Bob',0);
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
INSERT INTO "results" VALUES(1099511627776,1456074443980800071,1,1,1,1,1767225603.4,'easy',0,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(1099511627776,1456074443980800071,2,3,1,1,1767225612.4,'people',0,0,0,0,2.23646105068595026912e+01,8.06590141354368,NULL,NULL);
INSERT INTO "results" VALUES(1099511627776,1456074443980800077,1,3,1,1,1767225612.4,'people',1,30,0,1,2.76353894931404973087e+01,8.06590141354368,NULL,1);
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
INSERT INTO "seats" VALUES(1,0,1456074443980800071,'Ann',NULL,1,'present',0,0,1,20);
INSERT INTO "seats" VALUES(1,1,NULL,'','easy',0,'present',0,0,0,0);
INSERT INTO "seats" VALUES(2,0,1456074443980800071,'Ann',NULL,1,'present',0,0,1,0);
INSERT INTO "seats" VALUES(2,1,NULL,'','easy',0,'present',0,0,0,0);
INSERT INTO "seats" VALUES(3,0,1456074443980800071,'Ann',NULL,1,'present',0,0,1,21);
INSERT INTO "seats" VALUES(3,1,1456074443980800077,'Bob',NULL,0,'present',0,0,1,0);
INSERT INTO "seats" VALUES(4,0,1456074443980800071,'Ann',NULL,1,'present',0,0,1,0);
INSERT INTO "seats" VALUES(4,1,1456074443980800077,'Bob',NULL,0,'left',0,0,1,0);
INSERT INTO "seats" VALUES(4,2,NULL,'','expert',0,'present',0,0,0,0);
INSERT INTO "seats" VALUES(5,0,1456074443980800077,'Bob',NULL,1,'present',0,0,1,0);
CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    rules         TEXT    NOT NULL DEFAULT 'one',
    clock         INTEGER NOT NULL DEFAULT 60,
    threads       INTEGER NOT NULL DEFAULT 0,
    announcements INTEGER NOT NULL DEFAULT 1,
    season        INTEGER NOT NULL DEFAULT 1,
    removed_at    REAL                          -- when the bot was taken off the server
) STRICT;
INSERT INTO "servers" VALUES(1099511627776,'one',60,0,1,1,NULL);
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
INSERT INTO "totals" VALUES(1099511627776,1456074443980800071,1,'all',0,0,0,1,2.23646105068595026912e+01,8.06590141354368,NULL);
INSERT INTO "totals" VALUES(1099511627776,1456074443980800077,1,'2025-12-29',30,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1099511627776,1456074443980800077,1,'2026-01',30,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1099511627776,1456074443980800077,1,'all',30,1,0,1,2.76353894931404973087e+01,8.06590141354368,NULL);
CREATE TABLE uptime (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    online_at REAL NOT NULL
) STRICT;
INSERT INTO "uptime" VALUES(1,1767225615.2);
CREATE INDEX removed_servers ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE UNIQUE INDEX one_solo_game ON games (guild_id, owner_id)
    WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE UNIQUE INDEX one_shared_table ON games (channel_id)
    WHERE ending IS NULL AND owner_id IS NULL;
CREATE INDEX idle_solo_games ON games (active_at) WHERE ending IS NULL AND owner_id IS NOT NULL;
CREATE INDEX closed_games ON games (active_at) WHERE ending IS NOT NULL;
CREATE INDEX games_of_server ON games (guild_id);
CREATE INDEX seats_of_user ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX players_by_user ON players (user_id);
CREATE INDEX barred_players ON players (guild_id, user_id) WHERE barred;
CREATE UNIQUE INDEX one_result_a_deal ON results (game_id, deal, user_id);
CREATE INDEX by_points ON totals (guild_id, season, period, points DESC);
CREATE INDEX by_wins ON totals (guild_id, season, period, wins DESC);
CREATE INDEX by_best ON totals (guild_id, season, period, best DESC);
CREATE INDEX by_skill ON totals (guild_id, season, period, skill DESC);
CREATE TRIGGER moves_are_activity AFTER UPDATE OF moved_at ON deals BEGIN
    UPDATE games SET active_at = NEW.moved_at WHERE id = NEW.game_id;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
