-- At most one row, from which the next start learns how long nobody could play.
CREATE TABLE uptime (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    playable_at     REAL NOT NULL,              -- the last moment at which everyone could
    outage_ended_at REAL NOT NULL               -- of the latest long outage, or 0
) STRICT;
INSERT INTO uptime SELECT 1, active_at, 0 FROM games ORDER BY active_at DESC LIMIT 1;
ALTER TABLE seats ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN active_at REAL NOT NULL DEFAULT 0;

-- When a game or a tournament must next be in memory. It may be early, but is never late.
ALTER TABLE games ADD COLUMN due_at REAL;
UPDATE games SET due_at = CASE
    WHEN ending IS NOT NULL THEN iif(board_id IS NULL AND reminder_id IS NULL, NULL, active_at)
    WHEN kind = 'solo' THEN active_at + 7 * 24 * 3600
    WHEN kind != 'tournament' THEN active_at END;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
DROP INDEX idle_solo_games;
DROP INDEX open_tries;
DROP INDEX games_with_messages;
ALTER TABLE tournaments ADD COLUMN due_at REAL;
UPDATE tournaments SET due_at = 0 WHERE ended_at IS NULL OR board_id IS NOT NULL
    OR id IN (SELECT tournament_id FROM games WHERE ending IS NULL);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- Games and tournaments keep the same columns about their messages; see db/play/posts.py.
ALTER TABLE games RENAME COLUMN reminder_id TO mention_id;
ALTER TABLE games RENAME COLUMN reminder_turn TO mentioned_for;
ALTER TABLE games ADD COLUMN to_delete TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN mention_id INTEGER;
ALTER TABLE tournaments ADD COLUMN mentioned_for TEXT;
ALTER TABLE tournaments ADD COLUMN to_delete TEXT NOT NULL DEFAULT '';
UPDATE tournaments SET mentioned_for = 'round ' || announced_round WHERE announced_round;
ALTER TABLE tournaments DROP COLUMN announced_round;

-- A person's last custom rules, which are offered to them as My rules.
ALTER TABLE preferences ADD COLUMN rules TEXT;

-- The clock is chosen from its own menu, and is no part of a draft of rules.
ALTER TABLE drafts DROP COLUMN turn_seconds;

-- Slow games, whose turns last a day or more, and challenges. Neither takes a channel's one table.
ALTER TABLE games ADD COLUMN deadline REAL;
ALTER TABLE games ADD COLUMN host_seen_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN series_id INTEGER;     -- for a rematch, the first game of the run
ALTER TABLE games ADD COLUMN awaited_id INTEGER;    -- who has to move, or to answer
ALTER TABLE games ADD COLUMN announced TEXT;
ALTER TABLE tournaments ADD COLUMN announced TEXT;
DROP INDEX one_shared_table;
CREATE UNIQUE INDEX one_live_table ON games (channel_id)
    WHERE ending IS NULL AND kind = 'shared' AND clock < 86400;
CREATE INDEX tables_of_channel ON games (channel_id) WHERE owner_id IS NULL;
CREATE INDEX open_games ON games (kind) WHERE ending IS NULL;
CREATE INDEX rematches ON games (series_id) WHERE series_id IS NOT NULL;
CREATE INDEX games_awaiting ON games (awaited_id) WHERE awaited_id IS NOT NULL;
ALTER TABLE preferences ADD COLUMN challenges INTEGER NOT NULL DEFAULT 1;

-- Who has been invited to a table or a tournament, so that nobody is invited twice.
CREATE TABLE invitations (
    subject_id INTEGER NOT NULL,
    target_id  INTEGER NOT NULL,                -- a person or a role
    at         REAL    NOT NULL,
    PRIMARY KEY (target_id, subject_id)
) STRICT, WITHOUT ROWID;

