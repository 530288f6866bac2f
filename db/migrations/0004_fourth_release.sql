-- An announcement is owed until Discord accepts it. See `Posts` in db/play/posts.py.
ALTER TABLE games DROP COLUMN board_is_moving;
ALTER TABLE games ADD COLUMN announced_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN first_failed_at REAL;
ALTER TABLE games ADD COLUMN last_failed_at REAL;
ALTER TABLE games ADD COLUMN posting TEXT;
ALTER TABLE games ADD COLUMN posting_since REAL;
ALTER TABLE games ADD COLUMN shows TEXT;
ALTER TABLE tournaments DROP COLUMN board_is_moving;
ALTER TABLE tournaments ADD COLUMN announced_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN first_failed_at REAL;
ALTER TABLE tournaments ADD COLUMN last_failed_at REAL;
ALTER TABLE tournaments ADD COLUMN posting TEXT;
ALTER TABLE tournaments ADD COLUMN posting_since REAL;
ALTER TABLE tournaments ADD COLUMN shows TEXT;
UPDATE games SET announced = CASE
    WHEN announced IN ('challenge', 'result') OR announced GLOB 'turn *' THEN announced
    WHEN announced IS NULL AND board_id IS NOT NULL THEN 'board' END;
UPDATE tournaments SET announced = CASE
    WHEN announced = 'the champion' THEN 'result'
    WHEN announced IS NULL AND board_id IS NOT NULL THEN 'board' END;
-- The seat whose press brought the latest announcement about.
ALTER TABLE games ADD COLUMN caused_by INTEGER;
-- A slow turn now has to be in memory for its last call too.
UPDATE games SET due_at = min(due_at, deadline - clock / 4) WHERE ending IS NULL AND deadline;

-- Whether the bot can write in the game's channel unprompted. `guild_id` says where it began.
ALTER TABLE games ADD COLUMN has_bot INTEGER NOT NULL DEFAULT 1;
UPDATE games SET has_bot = 0 WHERE guild_id = 0;

-- The game that follows this one. It is no foreign key, since either can be deleted first.
ALTER TABLE games ADD COLUMN rematch_id INTEGER;
UPDATE games SET rematch_id = (
    SELECT min(later.id) FROM games AS later
    WHERE later.series_id = coalesce(games.series_id, games.id) AND later.id > games.id
    AND (later.ending IS NULL OR EXISTS (SELECT 1 FROM deals WHERE game_id = later.id)))
    WHERE owner_id IS NULL AND ending IS NOT NULL;
DROP INDEX rematches;
ALTER TABLE games DROP COLUMN series_id;

-- Every request of one person to another is an invitation. See db/play/invitations.py.
ALTER TABLE invitations ADD COLUMN place_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invitations ADD COLUMN counts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN is_quiet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN quiet_requests TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN quiet_requests TEXT NOT NULL DEFAULT '';

ALTER TABLE seats ADD COLUMN saw_cards INTEGER NOT NULL DEFAULT 1;

-- Places in `moves` of the moves that a slow game made by itself.
ALTER TABLE deals ADD COLUMN automatic_moves TEXT NOT NULL DEFAULT '';
ALTER TABLE preferences ADD COLUMN auto_play INTEGER NOT NULL DEFAULT 0;
-- A slow turn without the bot has a deadline too.
UPDATE games SET deadline = active_at + clock, announced_at = active_at
    WHERE ending IS NULL AND deadline IS NULL AND clock >= 86400;

-- A chat has a record of its own, under its channel's id made negative. This is when its latest
-- game began or ended.
ALTER TABLE servers ADD COLUMN played_at REAL;

-- Part of the record. Each game between two people is here twice, once from each side.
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
-- The seat that a closed game counts for.
ALTER TABLE games ADD COLUMN winning_seat INTEGER;

-- The results tell of each match that had a champion, and of each game of one deal.
CREATE TEMPORARY TABLE winners AS
    SELECT guild_id, user_id, game_id FROM match_wins
    UNION SELECT guild_id, user_id, game_id FROM results AS win
    WHERE won AND against = 'people' AND deal = 1
    AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = win.game_id AND deal > 1)
    AND NOT EXISTS (SELECT 1 FROM games WHERE id = win.game_id AND ending IS NOT 'played out');
WITH games_won AS MATERIALIZED (
    SELECT winners.guild_id, winners.user_id AS winner_id, results.user_id AS loser_id,
           max(at) AS at, game_id
    FROM winners JOIN results USING (game_id) WHERE results.user_id != winners.user_id
    GROUP BY game_id, loser_id)
INSERT OR IGNORE INTO meetings
    SELECT guild_id, winner_id, loser_id, at, game_id, 1 FROM games_won
    UNION ALL SELECT guild_id, loser_id, winner_id, at, game_id, 0 FROM games_won;
UPDATE games SET winning_seat = seat FROM winners JOIN seats USING (game_id, user_id)
    WHERE id = game_id AND seated AND owner_id IS NULL;
