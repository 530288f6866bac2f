-- A dump of a database in format 2, made by playing through SimCord.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1127760952;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE servers (
    guild_id      INTEGER PRIMARY KEY,
    rules         TEXT    NOT NULL DEFAULT 'one',
    clock         INTEGER NOT NULL DEFAULT 60,
    threads       INTEGER NOT NULL DEFAULT 0,
    announcements INTEGER NOT NULL DEFAULT 1,
    season        INTEGER NOT NULL DEFAULT 1,
    removed_at    REAL                          -- when the bot was taken off the server
, daily_channel_id INTEGER, daily_channel_lost INTEGER NOT NULL DEFAULT 0, daily_posted_day INTEGER NOT NULL DEFAULT 0, language TEXT, daily_language TEXT NOT NULL DEFAULT 'en') STRICT;
INSERT INTO servers VALUES(1456074443980800073,'one',60,0,1,1,NULL,NULL,0,0,'fr','en');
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
INSERT INTO games VALUES(1767225600000,1456074443980800073,1456074443980800076,1456074443980800078,'one',0,'played out',1767225602.7999999523,NULL,NULL,NULL,'solo',NULL,NULL,NULL,NULL,NULL,NULL,'en',0);
INSERT INTO games VALUES(1767225603000,1456074443980800073,1456074443980800076,1456074443980800078,'one',0,'played out',1767225604.5999999046,NULL,NULL,NULL,'daily',NULL,NULL,NULL,NULL,20454,9,'en',0);
INSERT INTO games VALUES(1767225604800,1456074443980800073,1456074443980800076,1456074443980800080,'one',0,NULL,1767225605.0,NULL,NULL,NULL,'daily',NULL,NULL,NULL,NULL,20454,9,'en',0);
INSERT INTO games VALUES(1767225605200,1456074443980800073,1456074443980800076,1456074443980800078,'one,countdown=8',0,NULL,1767225607.4000000953,NULL,NULL,NULL,'solo',NULL,NULL,NULL,NULL,NULL,NULL,'en',0);
INSERT INTO games VALUES(1767225607600,1456074443980800073,1456074475857510400,NULL,'one,short,call,wild=J,skip=8,draw2=7,to=500',60,NULL,1767225610.0,1456074475857510402,NULL,NULL,'shared',NULL,NULL,NULL,NULL,NULL,NULL,'de',0);
INSERT INTO games VALUES(1767225611400,1456074443980800073,1456074443980800076,NULL,'one',30,'played out',1767225620.5999999046,NULL,NULL,NULL,'tournament',NULL,1767225610600,1,0,NULL,NULL,'en',0);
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
INSERT INTO deals VALUES(1767225600000,1,X'65a10bc3b07ae107ff288f7f2a86fbcd2eea06f2537c62b51a6792682fbe4103',1,'2H draw 2S 6S 5S draw 3S 4S draw QS KS KC 4C 2C 7C 7H draw draw 8S>C AC 3C draw 8D>C QC','',0,1767225602.7999999523,1767225602.7999999523,'',0.0);
INSERT INTO deals VALUES(1767225603000,1,X'8a55bb09f1f51204639b50a60d74f400c1468aa465ad7f7521cf06c058a07d54',1,'3C draw 3S 9S QS AS 8H>H 9H 5H JH QH 7H 7D','',0,1767225604.5999999046,1767225604.5999999046,'',0.0);
INSERT INTO deals VALUES(1767225604800,1,X'8a55bb09f1f51204639b50a60d74f400c1468aa465ad7f7521cf06c058a07d54',1,'3C draw','',0,1767225605.0,NULL,'',0.0);
INSERT INTO deals VALUES(1767225605200,1,X'8c6d0c330dda2c80efa890aff17dccfbfdccc15820322fbe2a5b65e8e4420a0e',1,'5H 8H>S 3S 3D 5D QD 10D 9D KD draw 8D>C AC 4C 3C 5C','',0,1767225607.0,1767225607.0,'8 8',0.0);
INSERT INTO deals VALUES(1767225605200,2,X'b30689aa9ac2f27dc886cbcf7dd7f05b5f922620801fbe2a2ecc1c4b909d1300',0,'AD AS 2S','',0,1767225607.4000000953,NULL,'7 8',0.0);
INSERT INTO deals VALUES(1767225607600,1,X'4220d888f95d70184b52f859cb23557efc177bfcb0c48bc38557151a01896495',1,'AS 9S JS>C JH>S','',0,1767225610.0,NULL,'',0.0);
INSERT INTO deals VALUES(1767225611400,1,X'6ee3d1baeab1ed723de3204b819bf0b0d7aa9cf831672db4c782eda878a1b903',3,'8H>S 8S>H KH 7H 4H 2H 2D KD draw 8C>H draw draw 6H 6S draw 7S 7C 2C AC AD draw draw 3D 4D 4C 6C draw draw 3C draw JC JH JS draw 10S draw 2S draw QS QC draw QD QH','',0,1767225620.5999999046,1767225620.5999999046,'',9.199999999999967315);
CREATE TABLE players (
    guild_id INTEGER NOT NULL REFERENCES servers,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    barred   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO players VALUES(1456074443980800073,1456074443980800078,'Ann',0);
INSERT INTO players VALUES(1456074443980800073,1456074443980800080,'Bob',0);
INSERT INTO players VALUES(1456074443980800073,1456074443980800082,'Cat',0);
INSERT INTO players VALUES(1456074443980800073,1456074443980800084,'Mod',0);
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
INSERT INTO results VALUES(1456074443980800073,1456074443980800078,1,1767225600000,1,1,1767225602.7999999523,'easy',1,10,11,1,NULL,NULL,NULL,1);
INSERT INTO results VALUES(1456074443980800073,1456074443980800078,2,1767225611400,1,1,1767225620.5999999046,'people',0,0,0,0,24.068249109166288234,8.1796179883726605197,2,2);
INSERT INTO results VALUES(1456074443980800073,1456074443980800080,1,1767225611400,1,1,1767225620.5999999046,'people',0,0,0,0,24.068249109166288234,8.1796179883726605197,NULL,NULL);
INSERT INTO results VALUES(1456074443980800073,1456074443980800082,1,1767225611400,1,1,1767225620.5999999046,'people',1,150,0,1,27.795252672501135292,8.2635717912594159884,NULL,1);
INSERT INTO results VALUES(1456074443980800073,1456074443980800084,1,1767225611400,1,1,1767225620.5999999046,'people',0,0,0,0,24.068249109166288234,8.1796179883726605197,NULL,NULL);
CREATE TABLE match_wins (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    game_id  INTEGER NOT NULL, season INTEGER, at REAL, points INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id, game_id),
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
INSERT INTO totals VALUES(1456074443980800073,1456074443980800078,1,'2025-12-29',110,1,11,0,NULL,NULL,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800078,1,'2026-01',110,1,11,0,NULL,NULL,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800078,1,'all',110,1,11,1,24.068249109166288234,8.1796179883726605197,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800080,1,'all',0,0,0,1,24.068249109166288234,8.1796179883726605197,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800082,1,'2025-12-29',150,1,0,0,NULL,NULL,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800082,1,'2026-01',150,1,0,0,NULL,NULL,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800082,1,'all',150,1,0,1,27.795252672501135292,8.2635717912594159884,NULL);
INSERT INTO totals VALUES(1456074443980800073,1456074443980800084,1,'all',0,0,0,1,24.068249109166288234,8.1796179883726605197,NULL);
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
INSERT INTO seats VALUES(1767225600000,1,0,1456074443980800078,'Ann',NULL,1,'present',0,0,1,1,0,10,0,1,1);
INSERT INTO seats VALUES(1767225600000,1,1,NULL,'Bolt','easy',0,'present',0,0,0,0,11,9,0,0,1);
INSERT INTO seats VALUES(1767225603000,1,0,1456074443980800078,'Ann',NULL,1,'present',0,0,1,1,0,7,0,1,1);
INSERT INTO seats VALUES(1767225603000,1,1,NULL,'Bolt','expert',0,'present',0,0,0,0,11,6,0,0,1);
INSERT INTO seats VALUES(1767225604800,1,0,1456074443980800080,'Bob',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO seats VALUES(1767225604800,1,1,NULL,'Bolt','expert',0,'present',0,0,0,1,0,0,0,0,1);
INSERT INTO seats VALUES(1767225605200,1,0,1456074443980800078,'Ann',NULL,1,'present',0,0,1,1,7,8,0,0,1);
INSERT INTO seats VALUES(1767225605200,1,1,NULL,'Bolt','easy',0,'present',0,0,1,0,8,7,0,0,1);
INSERT INTO seats VALUES(1767225605200,2,0,1456074443980800078,'Ann',NULL,1,'present',0,0,1,1,7,8,0,0,1);
INSERT INTO seats VALUES(1767225605200,2,1,NULL,'Bolt','easy',0,'present',0,0,1,0,8,7,0,0,1);
INSERT INTO seats VALUES(1767225607600,1,0,1456074443980800078,'Ann',NULL,1,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO seats VALUES(1767225607600,1,1,1456074443980800080,'Bob',NULL,0,'present',0,0,1,1,0,0,0,0,1);
INSERT INTO seats VALUES(1767225607600,1,2,1456074443980800082,'Cat',NULL,0,'waiting',0,0,1,1,0,0,0,0,0);
INSERT INTO seats VALUES(1767225611400,1,0,1456074443980800078,'Ann',NULL,0,'present',0,0,1,1,5,10,0,0,1);
INSERT INTO seats VALUES(1767225611400,1,1,1456074443980800082,'Cat',NULL,0,'present',0,0,1,1,0,10,0,1,1);
INSERT INTO seats VALUES(1767225611400,1,2,1456074443980800084,'Mod',NULL,0,'present',0,0,1,1,1,9,0,0,1);
INSERT INTO seats VALUES(1767225611400,1,3,1456074443980800080,'Bob',NULL,0,'present',0,0,1,1,5,9,0,0,1);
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
INSERT INTO drafts VALUES(1767225610000,1456074443980800084,1767225610.0,'solo',0,'one,twos_draw,call,wild=A,skip=8,reverse=J',60,'normal',1);
CREATE TABLE preferences (
    user_id   INTEGER PRIMARY KEY,
    level     TEXT    NOT NULL DEFAULT 'normal',  -- this and the next are of their last solo game
    opponents INTEGER NOT NULL DEFAULT 1,
    reminders INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO preferences VALUES(1456074443980800078,'easy',1,1);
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
INSERT INTO tournaments VALUES(1767225610600,1456074443980800073,1456074443980800076,1456074443980800078,'one',1,'break',1,5,NULL,NULL,1456074488440422401,1,'en',0);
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
INSERT INTO entrants VALUES(1767225610600,0,1456074443980800078,'Ann',0.024219038433481943073,0,0,0,5,10,0);
INSERT INTO entrants VALUES(1767225610600,1,1456074443980800080,'Bob',0.82021938773201663597,0,0,0,5,9,0);
INSERT INTO entrants VALUES(1767225610600,2,1456074443980800082,'Cat',0.27341837401576607469,0,0,1,0,10,0);
INSERT INTO entrants VALUES(1767225610600,3,1456074443980800084,'Mod',0.36514962647995130584,0,0,0,1,9,0);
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
CREATE TABLE dailies (
    guild_id INTEGER NOT NULL REFERENCES servers,
    day      INTEGER NOT NULL,
    seed     BLOB    NOT NULL,
    par      INTEGER NOT NULL,
    line     TEXT    NOT NULL,                  -- Master's moves
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;
INSERT INTO dailies VALUES(1456074443980800073,20454,X'8a55bb09f1f51204639b50a60d74f400c1468aa465ad7f7521cf06c058a07d54',9,'3C 3S QS draw 7D QH 5H 8H>C 4C');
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
INSERT INTO tries VALUES(1456074443980800073,1456074443980800078,20454,1767225603000,0,1,1767225604.5999999046,1,7,11,100,1,99930011);
INSERT INTO tries VALUES(1456074443980800073,1456074443980800080,20454,1767225604800,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE synced_commands (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    digest TEXT    NOT NULL
) STRICT;
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('games',1767225611400);
INSERT INTO sqlite_sequence VALUES('drafts',1767225610000);
INSERT INTO sqlite_sequence VALUES('tournaments',1767225610600);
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
COMMIT;