-- People who have asked to be told when a table opens in a channel.
CREATE TABLE subscribers (
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    asked_at   REAL    NOT NULL,
    told_at    REAL    NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX subscribers_by_user ON subscribers (user_id);

-- At most one row: when the first person was forgotten since the file was last rewritten.
CREATE TABLE unscrubbed (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    since REAL NOT NULL
) STRICT;

-- A server's days turn at midnight in its zone. The rest is `ZoneChange` in db/calendar.py.
ALTER TABLE servers ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD COLUMN zone_day INTEGER;
ALTER TABLE servers ADD COLUMN zone_day_start INTEGER;
ALTER TABLE servers ADD COLUMN zone_day_end INTEGER;
-- By how many days a streak that ends in this try has been given longer, for changes of zone.
ALTER TABLE tries ADD COLUMN days_excused INTEGER NOT NULL DEFAULT 0;

-- The server's day at the time `at`, which decides the week and the month that the points go to.
ALTER TABLE results ADD COLUMN earned_on INTEGER;
ALTER TABLE match_wins ADD COLUMN earned_on INTEGER;
ALTER TABLE titles ADD COLUMN earned_on INTEGER;
ALTER TABLE tries ADD COLUMN earned_on INTEGER;
UPDATE results SET earned_on = CAST(at / 86400 AS INTEGER);
UPDATE match_wins SET earned_on = CAST(at / 86400 AS INTEGER);
UPDATE titles SET earned_on = CAST(at / 86400 AS INTEGER);
UPDATE tries SET earned_on = CAST(at / 86400 AS INTEGER);

-- What computers' levels have brought the player on that day so far, this result included, and how
-- many of its points were over the day's limit and so count for all time only.
ALTER TABLE results ADD COLUMN days_level_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN over_limit INTEGER NOT NULL DEFAULT 0;

-- The day on which the daily post's channel was chosen.
ALTER TABLE servers ADD COLUMN daily_since INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET daily_since = daily_posted_day;

-- Whether the person's private screens have words instead of pictures.
ALTER TABLE preferences ADD COLUMN words INTEGER NOT NULL DEFAULT 0;

-- A scheduled tournament takes its channel only from check-in.
ALTER TABLE tournaments ADD COLUMN scheduled_for INTEGER;
ALTER TABLE tournaments ADD COLUMN starts_at INTEGER;   -- later, if it has had to be put off
ALTER TABLE tournaments ADD COLUMN finish TEXT;         -- how it was decided, or why cancelled
ALTER TABLE tournaments ADD COLUMN can_be_taken_over INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_tournament;
CREATE UNIQUE INDEX one_tournament ON tournaments (channel_id)
    WHERE ended_at IS NULL AND stage != 'scheduled';
CREATE INDEX open_tournaments ON tournaments (channel_id) WHERE ended_at IS NULL;
-- A sign-up that everyone has left is closed. Its id is the time at which it was opened.
UPDATE tournaments SET stage = 'cancelled', finish = 'everyone left', ended_at = id / 1000.0
    WHERE stage = 'sign-up' AND organiser_id IS NULL;

ALTER TABLE entrants RENAME COLUMN joined_in TO chose_in;
ALTER TABLE entrants ADD COLUMN checked_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN tables TEXT NOT NULL DEFAULT '';  -- such as '1.0 2.3'
ALTER TABLE entrants ADD COLUMN final_place INTEGER;
UPDATE entrants SET tables = (
    SELECT coalesce(group_concat(round || '.' || id, ' '), '') FROM seats JOIN games ON id = game_id
    WHERE seats.user_id = entrants.user_id AND games.tournament_id = entrants.tournament_id);
-- Whoever has dropped out and is not in the middle of a deal stays out.
UPDATE entrants SET chose_in = (SELECT round FROM tournaments WHERE id = tournament_id)
    WHERE dropped AND NOT EXISTS (
        SELECT 1 FROM seats JOIN games ON id = game_id WHERE seats.user_id = entrants.user_id
        AND games.tournament_id = entrants.tournament_id AND ending IS NULL);