DROP TABLE winners;

-- Wins are read from the record, so nothing is carried from seat to seat.
DELETE FROM seats WHERE NOT seated AND presence = 'left';
ALTER TABLE seats DROP COLUMN wins;

-- Weeks and months run on through a new season, and have season 0 in `totals`. One that a season
-- restarted, and that is over by now in some time zone, stays as it ended.
CREATE TABLE restarted_periods (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    period   TEXT    NOT NULL,
    season   INTEGER NOT NULL,  -- Only this one counts toward it.
    PRIMARY KEY (guild_id, period)
) STRICT, WITHOUT ROWID;
INSERT INTO restarted_periods SELECT guild_id, period, max(season) FROM totals
    WHERE period != 'all' AND period < iif(
        length(period) = 7,
        strftime('%Y-%m', 'now', '+14 hours'),
        date('now', '+14 hours', '-6 days', 'weekday 1'))
    GROUP BY guild_id, period HAVING min(season) < max(season);
INSERT INTO totals
    SELECT guild_id, user_id, 0, period, sum(points), sum(wins), max(best), 0, NULL, NULL, NULL
    FROM totals LEFT JOIN restarted_periods AS restarted USING (guild_id, period)
    WHERE period != 'all' AND totals.season >= coalesce(restarted.season, 0)
    GROUP BY guild_id, user_id, period;
DELETE FROM totals WHERE period != 'all' AND season != 0;

-- The last day that an outage has excused in daily streaks.
ALTER TABLE servers ADD COLUMN excused_until INTEGER NOT NULL DEFAULT 0;

-- NULL where the day's deal was deleted before this was kept.
ALTER TABLE tries ADD COLUMN par INTEGER;
UPDATE tries SET par = (SELECT par FROM dailies WHERE guild_id = tries.guild_id AND day = tries.day);
-- A shared try's channel, the message that was posted for it, and a letter for each of its turns.
ALTER TABLE tries ADD COLUMN shared_in INTEGER;
ALTER TABLE tries ADD COLUMN shared_as INTEGER;
ALTER TABLE tries ADD COLUMN squares TEXT;

-- Part of the record. The game and the deal are those whose result names the feat, if one does.
CREATE TABLE feats (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    feat     TEXT    NOT NULL,
    game_id  INTEGER,
    deal     INTEGER,
    PRIMARY KEY (guild_id, user_id, feat),
    FOREIGN KEY (guild_id, user_id) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX feats_of_game ON feats (game_id) WHERE game_id IS NOT NULL;
INSERT INTO feats (guild_id, user_id, feat)
    SELECT guild_id, user_id, iif(against = 'people', 'hat trick', against) FROM (
        SELECT guild_id, user_id, against, iif(
            against = 'people',
            sum(won) OVER (running ROWS 2 PRECEDING),
            sum(won) OVER (running ROWS 4 PRECEDING)) AS wins
        FROM results WINDOW running AS (PARTITION BY guild_id, user_id, against ORDER BY nth))
        WHERE wins >= 3
    UNION SELECT guild_id, user_id, 'under par' FROM tries WHERE won AND turns < par
    UNION SELECT guild_id, user_id, streak || ' days' FROM tries WHERE streak IN (7, 30, 100)
    UNION SELECT guild_id, user_id, 'title' FROM titles
    UNION SELECT guild_id, user_id, 'month' FROM (
        SELECT guild_id, user_id,
               rank() OVER (PARTITION BY guild_id, period ORDER BY points DESC) AS place
        FROM totals JOIN players USING (guild_id, user_id)
        WHERE guild_id > 0 AND NOT barred AND points > 0
        AND length(period) = 7 AND period < strftime('%Y-%m', 'now', '-12 hours'))
        WHERE place = 1;

-- A channel can have several tournaments, and any entrant can start one whose organiser is idle.
DROP INDEX one_tournament;
UPDATE tournaments SET finish = NULL WHERE finish = 'channel taken';
ALTER TABLE tournaments DROP COLUMN can_be_taken_over;
-- A cancellation mentions the entrants, which is too late for these.
UPDATE tournaments SET mentioned_for = 'cancelled' WHERE stage = 'cancelled';

-- The minute of the week is NULL unless it comes round again.
ALTER TABLE tournaments ADD COLUMN weekly_minute INTEGER;
ALTER TABLE tournaments ADD COLUMN first_id INTEGER;
ALTER TABLE tournaments ADD COLUMN thin_weeks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN holder_id INTEGER;
ALTER TABLE tournaments ADD COLUMN holder_name TEXT;
ALTER TABLE tournaments ADD COLUMN next_id INTEGER;
ALTER TABLE tournaments ADD COLUMN titles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN brought_feat INTEGER NOT NULL DEFAULT 0;
-- The id of a weekly night's first tournament, or of the only one.
ALTER TABLE titles ADD COLUMN first_id INTEGER;

CREATE TABLE left_out (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    why           TEXT    NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX players_by_name ON players (guild_id, name COLLATE NOCASE);
