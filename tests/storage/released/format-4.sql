-- A dump of a database in format 4, made by playing through SimCord.
-- Discord's ids in it are shifted, so that they are not those of the next simulated server.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1127760952;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE dailies (
    guild_id INTEGER NOT NULL REFERENCES servers,
    day      INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    par      INTEGER NOT NULL,
    line     TEXT    NOT NULL,                  -- Master's moves
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;
INSERT INTO "dailies" VALUES(1356074443980800076,20454,X'0707070707070707070707070707070707070707070707070707070707070707',10,'2C 6C draw QC 2H 8C>C draw 8D>C 5C 5S JS');
CREATE TABLE deals (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    dealer   INTEGER NOT NULL,
    moves    TEXT    NOT NULL,                  -- notation, separated by spaces
    stand_in_moves  TEXT    NOT NULL,                  -- places in `moves` played by a person's stand-in
    hinted   INTEGER NOT NULL,
    moved_at REAL    NOT NULL,
    ended_at REAL, counts TEXT NOT NULL DEFAULT '', seconds_played REAL NOT NULL DEFAULT 0, automatic_moves TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "deals" VALUES(1767225600200,1,X'089B3CADB3971918FFCE3910129FFEE317AA7A3DA0A80BD13E1DDB6EA850CAD7',1,'9S 4S KS KD 8D>C JC AC 8H>H 6H 2H draw JH draw draw JD AD QD','',0,1767225604.4,1767225604.4,'',0.0,'');
INSERT INTO "deals" VALUES(1767225605000,1,X'575CC729924200FD96E4426086F249876AF7446B0068A33D5E7398483D2ED5AB',1,'2S 2H AH 6H draw','',0,1767225608.6,NULL,'',0.0,'4');
INSERT INTO "deals" VALUES(1767225610000,1,X'0707070707070707070707070707070707070707070707070707070707070707',1,'2C 4C 5C draw 5S draw pass JS 8H>H 8C>C 8D>H draw 4H draw 2H draw AH AS draw 9S QS QD JD 6D 6C draw QC','',0,1767225612.8,1767225612.8,'',0.0,'');
INSERT INTO "deals" VALUES(1767225613200,1,X'A0A362CBFE199E7D0D0833C7EF3A549328495B9F39AAADD1DC1A207DCB28C96B',1,'KD AD 8H>S 2S 4S 3S 9S 8D>C draw JC 2C draw 6C 6H draw QH QD QS draw JS','',0,1767225618.0,1767225618.0,'',0.0,'');
INSERT INTO "deals" VALUES(1767225618200,1,X'67337BC9097AB33E510FD8570619FBAE6CB1A15676938FA5F599CF65B1168159',1,'5S 5C 5D','',0,1767225620.6,NULL,'',0.0,'');
CREATE TABLE drafts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      INTEGER NOT NULL,
    made_at      REAL    NOT NULL,
    purpose      TEXT    NOT NULL,              -- 'solo', 'table' or 'server'
    game_id      INTEGER NOT NULL,              -- of the table; otherwise 0
    rules        TEXT    NOT NULL,
    level        TEXT    NOT NULL,
    opponents    INTEGER NOT NULL
) STRICT;
CREATE TABLE entrants (
    tournament_id  INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    place          INTEGER NOT NULL,            -- in the order of entering
    user_id        INTEGER NOT NULL,
    name           TEXT    NOT NULL,
    lot            REAL    NOT NULL,
    chose_in      INTEGER NOT NULL,
    dropped        INTEGER NOT NULL,
    wins           INTEGER NOT NULL,
    value          INTEGER NOT NULL,
    turns          INTEGER NOT NULL,
    stand_in_turns INTEGER NOT NULL, excused INTEGER NOT NULL DEFAULT 0, checked_in INTEGER NOT NULL DEFAULT 0, tables TEXT NOT NULL DEFAULT '', final_place INTEGER,
    PRIMARY KEY (tournament_id, place)
) STRICT, WITHOUT ROWID;
INSERT INTO "entrants" VALUES(1767225609000,0,1356074443980800081,'Ann',9.65573770028109734653e-02,0,0,0,0,0,0,0,0,'',NULL);
INSERT INTO "entrants" VALUES(1767225609000,1,1356074443980800083,'Bob',6.17025632512452348876e-01,0,0,0,0,0,0,0,0,'',NULL);
INSERT INTO "entrants" VALUES(1767225609000,2,1356074443980800085,'Cat',7.45684756432605233555e-01,0,0,0,0,0,0,0,0,'',NULL);
INSERT INTO "entrants" VALUES(1767225609000,3,1356074444819660801,'Dan',3.0205726351133055374e-02,0,0,0,0,0,0,0,0,'',NULL);
CREATE TABLE feats (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    feat     TEXT    NOT NULL,
    game_id  INTEGER,
    deal     INTEGER,
    PRIMARY KEY (guild_id, user_id, feat),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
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
    mention_id   INTEGER,
    mentioned_for TEXT
, kind TEXT NOT NULL DEFAULT 'shared', parent_id INTEGER, tournament_id INTEGER, round INTEGER, is_final INTEGER, day INTEGER, par INTEGER, language TEXT NOT NULL DEFAULT 'en', due_at REAL, to_delete TEXT NOT NULL DEFAULT '', deadline REAL, host_seen_at REAL NOT NULL DEFAULT 0, awaited_id INTEGER, announced TEXT, announced_at REAL NOT NULL DEFAULT 0, first_failed_at REAL, last_failed_at REAL, posting TEXT, posting_since REAL, shows TEXT, caused_by INTEGER, has_bot INTEGER NOT NULL DEFAULT 1, rematch_id INTEGER, is_quiet INTEGER NOT NULL DEFAULT 0, quiet_requests TEXT NOT NULL DEFAULT '', winning_seat INTEGER) STRICT;
INSERT INTO "games" VALUES(1767225600200,1356074443980800076,1356074443980800079,NULL,'one',60,'played out',1767225604.4,NULL,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225604.4,'',NULL,0.0,NULL,'result',1767225604.4,NULL,NULL,NULL,NULL,NULL,1,1,1767225604600,0,'',1);
INSERT INTO "games" VALUES(1767225604600,1356074443980800076,1356074443980800079,NULL,'one',60,NULL,1767225604.8,1356074463274598401,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225604.8,'',NULL,0.0,NULL,'board',1767225604.6,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,'',NULL);
INSERT INTO "games" VALUES(1767225605000,1356074443980800076,1356074464952320000,NULL,'one',86400,NULL,1767225608.6,1356074480051814407,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225608.6,'',1767312008.6,1767225605.4,1356074443980800083,'turn 5',1767225608.6,NULL,NULL,NULL,NULL,'5685c098781834dd',1,1,NULL,0,'',NULL);
INSERT INTO "games" VALUES(1767225608800,1356074443980800076,1356074480890675200,NULL,'one',86400,NULL,1767225608.8,1356074480890675202,NULL,NULL,'challenge',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225608.8,'',1767484808.8,0.0,1356074444819660801,'challenge',1767225608.8,NULL,NULL,NULL,NULL,'8e6fb2300fa0a381',NULL,1,NULL,0,'',NULL);
INSERT INTO "games" VALUES(1767225610000,1356074443980800076,1356074443980800079,1356074443980800085,'one',0,'played out',1767225612.8,NULL,NULL,NULL,'daily',NULL,NULL,NULL,NULL,20454,10,'en',NULL,'',NULL,0.0,NULL,NULL,0.0,NULL,NULL,NULL,NULL,NULL,0,1,NULL,0,'',NULL);
INSERT INTO "games" VALUES(1767225613200,0,1356074499345612800,NULL,'one',60,'played out',1767225618.0,NULL,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225618.0,'',NULL,0.0,NULL,'result',1767225618.0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,'',0);
INSERT INTO "games" VALUES(1767225618200,0,1356074499345612800,NULL,'one',86400,NULL,1767225620.6,1356074530383462406,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'en',1767225620.6,'',1767312020.6,1767225618.6,1356074499345612804,'turn 3',1767225620.6,NULL,NULL,NULL,NULL,'f4b7f2c7d9c4dbc0',0,0,NULL,0,'',NULL);
CREATE TABLE invitations (
    subject_id INTEGER NOT NULL,
    target_id  INTEGER NOT NULL,                -- a person or a role
    at         REAL    NOT NULL, place_id INTEGER NOT NULL DEFAULT 0, counts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (target_id, subject_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "invitations" VALUES(1767225608800,1356074444819660801,1767225608.8,1356074443980800076,1);
CREATE TABLE left_out (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    why           TEXT    NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE match_wins (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    game_id  INTEGER NOT NULL, season INTEGER, at REAL, points INTEGER NOT NULL DEFAULT 0, earned_on INTEGER,
    PRIMARY KEY (guild_id, user_id, game_id),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE TABLE meetings (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    at       REAL    NOT NULL,
    game_id  INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, other_id, at, game_id),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
INSERT INTO "meetings" VALUES(-1356074499345612800,1356074499345612802,1356074499345612804,1767225618.0,1767225613200,1);
INSERT INTO "meetings" VALUES(-1356074499345612800,1356074499345612804,1356074499345612802,1767225618.0,1767225613200,0);
INSERT INTO "meetings" VALUES(1356074443980800076,1356074443980800081,1356074443980800083,1767225604.4,1767225600200,0);
INSERT INTO "meetings" VALUES(1356074443980800076,1356074443980800083,1356074443980800081,1767225604.4,1767225600200,1);
CREATE TABLE players (
    guild_id INTEGER NOT NULL REFERENCES servers,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    barred   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(-1356074499345612800,1356074499345612802,'Eve',0);
INSERT INTO "players" VALUES(-1356074499345612800,1356074499345612804,'Fay',0);
INSERT INTO "players" VALUES(1356074443980800076,1356074443980800081,'Ann',0);
INSERT INTO "players" VALUES(1356074443980800076,1356074443980800083,'Bob',0);
INSERT INTO "players" VALUES(1356074443980800076,1356074443980800085,'Cat',0);
CREATE TABLE preferences (
    user_id   INTEGER PRIMARY KEY,
    level     TEXT    NOT NULL DEFAULT 'normal',  -- this and the next are of their last solo game
    opponents INTEGER NOT NULL DEFAULT 1,
    reminders INTEGER NOT NULL DEFAULT 1
, rules TEXT, challenges INTEGER NOT NULL DEFAULT 1, words INTEGER NOT NULL DEFAULT 0, auto_play INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "preferences" VALUES(1356074443980800083,'normal',1,1,NULL,1,0,1);
CREATE TABLE restarted_periods (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    period   TEXT    NOT NULL,
    season   INTEGER NOT NULL,  -- Only this one counts toward it.
    PRIMARY KEY (guild_id, period)
) STRICT, WITHOUT ROWID;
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
    rank_after  INTEGER, earned_on INTEGER, days_level_points INTEGER NOT NULL DEFAULT 0, over_limit INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id, nth),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
INSERT INTO "results" VALUES(-1356074499345612800,1356074499345612802,1,1767225613200,1,1,1767225618.0,'people',1,0,0,1,NULL,NULL,NULL,NULL,20454,0,0);
INSERT INTO "results" VALUES(-1356074499345612800,1356074499345612804,1,1767225613200,1,1,1767225618.0,'people',0,0,0,0,NULL,NULL,NULL,NULL,20454,0,0);
INSERT INTO "results" VALUES(1356074443980800076,1356074443980800081,1,1767225600200,1,1,1767225604.4,'people',0,0,0,0,2.23646105068595026912e+01,8.06590141354368,NULL,NULL,20454,0,0);
INSERT INTO "results" VALUES(1356074443980800076,1356074443980800083,1,1767225600200,1,1,1767225604.4,'people',1,50,0,1,2.76353894931404973087e+01,8.06590141354368,NULL,1,20454,0,0);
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
    seated         INTEGER NOT NULL, excused INTEGER NOT NULL DEFAULT 0, saw_cards INTEGER NOT NULL DEFAULT 1,            -- 0 for someone who is not dealt in
    PRIMARY KEY (game_id, deal, seat)
) STRICT, WITHOUT ROWID;
INSERT INTO "seats" VALUES(1767225600200,1,0,1356074443980800081,'Ann',NULL,1,'present',0,0,1,1,13,8,0,1,0,1);
INSERT INTO "seats" VALUES(1767225600200,1,1,1356074443980800083,'Bob',NULL,0,'present',0,0,1,1,0,8,0,1,0,1);
INSERT INTO "seats" VALUES(1767225604600,0,0,1356074443980800081,'Ann',NULL,1,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225604600,0,1,1356074443980800083,'Bob',NULL,0,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225605000,1,0,1356074443980800081,'Ann',NULL,1,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225605000,1,1,1356074443980800083,'Bob',NULL,0,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225608800,0,0,1356074443980800085,'Cat',NULL,1,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225608800,0,1,1356074444819660801,'Dan',NULL,0,'expected',0,0,1,1,0,0,0,0,0,1);
INSERT INTO "seats" VALUES(1767225610000,1,0,1356074443980800085,'Cat',NULL,1,'present',0,0,1,1,0,13,0,1,0,1);
INSERT INTO "seats" VALUES(1767225610000,1,1,NULL,'Bolt','expert',0,'present',0,0,0,0,12,12,0,1,0,1);
INSERT INTO "seats" VALUES(1767225613200,1,0,1356074499345612802,'Eve',NULL,1,'present',0,0,1,1,0,10,0,1,0,1);
INSERT INTO "seats" VALUES(1767225613200,1,1,1356074499345612804,'Fay',NULL,0,'present',0,0,1,1,11,9,0,1,0,1);
INSERT INTO "seats" VALUES(1767225618200,1,0,1356074499345612802,'Eve',NULL,1,'present',0,0,1,1,0,0,0,1,0,1);
INSERT INTO "seats" VALUES(1767225618200,1,1,1356074499345612804,'Fay',NULL,0,'present',0,0,1,1,0,0,0,1,0,1);
CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    rules         TEXT    NOT NULL DEFAULT 'one',
    clock         INTEGER NOT NULL DEFAULT 60,
    threads       INTEGER NOT NULL DEFAULT 0,
    announcements INTEGER NOT NULL DEFAULT 1,
    season        INTEGER NOT NULL DEFAULT 1,
    removed_at    REAL                          -- when the bot was taken off the server
, daily_channel_id INTEGER, daily_channel_lost INTEGER NOT NULL DEFAULT 0, daily_posted_day INTEGER NOT NULL DEFAULT 0, language TEXT, daily_language TEXT NOT NULL DEFAULT 'en', zone TEXT NOT NULL DEFAULT 'UTC', zone_day INTEGER, zone_day_start INTEGER, zone_day_end INTEGER, daily_since INTEGER NOT NULL DEFAULT 0, played_at REAL, excused_until INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "servers" VALUES(-1356074499345612800,'one',60,0,1,1,NULL,NULL,0,0,NULL,'en','UTC',NULL,NULL,NULL,0,1767225620.6,0);
INSERT INTO "servers" VALUES(0,'one',60,0,1,1,NULL,NULL,0,0,NULL,'en','UTC',NULL,NULL,NULL,0,NULL,0);
INSERT INTO "servers" VALUES(1356074443980800076,'one',60,0,1,1,NULL,NULL,0,0,NULL,'en','UTC',NULL,NULL,NULL,0,NULL,0);
CREATE TABLE subscribers (
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    asked_at   REAL    NOT NULL,
    told_at    REAL    NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE synced_commands (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    digest TEXT    NOT NULL
) STRICT;
INSERT INTO "synced_commands" VALUES(1,'d41efef6222d6ef4be595135a00556b2f5d42101fb860d8ab9a8b9baa628cac7');
CREATE TABLE titles (
    guild_id      INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL UNIQUE,
    season        INTEGER NOT NULL,
    at            REAL    NOT NULL,
    points        INTEGER NOT NULL, earned_on INTEGER, first_id INTEGER,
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
INSERT INTO "totals" VALUES(-1356074499345612800,1356074499345612802,0,'2025-12-29',0,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(-1356074499345612800,1356074499345612802,0,'2026-01',0,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(-1356074499345612800,1356074499345612802,1,'all',0,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800081,1,'all',0,0,0,1,2.23646105068595026912e+01,8.06590141354368,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800083,0,'2025-12-29',50,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800083,0,'2026-01',50,1,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800083,1,'all',50,1,0,1,2.76353894931404973087e+01,8.06590141354368,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800085,0,'2025-12-29',100,0,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800085,0,'2026-01',100,0,0,0,NULL,NULL,NULL);
INSERT INTO "totals" VALUES(1356074443980800076,1356074443980800085,1,'all',100,0,0,0,NULL,NULL,NULL);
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
    language TEXT NOT NULL DEFAULT 'en', active_at REAL NOT NULL DEFAULT 0, due_at REAL, mention_id INTEGER, mentioned_for TEXT, to_delete TEXT NOT NULL DEFAULT '', announced TEXT, scheduled_for INTEGER, starts_at INTEGER, finish TEXT, announced_at REAL NOT NULL DEFAULT 0, first_failed_at REAL, last_failed_at REAL, posting TEXT, posting_since REAL, shows TEXT, quiet_requests TEXT NOT NULL DEFAULT '', weekly_minute INTEGER, first_id INTEGER, thin_weeks INTEGER NOT NULL DEFAULT 0, holder_id INTEGER, holder_name TEXT, next_id INTEGER, titles INTEGER NOT NULL DEFAULT 0, brought_feat INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "tournaments" VALUES(1767225609000,1356074443980800076,1356074481729536000,1356074443980800081,'one',1,'scheduled',0,0,NULL,NULL,1356074481729536002,'en',1767225609.8,0.0,NULL,NULL,'','board',1767297600,1767297600,NULL,1767225609.0,NULL,NULL,NULL,NULL,NULL,'',5520,NULL,0,NULL,NULL,NULL,0,0);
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
    merit    INTEGER, days_excused INTEGER NOT NULL DEFAULT 0, earned_on INTEGER, par INTEGER, shared_in INTEGER, shared_as INTEGER, squares TEXT,
    PRIMARY KEY (guild_id, user_id, day),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
INSERT INTO "tries" VALUES(1356074443980800076,1356074443980800085,20454,1767225610000,1,1,1767225612.8,1,13,12,100,1,99870012,0,20454,10,1356074443980800079,1356074498506752001,'ppppwdddppppp');
CREATE TABLE unscrubbed (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    since REAL NOT NULL
) STRICT;
CREATE TABLE uptime (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    playable_at     REAL NOT NULL,              -- the last moment at which everyone could
    outage_ended_at REAL NOT NULL               -- of the latest long outage, or 0
) STRICT;
INSERT INTO "uptime" VALUES(1,1767225600.0,1767225600.0);
CREATE INDEX removed_servers ON servers (removed_at) WHERE removed_at IS NOT NULL;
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
CREATE INDEX tables_in_threads ON games (parent_id) WHERE ending IS NULL AND parent_id IS NOT NULL;
CREATE INDEX games_of_tournament ON games (tournament_id, round) WHERE tournament_id IS NOT NULL;
CREATE INDEX seats_of_user ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX drafts_of_user ON drafts (user_id);
CREATE INDEX drafts_by_age ON drafts (made_at);
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX by_merit ON tries (guild_id, day, merit DESC);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX one_live_table ON games (channel_id)
    WHERE ending IS NULL AND kind = 'shared' AND clock < 86400;
CREATE INDEX tables_of_channel ON games (channel_id) WHERE owner_id IS NULL;
CREATE INDEX open_games ON games (kind) WHERE ending IS NULL;
CREATE INDEX games_awaiting ON games (awaited_id) WHERE awaited_id IS NOT NULL;
CREATE INDEX subscribers_by_user ON subscribers (user_id);
CREATE INDEX open_tournaments ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX feats_of_game ON feats (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX players_by_name ON players (guild_id, name COLLATE NOCASE);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1767225618200);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1767225609000);
COMMIT;
