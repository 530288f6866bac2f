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
